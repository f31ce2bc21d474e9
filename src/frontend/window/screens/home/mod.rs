//! The first screen: the game to continue, a card for each way to play, and the groups.

mod cards;
mod choosing;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((cards::plugin, choosing::plugin));
}
