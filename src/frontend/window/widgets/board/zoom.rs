//! How far a finger has zoomed in on the board, and where it has panned to. Neither is saved to
//! disk.

use bevy::prelude::*;

use crate::frontend::window::widgets::scroll::Scroll;

/// The heights of a cell to zoom to. They are few, since each needs its own sizes of the font.
const STEPS: [f32; 3] = [32.0, 48.0, 64.0];
/// A step is skipped unless it enlarges the board by more than this factor.
const LEAST_GAIN: f32 = 1.2;
/// How much nearer another step must be before a pinch goes to it, so that it does not flicker.
const STICKINESS: f32 = 1.1;

/// The board's zoom. All heights are those of a cell, in logical pixels, and `unzoomed` is the
/// height with no zoom.
#[derive(Resource, Default)]
pub(crate) struct Zoom {
    /// Whether zoom buttons may be shown. It turns true at the first touch, as a mouse and keys
    /// need none.
    pub is_offered: bool,
    /// The height that is zoomed to, which is one of [`STEPS`].
    step: Option<f32>,
    /// The board's scroll position, kept for when it is respawned after a rotation or an overlay.
    pub(super) scroll: Option<Scroll>,
}

/// Every height that a cell can have, in ascending order.
pub(super) fn heights(unzoomed: f32) -> impl Iterator<Item = f32> {
    let steps = STEPS.into_iter().filter(move |step| *step > unzoomed * LEAST_GAIN);
    [unzoomed].into_iter().chain(steps)
}

impl Zoom {
    pub fn is_on(&self) -> bool {
        self.step.is_some()
    }

    /// A cell's height at the current zoom. It is `unzoomed` if the step is too small to be
    /// offered.
    pub fn height(&self, unzoomed: f32) -> f32 {
        heights(unzoomed).find(|height| Some(*height) == self.step).unwrap_or(unzoomed)
    }

    /// Zooms to `height`, which is one of [`heights`]. The unzoomed height turns the zoom off.
    fn set_height(&mut self, height: f32, unzoomed: f32) {
        self.step = (height > unzoomed).then_some(height);
    }

    /// Goes to the step that is nearest to the height that a pinch asks for.
    pub fn approach(&mut self, wanted: f32, unzoomed: f32) {
        // The factor by which a height differs from the wanted one, either way.
        let miss = |height: f32| f32::max(height / wanted, wanted / height);
        for height in heights(unzoomed) {
            if miss(height) * STICKINESS < miss(self.height(unzoomed)) {
                self.set_height(height, unzoomed);
            }
        }
    }

    /// Zooms one step in or out, unless it is already at the limit.
    pub(super) fn take_step(&mut self, is_in: bool, unzoomed: f32) {
        let now = self.height(unzoomed);
        let next = if is_in {
            heights(unzoomed).find(|height| *height > now)
        } else {
            heights(unzoomed).filter(|height| *height < now).last()
        };
        self.set_height(next.unwrap_or(now), unzoomed);
    }

    /// Turns the zoom off, and forgets the saved scroll position.
    pub(super) fn end(&mut self) {
        self.step = None;
        self.scroll = None;
    }
}
