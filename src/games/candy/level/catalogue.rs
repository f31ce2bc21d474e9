//! What plugins have added to the language of levels.

use std::collections::HashMap;

use bevy::{ecs::system::SystemId, prelude::*};

use super::{LevelKey, LevelValue, lists::outside_colours};
use crate::{
    arcade::{
        refusal::Refusal,
        registry::{Claim, NameOf, Owners, PluginId},
        text::quoted,
    },
    games::candy::board::{CANDY, Colour, Kind, Piece, Shape, Slot},
};

/// A plugin's system that reads a value of a level, and may refuse it.
pub(crate) type KeyReader = SystemId<In<LevelValue>, Result<(), Refusal>>;

/// A level key that a plugin reads.
pub(crate) struct PluginKey {
    pub owner: PluginId,
    pub key: LevelKey,
    pub reader: KeyReader,
}

/// The pieces, shapes and keys that levels can use, each with the plugin that added it.
#[derive(Resource, Default)]
pub(crate) struct Catalogue {
    pub kinds: Vec<(PluginId, &'static Kind)>,
    pub shapes: Vec<(PluginId, &'static Shape)>,
    /// The keys that Candy reads itself.
    pub own_keys: Vec<(PluginId, &'static str)>,
    pub plugin_keys: Vec<PluginKey>,
    /// The systems that plugins run on a level's drawn board.
    pub board_checks: Vec<(PluginId, KeyReader)>,
    /// The tokens and keys of built-in mechanics that were left out because another plugin claims
    /// one of their names. Each has a sentence that says which plugin.
    left_out: HashMap<Claim, String>,
}

impl Catalogue {
    /// The piece that a token stands for, in either letter case.
    pub fn piece(&self, token: &str) -> Option<Piece> {
        self.kinds.iter().flat_map(|(_, kind)| kind.pieces()).find(|piece| piece.is_written(token))
    }

    /// The plugin that added this kind, or `None` if the kind is not registered.
    pub fn owner_of(&self, kind: &Kind) -> Option<PluginId> {
        self.kinds.iter().find(|(_, known)| *known == kind).map(|(owner, _)| *owner)
    }

    /// Every key that a level may have.
    pub fn all_keys(&self) -> Vec<&'static str> {
        let read_by_candy = self.own_keys.iter().map(|(_, key)| *key);
        read_by_candy.chain(self.declared_keys().map(|key| key.name)).collect()
    }

    /// The keys that plugins read, as they have declared them.
    pub fn declared_keys(&self) -> impl Iterator<Item = &LevelKey> {
        self.plugin_keys.iter().map(|added| &added.key)
    }

    /// Whether Candy reads this key itself, and does not leave it to a plugin.
    pub fn is_own_key(&self, key: &str) -> bool {
        self.own_keys.iter().any(|(_, own)| own.eq_ignore_ascii_case(key))
    }

    /// Removes all that was added by built-in mechanics that were left out in favour of another
    /// plugin. Then no level can switch one of them on.
    pub fn remove_those_left_out(&mut self, owners: &Owners) {
        self.kinds.retain(|(owner, _)| !owners.is_left_out(*owner));
        self.shapes.retain(|(owner, _)| !owners.is_left_out(*owner));
        self.own_keys.retain(|(owner, _)| !owners.is_left_out(*owner));
        self.plugin_keys.retain(|added| !owners.is_left_out(added.owner));
        self.board_checks.retain(|(owner, _)| !owners.is_left_out(*owner));
        self.left_out = owners.names_left_out().collect();
    }

    /// Whether any built-in mechanic was left out because another plugin claims one of its names.
    pub fn has_any_left_out(&self) -> bool {
        !self.left_out.is_empty()
    }

    /// If this token or key belongs to a built-in mechanic that was left out, a sentence that says
    /// why. `of` says whether `name` is a token or a key.
    pub fn why_left_out(&self, of: NameOf, name: &str) -> Option<&str> {
        self.left_out.get(&Claim::in_game(CANDY, of, name)).map(String::as_str)
    }

    /// Reads one token of a level or save as a hole, a cell with no piece, or a piece. `colours`
    /// are those that the level allows. The error is a sentence for the caller's refusal.
    pub fn slot(&self, token: &str, colours: &[Colour], is_puzzle: bool) -> Result<Slot, String> {
        match (token, self.piece(token)) {
            (".", _) => Ok(Slot::Hole),
            ("?", _) if is_puzzle => {
                Err("a puzzle cannot have `?`. Draw a candy, or `_` for an empty cell.".to_owned())
            }
            ("?", _) => Ok(Slot::Open),
            ("_", None) if is_puzzle => Ok(Slot::Open),
            ("_", None) => {
                Err("`_` is an empty cell, which only a level with `refill = false` can have."
                    .to_owned())
            }
            (_, Some(piece)) => match piece.colour() {
                Some(colour) if !colours.contains(&colour) => Err(outside_colours(colour)),
                _ => Ok(Slot::Piece(piece)),
            },
            (_, None) => Err(self.unknown_token(token)),
        }
    }

    /// The cause to give for an unknown token, with the tokens that could be used instead.
    fn unknown_token(&self, token: &str) -> String {
        if let Some(why) = self.why_left_out(NameOf::Token, token) {
            return format!("{} is not a token here. {why}", quoted(token));
        }
        // One token for each kind, in red if it has a colour. The message lists the plain ones.
        let examples: Vec<String> = self
            .kinds
            .iter()
            .filter(|(_, kind)| kind.is_listed && **kind != Kind::PLAIN)
            .map(|(_, kind)| Piece::colourless(kind).to_string())
            .collect();
        format!(
            "{} is not a token. Use R Y G B O ? . {}, with spaces between, or add the plugin that it needs.",
            quoted(token),
            examples.join(" "),
        )
    }
}
