//! Ways for a trial world to skip work, where no plugin could notice. They only add speed.

mod held_steps;
mod reuse;
mod unused;

use bevy::prelude::*;

pub(super) use held_steps::HeldSteps;
pub(super) use reuse::{IndexKeeper, pieces_are_bare};

/// Which shortcuts to take. None of them changes a result, and a test checks that for each.
#[derive(Resource, Debug, Clone, Copy)]
pub(crate) struct Shortcuts {
    /// The systems of mechanics that are off are removed, and so are the run conditions that check
    /// whether the other mechanics are on.
    pub drops_unused_systems: bool,
    /// A step that has only its core system runs that system directly, with no schedule.
    pub runs_core_alone: bool,
    /// A crushed candy's entity is kept for a new candy, instead of being despawned.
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
        // Pieces are watched if a hook or a plugin's observer runs when one is spawned or
        // despawned. Such code may act in any step, and would notice an entity being reused.
        let is_watched = reuse::pieces_are_watched(world);
        // The steps move from `Schedules` into a resource, which can run them with less work.
        let steps = HeldSteps::take_from(world, self.runs_core_alone, is_watched);
        world.insert_resource(steps);
        self.reuses_entities && !is_watched && reuse::steps_allow_reuse(world)
    }
}
