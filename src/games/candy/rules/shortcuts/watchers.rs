//! Whether another crate could tell that a shortcut was taken.

use bevy::{ecs::archetype::Archetype, prelude::*};

use crate::{
    arcade::{
        registry::{Anonymous, Setup},
        session::Survey,
    },
    games::candy::{board::Piece, level::Level},
};

/// Marks an observer that the built-in rules can do without.
#[derive(Component)]
pub(crate) struct OnlyForMods;

/// Whether the game that is dealt has a mod, a change to its core systems, an outside observer, or
/// a candy with a hook or with an outside component.
pub(crate) fn is_watched(world: &mut World) -> bool {
    let mut observers = world.query_filtered::<(), (With<Observer>, Without<OnlyForMods>)>();
    let mut pieces = world.query_filtered::<&Archetype, With<Piece>>();
    let piece = world.register_component::<Piece>();
    let anonymous = Anonymous::new(world, Some(piece));
    let is_seen = |archetype: &Archetype| {
        archetype.has_add_hook()
            || archetype.has_insert_hook()
            || archetype.has_discard_hook()
            || archetype.has_remove_hook()
            || archetype.has_despawn_hook()
            || !anonymous.holds(archetype)
    };
    world.resource::<Level>().is_modded
        || !world.resource::<Survey>().core_always_runs(&world.resource::<Setup>().game)
        || observers.iter(world).next().is_some()
        || pieces.iter(world).any(is_seen)
}
