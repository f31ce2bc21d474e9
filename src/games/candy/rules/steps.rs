//! The schedules of a move, and running them.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use super::shortcuts::HeldSteps;
use crate::{
    arcade::session::{Reach, Recording},
    games::candy::level::Level,
};

/// The steps of a move, in order; `Match` to `Refill` repeat for each wave.
///
/// A mechanic joins in with `app.add_systems(Step::Crush, my_system.after(Core))`, and learns what
/// has happened so far from [`Wave`](super::Wave). Keep no state in messages, `Changed` or a
/// `Local`: undo and the bots restore only the state that is registered to be saved.
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// Once a game, when the board is dealt and the level's keys are read.
    Start,
    /// A move begins: the two candies change places, and it costs a move.
    Swap,
    /// Every candy in a run is hit. A move ends at the first `Match` that hits nothing.
    Match,
    /// Every special that is hit fires, which may hit more.
    Fire,
    /// Every hit candy scores and leaves the board.
    Crush,
    /// Each match may leave a special.
    Reward,
    /// Pieces fall into the empty cells.
    Fall,
    /// New candies fill what is still empty.
    Refill,
    /// Runs once a move, when the waves are over, and has no built-in core system. Cells that your
    /// systems empty here are filled, and [`Wave::settle`](super::Wave::settle) asks for more
    /// waves.
    End,
    /// The game is won or lost, or goes on.
    Judge,
    /// A board with a run, or with no legal swap, is shuffled. This step also follows `Start`.
    Shuffle,
}

impl Step {
    /// Every step, in order.
    pub const ALL: &[Self] = &[
        Self::Start,
        Self::Swap,
        Self::Match,
        Self::Fire,
        Self::Crush,
        Self::Reward,
        Self::Fall,
        Self::Refill,
        Self::End,
        Self::Judge,
        Self::Shuffle,
    ];
}

/// Runs after all the systems of a [`Step`], but never in a bot's trial or the simulator. Read the
/// game and [announce](crate::Announcer) events here, but change nothing.
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Watch(pub Step);

/// Runs after a step's [`Watch`], but only while the move is being recorded for the window.
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Animate(pub Step);

/// Runs whenever the legal swaps have been listed, so that a plugin can take some away with
/// [`LegalSwaps::veto`](crate::candy::LegalSwaps::veto). If none is left, the board is shuffled.
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Veto;

/// Runs steps on a world.
pub(super) struct Stepper<'a> {
    pub world: &'a mut World,
    /// A trial world's steps. It is `None` in the played world, whose steps stay in `Schedules`.
    held: Option<HeldSteps>,
}

impl<'a> Stepper<'a> {
    /// Takes a trial world's steps out of it, so that they can run on it. `Drop` puts them back.
    pub fn new(world: &'a mut World) -> Self {
        let held = world.get_resource_mut::<HeldSteps>().map(|mut held| std::mem::take(&mut *held));
        Self { world, held }
    }

    /// Runs a step and then `afterwards`. In the played world, the step's [`Watch`] follows, and
    /// its [`Animate`] if frames are wanted.
    #[inline]
    pub fn run(&mut self, step: Step, afterwards: impl FnOnce(&mut World)) {
        match &mut self.held {
            Some(held) => held.run(step, self.world),
            None => self.world.run_schedule(step),
        }
        afterwards(self.world);
        if self.held.is_none() {
            watch(step, self.world);
            if self.world.resource::<Recording>().is_on() {
                self.world.run_schedule(Animate(step));
            }
        }
    }

    /// How much of the world mods may touch in a step. Only a trial world knows exactly. In the
    /// played world, any mod is assumed to touch entities.
    pub fn reach(&self, step: Step) -> Reach {
        match &self.held {
            Some(held) => held.reach(step),
            None if self.world.resource::<Level>().is_modded => Reach::Entities,
            None => Reach::Nothing,
        }
    }
}

/// Runs the step's `Watch` schedule, if it has any systems.
fn watch(step: Step, world: &mut World) {
    // Many `Watch` schedules are empty, and checking is quicker than running one.
    let watch = world.resource::<Schedules>().get(Watch(step));
    if watch.is_some_and(|watch| !watch.graph().systems.is_empty()) {
        world.run_schedule(Watch(step));
    }
}

impl Drop for Stepper<'_> {
    fn drop(&mut self) {
        if let Some(held) = self.held.take() {
            *self.world.resource_mut::<HeldSteps>() = held;
        }
    }
}
