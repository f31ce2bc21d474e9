//! The built-in level mechanics. They use the public API only, which the tests enforce by
//! compiling these files as part of another crate.

mod belts;
mod cherries;
mod chocolate;
mod fish;
mod fuses;
mod icing;
mod jelly;
mod lessons;
mod locks;
mod orders;
mod supply;

use bevy::prelude::*;

pub(super) use icing::layers as icing_layers;
pub(super) use lessons::is_lesson;

use super::board::CANDY;
use crate::arcade::screen::Draw;

// Plugins' keys are read, their goals listed and their unordered systems run in the order in which
// the plugins are added. Stored games depend on that, so no mechanic may change its place.

/// The mechanics that are added before any outside plugin.
pub(super) fn before_mods(app: &mut App) {
    app.add_plugins((icing::IcingPlugin, jelly::JellyPlugin, orders::OrdersPlugin));
    app.configure_sets(Draw(CANDY), (jelly::DrawJelly, belts::DrawBelts).chain());
}

/// The mechanics that are added after the outside plugins. A new mechanic goes at the end.
pub(super) fn after_mods(app: &mut App) {
    app.add_plugins((
        locks::LocksPlugin,
        cherries::CherriesPlugin,
        fuses::FusesPlugin,
        chocolate::ChocolatePlugin,
        belts::BeltsPlugin,
        fish::FishPlugin,
        supply::SupplyPlugin,
        lessons::LessonsPlugin,
    ));
}
