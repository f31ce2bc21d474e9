//! A set of the room's cells. The generator makes very many, so each is only one number.

use std::ops::{BitAnd, BitOr, Sub};

use glyphcade::prelude::*;

use super::SIDE;

/// One bit for each cell, in reading order from the lowest bit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cells(u64);

impl Cells {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << (SIDE * SIDE)) - 1);

    pub fn only(cell: Cell) -> Self {
        Self(1 << (cell.row() * SIDE + cell.column()))
    }

    /// The eight cells around this one, or fewer at a wall.
    pub fn around(centre: Cell) -> Self {
        let within_one = |middle: usize| middle.saturating_sub(1)..SIDE.min(middle + 2);
        let mut square = Self::NONE;
        for row in within_one(centre.row()) {
            for column in within_one(centre.column()) {
                square = square | Self::only(Cell::new(row, column));
            }
        }
        square - Self::only(centre)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.overlaps(Self::only(cell))
    }

    pub fn overlaps(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The cell that comes first in reading order.
    pub fn first(self) -> Option<Cell> {
        let index = self.0.trailing_zeros() as usize;
        if self.is_empty() { None } else { Some(Cell::new(index / SIDE, index % SIDE)) }
    }

    /// The cells in reading order.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let mut left = self;
        std::iter::from_fn(move || {
            let cell = left.first()?;
            left = left - Self::only(cell);
            Some(cell)
        })
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::only(cell))
    }
}

/// The cells that are in both sets.
impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// The cells that are in either set.
impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The cells that are in the first set only.
impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
