//! Work that a trial world saves itself, where no plugin is there to notice. The rules need none of it.

mod held_steps;
mod reuse;
mod unused;

use bevy::prelude::*;

pub(super) use held_steps::HeldSteps;
pub(super) use reuse::{IndexKeeper, pieces_are_bare};

/// None of them changes a result, and a test holds each to that.
#[derive(Resource, Debug, Clone, Copy)]
pub(crate) struct Shortcuts {
    /// The mechanics that are off are taken out, and no one asks whether the others are on.
    pub drops_unused_systems: bool,
    /// A step that has only its core system runs that with no schedule.
    pub runs_core_alone: bool,
    /// A crushed candy's entity waits to become a new one, instead of being despawned.
    pub reuses_entities: bool,
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self { drops_unused_systems: true, runs_core_alone: true, reuses_entities: true }
    }
}

impl Shortcuts {
    /// Applies the shortcuts to a world whose game is dealt, and returns whether the entities of
    /// crushed candies may be reused there.
    pub(super) fn take(self, world: &mut World) -> bool {
        if self.drops_unused_systems {
            unused::drop_unused_systems(world);
        }
        // The steps move from `Schedules` into a resource, which can run them with less work.
        let is_watched = reuse::pieces_are_watched(world);
        let steps = HeldSteps::take_from(world, self.runs_core_alone, is_watched);
        world.insert_resource(steps);
        self.reuses_entities && !is_watched && reuse::steps_allow_it(world)
    }
}
