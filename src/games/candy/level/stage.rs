//! Which of a game's levels is in play.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Which of a game's levels is in play. The default value means the level that the set-up names,
/// which for most games is the only one.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stage {
    /// How many levels of this game came before it.
    pub number: u32,
    /// The level file that a plugin has dealt in place of the set-up's.
    pub text: Option<String>,
}

impl Stage {
    /// Whether this is the level that the set-up names, and not one that a plugin has dealt.
    pub fn is_of_setup(&self) -> bool {
        self.text.is_none()
    }
}
