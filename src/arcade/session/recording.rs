//! The screens of a move, kept for the window to play back.

use std::time::Duration;

use bevy::prelude::*;

use super::drawing::draw_game;
use crate::arcade::screen::Screen;

/// One screen of an animation.
pub(crate) struct Frame {
    pub screen: Screen,
    /// How long to show it, before the player's speed setting is applied.
    pub hold: Duration,
    /// The work to run when the window begins to show it.
    pub cues: Vec<Cue>,
}

/// Work that is kept for the right moment, such as triggering an event.
pub(crate) type Cue = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// Animates a move. A command always runs to its end in one call; call [`Recording::frame`]
/// between its steps, and the window plays those screens back afterwards.
#[derive(Resource, Default)]
pub struct Recording {
    /// `None` while nothing is being recorded.
    frames: Option<Vec<Frame>>,
    /// The cues that wait for the next frame.
    cues: Vec<Cue>,
}

impl Recording {
    /// Whether frames are wanted, so that you can skip the work of preparing them.
    pub fn is_on(&self) -> bool {
        self.frames.is_some()
    }

    /// Draws the game as it stands, to be shown for about `hold`. The player's speed setting
    /// scales that, and a long move is hurried.
    pub fn frame(world: &mut World, hold: Duration) {
        if world.resource::<Self>().is_on() {
            let screen = draw_game(world);
            let mut recording = world.resource_mut::<Self>();
            let cues = std::mem::take(&mut recording.cues);
            recording.frames.get_or_insert_default().push(Frame { screen, hold, cues });
        }
    }

    /// Triggers the event when the window shows or skips the next frame. While nothing is being
    /// recorded, it does nothing.
    pub fn announce_when_shown<E: for<'a> Event<Trigger<'a>: Default>>(&mut self, event: E) {
        if self.is_on() {
            self.cues.push(Box::new(move |world| world.trigger(event)));
        }
    }

    /// Prepares for a new command, whose frames are kept only if `is_animated`.
    pub(super) fn begin(&mut self, is_animated: bool) {
        self.frames = is_animated.then(Vec::new);
        self.cues.clear();
    }

    /// Stops recording and returns the frames. Cues that came after the last frame are added to it.
    pub(super) fn end(&mut self) -> Vec<Frame> {
        let mut frames = self.frames.take().unwrap_or_default();
        if let Some(last) = frames.last_mut() {
            last.cues.append(&mut self.cues);
        }
        frames
    }

    /// Runs `work` without recording any frames.
    pub(crate) fn paused<T>(world: &mut World, work: impl FnOnce(&mut World) -> T) -> T {
        let frames = world.resource_mut::<Self>().frames.take();
        let result = work(world);
        world.resource_mut::<Self>().frames = frames;
        result
    }
}
