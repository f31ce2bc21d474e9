//! The bot that plays as a hurried person might. It is a model, and was not fitted to people.

use glyphcade::prelude::*;

use super::greedy::best_of;

/// The chance in a hundred that it notices a match of three, far from its last move.
const PLAIN_CHANCE: usize = 10;
/// What it adds to that chance if the swap crushes more than three candies.
const FOR_A_LARGE_MATCH: usize = 20;
/// What it adds if the swap is at most `NEAR` rows and columns from its last move.
const FOR_BEING_NEAR: usize = 10;
const NEAR: usize = 2;

/// It notices only some of the legal swaps, and plays the one of those that `greedy` would.
pub struct Casual;

impl Bot for Casual {
    fn choose(&self, turn: &mut Turn) -> Swap {
        let last = turn.now().wave().swap();
        let mut noticed = Vec::new();
        for &swap in turn.legal() {
            let chance = PLAIN_CHANCE + if is_near(swap, last) { FOR_BEING_NEAR } else { 0 };
            let roll = turn.rng().below(100);
            // Trying a swap takes time, so its size is looked at only where that decides.
            let mut is_large = || turn.first_wave(swap).wave().crushed().len() > 3;
            if roll < chance || (roll < chance + FOR_A_LARGE_MATCH && is_large()) {
                noticed.push(swap);
            }
        }
        // A person who sees no swap goes on looking, and takes the first that turns up.
        if noticed.is_empty() {
            let legal = turn.legal();
            noticed.extend(turn.rng().pick(legal));
        }
        best_of(&noticed, turn)
    }
}

/// Whether a swap is near the last one. Before the first move, that is a swap of a cell with itself.
fn is_near(swap: Swap, last: Swap) -> bool {
    last.from != last.to
        && swap.to.row().abs_diff(last.to.row()) <= NEAR
        && swap.to.column().abs_diff(last.to.column()) <= NEAR
}
