//! Whether another crate could tell that new candies are made of crushed ones' entities.

use bevy::{
    ecs::{archetype::Archetype, lifecycle},
    prelude::*,
};

use crate::{
    arcade::{
        grid::{Cell, OnFloor},
        registry::BareEntities,
        session::{GameEntity, InGame, Reach, Survey},
    },
    games::candy::{
        board::Piece,
        level::Level,
        rules::{Step, Veto},
    },
};

/// Marks Candy's own observer of pieces, so that it is not taken for another crate's.
#[derive(Component)]
pub(crate) struct IndexKeeper;

/// Whether the steps allow entities to be reused. No system from another crate may see an entity,
/// and `Refill` must fill the gaps in every wave, to use up the entities that were kept. A
/// puzzle is ruled out because it never refills.
pub(super) fn steps_allow_reuse(world: &World) -> bool {
    // The survey tells what other crates have changed in each schedule. A reach below `Entities`
    // means that their systems use resources at most. `Veto` is a schedule outside `Step::ALL`.
    let survey = world.resource::<Survey>();
    Step::ALL.iter().all(|step| survey.of(*step).reach < Reach::Entities)
        && survey.of(Veto).reach < Reach::Entities
        && !survey.of(Step::Refill).may_skip_core
        && !world.resource::<Level>().is_puzzle
}

/// Whether an observer or a hook runs when the rules spawn or despawn something.
pub(super) fn pieces_are_watched(world: &mut World) -> bool {
    let mut archetypes = world.query_filtered::<&Archetype, GameEntity>();
    archetypes.iter(world).any(has_hook) || has_outside_observer(world)
}

/// Whether any component of this archetype has a lifecycle hook.
fn has_hook(archetype: &Archetype) -> bool {
    archetype.has_add_hook()
        || archetype.has_insert_hook()
        || archetype.has_discard_hook()
        || archetype.has_remove_hook()
        || archetype.has_despawn_hook()
}

/// Whether any observer but Candy's own runs when one of the game's components is added or removed.
fn has_outside_observer(world: &mut World) -> bool {
    use lifecycle::{ADD, DESPAWN, DISCARD, INSERT, REMOVE};
    let ours = [
        world.register_component::<Piece>(),
        world.register_component::<Cell>(),
        world.register_component::<OnFloor>(),
        world.register_component::<InGame>(),
    ];
    let mut observers = world.query_filtered::<&Observer, Without<IndexKeeper>>();
    observers.iter(world).map(Observer::descriptor).any(|observed| {
        let (events, components) = (observed.event_keys(), observed.components());
        let is_of_lifecycle =
            [ADD, INSERT, DISCARD, REMOVE, DESPAWN].iter().any(|event| events.contains(event));
        // An observer that names no component observes them all.
        let is_of_ours = components.is_empty() || ours.iter().any(|id| components.contains(id));
        is_of_lifecycle && is_of_ours
    })
}

/// Whether all pieces are free of components added by plugins. If one is not, reusing its entity
/// would pass that component on to a new candy.
pub(crate) fn pieces_are_bare(world: &mut World) -> bool {
    let piece = world.register_component::<Piece>();
    let bare = BareEntities::new(world, Some(piece));
    let has_pieces = |archetype: &&Archetype| !archetype.is_empty() && archetype.contains(piece);
    world.archetypes().iter().filter(has_pieces).all(|archetype| bare.holds(archetype))
}
