//! What the mouse or a finger is on.

use bevy::prelude::*;

use crate::arcade::{grid::Cell, registry::Drag};

/// What the pointer is on, and what it is doing there.
#[derive(Resource, Default, PartialEq)]
pub struct Pointing {
    pub(crate) cell: Option<Cell>,
    pub(crate) drag: Option<Drag>,
    pub(crate) button: Option<Entity>,
    /// Whether it is held down on that button.
    pub(crate) is_pressing: bool,
    /// Whether the player last used the pointer, and so may have no keyboard at hand.
    pub(crate) is_in_use: bool,
}

impl Pointing {
    /// The cell of the board that it is over.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// The pointer's path over the board so far, while it is held down.
    pub fn drag(&self) -> Option<&Drag> {
        self.drag.as_ref()
    }
}
