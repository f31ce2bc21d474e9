//! Which part of a board comes into sight when the zoom changes, or a hint points somewhere.

use bevy::prelude::*;

use super::{
    grid::{BoardView, Grid},
    zoom::Zoom,
};
use crate::{
    arcade::{grid::Cell, registry::Change, session::Answered},
    frontend::window::widgets::scroll::Scroll,
};

/// The centre of a cell, in columns and rows from the board's top left corner.
fn middle_of(cell: Cell) -> Vec2 {
    Vec2::new(cell.column() as f32, cell.row() as f32) + 0.5
}

/// Zooms a step in or out, around the cursor if that is in sight. Does nothing if the board cannot
/// be zoomed.
pub(crate) fn step_zoom(
    zooms_in: bool,
    view: &BoardView,
    grid: &Grid,
    scroll: &mut Scroll,
    zoom: &mut Zoom,
) {
    let Some(unzoomed_cell_height) = grid.unzoomed else { return };
    zoom.take_step(zooms_in, unzoomed_cell_height);
    let cursor = view.focus.filter(|cell| grid.shows(*cell));
    scroll.centre_on(cursor.map_or(scroll.middle(), middle_of));
}

/// Resets the zoom and the scrolling when another screen opens, and centres the board on a hint.
/// Does nothing until a finger has been used.
pub(super) fn follow_answer(
    answered: On<Answered>,
    mut boards: Query<&mut Scroll, With<BoardView>>,
    mut zoom: ResMut<Zoom>,
) {
    // Zooming is offered from the first touch on.
    if !zoom.is_offered {
        return;
    }
    let Ok(reply) = &answered.outcome else { return };
    if reply.change == Change::Screen {
        zoom.end();
        for mut scroll in &mut boards {
            scroll.across = default();
            scroll.down = default();
        }
    } else if reply.is_hint
        && let Some(&cell) = reply.pointed.first()
    {
        for mut scroll in &mut boards {
            scroll.centre_on(middle_of(cell));
        }
        // A board that is respawned, as when an overlay closes, starts from the position saved in
        // `zoom`. So centre that too, or the new board could have the hint out of sight.
        if let Some(saved) = &mut zoom.scroll {
            saved.centre_on(middle_of(cell));
        }
    }
}
