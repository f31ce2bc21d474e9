//! What a line comes to.

use super::Mode;
use crate::arcade::registry::{Change, Reply};

/// A reply, and the mode that it leads to if that is another.
pub(super) struct Answer {
    pub reply: Reply,
    pub next: Option<Mode>,
}

impl Answer {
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
