//! A choice among cards, which the window shows in place of the board, as between a tour's stops.

use super::{Line, Span, Tiles};

#[derive(Debug, Clone)]
pub(crate) struct Choice {
    pub heading: String,
    pub route: Vec<Milepost>,
    pub next_board: Tiles,
    /// Sentences about `next_board`.
    pub next_stop: Vec<Line>,
    pub offer: Vec<ChoiceCard>,
    /// The cards that the player has. With `most_held` of them, taking another means dropping one.
    pub held: Vec<ChoiceCard>,
    pub most_held: usize,
    /// What else the player can do: a button's label, and its command.
    pub other_commands: Vec<(String, &'static str)>,
}

/// One stop of a route.
#[derive(Debug, Clone)]
pub(crate) struct Milepost {
    pub sign: Span,
    pub name: Span,
    pub target: String,
}

#[derive(Debug, Clone)]
pub(crate) struct ChoiceCard {
    pub icon: Span,
    pub name: &'static str,
    pub about: String,
    /// A few dim words, such as its sort.
    pub remark: String,
    /// The command that takes it. For a held card, the words to add to that command to drop it.
    pub command: String,
}
