//! The labels that name a game, and the set of its own systems.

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

/// The set of a game's own systems in a schedule. Order your systems before or after this set:
/// `my_system.after(Core)`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Core;
