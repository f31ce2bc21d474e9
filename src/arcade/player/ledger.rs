//! Which level each file is, so that its results stay with it.

use bevy::prelude::*;

use crate::arcade::registry::Setup;

pub(crate) struct Ledger;

impl Ledger {
    /// Gives the level file of a game that is about to start its table.
    pub fn enter(_: &mut World, _: &mut Setup) {}
}
