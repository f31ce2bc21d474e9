//! The menu's lists, and a series of levels as a map.

mod chart;
mod choosing;
mod list;
mod map;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((choosing::plugin, list::plugin, map::plugin));
}
