//! A set of cells, one bit each.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

use super::{Cell, MAX_SIDE, Size};

/// `1 << row` for each row. With this table, the compiler can vectorise the search for occupied
/// rows.
const ROW_BITS: [u32; MAX_SIDE] = {
    let (mut bits, mut row) = ([0; MAX_SIDE], 0);
    while row < MAX_SIDE {
        bits[row] = 1 << row;
        row += 1;
    }
    bits
};

/// A set of cells that is cheap to copy and always iterates in reading order.
///
/// Combine sets with `|`, `&` and `-`. Prefer it to a marker component for what changes every
/// wave, since a marker moves its entity between tables.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<Cell>", from = "Vec<Cell>")]
pub struct CellSet {
    /// Bit `c` of entry `r` stands for row `r`, column `c`.
    pub(crate) rows: [u32; MAX_SIDE],
}

impl CellSet {
    /// Whether the cell is in the set.
    pub fn contains(&self, cell: Cell) -> bool {
        (self.rows[cell.row()] >> cell.column()) & 1 == 1
    }

    /// Adds the cell.
    pub fn insert(&mut self, cell: Cell) {
        self.rows[cell.row()] |= 1 << cell.column();
    }

    /// Takes the cell out.
    pub fn remove(&mut self, cell: Cell) {
        self.rows[cell.row()] &= !(1 << cell.column());
    }

    /// Whether it has no cell.
    pub fn is_empty(&self) -> bool {
        self.rows.iter().fold(0, |all, row| all | row) == 0
    }

    /// How many cells it has.
    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Its cells, in reading order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + use<> {
        let rows = self.rows;
        // Bit `r` is set if row `r` has any cell.
        let occupied_bits = rows.iter().zip(ROW_BITS).fold(0, |all, (columns, row_bit)| {
            let bit = if *columns == 0 { 0 } else { row_bit };
            all | bit
        });
        let mut occupied_rows = ones(occupied_bits);
        let mut row = 0;
        // The columns of `row` that have not been returned yet, one bit each.
        let mut columns = 0u32;
        std::iter::from_fn(move || {
            if columns == 0 {
                row = occupied_rows.next()?;
                columns = rows[row];
            }
            let column = columns.trailing_zeros() as usize;
            // This clears the lowest bit that is set.
            columns &= columns - 1;
            Some(Cell::new(row, column))
        })
    }

    /// The columns that have a cell in the set, from left to right.
    pub(crate) fn columns(&self) -> impl Iterator<Item = usize> + use<> {
        ones(self.rows.iter().fold(0, |all, row| all | row))
    }

    /// Its cells in one column of a board of this size, from the bottom row upwards.
    pub(crate) fn column(&self, column: usize, size: Size) -> impl Iterator<Item = Cell> + use<> {
        let rows = &self.rows[..size.rows()];
        // Bit `h` is set if the set has the cell `h` rows above the bottom row.
        let heights = rows.iter().fold(0, |all, row| (all << 1) | ((row >> column) & 1));
        let bottom_row = size.rows() - 1;
        ones(heights).map(move |height| Cell::new(bottom_row - height, column))
    }

    /// Those of its cells that share a side with one of the `others`.
    pub(crate) fn beside(&self, others: &Self) -> Self {
        let others = &others.rows;
        let mut near = [0; MAX_SIDE];
        for row in 0..MAX_SIDE {
            let above = if row > 0 { others[row - 1] } else { 0 };
            let below = others.get(row + 1).copied().unwrap_or(0);
            // Shifting a row's bits by one moves its cells one column sideways.
            let left_or_right = (others[row] << 1) | (others[row] >> 1);
            near[row] = self.rows[row] & (above | below | left_or_right);
        }
        Self { rows: near }
    }

    /// Those of its cells that lie in a rectangle about the centre. The rectangle reaches `rows`
    /// cells up and down, and `columns` cells left and right.
    pub(crate) fn around(&self, centre: Cell, rows: usize, columns: usize) -> Self {
        // The first and last index within reach, kept inside the largest board.
        let span = |centre: usize, reach| {
            (centre.saturating_sub(reach), centre.saturating_add(reach).min(MAX_SIDE - 1))
        };
        let (top, bottom) = span(centre.row(), rows);
        let (left, right) = span(centre.column(), columns);
        let mut area = Self::default();
        for row in top..=bottom {
            // The mask has the bits from `left` to `right`, both included.
            area.rows[row] = self.rows[row] & ((2 << right) - (1 << left));
        }
        area
    }

    /// Makes each row of the result from the bits of that row in both sets.
    fn combine(mut self, other: Self, combine_rows: impl Fn(u32, u32) -> u32) -> Self {
        for (mine, theirs) in self.rows.iter_mut().zip(other.rows) {
            *mine = combine_rows(*mine, theirs);
        }
        self
    }
}

/// The positions of the bits that are set, lowest first.
pub(crate) fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        // This clears the lowest bit that is set.
        bits &= bits - 1;
        Some(lowest)
    })
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl From<Vec<Cell>> for CellSet {
    fn from(cells: Vec<Cell>) -> Self {
        cells.into_iter().collect()
    }
}

impl From<CellSet> for Vec<Cell> {
    fn from(set: CellSet) -> Self {
        set.iter().collect()
    }
}
