//! The ways in and out. Each turns its input into typed lines for `execute`, and shows the result.
//!
//! - [`console`]: the console, speech and JSON, which are one loop with two formatters.
//! - `window`: Bevy's keyboard and text, around the rest.
//! - [`screens`]: a small plugin for each of the window's screens, with no renderer in them.
//! - [`layout`] and [`theme`]: where text goes, and how it looks.

pub(crate) mod console;
pub(crate) mod layout;
pub(crate) mod screens;
pub(crate) mod theme;
#[cfg(feature = "window")]
pub(crate) mod window;

use bevy::prelude::*;

use crate::arcade::{player::Notices, text::warn};

/// Shows the game as Bevy text in the primary window, and plays it by keyboard.
///
/// It spawns a camera of its own, which draws over any that the app has. It does nothing in an app with no UI,
/// such as one with `MinimalPlugins`, or without this crate's `window` feature.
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

pub(crate) fn tell_notices(world: &mut World) {
    world.resource_mut::<Notices>().take().into_iter().for_each(warn);
}
