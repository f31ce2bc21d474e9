//! Work that a trial world saves itself, where no plugin is there to notice. The rules need none of it.

mod unused;
mod watchers;

use bevy::{ecs::system::ScheduleSystem, prelude::*};

use super::{Step, Wave, core_system};
use crate::games::candy::board::Grid;
pub(super) use watchers::{OnlyForMods, is_watched};

/// None of them changes a result, and a test holds each to that.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Shortcut {
    /// The mechanics that are off are taken out, and no one asks whether the others are on.
    DropUnusedSystems,
    /// A step that has only its core system runs that with no schedule, and only if it has work.
    RunCoreAlone,
    /// A crushed candy's entity waits to become a new one, instead of being despawned.
    ReuseEntities,
}

/// Those that trial worlds take, unless a plugin could tell.
#[derive(Resource, Clone)]
pub(crate) struct Shortcuts(pub Vec<Shortcut>);

impl Default for Shortcuts {
    fn default() -> Self {
        Self(vec![Shortcut::DropUnusedSystems, Shortcut::RunCoreAlone, Shortcut::ReuseEntities])
    }
}

impl Shortcuts {
    /// Takes them in a world with its game dealt, and its steps out of `Schedules`.
    pub(super) fn take(self, world: &mut World) {
        if self.0.contains(&Shortcut::DropUnusedSystems) {
            unused::drop_unused_systems(world);
        }
        // A puzzle has no refill to take the spare entities, which its queries would then find.
        if self.0.contains(&Shortcut::ReuseEntities) && !world.resource::<Grid>().keeps_gaps {
            world.resource_mut::<Grid>().spares = Some(Vec::new());
        }
        let runs_alone = self.0.contains(&Shortcut::RunCoreAlone);
        let steps = Step::ALL.iter().map(|step| HeldStep::new(world, *step, runs_alone)).collect();
        world.insert_resource(HeldSteps(steps));
    }
}

/// The steps of a trial world, in the order of [`Step::ALL`]. Finding each by its label would take
/// as long as most of them take to run.
#[derive(Resource, Default)]
pub(super) struct HeldSteps(pub Vec<HeldStep>);

pub(super) enum HeldStep {
    Whole(Box<Schedule>),
    Core(Step, ScheduleSystem),
    Empty,
}

impl HeldStep {
    fn new(world: &mut World, step: Step, runs_alone: bool) -> Self {
        let mut schedule =
            world.resource_mut::<Schedules>().remove(step).expect("Candy has each step");
        let may_shorten = runs_alone && schedule.initialize(world).is_ok();
        match (core_system(step), schedule.systems_len()) {
            (None, 0) if may_shorten => Self::Empty,
            (Some(mut system), 1) if may_shorten => {
                system.initialize(world);
                Self::Core(step, system)
            }
            _ => Self::Whole(schedule.into()),
        }
    }

    pub fn run(&mut self, world: &mut World) {
        match self {
            Self::Whole(schedule) => schedule.run(world),
            Self::Core(Step::Fire, _) if !world.resource::<Wave>().hits_a_special => {}
            Self::Core(Step::Reward, _) if !world.resource::<Wave>().earns_rewards() => {}
            Self::Core(_, system) => system.run((), world).expect("a level is in play"),
            Self::Empty => {}
        }
    }
}
