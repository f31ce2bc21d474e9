//! The names that systems are filed under.

use bevy::prelude::*;

/// A game's name: its subcommand, and its `"game"` in JSON and saves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(&'static str);

impl GameId {
    /// Names a game in small letters, digits and hyphens.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// The name as players type it.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

/// The rules' own systems in a schedule. Order yours against it: `my_system.after(Core)`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Core;
