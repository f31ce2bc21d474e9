//! What the move in play has done so far.

use bevy::prelude::*;

use crate::prelude::*;

/// What was swapped, matched, fired and crushed in the current wave. Each [`Step`] fills in its
/// part, and the next wave starts afresh.
#[derive(Resource, Debug, Default)]
pub struct Wave {
    swap: Swap,
    number: u32,
    pub(crate) runs: Vec<Run>,
    pub(crate) matched: CellSet,
    /// The cells that are in more than one run.
    pub(crate) shared: CellSet,
    pub(crate) hit: CellSet,
    /// Where the blockers stood when the wave began.
    pub(crate) blockers: CellSet,
    /// The swapped specials that are used up without firing.
    pub(crate) spent: CellSet,
    pub(crate) fired: Vec<(Cell, Piece)>,
    pub(crate) crushed: Vec<(Cell, Piece)>,
    pub(crate) rewards: Vec<(Cell, Piece)>,
    pub(crate) points: u64,
    /// How many candies the move's earlier waves crushed.
    crushed_before: usize,
}

impl Wave {
    /// The swap that began this move.
    pub fn swap(&self) -> Swap {
        self.swap
    }

    /// Which wave of the move this is, from 1.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The runs that `Match` found. There are none when the swap was of specials.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The cells of those runs.
    pub fn matched(&self) -> &CellSet {
        &self.matched
    }

    /// The cells hit by runs and blasts, those of blockers included.
    pub fn hit(&self) -> &CellSet {
        &self.hit
    }

    /// Hits one more cell. Call it in `Match`, or in `Fire` before [`Core`], so that a special
    /// there fires.
    pub fn add_hit(&mut self, cell: Cell) {
        self.hit.insert(cell);
    }

    /// The blockers that are hit or lie beside a run, which is what wears one down.
    pub fn touched_blockers(&self) -> CellSet {
        if self.blockers.is_empty() {
            return self.blockers;
        }
        let beside_runs = self.matched.iter().flat_map(Cell::neighbours).collect();
        self.blockers & (self.hit | beside_runs)
    }

    /// The specials that went off in `Fire`.
    pub fn fired(&self) -> &[(Cell, Piece)] {
        &self.fired
    }

    /// The candies that `Crush` took off the board, in reading order.
    pub fn crushed(&self) -> &[(Cell, Piece)] {
        &self.crushed
    }

    /// What those candies scored.
    pub fn points(&self) -> u64 {
        self.points
    }

    /// The specials that `Reward` left, where they were before the fall.
    pub fn rewards(&self) -> &[(Cell, Piece)] {
        &self.rewards
    }

    pub(crate) fn crushed_in_move(&self) -> usize {
        self.crushed_before + self.crushed.len()
    }

    pub(super) fn begin_move(&mut self, swap: Swap) {
        self.begin_wave();
        (self.swap, self.number, self.crushed_before) = (swap, 0, 0);
    }

    pub(super) fn begin_wave(&mut self) {
        self.number += 1;
        [self.matched, self.shared, self.hit, self.spent] = default();
        self.runs.clear();
        self.fired.clear();
        self.crushed_before += self.crushed.len();
        self.crushed.clear();
        self.rewards.clear();
        self.points = 0;
    }
}
