//! The cursor on the board of a game.

use bevy::prelude::*;

use crate::arcade::grid::{Cell, Side, Size};

#[derive(Resource, Default)]
pub(crate) struct Cursor {
    pub cell: Cell,
    pub is_picked: bool,
    /// Where it goes if the swap that was just sent is accepted.
    pub follows_to: Option<Cell>,
    /// The cells of a hint.
    pub pointed: Vec<Cell>,
    /// A command that waits for the player to choose its cell.
    pub aimed: Option<String>,
    pub board: Size,
}

impl Cursor {
    pub fn beside(&self, side: Side) -> Cell {
        self.cell.beside(side).filter(|cell| self.board.contains(*cell)).unwrap_or(self.cell)
    }
}
