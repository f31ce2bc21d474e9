//! Whether a game goes on.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::arcade::refusal::Refusal;

/// Whether the game goes on. Set it to end the game; a result other than `Lost` is scored.
#[derive(Resource, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(Resource)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The player is to move.
    #[default]
    Playing,
    /// It ended well.
    Won,
    /// It ended badly.
    Lost,
    /// It ended, in a game that is not won or lost.
    Over,
}

impl Status {
    /// Refuses a move once the game has ended.
    pub fn require_playing(self) -> Result<(), Refusal> {
        match self {
            Self::Playing => Ok(()),
            _ => Err(Refusal::new("game_over", "The game is over. Try `new` or `retry`.")),
        }
    }
}
