//! The turns that have been taken.

use bevy::prelude::*;
use glyphcade::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) const TURNS: usize = 5;

/// One turn's search. As a resource, it is the turn being taken.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Search {
    /// The cell that the player chose.
    pub cell: Cell,
    /// Whether it had a prize.
    pub found: bool,
    /// How many prizes were still hidden in the eight cells around it, if clues are on.
    pub clue: Option<usize>,
}

/// How far the hunt has got.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Hunt {
    pub(super) searches: Vec<Search>,
    /// A line of text for each turn, the latest last.
    pub(super) history: Vec<String>,
    /// How many turns plugins have taken away with `lose_turn`.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) turns_lost: usize,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

impl Hunt {
    /// How many prizes have been found.
    pub fn found(&self) -> usize {
        self.searches.iter().filter(|search| search.found).count()
    }

    /// How many turns are left.
    pub fn turns_left(&self) -> usize {
        TURNS.saturating_sub(self.searches.len()).saturating_sub(self.turns_lost)
    }

    /// Takes a turn away from the player. Call it before `Core` in `PrizeStep::Count`, or earlier.
    pub fn lose_turn(&mut self) {
        self.turns_lost = self.turns_lost.saturating_add(1);
    }

    pub(super) fn rating(&self) -> &'static str {
        rating(self.found() as u64)
    }

    pub(super) fn push(&mut self, search: Search) {
        self.searches.push(search);
        self.history.push(result_line(self.searches.len(), search, self.found()));
    }

    pub(super) fn status(&self) -> Status {
        if self.turns_left() == 0 { Status::Over } else { Status::Playing }
    }
}

/// The verdict on a hunt that found this many prizes.
pub(super) fn rating(prizes: u64) -> &'static str {
    match prizes {
        0 => "try again",
        1 => "ok",
        2 => "sad",
        3 => "good",
        4 => "super",
        _ => "excellent",
    }
}

/// A turn's line in the history. Its wording is fixed, and saves are checked against it.
fn result_line(turn: usize, search: Search, total: usize) -> String {
    let (row, column) = (search.cell.row(), search.cell.column());
    let found = if search.found { "true..." } else { "false.." };
    format!(
        "Turn {turn}: you selected index [{row}],[{column}]. Prize found is {found} Total prizes found: {total}."
    )
}
