//! `Step::Judge`: goals, winning and losing.

use std::borrow::Cow;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{DropsUsed, LastMove, LegalSwaps, MAX_WAVES, Survey};
use crate::{games::candy::catalogue::Catalogue, prelude::*};

/// Something that the player must do to win, counted down to 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    name: Cow<'static, str>,
    left: u64,
    total: u64,
}

impl Goal {
    /// What is counted, such as "jelly".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How much is still to do.
    pub fn left(&self) -> u64 {
        self.left
    }

    /// How much there was at the start.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The target score as a goal, if the level has one.
    pub(crate) fn of_score(level: &Level, score: &Score) -> Option<Self> {
        let total = level.target()?;
        Some(Self { name: "score".into(), left: total.saturating_sub(score.points()), total })
    }
}

/// The goals beside the target score. The game is won when all are met.
///
/// Add yours when its level key is read, and count it down as the player gets on. It is shown,
/// saved, read by the bots and reported by the simulator with no more work.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Goals(Vec<Goal>);

impl Goals {
    /// Adds a goal, in place of any of that name. The screen says "`name` left".
    pub fn add(&mut self, name: &'static str, total: u64) {
        self.0.retain(|goal| goal.name != name);
        self.0.push(Goal { name: name.into(), left: total, total });
    }

    /// The goal of this name, if the level has it.
    pub fn get(&self, name: &str) -> Option<&Goal> {
        self.0.iter().find(|goal| goal.name == name)
    }

    /// Counts `amount` towards a goal, if the level has it.
    pub fn advance(&mut self, name: &str, amount: u64) {
        if let Some(left) = self.get(name).map(Goal::left) {
            self.set_left(name, left.saturating_sub(amount));
        }
    }

    /// Says how much of a goal is left, for one that can also grow.
    pub fn set_left(&mut self, name: &str, left: u64) {
        if let Some(goal) = self.0.iter_mut().find(|goal| goal.name == name) {
            goal.left = left;
        }
    }

    /// Every goal, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Goal> {
        self.0.iter()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn all_met(level: &Level, score: &Score, goals: &Goals) -> bool {
    Goal::of_score(level, score).iter().chain(goals.iter()).all(|goal| goal.left == 0)
}

pub(super) fn judge(
    level: Res<Level>,
    score: Res<Score>,
    goals: Res<Goals>,
    moves: Res<Moves>,
    mut status: ResMut<Status>,
) {
    if all_met(&level, &score, &goals) {
        *status = Status::Won;
    } else if moves.left() == 0 {
        *status = Status::Lost;
    }
}

/// Refuses stored state that no game can reach, and lists the legal swaps of the rest.
pub(crate) fn check_loaded(
    (level, score, goals, moves): (Res<Level>, Res<Score>, Res<Goals>, Res<Moves>),
    (status, last_move, drops): (Res<Status>, Res<LastMove>, Res<DropsUsed>),
    board: Board,
    catalogue: Res<Catalogue>,
    mut legal: ResMut<LegalSwaps>,
) -> Result<(), Refusal> {
    let ready = Survey::new(board.size(), &catalogue.shapes, board.pieces()).if_ready();
    let (playing, met) = (*status == Status::Playing, all_met(&level, &score, &goals));
    let totals = |goals: &Goals| {
        goals.iter().map(|goal| (goal.name.clone(), goal.total)).collect::<Vec<_>>()
    };
    let last_fits = last_move.swap.is_some() == (moves.made() > 0) && last_move.waves <= MAX_WAVES;
    let checks = [
        (moves.add_up_to(level.moves()), "the moves made and left do not add up to the level's."),
        (totals(&goals).starts_with(&totals(level.goals())), "the goals are not the level's."),
        (drops.0 <= level.drops().len(), "more drops have fallen than the level has."),
        (last_fits && last_move.gained <= score.points(), "the last move does not fit the game."),
        (
            !playing || (moves.left() > 0 && !(met && moves.made() > 0)),
            "the game goes on after its end.",
        ),
        (!playing || ready.is_some(), "the board has a run, or no legal swap."),
        (*status != Status::Won || met, "the game is won with a goal unmet."),
    ];
    if let Some((_, cause)) = checks.into_iter().find(|(holds, _)| !holds) {
        return Err(Refusal::bad_save(cause));
    }
    *legal = ready.filter(|_| playing).unwrap_or_default();
    Ok(())
}
