//! The rules of a move. [`moving`] has the loop, and each other file the systems of one step.

mod crushing;
mod dealing;
mod gravity;
mod judging;
mod loading;
mod matching;
mod moving;
mod puzzles;
mod rewards;
mod shuffling;
mod specials;
mod start;
mod steps;
mod swap;
mod trial;
mod wave;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

pub use crushing::{Score, WaveCrushed};
pub(crate) use gravity::DropsUsed;
pub use judging::Verdict;
pub(crate) use moving::{play_first_wave, play_move};
pub(crate) use puzzles::PuzzleLine;
pub(crate) use start::start;
pub use steps::{Step, Veto, Watch};
pub use swap::Moves;
pub(crate) use swap::{LastMove, check_swap};
pub(crate) use trial::Trial;
pub use wave::Wave;

use super::board::{CANDY, Goals, Grid, LegalSwaps, unindex_despawned};
use crate::arcade::{
    labels::Core,
    registry::{ArcadeApp, registry},
};

/// Without a limit, a level's `drops` could keep a move going for ever.
const MAX_WAVES: u32 = 100;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Grid>()
        .init_resource::<Wave>()
        .init_resource::<LegalSwaps>()
        .add_systems(
            Step::Swap,
            (swap::swap_candies, puzzles::note_swap.run_if(puzzles::is_puzzle))
                .chain()
                .in_set(Core),
        )
        .add_systems(Step::Match, matching::hit_runs.in_set(Core))
        .add_systems(Step::Fire, specials::fire_specials.in_set(Core))
        .add_systems(Step::Crush, crushing::crush_hit_candies.in_set(Core))
        .add_systems(Step::Reward, rewards::leave_rewards.in_set(Core))
        .add_systems(Step::Fall, gravity::fall.in_set(Core))
        .add_systems(Step::Refill, gravity::refill.in_set(Core))
        .add_systems(
            Step::Judge,
            (puzzles::count_candies.run_if(puzzles::is_puzzle), judging::judge)
                .chain()
                .in_set(Core),
        )
        .add_systems(Step::Shuffle, shuffling::make_ready.in_set(Core))
        .add_systems(Watch(Step::Reward), crushing::announce_wave);
    for &step in Step::ALL {
        app.edit_schedule(Watch(step), |watch| {
            _ = watch.set_executor(SingleThreadedExecutor::new())
        });
    }
    // Progress on different goals adds up the same in any order.
    app.allow_ambiguous_resource::<Goals>();
    app.world_mut().spawn((Observer::new(unindex_despawned), trial::OnlyForMods));

    app.on_load(CANDY, loading::check_any_game).on_load(CANDY, loading::check_unmodded_game);
    let additions = registry(app).into_inner().additions_mut(CANDY);
    additions.around_command = Some(moving::play_command);
    additions.after_load = Some(shuffling::run_vetoes);
}
