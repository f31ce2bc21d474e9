//! The result of a line that was accepted.

use super::Mode;
use crate::arcade::registry::{Change, Reply};

/// A reply to a line, and the mode to change to, if the line changes the mode.
pub(super) struct Answer {
    pub reply: Reply,
    pub next: Option<Mode>,
}

impl Answer {
    /// Sets the text of the reply.
    pub(super) fn saying(self, text: impl Into<String>) -> Self {
        Self { reply: self.reply.saying(text), ..self }
    }
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Self {
        Self { reply, next: None }
    }
}

impl From<Mode> for Answer {
    fn from(mode: Mode) -> Self {
        Self { reply: Reply::changed(Change::Screen), next: Some(mode) }
    }
}
