//! The lanes: the lines of cells along which pieces fall.

use bevy::prelude::*;

use crate::arcade::{
    grid::{Cell, CellSet},
    refusal::Refusal,
};

/// Where pieces fall. At first each column is one lane, which passes over its holes.
///
/// It is part of the level and is not saved, so change it in the reader of a level key, or in
/// [`Step::Start`](crate::candy::Step::Start).
#[derive(Resource, Debug, Clone, Default)]
pub struct Gravity {
    lanes: Vec<Lane>,
    /// The cells on which mechanics are asked to put no fixed piece.
    loose: CellSet,
    /// Whether it is still as [`Gravity::straight_down`] made it.
    is_untouched: bool,
}

#[derive(Debug, Clone)]
struct Lane {
    /// From the bottom of the lane, where pieces come to rest, to its top.
    cells: Vec<Cell>,
    /// One bit for each column that it has ever run through.
    columns: u32,
}

impl Gravity {
    /// Makes one lane of each column of these cells.
    pub(crate) fn straight_down(cells: CellSet) -> Self {
        let mut lanes = Vec::new();
        for column in cells.columns() {
            let mut lane: Vec<Cell> = cells.iter().filter(|cell| cell.column() == column).collect();
            lane.reverse();
            lanes.push(Lane { cells: lane, columns: 1 << column });
        }
        Self { lanes, loose: CellSet::default(), is_untouched: true }
    }

    /// Makes pieces fall from `from` into `to`. Then `from` no longer feeds the cell below it, and
    /// the cell above `to` no longer feeds `to`. It refuses if either cell is a hole, or if pieces
    /// would fall in a loop.
    pub fn feed(&mut self, from: Cell, to: Cell) -> Result<(), Refusal> {
        let (from_lane, from_at) = self.place_of(from)?;
        let (to_lane, to_at) = self.place_of(to)?;
        if from_lane == to_lane && from_at <= to_at {
            let cause = format!("{from} cannot feed {to}, since pieces would fall in a loop.");
            return Err(Refusal::new("bad_level", cause));
        }
        self.is_untouched = false;
        let columns = self.lanes[from_lane].columns | self.lanes[to_lane].columns;
        // A lane lists its cells from the bottom up. So `from` and all above it go on top of `to`,
        // and what was above `to` becomes a lane of its own.
        let feeding = self.lanes[from_lane].cells.split_off(from_at);
        let fed = &mut self.lanes[to_lane];
        let cut_off = fed.cells.split_off(to_at + 1);
        fed.cells.extend(feeding);
        fed.columns = columns;
        self.lanes.push(Lane { cells: cut_off, columns });
        Ok(())
    }

    /// Asks other mechanics to put no fixed piece on a cell. Call it if your mechanic moves the
    /// pieces there.
    pub fn keep_loose(&mut self, cell: Cell) {
        self.is_untouched = false;
        self.loose.insert(cell);
    }

    /// Whether a mechanic has asked, with `keep_loose`, that no fixed piece be put on the cell.
    pub fn is_kept_loose(&self, cell: Cell) -> bool {
        self.loose.contains(cell)
    }

    /// The lanes that run through any column with one of these gaps. Each is given as its cells,
    /// from the bottom up.
    pub(crate) fn lanes_near(&self, gaps: CellSet) -> impl Iterator<Item = &[Cell]> {
        // One bit for each column that has a gap, in the same form as a lane's `columns`.
        let columns = gaps.columns().fold(0, |all, column| all | 1 << column);
        let near = self.lanes.iter().filter(move |lane| lane.columns & columns != 0);
        near.map(|lane| &lane.cells[..])
    }

    /// Whether it was made by `straight_down`, and no plugin has changed it since.
    pub(crate) fn is_untouched(&self) -> bool {
        self.is_untouched
    }

    /// Which lane a cell is in, and how far up it.
    fn place_of(&self, cell: Cell) -> Result<(usize, usize), Refusal> {
        for (lane, Lane { cells, .. }) in self.lanes.iter().enumerate() {
            if let Some(at) = cells.iter().position(|in_lane| *in_lane == cell) {
                return Ok((lane, at));
            }
        }
        Err(Refusal::new("bad_level", format!("{cell} is a hole, or off the board.")))
    }
}
