//! The one definition of a run, which matching, legality, readiness and dealing share.
//!
//! The masks are a throwaway reading of the entities into bits, one mask for each colour and row, so
//! that a whole row is compared in a few instructions.

use bevy::prelude::*;

use super::{Colour, Kind, LegalSwaps, Piece, Run, RunForm, Shape, Swap, shape::Offset};
use crate::arcade::grid::{Cell, CellSet, MAX_SIDE, Size, ones};

/// Blank rows above and below the board, so that looking past its edge needs no check.
const MARGIN: usize = Shape::MAX_SIDE - 1;
/// The index of the mask for colourless pieces, which follows the masks of the colours.
const NO_COLOUR: usize = Colour::ALL.len();

/// The most rows that a board can have, rounded up to a multiple of four so that loops over rows
/// compile to vector instructions.
const ROWS: usize = MAX_SIDE.next_multiple_of(4);
type AllRows = [u32; ROWS];

/// A set of cells, as one mask for each row and each row of the margins. Bit `n` is column `n`.
#[derive(Clone, Copy)]
struct Rows([u32; ROWS + 2 * MARGIN]);

impl Rows {
    const BLANK: Self = Self([0; ROWS + 2 * MARGIN]);

    /// The mask of `row`, shifted so that each cell's bit tells of the cell `down` rows below it
    /// and `right` columns to its right.
    fn at(&self, row: usize, down: isize, right: isize) -> u32 {
        let mask = self.0[(row + MARGIN).wrapping_add_signed(down)];
        if right < 0 { mask << -right } else { mask >> right }
    }

    /// The cells of `row` where a candy that is swapped in would finish a straight run. There are
    /// four masks, for a candy that comes from above, the left, the right and below. Each leaves
    /// out the runs that need a candy on that side, since that is the candy which moves.
    fn line_gaps(&self, row: usize) -> [u32; 4] {
        // The cells whose next two cells in this direction are both in the set.
        let pair = |down, right| self.at(row, down, right) & self.at(row, 2 * down, 2 * right);
        let (up, left, right, down) = (pair(-1, 0), pair(0, -1), pair(0, 1), pair(1, 0));
        let between_in_row = self.at(row, 0, -1) & self.at(row, 0, 1);
        let between_in_column = self.at(row, -1, 0) & self.at(row, 1, 0);
        let in_row = left | right | between_in_row;
        let in_column = up | down | between_in_column;
        [in_row | down, in_column | right, in_column | left, in_row | up]
    }

    /// The cells of `row` where a new candy would finish `shape`, as the shape's candy at `place`.
    fn shape_gaps(&self, row: usize, shape: &Shape, place: Offset) -> u32 {
        shape.seen_from(place).fold(u32::MAX, |all, (down, right)| all & self.at(row, down, right))
    }

    /// Keeps a cell in `found` only if the cell `down` rows below it and `right` columns to its
    /// right is in this set. `found` has one mask for each row.
    #[inline]
    fn keep_with(&self, (down, right): (isize, isize), found: &mut [u32]) {
        let rows = &self.0[MARGIN.wrapping_add_signed(down)..];
        // One of these is 0, so the loop shifts in either direction without a branch.
        let (leftwards, rightwards) = ((-right).max(0), right.max(0));
        for (cells, row) in found.iter_mut().zip(rows) {
            *cells &= row << leftwards >> rightwards;
        }
    }
}

/// The offsets of the cells above, left, right and below, each as (rows down, columns right).
const STEPS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// A board's pieces as bit masks, in which to find runs and legal swaps.
pub(crate) struct BoardMasks<'a> {
    rows: usize,
    shapes: &'a [&'static Shape],
    /// The cells of each colour, and last those of the colourless pieces.
    colours: [Rows; NO_COLOUR + 1],
    unswappable: CellSet,
    pub blockers: CellSet,
    pub specials: CellSet,
    bombs: CellSet,
}

impl<'a> BoardMasks<'a> {
    #[inline(always)]
    fn blank(size: Size, shapes: &'a [&'static Shape]) -> Self {
        Self {
            rows: size.rows(),
            shapes,
            colours: [Rows::BLANK; NO_COLOUR + 1],
            unswappable: CellSet::default(),
            blockers: CellSet::default(),
            specials: CellSet::default(),
            bombs: CellSet::default(),
        }
    }

    /// Reads these pieces into masks. `shapes` are the patterns that count as runs, besides lines.
    pub fn new(
        size: Size,
        shapes: &'a [&'static Shape],
        pieces: impl Iterator<Item = (Cell, Piece)>,
    ) -> Self {
        let mut masks = Self::blank(size, shapes);
        pieces.for_each(|(cell, piece)| masks.add(cell, &piece));
        masks
    }

    /// Like `new`, but quicker, since it reads the query a whole table at a time. Speed matters
    /// here: an average move calls it four times.
    #[inline(always)]
    pub fn of_entities(
        size: Size,
        shapes: &'a [&'static Shape],
        pieces: Query<(&Cell, &Piece)>,
    ) -> Self {
        let mut masks = Self::blank(size, shapes);
        for (cells, pieces) in pieces.contiguous_iter().expect("both are stored in tables") {
            // Groups of a fixed size let the compiler unroll the loop in `add_all`.
            let (cell_groups, last_cells) = cells.as_chunks::<9>();
            let (piece_groups, last_pieces) = pieces.as_chunks::<9>();
            for (cells, pieces) in cell_groups.iter().zip(piece_groups) {
                masks.add_all(cells, pieces);
            }
            masks.add_all(last_cells, last_pieces);
        }
        masks
    }

    /// Notes a group of pieces. The first loop has no branch, so that it can be unrolled, and the
    /// second is needed only if the group has a piece that is not an ordinary candy.
    #[inline(always)]
    fn add_all(&mut self, cells: &[Cell], pieces: &[Piece]) {
        let mut are_ordinary = true;
        for (cell, piece) in cells.iter().zip(pieces) {
            self.add_colour(*cell, piece);
            are_ordinary &= piece.is_ordinary();
        }
        if !are_ordinary {
            for (cell, piece) in cells.iter().zip(pieces) {
                if !piece.is_ordinary() {
                    self.add_unusual(*cell, piece);
                }
            }
        }
    }

    /// The number of rows, rounded up to a multiple of four so that loops can take four at a time.
    fn height(&self) -> usize {
        self.rows.min(MAX_SIDE).next_multiple_of(4)
    }

    /// Notes a piece on a cell that had none.
    #[inline]
    pub fn add(&mut self, cell: Cell, piece: &Piece) {
        self.add_colour(cell, piece);
        if !piece.is_ordinary() {
            self.add_unusual(cell, piece);
        }
    }

    /// Sets the cell's bit in the mask of the piece's colour, or in that of the colourless pieces.
    #[inline]
    fn add_colour(&mut self, cell: Cell, piece: &Piece) {
        let colour = piece.colour().map_or(NO_COLOUR, |colour| colour as usize);
        // Every row is below 32, so `% 32` changes nothing, but it lets the compiler drop the
        // bounds check.
        self.colours[colour].0[cell.row() % 32 + MARGIN] |= 1 << cell.column();
    }

    /// Adds a piece that is not an ordinary candy to the sets of blockers, specials and so on.
    #[cold]
    fn add_unusual(&mut self, cell: Cell, piece: &Piece) {
        if !piece.kind.swaps {
            self.unswappable.insert(cell);
        }
        if !piece.is_candy() {
            self.blockers.insert(cell);
        }
        if piece.is_special() {
            self.specials.insert(cell);
            if piece.is(&Kind::BOMB) {
                self.bombs.insert(cell);
            }
        }
    }

    /// Returns two sets: the cells that have the same colour as the cell to their right, and those
    /// that have the same colour as the cell below. One search of these finds every colour's runs.
    fn alike_neighbours(&self) -> (AllRows, AllRows) {
        let (mut right, mut below) = ([0; ROWS], [0; ROWS]);
        // Rows are taken four at a time, which compiles to vector instructions.
        for first in (0..self.height()).step_by(4) {
            for mask in &self.colours[..NO_COLOUR] {
                for row in first..first + 4 {
                    right[row] |= mask.at(row, 0, 0) & mask.at(row, 0, 1);
                    below[row] |= mask.at(row, 0, 0) & mask.at(row, 1, 0);
                }
            }
        }
        (right, below)
    }

    /// The run of this form that begins at `start`, with the colour of the candy there.
    fn run_at(&self, start: Cell, form: RunForm) -> Run {
        // 1 if the mask has the cell, and 0 if not.
        let bit_in = |mask: &Rows| (mask.at(start.row(), 0, 0) >> start.column() & 1) as usize;
        // Only one colour has the cell, so this sum is that colour's index, found with no branch.
        let colour: usize = (1..NO_COLOUR).map(|index| index * bit_in(&self.colours[index])).sum();
        Run { colour: Colour::ALL[colour], start, form }
    }

    /// Calls `found` with every run, at its full length.
    pub fn for_each_run(&self, mut found: impl FnMut(Run)) {
        // Bit `n` stands for column `n`. A run starts at a cell that has the colour of the next two
        // cells, but not of the cell before.
        let (same_as_right, same_as_below) = self.alike_neighbours();
        let mut same_as_above = 0;
        for row in 0..self.rows.min(MAX_SIDE) {
            let pairs = same_as_right[row];
            let same_as_left = pairs << 1;
            let row_starts = pairs & (pairs >> 1) & !same_as_left;
            for column in ones(row_starts) {
                let len = (pairs >> column).trailing_ones() as usize + 1;
                found(self.run_at(Cell::new(row, column), RunForm::Row(len)));
            }
            let column_starts = same_as_below[row] & same_as_below[row + 1] & !same_as_above;
            for column in ones(column_starts) {
                let goes_on = |pairs: &&u32| (**pairs >> column) & 1 == 1;
                let len = same_as_below[row..].iter().take_while(goes_on).count() + 1;
                found(self.run_at(Cell::new(row, column), RunForm::Column(len)));
            }
            same_as_above = same_as_below[row];
        }
        for shape in self.shapes {
            self.for_each_shape(shape, &mut found);
        }
    }

    /// Calls `found` with a run for each place where candies of one colour form this shape.
    fn for_each_shape(&self, shape: &'static Shape, found: &mut impl FnMut(Run)) {
        for (colour, mask) in Colour::ALL.into_iter().zip(&self.colours) {
            // Of all cells, keep those where the shape's top left corner could lie.
            let corners = &mut [u32::MAX; ROWS][..self.height()];
            for step in shape.seen_from_corner() {
                mask.keep_with(step, corners);
            }
            let is_nowhere = corners.iter().fold(0, |all, row| all | row) == 0;
            if is_nowhere {
                continue;
            }
            for (row, columns) in corners.iter().enumerate() {
                for start in ones(*columns).map(|column| Cell::new(row, column)) {
                    found(Run { colour, start, form: RunForm::Shape(shape) });
                }
            }
        }
    }

    /// The first run that `for_each_run` finds, or `None` if the board has no run.
    pub fn first_run(&self) -> Option<Run> {
        let mut first = None;
        self.for_each_run(|run| first = first.or(Some(run)));
        first
    }

    /// Whether a candy of this colour on this empty cell would be in a run.
    pub fn would_run(&self, cell: Cell, colour: Colour) -> bool {
        let mask = &self.colours[colour as usize];
        // A gap is a cell of this row where the colour would finish a run. `line_gaps` is made for
        // swaps, so each of its masks leaves out the runs that use the cell on one side. These two
        // together miss only the run that uses both the cell above and the cell below.
        let [without_above, .., without_below] = mask.line_gaps(cell.row());
        let with_both = mask.at(cell.row(), -1, 0) & mask.at(cell.row(), 1, 0);
        let mut gaps = without_above | without_below | with_both;
        for shape in self.shapes {
            for place in shape.offsets() {
                gaps |= mask.shape_gaps(cell.row(), shape, place);
            }
        }
        gaps >> cell.column() & 1 == 1
    }

    /// The legal swaps, if the board is ready: it has no run, and at least one legal swap.
    pub fn if_ready(&self) -> Option<LegalSwaps> {
        let mut legal = LegalSwaps::default();
        self.list_if_ready(&mut legal);
        if legal.is_empty() { None } else { Some(legal) }
    }

    /// Writes the board's legal swaps into `legal`, which is left empty if the board has a run. It
    /// is like `if_ready`, but saves a copy.
    pub fn list_if_ready(&self, legal: &mut LegalSwaps) {
        *legal = LegalSwaps::default();
        if self.first_run().is_some() {
            return;
        }
        // For each side in `STEPS`, the cells where swapping in the candy from that side makes a
        // run.
        let mut runs_from = [[0; ROWS]; 4];
        for mask in &self.colours[..NO_COLOUR] {
            let mut note_runs = |row: usize, gaps: [u32; 4]| {
                for side in 0..STEPS.len() {
                    runs_from[side][row] |= gaps[side] & mask.at(row, STEPS[side].0, STEPS[side].1);
                }
            };
            for row in 0..self.height() {
                note_runs(row, mask.line_gaps(row));
            }
        }
        for shape in self.shapes {
            for place in shape.offsets() {
                self.note_shape_swaps(shape, place, &mut runs_from);
            }
        }
        let [from_up, from_left, from_right, from_down] = runs_from;
        // The cells that hold a piece which can be swapped.
        let mut swappable = [0; ROWS];
        for (row, swappable) in swappable.iter_mut().enumerate().take(self.height()) {
            *swappable = self.colours.iter().fold(0, |all, mask| all | mask.at(row, 0, 0));
        }
        for (swappable, unswappable) in swappable.iter_mut().zip(self.unswappable.rows) {
            *swappable &= !unswappable;
        }
        let (specials, bombs) = (&self.specials.rows, &self.bombs.rows);
        // A swap is noted under its left or upper cell. First the swaps within a row, where `>> 1`
        // makes each cell's bit tell of the cell to its right.
        for row in 0..self.rows.min(MAX_SIDE) {
            // A swap is legal if it makes a run, if either candy is a bomb, or if both are special.
            let run = from_right[row] | from_left[row] >> 1;
            let blast = bombs[row] | bombs[row] >> 1 | specials[row] & specials[row] >> 1;
            legal.right.rows[row] = (run | blast) & swappable[row] & swappable[row] >> 1;
        }
        // Then the same for the swaps with the row below.
        for row in 0..self.rows.min(MAX_SIDE) - 1 {
            let run = from_down[row] | from_up[row + 1];
            let blast = bombs[row] | bombs[row + 1] | specials[row] & specials[row + 1];
            legal.down.rows[row] = (run | blast) & swappable[row] & swappable[row + 1];
        }
        // Bots look up the specials and blockers here, to save searching the board.
        legal.notable = self.specials | self.blockers;
        // A swap of two of these is listed both ways round, since its direction decides where the
        // blast is centred.
        legal.centred = self.specials - self.bombs;
    }

    /// Adds to `runs_from`, for each side, the cells where swapping in the candy from that side
    /// finishes `shape`, as the shape's candy at `place`. The sides are in the order of `STEPS`.
    fn note_shape_swaps(&self, shape: &Shape, place: Offset, runs_from: &mut [AllRows; 4]) {
        // The candy cannot come from another cell of the shape, since it would leave a gap there.
        let may_come_from = STEPS.map(|step| shape.seen_from(place).all(|other| other != step));
        for mask in &self.colours[..NO_COLOUR] {
            // A gap is a cell that would finish the shape if it had this colour. Start with every
            // cell, and keep those that have this colour at each of the shape's other places.
            let gaps = &mut [u32::MAX; ROWS][..self.height()];
            for step in shape.seen_from(place) {
                mask.keep_with(step, gaps);
            }
            // A swap fills a gap if the neighbour on that side has this colour too.
            for (side, (down, right)) in STEPS.into_iter().enumerate() {
                if may_come_from[side] {
                    for (row, gaps_in_row) in gaps.iter().enumerate() {
                        runs_from[side][row] |= gaps_in_row & mask.at(row, down, right);
                    }
                }
            }
        }
    }

    /// Whether both pieces are special, or either is a bomb. Such a swap makes a blast, and needs
    /// no run.
    pub fn swaps_specials(&self, Swap { from, to }: Swap) -> bool {
        let are_special = self.specials.contains(from) && self.specials.contains(to);
        are_special || self.bombs.contains(from) || self.bombs.contains(to)
    }
}
