//! The kinds of line that the window shows as more than text.

use super::Span;

/// What a line is, beyond its text.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum LineKind {
    #[default]
    Text,
    /// Plain text that is not important enough for the window's title bar.
    Aside,
    /// A line of the legend. Its first span is a token from the board.
    Legend,
    /// A large number under a label.
    Counter {
        label: String,
        number: u64,
        /// Whether the window warns that the number is running out.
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
    /// What follows that start when the prompt opens: the present value, if it is one to edit.
    pub value: String,
    /// The two commands that step its value: first down, then up.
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
    /// How much of `total` is still to do.
    pub left: u64,
    pub total: u64,
}
