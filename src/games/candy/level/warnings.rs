//! What is legal in a level, but makes no difference to it.

use bevy::prelude::*;

use crate::arcade::grid::{Cell, CellSet};

/// What the editor tells a designer about a level that plays, such as a fuse that never burns down.
///
/// Ask for it as `Option<ResMut<LevelWarnings>>`, in a system that reads the level or that runs in
/// [`Step::Start`](crate::candy::Step::Start). It is there only when the editor deals the level.
#[derive(Resource, Default)]
pub struct LevelWarnings(pub(crate) Vec<Warning>);

#[derive(Clone)]
pub(crate) struct Warning {
    pub text: String,
    pub cells: CellSet,
}

impl LevelWarnings {
    /// Adds a whole sentence, and the cells to mark for it.
    pub fn add(&mut self, sentence: impl Into<String>, cells: impl IntoIterator<Item = Cell>) {
        self.0.push(Warning { text: sentence.into(), cells: cells.into_iter().collect() });
    }
}
