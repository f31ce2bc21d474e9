//! How anything says no.

use super::{
    grid::Cell,
    text::{printable, quoted, shown_place},
};

/// Why a line, flag or file was refused. Whoever refuses must have changed nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    code: &'static str,
    message: String,
    cells: Box<[Cell]>,
}

impl Refusal {
    /// A refusal with a stable `snake_case` code for scripts and a sentence for people.
    pub fn new(code: &'static str, message: impl AsRef<str>) -> Self {
        // A message may quote what someone typed or stored, so it is made safe for a terminal.
        Self { code, message: printable(message.as_ref()), cells: Box::default() }
    }

    /// Refuses a line that could not be understood, and shows one that could.
    pub fn unknown_command(line: &str, example: &str) -> Self {
        let message = format!("{} was not understood. Try `{example}`, or `help`.", quoted(line));
        Self::new("unknown_command", message)
    }

    /// Refuses a stored value that no game can reach.
    pub fn bad_save(cause: impl AsRef<str>) -> Self {
        Self::new("bad_save", cause)
    }

    /// The `error_code` that `--json` reports.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// Says which cells are at fault, so that the editor can mark them.
    pub fn with_cells(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    /// The cells that are at fault. It is empty unless [`with_cells`](Self::with_cells) gave some.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The same refusal, with the place that it concerns, such as a file or a flag, put before its
    /// message: `--seed: ...`.
    pub(crate) fn at(self, place: impl std::fmt::Display) -> Self {
        Self::new(self.code, format!("{}: {self}", shown_place(place))).with_cells(self.cells)
    }
}
