//! The built-in level mechanics. They use the public API only, which the tests enforce by
//! compiling these files as part of another crate.

mod belts;
mod cherries;
mod chocolate;
mod fish;
mod fuses;
mod icing;
mod jelly;
mod locks;
mod orders;
mod supply;

use bevy::prelude::*;

use super::{
    board::{CANDY, Kind, Piece},
    level::{Catalogue, Yielded},
};
use crate::arcade::{
    registry::registry,
    screen::{Draw, Span},
};

pub(super) use belts::belt_mark;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((icing::IcingPlugin, jelly::JellyPlugin, orders::OrdersPlugin));
    app.configure_sets(Draw(CANDY), (jelly::DrawJelly, belts::DrawBelts).chain());
}

/// Adds the mechanics that came after the first release. They are added last, and each only if no
/// outside plugin has one of its tokens or keys, so that such a plugin's levels play as before.
pub(crate) fn add_yielding_mechanics(app: &mut App) {
    registry(app).owners.resume_built_ins();
    add_unless_claimed(app, locks::LocksPlugin, "locks", &[&locks::LOCK], None);
    add_unless_claimed(
        app,
        cherries::CherriesPlugin,
        "cherries",
        &[&cherries::CHERRY],
        Some("cherries"),
    );
    add_unless_claimed(app, fuses::FusesPlugin, "fuses", &fuses::FUSES.each_ref(), None);
    add_unless_claimed(
        app,
        chocolate::ChocolatePlugin,
        "chocolate",
        &[&chocolate::CHOCOLATE],
        None,
    );
    add_unless_claimed(app, belts::BeltsPlugin, "belts", &[], Some("belts"));
    add_unless_claimed(app, fish::FishPlugin, "fish", &[&fish::FISH], Some("fish"));
    add_unless_claimed(app, supply::SupplyPlugin, "supply", &[], Some("supply"));
    registry(app).owners.mark_built_in();
}

fn add_unless_claimed(
    app: &mut App,
    plugin: impl Plugin,
    name: &str,
    kinds: &[&'static Kind],
    key: Option<&'static str>,
) {
    let tokens =
        kinds.iter().flat_map(|kind| kind.pieces()).map(|piece| format!("the token `{piece}`"));
    let mut claims = tokens.chain(key.map(|key| format!("the level key `{key}`")));
    let owners = &registry(app).owners;
    match claims.find_map(|what| Some(format!("{} has {what}", owners.owner_of(CANDY, &what)?))) {
        Some(why) => {
            let why = format!(" This program is without the built-in {name}, since {why}.");
            app.world_mut().resource_mut::<Catalogue>().yielded.push(Yielded {
                kinds: kinds.to_vec(),
                key,
                why,
            });
        }
        None => {
            app.add_plugins(plugin);
        }
    }
}

/// The look of a mechanic's token, for the drawings in the help.
pub(super) fn paint_token(word: &str) -> Option<Span> {
    let kinds = [&locks::LOCK, &cherries::CHERRY, &chocolate::CHOCOLATE, &fish::FISH].into_iter();
    let pieces = kinds.chain(&icing::LAYERS).chain(&fuses::FUSES).flat_map(Kind::pieces);
    pieces.map(Piece::span).chain([1, 2].map(jelly::mark)).find(|token| token.text == word)
}
