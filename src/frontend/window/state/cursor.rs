//! The cursor on the board of a game.

use bevy::prelude::*;

use crate::arcade::grid::{Cell, Side, Size};

#[derive(Resource, Default)]
pub(crate) struct Cursor {
    pub cell: Cell,
    /// Whether the piece under the cursor has been picked up, so that an arrow swaps it.
    pub is_picked: bool,
    /// Where the cursor moves to if the swap that was just sent is accepted.
    pub follows_to: Option<Cell>,
    /// The cells of a hint.
    pub pointed: Vec<Cell>,
    /// A command that waits for the player to choose its cell.
    pub aimed: Option<String>,
    pub board: Size,
}

impl Cursor {
    /// The cell next to the cursor on that side, or the cursor's own cell at the edge of the board.
    pub fn beside(&self, side: Side) -> Cell {
        self.cell.beside(side).filter(|cell| self.board.contains(*cell)).unwrap_or(self.cell)
    }
}
