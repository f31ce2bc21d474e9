//! The built-in level mechanics. They use the public API only, which the tests enforce by
//! compiling these files as part of another crate.

mod icing;
mod jelly;
mod orders;

use bevy::prelude::*;

use super::level::Catalogue;
use crate::arcade::{registry::Switches, screen::Span};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((icing::IcingPlugin, jelly::JellyPlugin, orders::OrdersPlugin));
    // These three were once on in every level, and a mod may add their pieces or goals itself.
    let first = app.world().resource::<Switches>().all().map(|mechanic| mechanic.0).collect();
    app.world_mut().resource_mut::<Catalogue>().on_for_mods = first;
}

/// The look of a mechanic's token, for the drawings in the help.
pub(super) fn paint_token(word: &str) -> Option<Span> {
    icing::tokens().into_iter().chain(jelly::tokens()).find(|token| token.text == word)
}
