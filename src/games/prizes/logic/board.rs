//! The room's tiles. Nothing here shows an unfound prize until the game is over.

use bevy::prelude::*;
use glyphcade::{Layers, Look, Paint, prelude::*};

use super::{
    super::view::{Opening, draw_parcel, missed_token, shows_ending},
    ROOM,
    cells::Cells,
    reasoning::Knowledge,
    room::Room,
    wording::coordinates,
};

/// A cell in the console and in JSON: `?` if closed, `x` if noted, and otherwise its clue, after a
/// `*` if it is a found prize.
pub(super) fn text_of(cell: Cell, known: &Knowledge, notes: Cells) -> String {
    if notes.contains(cell) {
        "x".to_owned()
    } else if !known.open.contains(cell) {
        "?".to_owned()
    } else if known.prizes.contains(cell) {
        format!("*{}", known.clue(cell))
    } else {
        known.clue(cell).to_string()
    }
}

pub(super) fn closed_token() -> Span {
    Span::new("?", Role::Red).look(Look::Drawn(draw_parcel))
}

pub(super) fn noted_token() -> Span {
    Span::new("x", Role::Blue).symbol('×')
}

pub(super) fn found_token(text: String, role: Role) -> Span {
    Span::new(text, role).symbol('★').look(Look::Drawn(draw_found))
}

/// Draws a star in the top left corner, and the clue large. Both dim together.
fn draw_found(layers: &mut Layers) {
    let star = if layers.role() == Role::Dim { Role::Dim } else { Role::Yellow };
    layers.add(Layer::glyph(layers.first(), star).scaled(0.45).at(0.23, 0.24));
    layers.add(Layer::glyph(layers.rest(), layers.role()).scaled(0.85).at(0.58, 0.57));
}

pub(super) fn draw(
    room: Room,
    status: Res<Status>,
    opening: Res<Opening>,
    mut screen: ResMut<Screen>,
) {
    let known = room.knowledge();
    let mut tiles = Tiles::new(ROOM).labelled(|row| row.to_string(), |column| column.to_string());
    for cell in ROOM.cells() {
        let Some(tile) = tiles.get_mut(cell) else { continue };
        if known.open.contains(cell) {
            draw_open(tile, cell, &known, room.progress.misses().contains(cell));
        } else if shows_ending(*status, &opening) && known.prizes.contains(cell) {
            tile.token = missed_token();
            tile.name = "a missed prize".to_owned();
        } else {
            draw_closed(tile, cell, room.notes().contains(cell));
        }
    }
    if opening.is_shown
        && let Some(search) = room.progress.searches.last()
    {
        tiles.reveal(search.cell, closed_token());
    }
    screen.board = Some(tiles);
}

fn draw_closed(tile: &mut Tile, cell: Cell, is_noted: bool) {
    tile.second_command = Some(format!("note {}", coordinates(cell)));
    if is_noted {
        tile.token = noted_token();
        tile.name = "noted as empty".to_owned();
        // Searching a noted cell would nearly always be a slip, so a press only takes the note away.
        tile.command.clone_from(&tile.second_command);
    } else {
        tile.token = closed_token();
        tile.name = "closed".to_owned();
        tile.command = Some(coordinates(cell));
    }
}

/// Shows the cell's clue, which dims once it is satisfied, and lights the cells that it counts.
fn draw_open(tile: &mut Tile, cell: Cell, known: &Knowledge, is_miss: bool) {
    let to_find = (Cells::around(cell) & (known.prizes - known.open)).len();
    let role = if to_find == 0 { Role::Dim } else { Role::Strong };
    let text = text_of(cell, known, Cells::NONE);
    let is_prize = known.prizes.contains(cell);
    tile.token = if is_prize { found_token(text, role) } else { Span::new(text, role) };
    let what = if is_prize {
        tile.add_layer(Layer::block(Paint::Tint(Role::Yellow, 0.5)));
        "prize"
    } else if is_miss {
        tile.add_layer(Layer::corner("✗", Role::Red));
        "miss"
    } else {
        "empty"
    };
    tile.name = format!("{what}, clue {}, {to_find} to find", known.clue(cell));
    for counted in Cells::around(cell).iter() {
        tile.add_preview(counted, Layer::block(Paint::Tint(Role::Blue, 1.0)));
    }
}
