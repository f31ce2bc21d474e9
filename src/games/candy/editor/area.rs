//! The cells that an edit is for, and their mirror images.

use bevy::prelude::*;

use crate::arcade::grid::{Cell, CellSet, Side, Size};

/// A rectangle, by two opposite corners. A track runs from the first to the second.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Area {
    pub from: Cell,
    pub to: Cell,
}

impl Area {
    pub fn of_cell(cell: Cell) -> Self {
        Self { from: cell, to: cell }
    }

    pub fn cells(self) -> CellSet {
        self.from.rectangle_to(self.to).collect()
    }

    pub fn is_straight(self) -> bool {
        self.from.row() == self.to.row() || self.from.column() == self.to.column()
    }

    /// The direction from `from` to `to`, for an area that is straight.
    pub fn heading(self) -> Side {
        let is_across = self.from.row() == self.to.row();
        // Cells compare in reading order, so the lesser is further left or further up.
        match (is_across, self.from < self.to) {
            (true, true) => Side::Right,
            (true, false) => Side::Left,
            (false, true) => Side::Down,
            (false, false) => Side::Up,
        }
    }

    /// The part of a track that lies in a rectangle of cells, going the same way, if any part does.
    pub fn part_in(self, rectangle: CellSet) -> Option<Self> {
        let mut part: Vec<Cell> = (self.cells() & rectangle).iter().collect();
        // The cells come in reading order, which is backwards for a track that goes left or up.
        if self.from > self.to {
            part.reverse();
        }
        Some(Self { from: *part.first()?, to: *part.last()? })
    }

    /// The area with each of its two corners replaced by `moved(corner)`.
    pub fn with_corners(self, moved: impl Fn(Cell) -> Cell) -> Self {
        Self { from: moved(self.from), to: moved(self.to) }
    }
}

/// Which mirror images of an area are painted along with it.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) enum Mirror {
    #[default]
    None,
    /// Left and right.
    Across,
    /// Top and bottom.
    Down,
    Both,
}

impl Mirror {
    pub const ALL: [Self; 4] = [Self::None, Self::Across, Self::Down, Self::Both];

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Across => "across",
            Self::Down => "down",
            Self::Both => "both",
        }
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub fn previous(self) -> Self {
        Self::ALL[(self as usize + Self::ALL.len() - 1) % Self::ALL.len()]
    }

    /// The area itself, and then its mirror images on a board of this size.
    pub fn images(self, area: Area, size: Size) -> Vec<Area> {
        let across = |cell: Cell| Cell::new(cell.row(), size.columns() - 1 - cell.column());
        let down = |cell: Cell| Cell::new(size.rows() - 1 - cell.row(), cell.column());
        let (beside, below) = (area.with_corners(across), area.with_corners(down));
        match self {
            Self::None => vec![area],
            Self::Across => vec![area, beside],
            Self::Down => vec![area, below],
            Self::Both => vec![area, beside, below, beside.with_corners(down)],
        }
    }
}
