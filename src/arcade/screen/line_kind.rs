//! The kinds of line that the window shows as more than text.

use super::Span;

/// What a line is, beyond its text.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum LineKind {
    #[default]
    Text,
    /// A fact that is too slight for the title bar.
    Aside,
    /// Its first span is something from the board.
    Legend,
    /// A large number under a label.
    Counter {
        label: String,
        number: u64,
        is_low: bool,
    },
    Meter(Box<Meter>),
    Field(Box<Field>),
}

/// A line of an editor's status that can be changed.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Field {
    /// The start of the command that sets it, for the player to finish.
    pub typed: Option<String>,
    /// The commands that step it down and up.
    pub steps: Option<[String; 2]>,
}

/// How far a goal has got.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Meter {
    /// The goal's own name, whatever its label has been changed to.
    pub goal: String,
    pub icon: Option<Span>,
    pub label: String,
    /// Such as "13 to go".
    pub reading: String,
    pub left: u64,
    pub total: u64,
}
