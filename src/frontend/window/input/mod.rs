//! Turns keys, the mouse and touches into [`Action`](crate::Action)s, which the open screen
//! observes.

pub(super) mod actions;
mod fingers;
mod hint_guard;
pub(super) mod keyboard;
pub(super) mod overlay;
mod pointer;
mod targets;
mod tile_touches;

use bevy::prelude::*;

use super::state::sets::Reading;

pub(super) fn plugin(app: &mut App) {
    let keys = keyboard::read_presses.pipe(keyboard::press_keys);
    let pointers = (
        pointer::read_pointers.pipe(pointer::follow_pointers),
        pointer::update_pointing,
        tile_touches::find_long_press.pipe(pointer::end_long_press),
        pointer::steady_scrolls,
    )
        .chain();
    app.add_message::<bevy::winit::RawWinitWindowEvent>()
        .init_resource::<pointer::Pointer>()
        .init_resource::<fingers::Fingers>()
        .add_plugins((actions::plugin, hint_guard::plugin, overlay::plugin))
        .add_systems(PreUpdate, (keys, pointers).chain().in_set(Reading::Input));
}
