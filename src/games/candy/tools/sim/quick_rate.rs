//! A level's win rate from a few games, for the chart of a pack.

use bevy::tasks::futures_lite::future::Boxed;

use super::{Runner, Tally};
use crate::{
    arcade::{factory::Factory, registry::Setup},
    games::candy::level::is_puzzle,
};

const GAMES: u64 = 100;
/// No further game is begun once the games have had this many moves, so a long level gets fewer.
const MOST_MOVES: u64 = 4_000;

/// The share of games that the greedy bot wins, or `None` for a puzzle or a level that is refused.
pub(crate) fn quick_win_rate(factory: Factory, setup: Setup) -> Boxed<Option<f64>> {
    Box::pin(async move {
        if is_puzzle(setup.document()?.text()) {
            return None;
        }
        let mut runner = Runner::new(&factory, &setup, "greedy").ok()?.on_the_levels_own_opening();
        let mut tally = Tally::default();
        while tally.games < GAMES && tally.moves < MOST_MOVES {
            runner.play(tally.games, &mut tally).await.ok()?;
        }
        Some(tally.win_rate())
    })
}
