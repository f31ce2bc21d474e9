//! The bot that takes the swap whose first wave does most for the goals.

use glyphcade::prelude::*;

pub struct Greedy;

/// What the first wave of a swap does.
struct Outcome {
    /// The share of each goal that is left, summed, plus the weight of the pieces bots want gone.
    left: f64,
    /// How many candies it crushes in the cells that the goals want crushed.
    helpful: usize,
    score: u64,
}

impl Outcome {
    /// Measures the position after a first wave. `wanted` are the cells where a hit helps a goal.
    fn of(after: Position, wanted: &CellSet) -> Self {
        let crushed = after.wave().crushed();
        Self {
            left: share_left(after) + after.worry(),
            helpful: crushed.iter().filter(|(cell, _)| wanted.contains(*cell)).count(),
            score: after.score(),
        }
    }

    /// Whether this outcome is better: it leaves less to do, or on a tie crushes more of the wanted
    /// cells, or on a further tie scores more.
    fn beats(&self, other: &Self) -> bool {
        if self.left == other.left {
            (self.helpful, self.score) > (other.helpful, other.score)
        } else {
            self.left < other.left
        }
    }
}

impl Bot for Greedy {
    fn choose(&self, turn: &mut Turn) -> Swap {
        best_of(turn.legal(), turn)
    }
}

/// The one of these swaps whose first wave does most. There must be at least one.
pub fn best_of(swaps: &[Swap], turn: &mut Turn) -> Swap {
    let mut wanted = CellSet::default();
    for goal in turn.now().goals() {
        wanted = wanted | goal.wanted();
    }
    let mut best_swap = swaps[0];
    // Any real outcome beats this one.
    let mut best = Outcome { left: f64::INFINITY, helpful: 0, score: 0 };
    for &swap in swaps {
        let outcome = Outcome::of(turn.first_wave(swap), &wanted);
        if outcome.beats(&best) {
            best_swap = swap;
            best = outcome;
        }
    }
    best_swap
}

/// How much is left to do, with each whole goal counted as 1.
fn share_left(position: Position) -> f64 {
    position.goals().map(|goal| goal.left() as f64 / goal.total().max(1) as f64).sum()
}
