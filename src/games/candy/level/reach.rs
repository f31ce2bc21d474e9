//! Which cells of a level can never be hit.

use super::Level;
use crate::arcade::grid::{Cell, CellSet};

impl Level {
    /// Whether no run or blast can ever reach the cell, so that a goal there should be refused.
    ///
    /// It is true only where that is certain: no other cell is near enough, no special is drawn,
    /// no colour bomb can arise, and no mod is in force that might have a blast of its own.
    pub fn is_out_of_reach(&self, cell: Cell) -> bool {
        let cells = self.board.cells();
        // Mods, plugins' shapes and supplied pieces may all bring blasts that reach further.
        !self.is_modded
            && self.shapes.is_empty()
            && self.supplied.is_empty()
            && !cells.iter().any(|other| is_near(other, cell) || starts_line_of_five(other, cells))
            && !self.board.pieces().any(|(_, piece)| piece.is_special())
    }
}

/// Whether a blast from one cell could cover the other: at its widest, that is three whole rows
/// and columns, or a square of five by five.
fn is_near(one: Cell, other: Cell) -> bool {
    let rows_apart = one.row().abs_diff(other.row());
    let columns_apart = one.column().abs_diff(other.column());
    one != other && (rows_apart.min(columns_apart) <= 1 || rows_apart.max(columns_apart) <= 2)
}

/// Whether `cells` has five in a line from `start`, to the right or down. A run there would make a
/// colour bomb, which reaches any cell.
fn starts_line_of_five(start: Cell, cells: CellSet) -> bool {
    let is_cell = |down, right| start.offset(down, right).is_some_and(|next| cells.contains(next));
    (0..5).all(|at| is_cell(0, at)) || (0..5).all(|at| is_cell(at, 0))
}
