//! A game's score, and how its result is ranked.

use bevy::prelude::*;

/// A game's score so far and how it is ranked, for the Continue list and the scores.
#[derive(Debug, Clone, Default)]
pub struct Summary {
    pub(crate) score: u64,
    pub(crate) stars: Option<u8>,
    pub(crate) name: Option<String>,
    pub(crate) ranks_by_score: bool,
    /// What lists say in place of the moves and the score.
    pub(crate) words: Option<String>,
    /// Added to the name of the table of scores, to rank this result separately from others that
    /// have the same set-up.
    pub(crate) table_suffix: &'static str,
    pub(crate) dealt_as: Option<String>,
    /// Whether every seed gives the same game.
    pub(crate) ignores_seed: bool,
    /// What the score counts the wins of, such as "stop", if it is not points.
    pub(crate) counts: Option<&'static str>,
    /// The names of the charms that the player has met in it, and of those held.
    pub(crate) met: Vec<String>,
    pub(crate) held: Vec<String>,
}

impl Summary {
    /// A game with this score. Results rank by fewest moves, then by highest score.
    pub fn new(score: u64) -> Self {
        Self { score, ..default() }
    }

    /// Ranks results by highest score instead, and only then by fewest moves.
    pub fn ranked_by_score(self) -> Self {
        Self { ranks_by_score: true, ..self }
    }

    /// Gives a few words, such as "2 misses", for lists to show in place of the moves and the score.
    pub fn worded(self, words: impl Into<String>) -> Self {
        Self { words: Some(words.into()), ..self }
    }

    /// Gives a win one to three stars.
    pub fn stars(self, stars: u8) -> Self {
        Self { stars: Some(stars), ..self }
    }

    /// Describes the options that change what is dealt, such as the board's size. Games with the
    /// same level, seed and `kind` count as the same deal. By default all options must match.
    ///
    /// Once a player has had help with a deal, all later results of it are marked as helped. So
    /// leave out an option that only changes the goal or what is shown.
    pub fn dealt_as(self, kind: impl Into<String>) -> Self {
        Self { dealt_as: Some(kind.into()), ..self }
    }

    /// Names the level or set-up that results are ranked within, in place of the game's title.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}
