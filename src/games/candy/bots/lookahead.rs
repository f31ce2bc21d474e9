//! The bot that plays candidate moves out, several times each, with refills of its own.

use super::{Bot, Position, Turn};
use crate::{
    arcade::{
        grid::{Cell, CellSet},
        registry::Status,
    },
    games::candy::board::{Goal, Kind, Piece, Swap},
};

/// The most work for one move, as `Judge::work` counts it. The limit is on work and not on time, so
/// that a hint is the same on every machine.
const BUDGET: usize = 900_000;
/// Crushing a candy and spawning the next takes as long as looking at this many cells.
const CRUSH_COST: usize = 14;
/// How many play-outs each round shares among its candidates. A play-out is one trial of a whole
/// move, with random refills. After each round, the better half of the candidates is kept.
const PLAY_OUTS_A_ROUND: usize = 48;
const MOST_CANDIDATES: usize = 32;

// What things are worth, in points. They were tuned with `glyphcade sim`; with specials worth
// much more, the bot hoards them.
const WIN: f64 = 20_000.0;
/// The penalty for each unit of `Position::worry`, which weighs the pieces that bots want gone.
const WORRY: f64 = 25.0 * GOAL_UNIT;
/// One unit of a goal other than the score, such as one candy of an order.
const GOAL_UNIT: f64 = 300.0;
/// A blocker that the move has damaged, moved or removed.
const BLOCKER_CHANGED: f64 = 120.0;
const SPECIAL: f64 = 200.0;
const BOMB: f64 = 1_600.0;
const SPECIALS_SIDE_BY_SIDE: f64 = 200.0;
/// What each point of the score is worth in itself, apart from its progress towards a target.
const SPARE_POINT: f64 = 0.1;
/// With fewer moves left than this, specials are worth less, as there may be no time to use them.
const MOVES_TO_USE_SPECIALS: u32 = 3;

pub(crate) struct Lookahead;

struct Candidate {
    swap: Swap,
    /// The sum of the values of its play-outs.
    total: f64,
    play_outs: u32,
}

impl Candidate {
    fn mean(&self) -> f64 {
        self.total / f64::from(self.play_outs)
    }
}

impl Bot for Lookahead {
    /// Plays the candidate swaps out in rounds, and keeps the better half after each. It stops when
    /// one is left or the budget of work is spent.
    fn choose(&self, turn: &mut Turn) -> Swap {
        let judge = Judge::new(turn.now());
        let mut work = 0;
        let mut candidates = shortlist(turn, &judge, &mut work);
        while candidates.len() > 1 && work < BUDGET {
            play_round(turn, &judge, &mut candidates, &mut work);
            // The budget may have run out before some candidates were tried, and those have no
            // mean.
            candidates.retain(|candidate| candidate.play_outs > 0);
            candidates.sort_by(|a, b| b.mean().total_cmp(&a.mean()));
            candidates.truncate(candidates.len().div_ceil(2));
        }
        candidates[0].swap
    }
}

/// Plays the candidates out in turn, until each has had its share of the round's play-outs or the
/// budget is spent. Each play-out adds to its candidate's total, and its cost to `work`.
fn play_round(turn: &mut Turn, judge: &Judge, candidates: &mut [Candidate], work: &mut usize) {
    for _ in 0..PLAY_OUTS_A_ROUND.div_ceil(candidates.len()) {
        for candidate in candidates.iter_mut() {
            if *work >= BUDGET {
                return;
            }
            let after = turn.play_out(candidate.swap);
            *work += judge.work(after);
            candidate.total += judge.value(after);
            candidate.play_outs += 1;
        }
    }
}

/// The candidates to play out: all legal swaps, or if there are too many, those with the best first
/// waves. The swaps are tried in random order, until half the budget is spent.
fn shortlist(turn: &mut Turn, judge: &Judge, work: &mut usize) -> Vec<Candidate> {
    // Each swap has a value. One that is never tried keeps the lowest, and so sorts last.
    let mut swaps: Vec<(Swap, f64)> = turn.legal().iter().map(|swap| (*swap, f64::MIN)).collect();
    if swaps.len() > MOST_CANDIDATES {
        turn.rng().shuffle(&mut swaps);
        for (swap, value) in &mut swaps {
            if *work >= BUDGET / 2 {
                break;
            }
            let after = turn.first_wave(*swap);
            *work += judge.work(after);
            let specials_made: f64 =
                after.wave().rewards().iter().map(|(_, special)| worth(*special)).sum();
            *value = judge.progress(after) + specials_made;
        }
        swaps.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    }
    swaps
        .into_iter()
        .take(MOST_CANDIDATES)
        .map(|(swap, _)| Candidate { swap, total: 0.0, play_outs: 0 })
        .collect()
}

/// What having this special on the board is worth, in points.
fn worth(special: Piece) -> f64 {
    if special.is(&Kind::BOMB) { BOMB } else { SPECIAL }
}

/// What is left of a goal, in points. A target score is in points already, and each unit of any
/// other goal counts as `GOAL_UNIT`.
fn cost_of_rest(goal: Goal) -> f64 {
    let unit = if goal.name() == "score" { 1.0 } else { GOAL_UNIT };
    goal.left() as f64 * unit
}

/// Values a position against the one before the move.
struct Judge {
    /// How many cells have a piece before the move.
    cells: usize,
    /// The blockers before the move, in reading order.
    blockers: Vec<(Cell, Piece)>,
    /// Whether there is a goal other than the score.
    has_other_goals: bool,
}

impl Judge {
    fn new(now: Position) -> Self {
        let blockers = now.pieces().filter(|(_, piece)| !piece.is_candy()).collect();
        Self {
            cells: now.pieces().count(),
            blockers,
            has_other_goals: now.goals().any(|goal| goal.name() != "score" && goal.left() > 0),
        }
    }

    /// The cost of having tried a swap, counted in cells looked at. Each wave looks at every cell.
    fn work(&self, after: Position) -> usize {
        self.cells * after.wave().number() as usize + CRUSH_COST * after.wave().crushed_in_move()
    }

    /// Values how near the goals are. The less is left to do, the higher it is.
    fn progress(&self, after: Position) -> f64 {
        let spare_points = after.score() as f64 * SPARE_POINT;
        let still_to_do: f64 = after.goals().map(cost_of_rest).sum();
        spare_points - still_to_do - after.worry() * WORRY
    }

    /// Rates the position after a move. Higher is better. What the board offers for later moves
    /// counts only while the game goes on.
    fn value(&self, after: Position) -> f64 {
        match after.status() {
            // A plugin may pause the game at a win instead of ending it, as the tour does.
            Status::Playing if after.is_paused_at_a_win() => self.progress(after) + WIN,
            Status::Playing => self.progress(after) + self.future_value(after),
            Status::Won => self.progress(after) + WIN,
            _ => self.progress(after),
        }
    }

    /// What the board is worth for later moves: its specials, and the blockers that have changed.
    fn future_value(&self, after: Position) -> f64 {
        let mut specials = CellSet::default();
        let mut value = 0.0;
        let mut unchanged_blockers = 0;
        for (cell, piece) in after.specials_and_blockers() {
            if piece.is_special() {
                // `specials` has only those seen so far, so a pair earns its bonus once.
                let has_partner = cell.neighbours().any(|neighbour| specials.contains(neighbour));
                let bonus = if has_partner { SPECIALS_SIDE_BY_SIDE } else { 0.0 };
                value += worth(piece) + bonus;
                specials.insert(cell);
            } else if !piece.is_candy() && self.blocker_before(cell) == Some(piece) {
                unchanged_blockers += 1;
            }
        }
        let changed_blockers = (self.blockers.len() - unchanged_blockers) as f64;
        // Blockers hinder other goals more than they hinder a target score.
        let weight = if self.has_other_goals { 2.0 } else { 1.0 };
        let opened = changed_blockers * BLOCKER_CHANGED * weight;
        // All this is worth less when there are hardly any moves left in which to use it.
        let moves = after.moves_left().min(MOVES_TO_USE_SPECIALS);
        (value + opened) * f64::from(moves) / f64::from(MOVES_TO_USE_SPECIALS)
    }

    /// The blocker that stood on this cell before the move, if there was one.
    fn blocker_before(&self, cell: Cell) -> Option<Piece> {
        let at = self.blockers.binary_search_by_key(&cell, |(cell, _)| *cell).ok()?;
        let (_, blocker) = self.blockers[at];
        Some(blocker)
    }
}
