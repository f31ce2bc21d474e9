//! The screens of a move, kept for the window to play back.

use std::time::Duration;

use bevy::prelude::*;

use super::draw_game;
use crate::arcade::screen::Screen;

pub(crate) struct Frame {
    pub screen: Screen,
    pub hold: Duration,
}

/// Animates a move. A command always runs to its end in one call; call [`Recording::frame`]
/// between its steps, and the window plays those screens back afterwards.
#[derive(Resource, Default)]
pub struct Recording {
    /// `None` while no one is watching.
    pub(crate) frames: Option<Vec<Frame>>,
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
            world
                .resource_mut::<Self>()
                .frames
                .get_or_insert_default()
                .push(Frame { screen, hold });
        }
    }

    /// Runs `work` with no one watching.
    pub(crate) fn paused<T>(world: &mut World, work: impl FnOnce(&mut World) -> T) -> T {
        let frames = world.resource_mut::<Self>().frames.take();
        let result = work(world);
        world.resource_mut::<Self>().frames = frames;
        result
    }
}
