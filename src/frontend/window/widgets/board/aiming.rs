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

fn middle_of(cell: Cell) -> Vec2 {
    Vec2::new(cell.column() as f32, cell.row() as f32) + 0.5
}

/// Zooms a step in or out, around the cursor if that is in sight.
pub(crate) fn step_zoom(
    is_in: bool,
    view: &BoardView,
    grid: &Grid,
    scroll: &mut Scroll,
    zoom: &mut Zoom,
) {
    let Some(unzoomed) = grid.unzoomed else { return };
    zoom.take_step(is_in, unzoomed);
    let cursor = view.focus.filter(|cell| grid.shows(*cell));
    scroll.centre_on(cursor.map_or(scroll.middle(), middle_of));
}

/// The zoom ends with the game, and a hint is brought into sight.
pub(super) fn follow_answer(
    answered: On<Answered>,
    mut boards: Query<&mut Scroll, With<BoardView>>,
    mut zoom: ResMut<Zoom>,
) {
    let (Ok(reply), true) = (&answered.outcome, zoom.is_offered) else { return };
    if reply.change == Change::Screen {
        zoom.end();
        for mut scroll in &mut boards {
            (scroll.across, scroll.down) = default();
        }
    } else if let (true, Some(&cell)) = (reply.is_hint, reply.pointed.first()) {
        let zoom = &mut *zoom;
        for scroll in boards.iter_mut().map(Mut::into_inner).chain(&mut zoom.scroll) {
            scroll.centre_on(middle_of(cell));
        }
    }
}
