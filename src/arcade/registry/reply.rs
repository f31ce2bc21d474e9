//! What a command answers.

use bevy::prelude::*;
use serde::Serialize;

use crate::arcade::{
    grid::Cell,
    screen::{Json, Line},
};

/// What a command changed, which tells a front end how much to show again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Change {
    #[default]
    Nothing,
    /// A move was made.
    Move,
    /// The same game is at another position, as after undo.
    Position,
    /// Another game or menu has opened.
    Screen,
    /// Nothing changed, but the player asked to see the whole screen.
    Requested,
}

/// A game's answer to a line that it accepts.
#[derive(Debug, Clone, Default)]
pub struct Reply {
    pub(crate) change: Change,
    /// The command to log, if it was a move.
    pub(crate) command: Option<String>,
    pub(crate) text: String,
    /// Longer text, such as the help.
    pub(crate) page: Vec<Line>,
    pub(crate) page_title: &'static str,
    pub(crate) question: Option<String>,
    /// Whether the answer to the question is a cell.
    pub(crate) asks_for_cell: bool,
    pub(crate) is_hint: bool,
    /// The cells that the window points out.
    pub(crate) pointed: Vec<Cell>,
    /// The names of the feats of play that the move amounts to.
    pub(crate) feats: Vec<&'static str>,
    /// The end of a link for the player to share: the part that follows the web page's address.
    pub(crate) link: Option<String>,
    /// What the window puts on the clipboard.
    pub(crate) share: Option<String>,
    /// What a web page offers the player to download.
    pub(crate) download: Option<Download>,
    /// Whether a web page should let the player choose a file to restore.
    pub(crate) asks_for_file: bool,
    fields: Json,
}

/// A text file, with the name that it should be saved under.
#[derive(Debug, Clone)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page downloads"))]
pub(crate) struct Download {
    pub name: String,
    pub text: String,
}

impl Reply {
    /// The line was a move. Undo and replays send `command` again, so it must make the same move.
    pub fn moved(command: impl ToString) -> Self {
        Self { command: Some(command.to_string()), ..Self::changed(Change::Move) }
    }

    /// The line changed nothing that is saved, and this is the answer.
    pub fn says(text: impl Into<String>) -> Self {
        Self::default().saying(text)
    }

    /// The answer is a hint, so the game's result is marked as helped. The window points out these
    /// cells.
    pub fn hint(text: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { is_hint: true, pointed: cells.into_iter().collect(), ..Self::says(text) }
    }

    /// The line is an unfinished command. The player's answer to `question` is added to the line,
    /// which is then sent again.
    pub fn asks(question: impl Into<String>) -> Self {
        Self { question: Some(question.into()), ..default() }
    }

    /// Like [`asks`](Self::asks), where the answer is a cell. In the window the player moves the
    /// cursor to the cell, or clicks it.
    pub fn asks_for_cell(question: impl Into<String>) -> Self {
        Self { asks_for_cell: true, ..Self::asks(question) }
    }

    /// Says that the line also made this move, as a hint does that plays the move for the player.
    pub fn also_moved(self, command: impl ToString) -> Self {
        Self { command: Some(command.to_string()), change: Change::Move, ..self }
    }

    /// Adds words to show with it, one line or several.
    pub fn saying(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Adds a field to this one answer in `--json`.
    pub fn with_field(mut self, field: &'static str, value: impl Serialize) -> Self {
        self.fields.set(field, value);
        self
    }

    /// A reply with no words, which only tells the front end what to show again.
    pub(crate) fn changed(change: Change) -> Self {
        Self { change, ..default() }
    }

    /// A reply that is a longer text with a title, such as the help.
    pub(crate) fn page(page_title: &'static str, page: Vec<Line>) -> Self {
        Self { page, page_title, ..default() }
    }

    /// Says the text, and has the window put it on the clipboard.
    pub(crate) fn shares(text: String) -> Self {
        Self { share: Some(text.clone()), ..Self::says(text) }
    }

    /// Its text and then its page, as one string.
    pub(crate) fn words(&self) -> String {
        let mut lines: Vec<String> = self.text.lines().map(str::to_owned).collect();
        lines.extend(self.page.iter().map(Line::to_string));
        lines.join("\n")
    }

    /// Adds this reply's fields to the answer that `--json` prints.
    pub(crate) fn report(self, json: &mut Json) {
        let words = self.words();
        // A line that changed something gets no message, so that a state always prints the same
        // JSON, however it was reached.
        if self.change == Change::Nothing && !words.is_empty() {
            json.set("message", words);
        }
        if let Some(link) = self.link {
            json.set("link", link);
        }
        if let Some(share) = self.share {
            json.set("share", share);
        }
        json.append(self.fields);
    }
}
