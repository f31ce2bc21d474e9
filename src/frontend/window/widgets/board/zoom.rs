//! How far a finger has zoomed in on the board, and where it has panned to. Neither is stored.

use bevy::prelude::*;

use super::grid::{BoardView, Grid};
use crate::{
    arcade::{grid::Cell, registry::Change, session::Answered},
    frontend::window::widgets::scroll::Scroll,
};

/// The heights of a cell to zoom to. They are few, since each needs its own sizes of the font.
const STEPS: [f32; 3] = [32.0, 48.0, 64.0];
/// A step that enlarges the board by less than this is left out.
const LEAST_GAIN: f32 = 1.2;
/// How much nearer another step must be before a pinch goes to it, so that it does not flicker.
const STICKINESS: f32 = 1.1;

/// Heights are logical pixels. `unzoomed` is that of a cell as the board is laid out by itself.
#[derive(Resource, Default)]
pub(crate) struct Zoom {
    /// Whether a finger has been used. A mouse and keys need no buttons for this.
    pub is_offered: bool,
    step: Option<f32>,
    /// The board is spawned afresh after a rotation or the help, and must be where it was.
    pub(super) scroll: Option<Scroll>,
}

/// Every height that a cell can have, from the least.
pub(super) fn heights(unzoomed: f32) -> impl Iterator<Item = f32> {
    let steps = STEPS.into_iter().filter(move |step| *step > unzoomed * LEAST_GAIN);
    [unzoomed].into_iter().chain(steps)
}

fn middle_of(cell: Cell) -> Vec2 {
    Vec2::new(cell.column() as f32, cell.row() as f32) + 0.5
}

impl Zoom {
    pub fn is_on(&self) -> bool {
        self.step.is_some()
    }

    pub fn height(&self, unzoomed: f32) -> f32 {
        heights(unzoomed).find(|height| Some(*height) == self.step).unwrap_or(unzoomed)
    }

    fn set_height(&mut self, height: f32, unzoomed: f32) {
        self.step = (height > unzoomed).then_some(height);
    }

    /// Goes to the step that is nearest to the height that a pinch asks for.
    pub fn approach(&mut self, wanted: f32, unzoomed: f32) {
        let miss = |height: f32| f32::max(height / wanted, wanted / height);
        for height in heights(unzoomed) {
            if miss(height) * STICKINESS < miss(self.height(unzoomed)) {
                self.set_height(height, unzoomed);
            }
        }
    }

    /// Goes a step in or out, around the cursor if that is in sight.
    pub fn take_step(&mut self, is_in: bool, view: &BoardView, grid: &Grid, scroll: &mut Scroll) {
        let Some(unzoomed) = grid.unzoomed else { return };
        let now = self.height(unzoomed);
        let next = if is_in {
            heights(unzoomed).find(|height| *height > now)
        } else {
            Some(heights(unzoomed).filter(|height| *height < now).last().unwrap_or(unzoomed))
        };
        let Some(next) = next else { return };
        self.set_height(next, unzoomed);
        let cursor = view.focus.filter(|cell| grid.shows(*cell));
        scroll.centre_on(cursor.map_or(scroll.middle(), middle_of));
    }
}

/// The zoom ends with the game, and a hint is brought into sight.
pub(super) fn follow_answer(
    answered: On<Answered>,
    mut boards: Query<&mut Scroll, With<BoardView>>,
    mut zoom: ResMut<Zoom>,
) {
    let (Ok(reply), true) = (&answered.outcome, zoom.is_offered) else { return };
    if reply.change == Change::Screen {
        (zoom.step, zoom.scroll) = (None, None);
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
