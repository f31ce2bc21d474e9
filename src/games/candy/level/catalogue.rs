//! What plugins have added to the language of levels.

use bevy::{ecs::system::SystemId, prelude::*};

use super::{KEYS, LevelValue, REFILL, outside_colours};
use crate::{
    arcade::{refusal::Refusal, registry::PluginId, text::quoted},
    games::candy::board::{Colour, Kind, Piece, Shape, Slot},
};

pub(crate) type KeyReader = SystemId<In<LevelValue>, Result<(), Refusal>>;

pub(crate) struct Yielded {
    pub kinds: Vec<&'static Kind>,
    pub key: Option<&'static str>,
    /// A sentence, after a space.
    pub why: String,
}

/// Each entry has the plugin that added it.
#[derive(Resource, Default)]
pub(crate) struct Catalogue {
    pub kinds: Vec<(PluginId, &'static Kind)>,
    pub shapes: Vec<(PluginId, &'static Shape)>,
    pub level_keys: Vec<(PluginId, &'static str, KeyReader)>,
    pub board_checks: Vec<(PluginId, KeyReader)>,
    /// The built-in mechanics that were left out for an outside plugin's sake.
    pub yielded: Vec<Yielded>,
}

impl Catalogue {
    /// The piece that a token stands for, in either letter case.
    pub fn piece(&self, token: &str) -> Option<Piece> {
        self.kinds.iter().flat_map(|(_, kind)| kind.pieces()).find(|piece| piece.is_written(token))
    }

    pub fn owner_of(&self, kind: &Kind) -> Option<PluginId> {
        self.kinds.iter().find(|(_, known)| *known == kind).map(|(owner, _)| *owner)
    }

    /// Every key that a level may have.
    pub fn all_keys(&self) -> Vec<&'static str> {
        KEYS.into_iter()
            .chain([REFILL])
            .chain(self.level_keys.iter().map(|(_, key, _)| *key))
            .collect()
    }

    pub fn absences(&self) -> String {
        self.yielded.iter().map(|yielded| yielded.why.as_str()).collect()
    }

    /// Reads one token of a level or save.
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
            (_, None) => {
                let kinds = self.kinds.iter().skip(1).filter(|(_, kind)| kind.is_listed);
                let examples: Vec<_> =
                    kinds.map(|(_, kind)| Piece::colourless(kind).to_string()).collect();
                Err(format!(
                    "{} is not a token. Use R Y G B O ? . {}, with spaces between, or add the plugin that it needs.{}",
                    quoted(token),
                    examples.join(" "),
                    self.absences(),
                ))
            }
        }
    }
}
