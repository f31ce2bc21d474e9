//! Tiles that do something of their own: send a command, or show a preview on other tiles.

use bevy::prelude::*;

use crate::{
    arcade::{
        grid::Cell,
        screen::{Screen, Tile},
        session::{draw_game, execute},
    },
    frontend::window::state::{cursor::Cursor, playback::Playback, pointing::Pointing},
};

/// Sends the line that `line_of` finds on the cell's tile, if it finds one.
pub(super) fn press_tile(
    commands: &mut Commands,
    cell: Cell,
    line_of: fn(&Tile) -> Option<String>,
) {
    commands.queue(move |world: &mut World| {
        // `Screen` may hold a frame of an animation, or be older than the last key.
        if let Some(line) = draw_game(world).tile(cell).and_then(|tile| line_of(tile)) {
            // The `Answered` event carries the outcome.
            let _ = execute(world, &line);
        }
    });
}

/// Adds the preview of the tile that the mouse or the cursor is on, except in an animation or an ending.
pub(super) fn show_preview(
    cursor: Res<Cursor>,
    pointing: Res<Pointing>,
    playback: Res<Playback>,
    mut screen: ResMut<Screen>,
) {
    let pointed = if pointing.is_in_use { pointing.cell } else { None };
    if !playback.is_still() || screen.banner.is_some() {
        return;
    }
    let Some(tile) = screen.tile(pointed.unwrap_or(cursor.cell)) else { return };
    for (cell, layer) in tile.preview.clone() {
        if let Some(other) = screen.tile(cell) {
            other.add_layer(layer);
        }
    }
}

/// Keeps the cursor on a board whose shape follows the window's, when a phone is turned.
pub(super) fn follow_board_size(screen: Res<Screen>, mut cursor: ResMut<Cursor>) {
    if let Some(board) = &screen.board
        && board.size != cursor.board
    {
        cursor.board = board.size;
        if !board.size.contains(cursor.cell) {
            cursor.cell = Cell::default();
        }
    }
}
