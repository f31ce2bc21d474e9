//! Whether another crate could tell that a shortcut was taken.

use bevy::{ecs::archetype::Archetype, prelude::*};

use crate::{
    arcade::{labels::Core, registry::Anonymous},
    games::candy::{
        board::Piece,
        level::Level,
        rules::{Step, core_system, puzzles::PuzzleRules},
    },
};

/// Marks an observer that the built-in rules can do without.
#[derive(Component)]
pub(crate) struct OnlyForMods;

/// Whether `Core` has been given a run condition or another system in some step. Ask before any
/// step has run, since a schedule then hides its conditions.
pub(crate) fn changes_core(world: &mut World) -> bool {
    Step::ALL.iter().any(|&step| {
        world.schedule_scope(step, |world, schedule| {
            let sets = &schedule.graph().system_sets;
            let has_condition =
                sets.get_key(Core.intern()).is_some_and(|core| sets.has_conditions(core));
            has_condition
                || schedule.initialize(world).is_err()
                || !has_its_own_core(schedule, step)
        })
    })
}

fn has_its_own_core(schedule: &Schedule, step: Step) -> bool {
    let is_in =
        |set, key| schedule.graph().systems_in_set(set).is_ok_and(|keys| keys.contains(&key));
    let systems = schedule.systems().into_iter().flatten();
    let core =
        systems.filter(|(key, _)| is_in(Core.intern(), *key) && !is_in(PuzzleRules.intern(), *key));
    core.map(|(_, system)| system.system_type())
        .eq(core_system(step).map(|system| system.system_type()))
}

/// Whether the game that is dealt has a mod, an outside observer, or a candy with a hook or with an
/// outside component.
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
        || observers.iter(world).next().is_some()
        || pieces.iter(world).any(is_seen)
}
