//! Noting the help, such as undo or hints, that the player has had. A result is marked if there was
//! any in this game or in another of the same deal.

use std::collections::HashSet;

use bevy::prelude::*;

use super::Play;
use crate::arcade::{
    player::Seen,
    registry::{Setup, Status},
    text::listed,
};

impl Play {
    /// Records, under this game's deal, the help that the game has had and that it was played. Call
    /// it after each command that changes the game or gives a hint, before the game is stored.
    pub(super) fn note_help(&mut self, world: &mut World) {
        if !self.setup.game.is_saved {
            return;
        }
        if is_scored(world) {
            self.note_earlier_help(world);
        }
        let mut to_note = self.assists.seen();
        if self.history.len() > 0 {
            to_note.push(Seen::Played);
        }
        if self.setup.game.has_secrets() && *world.resource::<Status>() != Status::Playing {
            // The end of such a game shows its secrets.
            to_note.push(Seen::Shown);
        }
        for seen in to_note {
            self.deal.note(world, &self.id, seen);
        }
    }

    /// Sets `seen_before`, `attempt` and `assists.retried` from what the player has seen of this
    /// deal outside this game, in any run of the program.
    fn note_earlier_help(&mut self, world: &mut World) {
        let facts = self.deal.facts(world);
        let own_help = self.assists.seen();
        let mut other_games = HashSet::new();
        for fact in &facts {
            // Two programs that continue one save share its id. So help that is noted under this
            // id, but that this game has not had, was had in the other program.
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
                // Only the greatest sort of help is kept.
                self.seen_before = self.seen_before.max(Some(fact.seen));
            }
        }
        self.attempt = other_games.len() + 1;
        self.assists.retried |= self.seen_before.is_some();
    }

    /// Whether a hint would be this game's first, and so would mark its result. A test game has no
    /// result.
    pub fn would_be_marked_by_hint(&self) -> bool {
        !self.assists.hint && !self.is_test
    }

    /// The sentence that says why the result is marked, if the game has a result and had help.
    pub(super) fn why_marked(&self, world: &World) -> Option<String> {
        if !is_scored(world) || self.is_test {
            return None;
        }
        // The wording for `assists.retried`, which means help with this deal outside this game.
        let earlier_help = match self.seen_before {
            Some(Seen::Played) => "you had played this deal before",
            Some(Seen::Undo) => "you had used undo on this deal before",
            Some(Seen::Hint) => "you had a hint on this deal before",
            Some(Seen::Watched) => "you had watched a replay of this deal",
            Some(Seen::Shown) => "this deal had been shown to you before",
            // A save keeps `retried` but not `seen_before`, so the sort of help may be unknown.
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
            reasons.push(earlier_help);
        }
        if reasons.is_empty() {
            return None;
        }
        Some(format!("This result is marked, because {}.", listed(reasons)))
    }
}

/// Whether the game has ended in a way that gets a score.
pub(super) fn is_scored(world: &World) -> bool {
    match world.resource::<Status>() {
        Status::Playing => false,
        Status::Lost => world.resource::<Setup>().game.ranks_losses,
        Status::Won | Status::Over => true,
    }
}
