//! The steps of a trial world, kept out of `Schedules`. Finding each by its label would take as
//! long as most of them take to run.

use bevy::{ecs::system::ScheduleSystem, prelude::*};

use crate::{
    arcade::session::{Reach, Survey},
    games::candy::{
        level::Level,
        rules::{Step, Veto, core_system},
    },
};

/// Every step, in the order of [`Step::ALL`].
#[derive(Resource, Default)]
pub(crate) struct HeldSteps(Vec<HeldStep>);

struct HeldStep {
    work: Work,
    /// How much of the world mods can see or change during this step.
    reach: Reach,
}

/// What is run for a step: its whole schedule, only its core system, or nothing.
enum Work {
    Whole(Box<Schedule>),
    CoreAlone(ScheduleSystem),
    Nothing,
}

impl HeldSteps {
    /// Takes each step out of the world's `Schedules`. With `runs_core_alone`, a step that has only
    /// its core system will run without its schedule. `is_watched` says that the pieces have an
    /// observer or a hook, which may act in any step.
    pub(super) fn take_from(world: &mut World, runs_core_alone: bool, is_watched: bool) -> Self {
        let mut steps = Vec::new();
        for &step in Step::ALL {
            let schedule =
                world.resource_mut::<Schedules>().remove(step).expect("Candy has each step");
            // The survey finds `Nothing` if a step has no run condition and no system from another
            // crate. Only such a step may do without its schedule.
            let mut reach = world.resource::<Survey>().of(step).reach;
            let work = if runs_core_alone && reach == Reach::Nothing {
                Work::cheapest(step, schedule, world)
            } else {
                Work::Whole(schedule.into())
            };

            // The rest turns the survey's reach into that of mods, which tells a move what to check
            // after the step. `Veto` is a schedule that `Shuffle` runs, so its reach counts there.
            if step == Step::Shuffle {
                reach = reach.max(world.resource::<Survey>().of(Veto).reach);
            }
            if !world.resource::<Level>().is_modded {
                // The survey also counts built-in run conditions, which are not mods.
                reach = Reach::Nothing;
            } else if is_watched {
                // The survey does not see observers or hooks, so assume the widest reach.
                reach = Reach::Entities;
            }
            steps.push(HeldStep { work, reach });
        }
        Self(steps)
    }

    #[inline]
    pub fn run(&mut self, step: Step, world: &mut World) {
        match &mut self.0[step as usize].work {
            Work::Whole(schedule) => schedule.run(world),
            Work::CoreAlone(system) => system.run((), world).expect("a level is in play"),
            Work::Nothing => {}
        }
    }

    /// How much of the world mods can see or change during this step.
    pub fn reach(&self, step: Step) -> Reach {
        self.0[step as usize].reach
    }
}

impl Work {
    /// The cheapest way to run a step that has no condition and no system from another crate.
    fn cheapest(step: Step, schedule: Schedule, world: &mut World) -> Self {
        // A schedule that has not been built cannot list its systems, so it is run whole.
        let Ok(systems) = schedule.systems() else { return Self::Whole(schedule.into()) };
        let types: Vec<_> = systems.map(|(_, system)| system.system_type()).collect();
        match core_system(step) {
            _ if types.is_empty() => Self::Nothing,
            Some(mut core) if types == [core.system_type()] => {
                core.initialize(world);
                Self::CoreAlone(core)
            }
            _ => Self::Whole(schedule.into()),
        }
    }
}
