//! The built-in charms, a file for each build. Like a plugin's, they use the public API only.

mod cascades;
mod handicaps;
mod obstacles;
mod reds;
mod spare_moves;
mod specials;

use bevy::prelude::*;

use super::{Charm, CharmRules, Charms};

pub(super) fn add_all(app: &mut App, plugin: &impl Plugin) {
    reds::add(app, plugin);
    specials::add(app, plugin);
    cascades::add(app, plugin);
    obstacles::add(app, plugin);
    spare_moves::add(app, plugin);
    handicaps::add(app, plugin);
}

fn add_handicap<'a>(
    app: &'a mut App,
    plugin: &impl Plugin,
    handicap: &'static Charm,
) -> CharmRules<'a> {
    app.world_mut().resource_mut::<Charms>().handicaps.push(handicap);
    CharmRules::new(app, plugin, handicap)
}
