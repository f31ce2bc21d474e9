//! What the player is told while writes fail.

use std::io::{self, ErrorKind};

use crate::arcade::{
    player::Write,
    text::{in_words, printable},
};

/// What a write is for. Each topic has its own outage, so that one does not hide another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Games,
    Record,
    Settings,
}

impl Topic {
    pub fn of(write: &Write) -> Self {
        match write {
            Write::Score(_)
            | Write::Save(..)
            | Write::Replay(_)
            | Write::RemoveSave(_)
            | Write::Draft(..)
            | Write::Line(..) => Self::Games,
            Write::Record { .. } => Self::Record,
            Write::Setting(..) | Write::Note(..) => Self::Settings,
        }
    }

    /// The words that follow "Cannot" in a message.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Games => "save",
            Self::Record => "record",
            Self::Settings => "keep the settings",
        }
    }
}

/// Why writes are failing.
pub(super) struct Outage {
    pub cause: String,
    is_full: bool,
}

impl Outage {
    pub fn of(error: &io::Error) -> Self {
        let is_full = matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
        Self { cause: printable(&in_words(error)), is_full }
    }

    /// The cause in words, with advice if saving found the disk full. It has no final full stop.
    pub fn words(&self, topic: Topic) -> String {
        let mut words = format!("Cannot {}: {}", topic.verb(), self.cause);
        if self.is_full && topic == Topic::Games {
            words += ". To make room, delete games under Replays";
        }
        words
    }
}
