//! How far a finger has zoomed in on the board, and where it has panned to. Neither is stored.

use bevy::prelude::*;

use crate::frontend::window::widgets::scroll::Scroll;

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

    /// Goes a step in or out, as far as there is one.
    pub(super) fn take_step(&mut self, is_in: bool, unzoomed: f32) {
        let now = self.height(unzoomed);
        let next = if is_in {
            heights(unzoomed).find(|height| *height > now)
        } else {
            heights(unzoomed).filter(|height| *height < now).last()
        };
        self.set_height(next.unwrap_or(now), unzoomed);
    }

    pub(super) fn end(&mut self) {
        (self.step, self.scroll) = (None, None);
    }
}
