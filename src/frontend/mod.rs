//! The front ends. Each turns its input into typed lines for `execute`, and shows the result.
//!
//! - [`console`]: the console, speech and JSON, which are one loop with two formatters.
//! - `window`: screens made of Bevy's UI nodes and text, for keys and a pointer.

pub(crate) mod console;
#[cfg(feature = "window")]
pub mod window;

use bevy::prelude::*;

/// Shows the game as Bevy text in the primary window, and plays it by keys or a pointer.
///
/// It spawns a camera of its own, which draws over any that the app has. It does nothing in an app
/// with no UI, such as one with `MinimalPlugins`, or without this crate's `window` feature.
#[derive(Debug, Clone, Copy, Default)]
pub struct TextWindowPlugin;

impl Plugin for TextWindowPlugin {
    fn build(&self, _app: &mut App) {
        #[cfg(feature = "window")]
        if _app.is_plugin_added::<bevy::ui::UiPlugin>() {
            _app.add_plugins(window::plugin);
        }
    }
}
