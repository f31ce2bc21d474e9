//! The schedules of a move, and running them.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use super::shortcuts::HeldSteps;

/// The steps of a move, in order; `Match` to `Refill` repeat for each wave.
///
/// A mechanic joins in with `app.add_systems(Step::Crush, my_system.after(Core))`, and learns what
/// has happened so far from [`Wave`](super::Wave). Keep no state in messages, `Changed` or a `Local`: undo and
/// the bots restore only what is registered.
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
    /// The waves are over; it runs once a move, and has no system of its own. Cells that yours
    /// empty are filled, and [`Wave::settle`](super::Wave::settle) brings further waves.
    End,
    /// The game is won or lost, or goes on.
    Judge,
    /// A board that is not ready is made so. This also follows `Start`.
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

/// Runs after each [`Step`], once all its systems have, but never in a bot's trial or the
/// simulator. Look and [announce](crate::Announcer) here; change nothing.
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Watch(pub Step);

/// Runs whenever the legal swaps have been listed, so that a plugin can take some away with
/// [`LegalSwaps::veto`](crate::candy::LegalSwaps::veto). If none is left, the board is shuffled.
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Veto;

/// Runs steps on a world.
pub(super) struct Stepper<'a> {
    pub world: &'a mut World,
    held: Option<HeldSteps>,
}

impl<'a> Stepper<'a> {
    pub fn new(world: &'a mut World) -> Self {
        let held = world.get_resource_mut::<HeldSteps>().map(|mut held| std::mem::take(&mut *held));
        Self { world, held }
    }

    pub fn run(&mut self, steps: &[Step]) {
        for &step in steps {
            if let Some(held) = &mut self.held {
                held.0[step as usize].run(self.world);
            } else {
                self.world.run_schedule(step);
                // Half of them are empty, and looking is quicker than running.
                let watch = self.world.resource::<Schedules>().get(Watch(step));
                if let Some(watch) = watch.filter(|watch| !watch.graph().systems.is_empty()) {
                    self.world.run_schedule(watch.label());
                }
            }
        }
    }
}

impl Drop for Stepper<'_> {
    fn drop(&mut self) {
        if let Some(held) = self.held.take() {
            *self.world.resource_mut::<HeldSteps>() = held;
        }
    }
}
