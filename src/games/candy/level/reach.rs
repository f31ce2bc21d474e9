//! Which cells of a level can never be hit.

use super::Level;
use crate::arcade::grid::Cell;

impl Level {
    /// Whether no run or blast can ever reach the cell, so that a goal there should be refused.
    ///
    /// It is true only where that is certain: no other cell is near enough, no special is drawn,
    /// no colour bomb can arise, and no mod is in force that might have a blast of its own.
    pub fn is_out_of_reach(&self, cell: Cell) -> bool {
        let cells = self.board.cells();
        let starts_five = |start: Cell| {
            let is_cell =
                |down, right| start.offset(down, right).is_some_and(|next| cells.contains(next));
            (0..5).all(|at| is_cell(0, at)) || (0..5).all(|at| is_cell(at, 0))
        };
        let is_near = |other: Cell| {
            let (rows, columns) =
                (other.row().abs_diff(cell.row()), other.column().abs_diff(cell.column()));
            other != cell && (rows.min(columns) <= 1 || rows.max(columns) <= 2)
        };
        !self.is_modded
            && self.shapes.is_empty()
            && self.supplied.is_empty()
            && !cells.iter().any(|other| is_near(other) || starts_five(other))
            && !self.board.pieces().any(|(_, piece)| piece.is_special())
    }
}
