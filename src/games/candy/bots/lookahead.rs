//! The bot that plays candidate moves out, several times each, with refills of its own.

use super::{Bot, Position, Turn};
use crate::{
    arcade::{
        grid::{Cell, CellSet},
        registry::Status,
    },
    games::candy::board::{Goal, Kind, Piece, Swap},
};

/// The most work for one move, as `Judge::work` counts it. It is not a time, so that a hint is the
/// same on every machine.
const BUDGET: usize = 900_000;
/// Crushing a candy and spawning the next takes as long as looking at this many.
const CRUSH_COST: usize = 14;
/// The play-outs that each round shares among its candidates. Each round keeps the better half.
const PLAY_OUTS_A_ROUND: usize = 48;
const MOST_CANDIDATES: usize = 32;

/// What things are worth, in points. They were tuned with `glyphcade sim`; with specials worth
/// much more, the bot hoards them.
const WIN: f64 = 20_000.0;
/// For a piece that is as worrying as a whole goal.
const WORRY: f64 = 25.0 * GOAL_UNIT;
const GOAL_UNIT: f64 = 300.0;
const BLOCKER_CHANGED: f64 = 120.0;
const SPECIAL: f64 = 200.0;
const BOMB: f64 = 1_600.0;
const SPECIALS_SIDE_BY_SIDE: f64 = 200.0;
/// What a point is worth once no target needs it.
const SPARE_POINT: f64 = 0.1;

pub(crate) struct Lookahead;

struct Candidate {
    swap: Swap,
    total: f64,
    play_outs: u32,
}

impl Bot for Lookahead {
    fn choose(&self, turn: &mut Turn) -> Swap {
        let judge = Judge::new(turn.now());
        let mut work = 0;
        let mut candidates = shortlist(turn, &judge, &mut work);
        while candidates.len() > 1 && work < BUDGET {
            for _ in 0..PLAY_OUTS_A_ROUND.div_ceil(candidates.len()) {
                for candidate in &mut candidates {
                    if work >= BUDGET {
                        break;
                    }
                    let after = turn.play_out(candidate.swap);
                    work += judge.work(after);
                    candidate.total += judge.value(after);
                    candidate.play_outs += 1;
                }
            }
            candidates.retain(|candidate| candidate.play_outs > 0);
            let mean = |candidate: &Candidate| candidate.total / f64::from(candidate.play_outs);
            candidates.sort_by(|a, b| mean(b).total_cmp(&mean(a)));
            candidates.truncate(candidates.len().div_ceil(2));
        }
        candidates[0].swap
    }
}

/// The legal swaps, or on a large board those with the best first waves. If half the budget cannot
/// try them all, it goes to a random sample.
fn shortlist(turn: &mut Turn, judge: &Judge, work: &mut usize) -> Vec<Candidate> {
    let mut swaps: Vec<(Swap, f64)> = turn.legal().iter().map(|swap| (*swap, f64::MIN)).collect();
    if swaps.len() > MOST_CANDIDATES {
        turn.rng().shuffle(&mut swaps);
        for (swap, value) in &mut swaps {
            if *work >= BUDGET / 2 {
                break;
            }
            let after = turn.first_wave(*swap);
            *work += judge.work(after);
            let made: f64 = after.wave().rewards().iter().map(|(_, special)| worth(*special)).sum();
            *value = judge.progress(after) + made;
        }
        swaps.sort_by(|a, b| b.1.total_cmp(&a.1));
    }
    swaps
        .into_iter()
        .take(MOST_CANDIDATES)
        .map(|(swap, _)| Candidate { swap, total: 0.0, play_outs: 0 })
        .collect()
}

fn worth(special: Piece) -> f64 {
    if special.is(&Kind::BOMB) { BOMB } else { SPECIAL }
}

/// Values a position against the one before the move.
struct Judge {
    cells: usize,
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

    /// What it took to try a swap: each wave looks at every cell.
    fn work(&self, after: Position) -> usize {
        self.cells * after.wave().number() as usize + CRUSH_COST * after.wave().crushed_in_move()
    }

    fn progress(&self, after: Position) -> f64 {
        let cost =
            |goal: Goal| goal.left() as f64 * if goal.name() == "score" { 1.0 } else { GOAL_UNIT };
        after.score() as f64 * SPARE_POINT
            - after.goals().map(cost).sum::<f64>()
            - after.worry() * WORRY
    }

    fn value(&self, after: Position) -> f64 {
        match after.status() {
            Status::Playing => self.progress(after) + self.promise(after),
            Status::Won => self.progress(after) + WIN,
            _ => self.progress(after),
        }
    }

    /// What the board promises for the moves to come.
    fn promise(&self, after: Position) -> f64 {
        let (mut specials, mut value, mut unchanged) = (CellSet::default(), 0.0, 0);
        for (cell, piece) in after.specials_and_blockers() {
            if piece.is_special() {
                let partners =
                    cell.neighbours().filter(|neighbour| specials.contains(*neighbour)).count();
                value += worth(piece) + if partners > 0 { SPECIALS_SIDE_BY_SIDE } else { 0.0 };
                specials.insert(cell);
            } else if !piece.is_candy() {
                let before = self.blockers.binary_search_by_key(&cell, |(cell, _)| *cell);
                unchanged += usize::from(before.is_ok_and(|at| self.blockers[at].1 == piece));
            }
        }
        let opened = (self.blockers.len() - unchanged) as f64
            * BLOCKER_CHANGED
            * if self.has_other_goals { 2.0 } else { 1.0 };
        // Specials are only worth the moves that are left to use them.
        (value + opened) * f64::from(after.moves_left().min(3)) / 3.0
    }
}
