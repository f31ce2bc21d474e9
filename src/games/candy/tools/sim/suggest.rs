//! `--suggest`: the move limit that gives a win rate.

use super::{Batch, Tally};
use crate::{
    arcade::{
        background::{ctrl_c, progress},
        refusal::Refusal,
    },
    games::candy::level::{Level, MOVES_RANGE},
};

const MOST_MOVES: u64 = *MOVES_RANGE.end();
/// The bot's pace, in points per move, is measured over this many games of this many moves. The
/// games are long enough for specials to pile up, as they would under a high limit.
const PACE_GAMES: u64 = 4;
const PACE_MOVES: u64 = 100;
/// A target is out of reach if it is over this many times what that pace scores in `MOST_MOVES`.
const HOPELESS: f64 = 10.0;
/// Each limit that is tried is this many times the last.
const LIMIT_GROWTH: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct Suggestion {
    /// The percentage of wins that was asked for.
    pub percent: u64,
    pub limit: Limit,
}

/// The move limit that gives a win rate, or why there is none.
#[derive(Clone, Copy)]
pub(super) enum Limit {
    Moves(u64),
    /// Games with the longest limit were played, and too few were won.
    NotFound,
    /// Games with the longest limit were not played, since they would score only about `projected`,
    /// which is far below the target.
    OutOfReach {
        projected: u64,
    },
}

/// The fewest moves with which the bot wins `percent` of the games. `played` is the tally of
/// `batch` with the level's own move limit.
///
/// A game that is won in so many moves is won under any limit from there up, so one batch answers
/// for every limit below its own. The limit is raised only if that batch has too few wins.
pub(super) fn suggest(
    batch: &Batch,
    played: &Tally,
    level: &Level,
    percent: u64,
) -> Result<Suggestion, Refusal> {
    let wins_needed = (batch.games * percent).div_ceil(100);
    let mut limit = u64::from(level.moves());
    let mut found = played.moves_for_wins(wins_needed);
    // Long games are slow, so a few short ones first show whether the target is hopeless.
    if let Some(target) = level.target()
        && found.is_none()
        && limit < MOST_MOVES
    {
        let projected = points_per_move(batch)? * MOST_MOVES as f64;
        if projected * HOPELESS < target as f64 {
            let limit = Limit::OutOfReach { projected: projected as u64 };
            return Ok(Suggestion { percent, limit });
        }
    }
    while found.is_none() && limit < MOST_MOVES && !ctrl_c::is_pressed() {
        limit = (limit * LIMIT_GROWTH).min(MOST_MOVES);
        progress::describe(&format!("Games of {limit} moves"));
        // The batch is given up once it has lost too many games to reach `wins_needed`.
        let tally = with_limit(batch, limit)?.play_until_losses(batch.games - wins_needed)?;
        found = tally.moves_for_wins(wins_needed);
    }
    Ok(Suggestion { percent, limit: found.map_or(Limit::NotFound, Limit::Moves) })
}

/// How many points the bot scores with a move on average, measured over a few games.
fn points_per_move(batch: &Batch) -> Result<f64, Refusal> {
    let tally = Batch { games: PACE_GAMES, ..with_limit(batch, PACE_MOVES)? }.play()?;
    let points = tally.mean_score() * tally.games as f64;
    Ok(points / tally.moves.max(1) as f64)
}

/// A copy of the batch in which the level has a limit of `moves`.
fn with_limit<'a>(batch: &Batch<'a>, moves: u64) -> Result<Batch<'a>, Refusal> {
    let mut changed = batch.clone();
    changed.setup.set("moves", &moves.to_string())?;
    Ok(changed)
}
