//! What a command answers.

use bevy::prelude::*;
use serde::Serialize;

use crate::arcade::{
    grid::Cell,
    screen::{Json, Line},
};

/// How much of the screen a command made stale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Change {
    #[default]
    Nothing,
    /// A move was made.
    Move,
    /// The same game stands elsewhere, as after undo.
    Position,
    /// Another game or menu.
    Screen,
    /// Nothing, but the player asked to see it all.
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
    pub(crate) pointed: Vec<Cell>,
    /// What a web page puts after its address, for the player to copy.
    pub(crate) link: Option<String>,
    /// What the window puts on the clipboard.
    pub(crate) share: Option<String>,
    /// What a page offers the player to download.
    pub(crate) download: Option<Download>,
    /// Whether a page should let the player choose a file to restore.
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

    /// The answer is help that marks the result, and the window points out these cells.
    pub fn hint(text: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { is_hint: true, pointed: cells.into_iter().collect(), ..Self::says(text) }
    }

    /// The line is half a command. The answer to `question` is added to it, and it is sent again.
    pub fn asks(question: impl Into<String>) -> Self {
        Self { question: Some(question.into()), ..default() }
    }

    /// The same, where the answer is a cell. In the window the player moves the cursor there, or
    /// clicks it.
    pub fn asks_for_cell(question: impl Into<String>) -> Self {
        Self { asks_for_cell: true, ..Self::asks(question) }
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

    pub(crate) fn changed(change: Change) -> Self {
        Self { change, ..default() }
    }

    pub(crate) fn page(page_title: &'static str, page: Vec<Line>) -> Self {
        Self { page, page_title, ..default() }
    }

    pub(crate) fn shares(text: String) -> Self {
        Self { share: Some(text.clone()), ..Self::says(text) }
    }

    /// All its words.
    pub(crate) fn words(&self) -> String {
        let page = self.page.iter().map(Line::to_string);
        self.text.lines().map(str::to_owned).chain(page).collect::<Vec<_>>().join("\n")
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
