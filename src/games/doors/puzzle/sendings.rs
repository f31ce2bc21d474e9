//! Where the visitors have been sent.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Route;

/// One visitor's change of place. `None` means that it waits.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Transfer {
    pub from: Option<Route>,
    pub to: Option<Route>,
}

impl Transfer {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// The routes that it leaves and takes, in that order.
    pub fn routes(self) -> impl Iterator<Item = Route> {
        self.from.into_iter().chain(self.to)
    }
}

/// All that a puzzle saves. It keeps its own undo, since undone sendings still count.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sendings {
    /// How often a visitor has been sent.
    pub count: usize,
    /// The transfers that have led to the position, the latest last.
    pub done: Vec<Transfer>,
    /// The transfers that `redo` would make, the next last.
    pub undone: Vec<Transfer>,
}

impl Sendings {
    /// The route of the visitor with this step, or `None` if it waits.
    pub fn route_of(&self, step: usize) -> Option<Route> {
        let is_its_own = |transfer: &&Transfer| transfer.routes().any(|route| route.step == step);
        self.done.iter().rfind(is_its_own)?.to
    }

    /// Notes a new transfer, after which there is nothing to redo.
    pub fn push(&mut self, transfer: Transfer) {
        self.count = self.count.saturating_add(usize::from(transfer.to.is_some()));
        self.done.push(transfer);
        self.undone.clear();
    }

    /// Takes the latest transfer back, and returns the one that reverses it.
    pub fn undo(&mut self) -> Option<Transfer> {
        let transfer = self.done.pop()?;
        self.undone.push(transfer);
        Some(transfer.reversed())
    }

    /// Returns the transfer that was taken back last. It has been counted once, and is not again.
    pub fn redo(&mut self) -> Option<Transfer> {
        let transfer = self.undone.pop()?;
        self.done.push(transfer);
        Some(transfer)
    }

    /// Three stars for one sending each, two for up to two more, and otherwise one.
    pub fn stars(&self, visitors: usize) -> u8 {
        match self.count.saturating_sub(visitors) {
            0 => 3,
            1 | 2 => 2,
            _ => 1,
        }
    }
}
