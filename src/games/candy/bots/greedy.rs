//! The bot that takes the swap whose first wave does most for the goals.

use crate::prelude::*;

pub(super) struct Greedy;

impl Bot for Greedy {
    fn choose(&self, turn: &mut Turn) -> Swap {
        let mut best = (f64::INFINITY, 0, turn.legal()[0]);
        for &swap in turn.legal() {
            let after = turn.first_wave(swap);
            let (left, score) = (share_left(after), after.score());
            if left < best.0 || (left == best.0 && score > best.1) {
                best = (left, score, swap);
            }
        }
        best.2
    }
}

/// How much is left to do, with each whole goal counted as 1.
fn share_left(position: Position) -> f64 {
    position.goals().map(|goal| goal.left() as f64 / goal.total().max(1) as f64).sum()
}
