//! The rules of a move: one plain loop over schedules, and one plugin that lists their systems.

mod crushing;
mod dealing;
mod gravity;
mod judging;
mod legal;
mod loading;
mod masks;
mod matching;
mod rewards;
mod shape;
mod shuffling;
mod specials;
mod swap;
mod wave;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

pub use crushing::Score;
pub(super) use dealing::deal;
pub(super) use gravity::DropsUsed;
pub use judging::{Goal, Goals};
pub(super) use legal::LegalSwaps;
pub(super) use masks::BoardMasks;
pub use shape::{Run, Shape};
pub use specials::Blast;
pub(crate) use swap::LastMove;
pub(super) use swap::check_swap;
pub use swap::{Moves, Swap};
pub use wave::Wave;

use super::{CANDY, board::Grid, mechanics, view::Director};
use crate::{ArcadeApp, Core, Status};

const MAX_WAVES: u32 = 100;

/// The steps of a move, in order; `Match` to `Refill` repeat for each wave.
///
/// A mechanic joins in with `app.add_systems(Step::Crush, my_system.after(Core))`, and learns what
/// has happened so far from [`Wave`]. Keep no state in messages, `Changed` or a `Local`: undo and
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
    /// The waves are over. This has no system of its own; cells that yours empty are filled.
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

pub(super) struct RulesPlugin;

impl Plugin for RulesPlugin {
    fn build(&self, app: &mut App) {
        for &step in Step::ALL {
            app.edit_schedule(step, |schedule| {
                // These schedules are far too small to gain from threads.
                schedule.set_executor(SingleThreadedExecutor::new());
            });
        }
        app.init_resource::<Grid>()
            .init_resource::<Wave>()
            .init_resource::<LegalSwaps>()
            .add_systems(Step::Swap, swap::swap_candies.in_set(Core))
            .add_systems(Step::Match, matching::hit_runs.in_set(Core))
            .add_systems(Step::Fire, specials::fire_specials.in_set(Core))
            .add_systems(Step::Crush, crushing::crush_hit_candies.in_set(Core))
            .add_systems(Step::Reward, rewards::leave_rewards.in_set(Core))
            .add_systems(Step::Fall, gravity::fall.in_set(Core))
            .add_systems(Step::Refill, gravity::refill.in_set(Core))
            .add_systems(Step::Judge, judging::judge.in_set(Core))
            .add_systems(Step::Shuffle, shuffling::make_ready.in_set(Core));
        // Progress on different goals adds up the same in any order.
        app.allow_ambiguous_resource::<Goals>();
        app.on_load(CANDY, loading::check_any_game).on_load(CANDY, loading::check_unmodified_game);

        app.add_plugins(mechanics::plugin);
        let built_in = loading::count_systems(app);
        app.insert_resource(loading::SystemCount { built_in, all: built_in });
    }

    /// Every plugin has added its systems by now. Holding the schedules saves looking each up
    /// again, which would take as long as most steps do.
    fn cleanup(&self, app: &mut App) {
        app.world_mut().resource_mut::<loading::SystemCount>().all = loading::count_systems(app);
        let mut schedules = app.world_mut().resource_mut::<Schedules>();
        let steps = Step::ALL.iter().filter_map(|step| schedules.remove(*step)).collect();
        app.insert_resource(Steps(steps));
    }
}

#[derive(Resource, Default)]
struct Steps(Vec<Schedule>);

/// Runs steps on a world, and shows each to the director of the animation.
struct Runner<'a> {
    world: &'a mut World,
    steps: Steps,
    director: Option<Director>,
}

impl<'a> Runner<'a> {
    fn new(world: &'a mut World) -> Self {
        Self {
            steps: std::mem::take(&mut world.resource_mut::<Steps>()),
            director: Director::hire(world),
            world,
        }
    }

    fn run(&mut self, steps: &[Step]) {
        for &step in steps {
            self.steps.0[step as usize].run(self.world);
            if let Some(director) = &mut self.director {
                director.after(step, self.world);
            }
        }
    }

    fn swap(&mut self, swap: Swap) {
        self.world.resource_mut::<Wave>().begin_move(swap);
        self.run(&[Step::Swap]);
    }

    /// Fills the cells that a plugin has emptied outside a wave.
    fn fill_gaps(&mut self) {
        if !self.world.resource::<Grid>().empty.is_empty() {
            self.run(&[Step::Fall, Step::Refill]);
        }
    }

    /// Starts a wave, and returns whether it has anything to crush.
    fn matches(&mut self) -> bool {
        self.world.resource_mut::<Wave>().begin_wave();
        self.run(&[Step::Match]);
        !self.world.resource::<Wave>().hit.is_empty()
    }
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        *self.world.resource_mut::<Steps>() = std::mem::take(&mut self.steps);
    }
}

/// Plays a legal swap to its end.
pub(crate) fn play_move(world: &mut World, swap: Swap) {
    let score_before = world.resource::<Score>().points();
    let mut runner = Runner::new(world);
    runner.swap(swap);
    let mut waves = 0;
    while waves < MAX_WAVES && runner.matches() {
        runner.run(&[Step::Fire, Step::Crush, Step::Reward, Step::Fall, Step::Refill]);
        waves += 1;
    }
    runner.run(&[Step::End]);
    runner.fill_gaps();
    runner.run(&[Step::Judge, Step::Shuffle]);
    let gained = runner.world.resource::<Score>().points().saturating_sub(score_before);
    let mut last_move = runner.world.resource_mut::<LastMove>();
    (last_move.waves, last_move.gained) = (waves, gained);
}

/// Plays a legal swap up to the point where chance comes in, and leaves the gaps unfilled.
pub(super) fn play_first_wave(world: &mut World, swap: Swap) {
    let mut runner = Runner::new(world);
    runner.swap(swap);
    if runner.matches() {
        runner.run(&[Step::Fire, Step::Crush, Step::Reward]);
    }
}

/// Lets plugins set up a dealt board, and returns whether it could then be made ready.
pub(super) fn open_game(world: &mut World) -> bool {
    world.resource_mut::<Wave>().begin_move(Swap::default());
    let mut runner = Runner::new(world);
    runner.run(&[Step::Start]);
    runner.fill_gaps();
    runner.run(&[Step::Shuffle]);
    *runner.world.resource::<Status>() == Status::Playing
}
