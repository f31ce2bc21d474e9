//! What a plugin can say about its key in level files.

use super::LevelValue;
use crate::arcade::{grid::Side, screen::Span};

/// A key in level files, with what the editor and the checks of a level should know about it. Pass
/// it to [`add_level_key`](crate::candy::CandyApp::add_level_key), which also takes a bare name.
///
/// ```
/// use glyphcade::{candy::LevelKey, prelude::*};
///
/// // The editor gets a brush for it, and the command `moss e4 x`.
/// let moss = LevelKey::new("moss").floor([("x", Span::new("*", Role::Green))]).not_in_puzzles();
/// ```
#[derive(Debug, Clone)]
pub struct LevelKey {
    pub(crate) name: &'static str,
    pub(crate) holds: Holds,
    pub(super) suits_puzzles: bool,
    /// Lists the tokens of the pieces that a value of this key brings in during play.
    pub(super) supplied_tokens: fn(&LevelValue) -> Vec<String>,
}

/// A key of each of a list's tables, and the values that the editor offers for it.
pub(crate) type Column = (&'static str, &'static [&'static str]);

/// The sort of value that a key has, which decides how it is edited. The method of `LevelKey` with
/// the same name explains each variant.
#[derive(Debug, Clone)]
pub(crate) enum Holds {
    /// Its plugin has not said.
    Anything,
    Switch,
    Number,
    Floor {
        marks: Vec<(&'static str, Span)>,
    },
    Tracks {
        noun: &'static str,
        shortest: usize,
        mark: fn(Side) -> Span,
    },
    Counts {
        noun: &'static str,
    },
    Entries {
        columns: &'static [Column],
    },
}

impl LevelKey {
    /// A key with no declared sort of value. The editor's panel lets the value be typed as text.
    pub fn new(name: &'static str) -> Self {
        Self { name, holds: Holds::Anything, suits_puzzles: true, supplied_tokens: |_| Vec::new() }
    }

    /// Declares that the key holds `true` or `false`, so the editor turns it on and off.
    pub fn switch(self) -> Self {
        Self { holds: Holds::Switch, ..self }
    }

    /// Declares that the key holds a whole number, so the editor steps it up and down.
    pub fn number(self) -> Self {
        Self { holds: Holds::Number, ..self }
    }

    /// Declares that the key holds a list of tables, as `[[supply]]` does. Give each of a table's keys
    /// with the values to step through, of which a new table gets the first. A number is stepped up
    /// and down instead. The editor gets fields for them, and a command named after this key.
    pub fn entries(self, columns: &'static [(&'static str, &'static [&'static str])]) -> Self {
        Self { holds: Holds::Entries { columns }, ..self }
    }

    /// Declares that the key holds a drawing of what lies under the pieces, which the editor
    /// paints. Each cell has `0` or one of these words, and each word comes with its look.
    pub fn floor(self, marks: impl IntoIterator<Item = (&'static str, Span)>) -> Self {
        Self { holds: Holds::Floor { marks: marks.into_iter().collect() }, ..self }
    }

    /// Declares that the key holds straight tracks, each written as its start and end: `["a5 i5"]`.
    /// The editor gets a brush and a command called `noun`, which lay a track of at least
    /// `shortest` cells. `mark` gives the look of a cell on a track that runs to that side.
    pub fn tracks(self, noun: &'static str, shortest: usize, mark: fn(Side) -> Span) -> Self {
        Self { holds: Holds::Tracks { noun, shortest, mark }, ..self }
    }

    /// Declares that the key holds a table with a number for some colours and
    /// [groups](crate::candy::Kind::group). The editor shows a field for each, and gets a command
    /// called `noun`, as in `order R 20`.
    pub fn counts(self, noun: &'static str) -> Self {
        Self { holds: Holds::Counts { noun }, ..self }
    }

    /// Makes the rules refuse a puzzle that has this key. Use it if the key brings in chance, or
    /// new pieces.
    pub fn not_in_puzzles(self) -> Self {
        Self { suits_puzzles: false, ..self }
    }

    /// Declares that the key brings in pieces that the board need not draw. `tokens` lists them.
    /// Their mechanics are then switched on, and [`Level::stock`](crate::candy::Level::stock) has
    /// no limit for them.
    pub fn supplying(self, tokens: fn(&LevelValue) -> Vec<String>) -> Self {
        Self { supplied_tokens: tokens, ..self }
    }
}

impl From<&'static str> for LevelKey {
    fn from(name: &'static str) -> Self {
        Self::new(name)
    }
}
