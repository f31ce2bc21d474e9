//! What plugins have added to the language of levels.

use bevy::{ecs::system::SystemId, prelude::*};

use super::{LevelValue, outside_colours};
use crate::{
    arcade::{refusal::Refusal, registry::PluginId, text::quoted},
    games::candy::board::{Colour, Kind, Piece, Shape, Slot},
};

pub(crate) type KeyReader = SystemId<In<LevelValue>, Result<(), Refusal>>;

/// Each entry has the plugin that added it.
#[derive(Resource, Default)]
pub(crate) struct Catalogue {
    pub kinds: Vec<(PluginId, &'static Kind)>,
    pub shapes: Vec<(PluginId, &'static Shape)>,
    pub level_keys: Vec<(PluginId, &'static str, KeyReader)>,
    pub board_checks: Vec<(PluginId, KeyReader)>,
    /// The built-in mechanics that were left out for an outside plugin's sake, in words.
    pub yielded: Vec<String>,
    /// The mechanics that are on in any modded game, since mods may count on them.
    pub on_for_mods: Vec<PluginId>,
}

impl Catalogue {
    /// The piece that a token stands for, in either letter case.
    pub fn piece(&self, token: &str) -> Option<Piece> {
        self.kinds.iter().flat_map(|(_, kind)| kind.pieces()).find(|piece| piece.is_written(token))
    }

    pub fn owner_of(&self, kind: &Kind) -> Option<PluginId> {
        self.kinds.iter().find(|(_, known)| *known == kind).map(|(owner, _)| *owner)
    }

    /// Reads one token of a level or save.
    pub fn slot(&self, token: &str, colours: &[Colour]) -> Result<Slot, String> {
        match (token, self.piece(token)) {
            (".", _) => Ok(Slot::Hole),
            ("?", _) => Ok(Slot::Open),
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
                    self.yielded.concat(),
                ))
            }
        }
    }
}
