//! The room in play: what was dealt, and what the player has done since.

use bevy::{ecs::system::SystemParam, prelude::*};
use glyphcade::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    super::{Prize, Search},
    LOSING_MISS, PRIZE_COUNT,
    cells::Cells,
    reasoning::Knowledge,
};

/// The room as it was dealt. It is not saved, so that a save does not show where the prizes are. On
/// loading, it is dealt again from the seed.
#[derive(Resource, Default)]
pub(super) struct Dealt {
    pub prizes: Cells,
    /// The empty cells that begin open.
    pub open: Cells,
}

/// All that the game saves.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    pub searches: Vec<Search>,
    /// The closed cells that the player has noted as empty, rightly or not.
    pub notes: Vec<Cell>,
}

impl Progress {
    /// The searched cells that held a prize.
    pub fn found(&self) -> Cells {
        self.searches.iter().filter(|search| search.found).map(|search| search.cell).collect()
    }

    /// The searched cells that were empty.
    pub fn misses(&self) -> Cells {
        self.searches.iter().filter(|search| !search.found).map(|search| search.cell).collect()
    }

    pub fn status(&self) -> Status {
        if self.found().len() >= PRIZE_COUNT {
            Status::Won
        } else if self.misses().len() >= LOSING_MISS {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    pub fn stars(&self) -> u8 {
        match self.misses().len() {
            0 => 3,
            1 => 2,
            _ => 1,
        }
    }
}

/// The room in play, to read.
#[derive(SystemParam)]
pub(super) struct Room<'w, 's> {
    pub progress: Res<'w, Progress>,
    dealt: Res<'w, Dealt>,
    cells: Query<'w, 's, (&'static Cell, &'static Prize)>,
}

impl Room<'_, '_> {
    /// Where the prizes are or were, and which cells are open.
    pub fn knowledge(&self) -> Knowledge {
        let hidden: Cells =
            self.cells.iter().filter(|(_, prize)| prize.hidden).map(|(cell, _)| *cell).collect();
        let found = self.progress.found();
        Knowledge::new(hidden | found, self.dealt.open | found | self.progress.misses())
    }

    pub fn notes(&self) -> Cells {
        self.progress.notes.iter().copied().collect()
    }
}
