//! The rules of a move. [`moving`] has the loop, and each other file the systems of one step.

mod crushing;
mod dealing;
mod gravity;
mod judging;
mod loading;
mod matching;
mod move_news;
mod moving;
mod next_level;
mod points;
mod puzzles;
mod rewards;
mod shortcuts;
mod shuffling;
mod specials;
mod start;
mod steps;
mod swap;
mod swapped_specials;
mod trial;
mod wave;

use bevy::{
    ecs::{
        schedule::{ScheduleLabel, SingleThreadedExecutor},
        system::ScheduleSystem,
    },
    prelude::*,
};

pub use crushing::{Score, WaveCrushed, WaveShown};
pub(crate) use gravity::DropsUsed;
pub use judging::Verdict;
pub use move_news::MoveNews;
pub(crate) use moving::{play_first_wave, play_move};
pub use next_level::NextLevel;
pub(crate) use next_level::{Carried, go_on_if_asked};
pub(crate) use puzzles::PuzzleLine;
#[cfg(test)]
pub(crate) use shortcuts::Shortcuts;
pub(crate) use start::start;
pub(crate) use steps::Animate;
pub use steps::{Step, Veto, Watch};
pub use swap::Moves;
pub(crate) use swap::{LastMove, check_swap};
pub(crate) use trial::Trial;
pub use wave::Wave;

use super::{
    board::{CANDY, Goals, Gravity, Grid, LegalSwaps, unindex_despawned},
    level::Stage,
};
use crate::arcade::{
    labels::Core,
    registry::{ArcadeApp, registry},
};

/// The most waves in one move. Without a limit, the refills that a level scripts with `drops` could
/// keep a move going for ever.
const MAX_WAVES: u32 = 100;

/// The built-in system that does a step's work, in the set `Core`. `Start` and `End` have none.
fn core_system(step: Step) -> Option<ScheduleSystem> {
    fn boxed<M>(system: impl IntoSystem<(), (), M>) -> Option<ScheduleSystem> {
        Some(Box::new(IntoSystem::into_system(system)))
    }
    match step {
        Step::Swap => boxed(swap::swap_candies),
        Step::Match => boxed(matching::hit_runs),
        Step::Fire => boxed(specials::fire_specials),
        Step::Crush => boxed(crushing::crush_hit_candies),
        Step::Reward => boxed(rewards::leave_rewards),
        Step::Fall => boxed(gravity::fall),
        Step::Refill => boxed(gravity::refill),
        Step::Judge => boxed(judging::judge),
        Step::Shuffle => boxed(shuffling::make_ready),
        Step::Start | Step::End => None,
    }
}

/// Adds the rules' resources, the core system of each step, and the checks of a loaded game.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Grid>()
        .init_resource::<Gravity>()
        .init_resource::<Stage>()
        .init_resource::<NextLevel>()
        .init_resource::<Carried>()
        .init_resource::<Wave>()
        .init_resource::<LegalSwaps>()
        .add_plugins(puzzles::plugin)
        .add_systems(Watch(Step::Reward), crushing::announce_wave);
    for &step in Step::ALL {
        if let Some(system) = core_system(step) {
            app.add_systems(step, system.in_set(Core));
        }
        // One thread keeps unordered systems in one order. The arcade does this for the steps.
        for label in [Watch(step).intern(), Animate(step).intern()] {
            app.edit_schedule(label, |schedule| {
                schedule.set_executor(SingleThreadedExecutor::new());
            });
        }
    }
    // Systems that change `Goals` need no order, since their changes add up the same in any.
    app.allow_ambiguous_resource::<Goals>();
    // Takes a despawned piece out of `Grid`. The marker says that the observer is Candy's own,
    // since another crate's observer of pieces would stop trial worlds from reusing entities.
    app.world_mut().spawn((Observer::new(unindex_despawned), shortcuts::IndexKeeper));

    app.on_load(CANDY, loading::check_any_game).on_load(CANDY, loading::check_unmodded_game);
    // Hooks that the arcade calls. The first plays out any move that a plugin's command makes.
    let additions = registry(app).into_inner().additions_mut(CANDY);
    additions.around_command = Some(moving::play_command);
    // `check_any_game` lists a loaded game's legal swaps afresh, so plugins must veto them again.
    additions.after_load = Some(shuffling::run_vetoes);
}
