//! The swaps that the player may make.

use bevy::prelude::*;

use super::Swap;
use crate::arcade::grid::{Cell, CellSet, Side};

/// The legal swaps of the board as it waits for the player; none once the game is over. A plugin
/// takes some away in the [`Veto`](crate::candy::Veto) schedule.
#[derive(Resource, Debug, Clone, Default)]
pub struct LegalSwaps {
    /// The cells that may swap with the cell to their right.
    pub(super) right: CellSet,
    /// The cells that may swap with the cell below.
    pub(super) down: CellSet,
    /// The specials other than bombs. When two are swapped, the direction decides where the blast
    /// is centred.
    pub(super) centred: CellSet,
    /// The cells of the specials and blockers, so that a bot need not look at every cell.
    pub(crate) notable: CellSet,
    /// The swaps that plugins have taken away, each with its reason.
    vetoed: Vec<(Swap, String)>,
}

impl LegalSwaps {
    /// Takes a swap away, whichever way round it is made. A player who tries it is told `reason`.
    pub fn veto(&mut self, swap: Swap, reason: impl Into<String>) {
        if self.contains(swap) {
            let is_in_row = swap.from.row() == swap.to.row();
            let pairs = if is_in_row { &mut self.right } else { &mut self.down };
            // A swap is stored under its left or upper cell.
            pairs.remove(swap.from.min(swap.to));
            self.vetoed.push((swap, reason.into()));
        }
    }

    /// The reason that a plugin gave for taking this swap away, or `None` if none has taken it.
    pub(crate) fn why_vetoed(&self, swap: Swap) -> Option<&str> {
        let either_way = [swap, Swap { from: swap.to, to: swap.from }];
        let found = self.vetoed.iter().find(|(vetoed, _)| either_way.contains(vetoed));
        found.map(|(_, reason)| reason.as_str())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.right.is_empty() && self.down.is_empty()
    }

    /// Whether the swap is legal, whichever way round it is given.
    pub(crate) fn contains(&self, swap: Swap) -> bool {
        // A swap is stored under its left or upper cell, which is `first`.
        let (first, second) = (swap.from.min(swap.to), swap.from.max(swap.to));
        let is_pair =
            |pairs: &CellSet, side| pairs.contains(first) & (first.beside(side) == Some(second));
        is_pair(&self.right, Side::Right) | is_pair(&self.down, Side::Down)
    }

    /// Appends the legal swaps in reading order, as `list` gives them, so that a caller can reuse
    /// its vector.
    pub(crate) fn list_into(&self, swaps: &mut Vec<Swap>) {
        let has_centres = !self.centred.is_empty();
        // `right` and `down` have a bit for each cell of the row that may swap in that direction.
        for (row, (right, down)) in self.right.rows.iter().zip(&self.down.rows).enumerate() {
            if right | down == 0 {
                continue;
            }
            // Bit `2n` is the swap to the right from column `n`, and bit `2n + 1` the swap down, so
            // the bits come in reading order.
            let mut pairs = spread(*right) | spread(*down) << 1;
            while pairs != 0 {
                let bit = pairs.trailing_zeros() as usize;
                pairs &= pairs - 1; // Clears the lowest bit that is set.
                let column = bit / 2;
                let rows_down = bit % 2;
                let from = Cell::new(row, column);
                let to = Cell::new(row + rows_down, column + 1 - rows_down);
                swaps.push(Swap { from, to });
                // Two specials blast around the swap's `to` cell, so both directions are listed.
                if has_centres && self.centred.contains(from) & self.centred.contains(to) {
                    swaps.push(Swap { from: to, to: from });
                }
            }
        }
    }

    /// Every legal swap, in reading order. A swap of two specials, neither a bomb, is listed both
    /// ways round, since its direction decides where the blast is centred.
    pub fn list(&self) -> Vec<Swap> {
        let mut swaps = Vec::new();
        self.list_into(&mut swaps);
        swaps
    }
}

/// Moves each bit `n` to bit `2n`, so that two masks can be interleaved: `0b111` gives `0b10101`.
fn spread(mask: u32) -> u64 {
    // Each step splits every group of bits in two, and moves the upper half up by `shift`.
    let steps = [
        (16, 0x0000_ffff_0000_ffff),
        (8, 0x00ff_00ff_00ff_00ff),
        (4, 0x0f0f_0f0f_0f0f_0f0f),
        (2, 0x3333_3333_3333_3333),
        (1, 0x5555_5555_5555_5555),
    ];
    steps.into_iter().fold(mask.into(), |bits, (shift, keep)| (bits | bits << shift) & keep)
}
