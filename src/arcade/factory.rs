//! Building more worlds with the same rules.

use std::sync::Arc;

use bevy::prelude::*;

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
