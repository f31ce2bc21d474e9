//! Building more worlds with the same rules.

use std::sync::Arc;

use bevy::prelude::*;

/// Adds every rule plugin of the program to an app.
///
/// An `App` cannot be cloned or sent to another thread, so this function is kept and called again
/// for each world. It builds the world that the player plays in, and the trial worlds in which bots
/// look ahead and the simulator plays.
#[derive(Resource, Clone)]
pub(crate) struct Factory(Arc<dyn Fn(&mut App) + Send + Sync>);

impl Factory {
    pub fn new(add_plugins: impl Fn(&mut App) + Send + Sync + 'static) -> Self {
        Self(Arc::new(add_plugins))
    }

    /// Builds a new world that has the same rules, but no front end.
    pub fn trial_world(&self) -> World {
        let mut app = App::new();
        app.add_plugins(self.clone());
        into_world(app)
    }
}

impl Plugin for Factory {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.clone());
        (self.0)(app);
    }
}

/// Finishes building an app and takes its world, for callers that do not use `App::run`.
pub(crate) fn into_world(mut app: App) -> World {
    app.finish();
    app.cleanup();
    std::mem::take(app.world_mut())
}
