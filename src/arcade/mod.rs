//! The middle layer that all games share. It names no game and touches no file.
//!
//! - [`registry`]: what plugins declare, as data.
//! - [`session`]: the one door in, `execute`, with the menu, undo and replays behind it.
//! - [`screen`]: how a game describes what to show.
//! - [`player`]: saves, scores, settings and keys.

pub(crate) mod grid;
pub(crate) mod player;
pub(crate) mod random;
pub(crate) mod refusal;
pub(crate) mod registry;
pub(crate) mod screen;
pub(crate) mod session;
pub(crate) mod text;

use std::sync::Arc;

use bevy::prelude::*;

/// The rules' own systems in a schedule. Order yours against it: `my_system.after(Core)`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Core;

/// Adds the middle layer. Games come after it.
pub(crate) struct ArcadePlugin;

impl Plugin for ArcadePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<registry::Registry>()
            .init_resource::<random::GameRng>()
            .init_resource::<session::Status>()
            .init_resource::<session::Mode>()
            .init_resource::<screen::Screen>()
            .init_resource::<screen::Medium>()
            .init_resource::<screen::Json>()
            .init_resource::<screen::Recording>()
            .init_resource::<player::Notices>()
            .init_resource::<player::Settings>();
    }
}

/// Adds every plugin of the program to an app.
///
/// An `App` cannot be cloned or sent, so this one recipe builds the played app, the bots' scratch
/// world and each simulator thread's world.
#[derive(Resource, Clone)]
pub(crate) struct Factory(Arc<dyn Fn(&mut App) + Send + Sync>);

impl Factory {
    pub fn new(add_plugins: impl Fn(&mut App) + Send + Sync + 'static) -> Self {
        Self(Arc::new(add_plugins))
    }

    pub fn add_to(&self, app: &mut App) {
        app.insert_resource(self.clone());
        (self.0)(app);
    }

    /// A world with all the rules and no window.
    pub fn world(&self) -> World {
        let mut app = App::new();
        self.add_to(&mut app);
        app.finish();
        app.cleanup();
        std::mem::take(app.world_mut())
    }
}
