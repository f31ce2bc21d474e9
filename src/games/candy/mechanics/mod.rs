//! The built-in level mechanics. They use the public API only, which the tests enforce by
//! compiling these files as part of another crate.

mod icing;
mod jelly;
mod orders;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((icing::IcingPlugin, jelly::JellyPlugin, orders::OrdersPlugin));
}
