//! The middle layer that all games share. It names no game and touches no file.
//!
//! Each module imports only from those below it in this list:
//!
//! - [`session`]: `execute`, which carries out every command, and the menu, undo and replays.
//! - [`player`]: saves, scores and settings.
//! - [`registry`]: what plugins declare, as data.
//! - [`screen`]: how a game describes what to show.
//! - The rest: cells, the clock, random numbers, words and refusals.

pub(crate) mod background;
pub(crate) mod clock;
pub(crate) mod factory;
pub(crate) mod grid;
pub(crate) mod labels;
pub(crate) mod number;
pub(crate) mod player;
pub(crate) mod random;
pub(crate) mod refusal;
pub(crate) mod registry;
pub(crate) mod screen;
pub(crate) mod session;
pub(crate) mod text;

use bevy::prelude::*;

/// Adds the middle layer. Add it before any game's plugin.
pub(crate) struct ArcadePlugin;

impl Plugin for ArcadePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<registry::Registry>()
            .init_resource::<registry::EditorPlace>()
            .init_resource::<registry::Status>()
            .init_resource::<registry::Switches>()
            .init_resource::<clock::Clock>()
            .init_resource::<random::GameRng>()
            .init_resource::<screen::Screen>()
            .init_resource::<screen::Medium>()
            .init_resource::<screen::IsUpright>()
            .init_resource::<screen::Json>()
            .init_resource::<player::HelpThisRun>()
            .init_resource::<player::Notices>()
            .init_resource::<player::Settings>()
            .init_resource::<session::Announcer>()
            .init_resource::<session::Mode>()
            .init_resource::<session::Recording>()
            .add_plugins(player::stats_plugin);
    }
}
