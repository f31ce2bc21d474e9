//! Noting the help, such as undo or hints, that the player has had. A result is marked if there was
//! any in this game or in another of the same deal.

use std::collections::HashSet;

use bevy::prelude::*;

use super::Play;
use crate::arcade::{player::Seen, registry::Status, text::listed};

impl Play {
    /// Records the help that this game has had. Call it after each command that changes the game or
    /// gives a hint, before the game is stored.
    pub(super) fn note_help(&mut self, world: &mut World) {
        if !self.setup.game.is_saved {
            return;
        }
        if is_scored(world) {
            self.look_back(world);
        }
        let mut seen = self.assists.seen();
        if self.history.len() > 0 {
            seen.push(Seen::Played);
        }
        if self.setup.game.has_secrets() && *world.resource::<Status>() != Status::Playing {
            seen.push(Seen::Shown);
        }
        for seen in seen {
            self.deal.note(world, &self.id, seen);
        }
    }

    /// Takes in what else the player has seen of this deal, in any run of the program.
    fn look_back(&mut self, world: &mut World) {
        let facts = self.deal.facts(world);
        let own_help = self.assists.seen();
        let mut other_games = HashSet::new();
        for fact in &facts {
            // Two programs that continue one game share its id, so the id alone does not tell.
            let is_own =
                fact.id == self.id && (fact.seen == Seen::Played || own_help.contains(&fact.seen));
            if is_own {
                continue;
            }
            if fact.seen == Seen::Played {
                other_games.insert(&fact.id);
            }
            // Merely having played the deal counts as help only in a game with secrets.
            if fact.seen != Seen::Played || self.setup.game.has_secrets() {
                self.seen_before = self.seen_before.max(Some(fact.seen));
            }
        }
        self.attempt = other_games.len() + 1;
        self.assists.retried |= self.seen_before.is_some();
    }

    /// Whether a hint would be the first of a game that has a result to mark.
    pub fn would_be_marked_by_hint(&self) -> bool {
        !self.assists.hint && !self.is_test
    }

    /// What the ending says of a result that is marked.
    pub(super) fn why_marked(&self, world: &World) -> Option<String> {
        if !is_scored(world) || self.is_test {
            return None;
        }
        let before = match self.seen_before {
            Some(Seen::Played) => "you had played this deal before",
            Some(Seen::Undo) => "you had used undo on this deal before",
            Some(Seen::Hint) => "you had a hint on this deal before",
            Some(Seen::Watched) => "you had watched a replay of this deal",
            Some(Seen::Shown) => "this deal had been shown to you before",
            None => "you had help with this deal before",
        };
        let mut reasons = Vec::new();
        if self.assists.undo {
            reasons.push("you used undo");
        }
        if self.assists.hint {
            reasons.push("you had a hint");
        }
        if self.assists.retried {
            reasons.push(before);
        }
        if reasons.is_empty() {
            return None;
        }
        Some(format!("This result is marked, because {}.", listed(reasons)))
    }
}

/// Whether the game has ended in a way that gets a score.
pub(super) fn is_scored(world: &World) -> bool {
    matches!(world.resource::<Status>(), Status::Won | Status::Over)
}
