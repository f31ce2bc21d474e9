//! What the move in play has done so far.

use std::fmt;

use bevy::prelude::*;

use super::points::Bonus;
use crate::{
    arcade::grid::{Cell, CellSet},
    games::candy::board::{Blast, Kind, Piece, Run, Swap},
};

/// What was swapped, matched, fired and crushed in the current wave. Each [`Step`](super::Step)
/// fills in its part, and the next wave starts afresh.
#[derive(Resource, Debug, Default)]
pub struct Wave {
    swap: Swap,
    /// Whether these waves were started by the swap, and not asked for later by a plugin.
    follows_swap: bool,
    number: u32,
    pub(crate) runs: Vec<Run>,
    pub(crate) matched: CellSet,
    /// The cells that are in more than one run.
    pub(crate) shared: CellSet,
    pub(crate) hit: CellSet,
    /// The hit cells whose pieces neither fire nor are crushed.
    pub(crate) absorbed: CellSet,
    /// What the next wave will start by hitting.
    next_hits: CellSet,
    /// Whether this wave is played even if it hits nothing.
    is_kept_going: bool,
    /// Whether a plugin has asked for waves since the last ones ended.
    pub(super) is_unsettled: bool,
    refilled: CellSet,
    /// Where the blockers stood when the wave began.
    pub(crate) blockers: CellSet,
    /// The swapped specials that are used up without firing.
    pub(crate) spent: CellSet,
    blast_changes: Vec<BlastChange>,
    pub(crate) fired: Vec<(Cell, Piece)>,
    /// Each special that took aim at a single cell, as a fish does: where it is, and that cell.
    pub(crate) flights: Vec<(Cell, Cell)>,
    pub(crate) crushed: Vec<(Cell, Piece)>,
    pub(crate) rewards: Vec<(Cell, Piece)>,
    /// What the crushed candies score, before the `bonus` from plugins.
    pub(crate) points: u64,
    bonus: Bonus,
    so_far: MoveSoFar,
}

/// What outlasts a wave, until the next move begins.
#[derive(Debug, Default)]
struct MoveSoFar {
    /// How many candies the earlier waves crushed.
    crushed: usize,
    /// How many specials the earlier waves left.
    rewards: usize,
    touched_kinds: Vec<&'static Kind>,
    new_pieces: Vec<Entity>,
    /// How many times `Refill` has had a cell to fill since the swap.
    refills: u32,
    began_with_swap: bool,
    has_ended: bool,
}

struct BlastChange(Box<dyn Fn(&mut Blast) + Send + Sync>);

impl fmt::Debug for BlastChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("BlastChange")
    }
}

impl Wave {
    /// The swap that began this move; `a1 a1` if a plugin's command did.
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

    /// The cells of the runs that `Match` found.
    pub fn matched(&self) -> &CellSet {
        &self.matched
    }

    /// The cells hit by runs and blasts, those of blockers included.
    pub fn hit(&self) -> &CellSet {
        &self.hit
    }

    /// Hits one more cell. Call it in `Match`, or in `Fire` before `Core`, so that a special on
    /// that cell fires.
    pub fn add_hit(&mut self, cell: Cell) {
        self.hit.insert(cell);
    }

    /// Lets the piece at a cell take its hit unharmed: it is not crushed, and no reward lands on
    /// it. Call it in `Crush` before `Core`. To keep a special from firing too, call it in `Fire`
    /// before `Core`.
    pub fn absorb(&mut self, cell: Cell) {
        self.absorbed.insert(cell);
    }

    /// Runs `change` on each blast of this wave, to hit more cells or [spare](Blast::spare) some.
    /// Call it before `Core` in `Match`, where two swapped specials go off. A spared cell stays
    /// spared, so the order of several plugins' changes makes no difference.
    pub fn change_blasts(&mut self, change: impl Fn(&mut Blast) + Send + Sync + 'static) {
        self.blast_changes.push(BlastChange(Box::new(change)));
    }

    /// Plays this wave even if it hits nothing. Call it in `Match`.
    pub fn keep_going(&mut self) {
        self.is_kept_going = true;
    }

    /// Asks for further waves, from a command or from `End`: any run now on the board is matched.
    /// They count towards the move's limits.
    pub fn settle(&mut self) {
        self.is_unsettled = true;
    }

    /// Asks for further waves as `settle` does, and has the next one hit this cell as a run would.
    pub fn hit_next(&mut self, cell: Cell) {
        self.next_hits.insert(cell);
        self.settle();
    }

    /// In `End`, whether the move has used all its waves, so that no more will be played.
    pub fn has_run_out(&self) -> bool {
        // The waves normally end with one that hits nothing. If the last one had work to do, it
        // was the limit that stopped them.
        self.goes_on()
    }

    /// The cells that `Refill` gave new candies. To bring in pieces of your own, put them on these.
    pub fn refilled(&self) -> &CellSet {
        &self.refilled
    }

    /// The blockers that are hit or lie beside a run. These are the ones that a wave damages.
    pub fn touched_blockers(&self) -> CellSet {
        if self.blockers.is_empty() {
            return self.blockers;
        }
        (self.blockers & self.hit) | self.blockers.beside(&self.matched)
    }

    /// The specials that went off in `Fire`.
    pub fn fired(&self) -> &[(Cell, Piece)] {
        &self.fired
    }

    /// The candies that `Crush` took off the board, in reading order.
    pub fn crushed(&self) -> &[(Cell, Piece)] {
        &self.crushed
    }

    /// What the crushed candies score, before plugins add to it or multiply it.
    pub fn points(&self) -> u64 {
        self.points
    }

    /// Adds to this wave's points before they are multiplied, or takes from them, down to 0. Call it
    /// in any step from `Match` to `Reward`, after which the [total](Self::total_points) is paid.
    pub fn add_points(&mut self, points: i64) {
        self.bonus.add(points);
    }

    /// Multiplies this wave's points by a percentage: 200 doubles them, and 50 halves them. Call it
    /// in any step from `Match` to `Reward`.
    pub fn multiply_points(&mut self, percent: u32) {
        self.bonus.multiply(percent);
    }

    /// The candies' points plus all that plugins have added.
    pub fn points_before_multiplying(&self) -> u64 {
        self.bonus.added_to(self.points)
    }

    /// The candies' points plus all that plugins have added, times all their multipliers, rounded
    /// down. The order in which the plugins ran makes no difference.
    pub fn total_points(&self) -> u64 {
        self.bonus.applied_to(self.points)
    }

    /// The specials that `Reward` left, where they were before the fall.
    pub fn rewards(&self) -> &[(Cell, Piece)] {
        &self.rewards
    }

    /// How many specials this move's waves have left so far.
    pub fn rewards_in_move(&self) -> usize {
        self.so_far.rewards + self.rewards.len()
    }

    /// Whether any wave of this move has [touched](Self::touched_blockers) a blocker of this kind.
    pub fn has_touched(&self, kind: &Kind) -> bool {
        self.so_far.touched_kinds.contains(&kind)
    }

    /// Whether the piece came in with a refill of this move.
    pub fn is_new(&self, piece: Entity) -> bool {
        self.so_far.new_pieces.contains(&piece)
    }

    /// Whether this wave brought the first new candies since the swap. Ask in `Refill`, after
    /// `Core`.
    pub fn is_first_refill(&self) -> bool {
        self.so_far.began_with_swap && self.so_far.refills == 1 && !self.refilled.is_empty()
    }

    /// Whether `End` has run in this move. Ask in `Judge` or `Shuffle`, which also run without an
    /// `End`: after a command that spent no move, and `Shuffle` after the deal.
    pub fn has_ended(&self) -> bool {
        self.so_far.has_ended
    }

    /// Notes that the move has touched a blocker of this kind, for `has_touched`.
    pub(super) fn note_touched(&mut self, kind: &'static Kind) {
        if !self.has_touched(kind) {
            self.so_far.touched_kinds.push(kind);
        }
    }

    /// Notes that this piece came in with a refill, for `is_new`.
    pub(super) fn note_new(&mut self, piece: Entity) {
        self.so_far.new_pieces.push(piece);
    }

    /// Notes the cells that `Refill` has filled. It counts as a refill only if there are any.
    pub(super) fn note_refilled(&mut self, cells: CellSet) {
        self.refilled = cells;
        if !cells.is_empty() {
            self.so_far.refills += 1;
        }
    }

    /// Notes that `End` has run in this move, for `has_ended`.
    pub(super) fn note_end(&mut self) {
        self.so_far.has_ended = true;
    }

    /// Lets plugins change a blast, and then hits those of its cells that are not spared.
    pub(super) fn land(&mut self, mut blast: Blast) {
        for BlastChange(change) in &self.blast_changes {
            change(&mut blast);
        }
        self.hit = self.hit | (blast.hit - blast.spared);
    }

    /// How many candies the move has crushed so far, in this wave and the earlier ones.
    pub fn crushed_in_move(&self) -> usize {
        self.so_far.crushed + self.crushed.len()
    }

    /// The player's swap, but only during the first wave that follows it.
    pub(super) fn opening_swap(&self) -> Option<Swap> {
        (self.follows_swap && self.number == 1).then_some(self.swap)
    }

    /// Whether it has any match but a plain line of three.
    pub(super) fn earns_rewards(&self) -> bool {
        !(self.shared.is_empty() && self.runs.iter().all(Run::is_line_of_three))
    }

    /// Whether this wave is to be played: it hits something, or a plugin has called `keep_going`.
    pub(super) fn goes_on(&self) -> bool {
        self.is_kept_going || !self.hit.is_empty()
    }

    /// Forgets the last move. `swap` is `None` for a plugin's command, and for the start of a game.
    pub(super) fn begin_move(&mut self, swap: Option<Swap>) {
        // These two calls clear what the last move left behind.
        self.end_waves();
        self.begin_wave(0);
        self.swap = swap.unwrap_or_default();
        self.follows_swap = swap.is_some();
        // The lists are cleared in place to save allocations, since a simulation makes millions of
        // moves.
        self.so_far.touched_kinds.clear();
        self.so_far.new_pieces.clear();
        self.so_far.crushed = 0;
        self.so_far.rewards = 0;
        self.so_far.refills = 0;
        self.so_far.began_with_swap = swap.is_some();
        self.so_far.has_ended = false;
    }

    /// Notes that a series of waves is over, and forgets any request for more.
    pub(super) fn end_waves(&mut self) {
        self.follows_swap = false;
        self.is_unsettled = false;
        self.next_hits = CellSet::default();
    }

    /// Clears what the last wave did. The new one starts with the hits asked for by `hit_next`.
    pub(super) fn begin_wave(&mut self, number: u32) {
        self.number = number;
        self.is_kept_going = false;
        self.hit = std::mem::take(&mut self.next_hits);
        self.matched = CellSet::default();
        self.shared = CellSet::default();
        self.spent = CellSet::default();
        self.absorbed = CellSet::default();
        self.refilled = CellSet::default();
        self.runs.clear();
        self.blast_changes.clear();
        self.fired.clear();
        self.flights.clear();
        self.so_far.crushed += self.crushed.len();
        self.crushed.clear();
        self.so_far.rewards += self.rewards.len();
        self.rewards.clear();
        self.points = 0;
        self.bonus.clear();
    }
}
