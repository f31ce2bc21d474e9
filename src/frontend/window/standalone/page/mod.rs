//! The program in a browser. `web/page.js` loads it, and `web/bridge.js` does for it what only a
//! script can.

mod bridge;
mod place;
mod requests;
mod telling;

use bevy::{
    diagnostic::FrameCount,
    prelude::*,
    render::error_handler::{RenderErrorHandler, RenderErrorPolicy},
};

use super::running::{self, FRAMES_TO_OPEN};
use crate::arcade::session::{PageAddress, remind_to_back_up};

/// Starts the app, which the browser then runs.
pub(crate) fn run(game: impl PluginGroup) {
    let window = Window {
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        // Leave the browser its own shortcuts, such as reloading.
        prevent_default_event_handling: false,
        // The usual size, times a phone's pixel ratio, is more than its GPU allows. The canvas
        // takes the size of the page at once.
        resolution: (320, 320).into(),
        ..default()
    };
    App::new()
        .add_plugins((running::bevy_plugins(window), game, running::plugin))
        .add_plugins((place::plugin, requests::plugin, telling::plugin))
        .insert_resource(PageAddress(bridge::page_address()))
        .insert_resource(RenderErrorHandler(|error, _, _| {
            bridge::tell_render_error(&error.description);
            RenderErrorPolicy::StopRendering
        }))
        .add_systems(PostStartup, remind_to_back_up)
        .add_systems(Last, end_loading)
        .run();
}

/// Removes the page's loading screen once the first frames have been drawn.
fn end_loading(frames: Res<FrameCount>) {
    if frames.0 == FRAMES_TO_OPEN {
        bridge::end_loading();
    }
}
