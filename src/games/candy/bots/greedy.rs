//! The bot that takes the swap whose first wave does most for the goals.

use glyphcade::prelude::*;

pub struct Greedy;

impl Bot for Greedy {
    fn choose(&self, turn: &mut Turn) -> Swap {
        let wanted = turn.now().goals().fold(CellSet::default(), |all, goal| all | goal.wanted());
        let mut best = (f64::INFINITY, (0, 0), turn.legal()[0]);
        for &swap in turn.legal() {
            let after = turn.first_wave(swap);
            let helpful = after.wave().crushed().iter().filter(|(cell, _)| wanted.contains(*cell));
            let (left, gains) =
                (share_left(after) + after.worry(), (helpful.count(), after.score()));
            if left < best.0 || (left == best.0 && gains > best.1) {
                best = (left, gains, swap);
            }
        }
        best.2
    }
}

/// How much is left to do, with each whole goal counted as 1.
fn share_left(position: Position) -> f64 {
    position.goals().map(|goal| goal.left() as f64 / goal.total().max(1) as f64).sum()
}
