//! Finding the mods in the game in play. A game with mods is ranked apart from one without.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::survey::{Survey, survey_steps};
use crate::arcade::{
    player::Score,
    registry::{Registry, Setup, Switches},
};

/// The names of the mods in force: the outside plugins that are on and have registered a change to
/// this game.
///
/// A mod can also add a system or a run condition to the game's steps without registering anything.
/// So if no plugin is found, this falls back on the names of the crates that have made such a
/// change, leaving out changes that belong to a mechanic.
pub(super) fn mods_in_force(world: &World) -> BTreeSet<String> {
    let game = &world.resource::<Setup>().game;
    let plugins = world.resource::<Registry>().owners.mods_of(game, world.resource::<Switches>());
    if plugins.is_empty() { world.resource::<Survey>().crates_in(game) } else { plugins }
}

/// Works out whether the game in play has mods, stores that in `Setup::is_modded`, and returns it.
/// A game that borrows the rules of another always counts as modded.
pub(crate) fn note_if_modded(world: &mut World) -> bool {
    let setup = world.resource::<Setup>();
    let is_modded = setup.rules() != setup.id() || !mods_in_force(world).is_empty();
    world.resource_mut::<Setup>().is_modded = is_modded;
    is_modded
}

/// Whether this program has all the mods that `score` was won with.
pub(super) fn has_mods_of(world: &mut World, score: &Score) -> bool {
    if score.mods.is_empty() {
        return true;
    }
    let Ok(game) = world.resource::<Registry>().find(&score.game) else { return false };
    // The game may not have been opened yet, so its steps are searched for mods first.
    survey_steps(world, &game);
    let crates = world.resource::<Survey>().crates_in(&game);
    let owners = &world.resource::<Registry>().owners;
    // A mod is named after either its crate or its plugin.
    score.mods.iter().all(|name| crates.contains(name) || owners.require(name).is_ok())
}
