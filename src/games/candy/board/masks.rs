//! The one definition of a run, which matching, legality, readiness and dealing share.
//!
//! The masks are a throwaway reading of the entities into bits, one mask for each colour and row, so
//! that a whole row is compared in a few instructions.

use bevy::prelude::*;

use super::{Colour, Kind, LegalSwaps, Piece, Run, RunForm, Shape, Swap, shape::Offset};
use crate::arcade::grid::{Cell, CellSet, MAX_SIDE, Size, ones};

/// Blank rows above and below the board, so that looking past its edge needs no check.
const MARGIN: usize = Shape::MAX_SIDE - 1;
const NO_COLOUR: usize = Colour::ALL.len();

/// Rounded up to a multiple of four, so that loops over rows compile to vector instructions.
const ROWS: usize = MAX_SIDE.next_multiple_of(4);
type AllRows = [u32; ROWS];

/// One mask for each row, with the margins.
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

    /// The cells of `row` where an arriving candy would finish a straight run. There are four bit
    /// masks, for a candy from above, the left, the right and below. The side that it comes from
    /// cannot help, since that candy is the one moving.
    fn line_gaps(&self, row: usize) -> [u32; 4] {
        let pair = |down, right| self.at(row, down, right) & self.at(row, 2 * down, 2 * right);
        let (up, left, right, down) = (pair(-1, 0), pair(0, -1), pair(0, 1), pair(1, 0));
        let across = left | right | self.at(row, 0, -1) & self.at(row, 0, 1);
        let upright = up | down | self.at(row, -1, 0) & self.at(row, 1, 0);
        [across | down, upright | right, upright | left, across | up]
    }

    /// The cells of `row` where a new candy would finish a shape, by taking this place in it.
    fn shape_gaps(&self, row: usize, shape: &Shape, place: Offset) -> u32 {
        shape.seen_from(place).fold(u32::MAX, |all, (down, right)| all & self.at(row, down, right))
    }

    /// Keeps a cell in `found` only if this mask has the cell at the offset `(down, right)` from
    /// it.
    #[inline]
    fn keep_with(&self, (down, right): (isize, isize), found: &mut [u32]) {
        let rows = &self.0[MARGIN.wrapping_add_signed(down)..];
        let (leftwards, rightwards) = ((-right).max(0), right.max(0));
        for (cells, row) in found.iter_mut().zip(rows) {
            *cells &= row << leftwards >> rightwards;
        }
    }
}

/// The way to each of `Side::ALL`, as (down, right).
const STEPS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

pub(crate) struct BoardMasks<'a> {
    rows: usize,
    shapes: &'a [&'static Shape],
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

    pub fn new(
        size: Size,
        shapes: &'a [&'static Shape],
        pieces: impl Iterator<Item = (Cell, Piece)>,
    ) -> Self {
        let mut masks = Self::blank(size, shapes);
        pieces.for_each(|(cell, piece)| masks.add(cell, &piece));
        masks
    }

    /// Like `new`, but reads a query a whole table at a time. It runs four times in an average
    /// move.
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

    /// The board's rows, and enough blank ones to make whole fours.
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

    #[inline]
    fn add_colour(&mut self, cell: Cell, piece: &Piece) {
        let colour = piece.colour().map_or(NO_COLOUR, |colour| colour as usize);
        // Every row is below 32, so `% 32` changes nothing, but it lets the compiler drop the
        // bounds check.
        self.colours[colour].0[cell.row() % 32 + MARGIN] |= 1 << cell.column();
    }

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

    /// The cells that have the colour of the cell to their right, and those that have that of the
    /// cell below. Comparing neighbours first leaves one search for all the colours.
    fn alike_neighbours(&self) -> (AllRows, AllRows) {
        let (mut right, mut below) = ([0; ROWS], [0; ROWS]);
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

    fn run_at(&self, start: Cell, form: RunForm) -> Run {
        let has_it = |mask: &Rows| (mask.at(start.row(), 0, 0) >> start.column() & 1) as usize;
        // Only one colour has the cell, so this sum is that colour's index, found with no branch.
        let colour: usize = (1..NO_COLOUR).map(|at| at * has_it(&self.colours[at])).sum();
        Run { colour: Colour::ALL[colour], start, form }
    }

    /// Calls `found` with every run, at its full length.
    pub fn for_each_run(&self, mut found: impl FnMut(Run)) {
        // In these masks bit `n` stands for column `n`. Two alike pairs in a line are a run of three.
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

    fn for_each_shape(&self, shape: &'static Shape, found: &mut impl FnMut(Run)) {
        for (colour, mask) in Colour::ALL.into_iter().zip(&self.colours) {
            // Of all cells, keep those where the shape's top left corner could lie.
            let corners = &mut [u32::MAX; ROWS][..self.height()];
            for step in shape.seen_from_corner() {
                mask.keep_with(step, corners);
            }
            if corners.iter().fold(0, |all, row| all | row) == 0 {
                continue;
            }
            for (row, columns) in corners.iter().enumerate() {
                for start in ones(*columns).map(|column| Cell::new(row, column)) {
                    found(Run { colour, start, form: RunForm::Shape(shape) });
                }
            }
        }
    }

    pub fn first_run(&self) -> Option<Run> {
        let mut first = None;
        self.for_each_run(|run| first = first.or(Some(run)));
        first
    }

    /// Whether a candy of this colour on this empty cell would be in a run.
    pub fn would_run(&self, cell: Cell, colour: Colour) -> bool {
        let mask = &self.colours[colour as usize];
        // Together, the gaps for a candy from above and from below cover every straight run but the
        // one with a candy above and a candy below, which is `between`.
        let [up, .., down] = mask.line_gaps(cell.row());
        let between = mask.at(cell.row(), -1, 0) & mask.at(cell.row(), 1, 0);
        let mut gaps = up | down | between;
        for shape in self.shapes {
            for place in shape.offsets() {
                gaps |= mask.shape_gaps(cell.row(), shape, place);
            }
        }
        gaps >> cell.column() & 1 == 1
    }

    /// The legal swaps, if the board is ready: it has no run, and at least one of them.
    pub fn if_ready(&self) -> Option<LegalSwaps> {
        let mut legal = LegalSwaps::default();
        self.list_if_ready(&mut legal);
        if legal.is_empty() { None } else { Some(legal) }
    }

    /// Like `if_ready`, but writes into `legal` to save a copy. A board with a run leaves it empty.
    pub fn list_if_ready(&self, legal: &mut LegalSwaps) {
        *legal = LegalSwaps::default();
        if self.first_run().is_some() {
            return;
        }
        // For each side, the cells that finish a run by taking the candy on that side.
        let mut takes = [[0; ROWS]; 4];
        for mask in &self.colours[..NO_COLOUR] {
            let mut note = |row: usize, gaps: [u32; 4]| {
                for side in 0..STEPS.len() {
                    takes[side][row] |= gaps[side] & mask.at(row, STEPS[side].0, STEPS[side].1);
                }
            };
            for row in 0..self.height() {
                note(row, mask.line_gaps(row));
            }
        }
        for shape in self.shapes {
            for place in shape.offsets() {
                self.note_shape_takes(shape, place, &mut takes);
            }
        }
        let [from_up, from_left, from_right, from_down] = takes;
        // The cells that hold a piece which can be swapped.
        let mut free = [0; ROWS];
        for (row, free) in free.iter_mut().enumerate().take(self.height()) {
            *free = self.colours.iter().fold(0, |all, mask| all | mask.at(row, 0, 0));
        }
        for (free, unswappable) in free.iter_mut().zip(self.unswappable.rows) {
            *free &= !unswappable;
        }
        let (specials, bombs) = (&self.specials.rows, &self.bombs.rows);
        for row in 0..self.rows.min(MAX_SIDE) {
            // A swap is legal if it makes a run, if either candy is a bomb, or if both are special.
            let run = from_right[row] | from_left[row] >> 1;
            let blast = bombs[row] | bombs[row] >> 1 | specials[row] & specials[row] >> 1;
            legal.right.rows[row] = (run | blast) & free[row] & free[row] >> 1;
        }
        for row in 0..self.rows.min(MAX_SIDE) - 1 {
            let run = from_down[row] | from_up[row + 1];
            let blast = bombs[row] | bombs[row + 1] | specials[row] & specials[row + 1];
            legal.down.rows[row] = (run | blast) & free[row] & free[row + 1];
        }
        legal.notable = self.specials | self.blockers;
        legal.centred = self.specials - self.bombs;
    }

    /// For each side, adds the cells that finish a shape at this place in it, by taking the candy on
    /// that side.
    fn note_shape_takes(&self, shape: &Shape, place: Offset, takes: &mut [AllRows; 4]) {
        // The candy that moves cannot also stay in the shape.
        let is_free = STEPS.map(|step| shape.seen_from(place).all(|other| other != step));
        for mask in &self.colours[..NO_COLOUR] {
            let gaps = &mut [u32::MAX; ROWS][..self.height()];
            for step in shape.seen_from(place) {
                mask.keep_with(step, gaps);
            }
            for (side, (down, right)) in STEPS.into_iter().enumerate() {
                if is_free[side] {
                    for (row, gaps) in gaps.iter().enumerate() {
                        takes[side][row] |= gaps & mask.at(row, down, right);
                    }
                }
            }
        }
    }

    /// Whether these two neighbours are swapped for their blasts, and not to make a run.
    pub fn swaps_specials(&self, Swap { from, to }: Swap) -> bool {
        let are_special = self.specials.contains(from) && self.specials.contains(to);
        are_special || self.bombs.contains(from) || self.bombs.contains(to)
    }
}
