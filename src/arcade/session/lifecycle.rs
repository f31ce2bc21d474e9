//! Putting a game into the world and taking it out.

use bevy::{ecs::system::RegisteredSystemError, prelude::*};
use serde_json::{Map, Value};

use super::Recording;
use crate::arcade::{
    grid::Cell,
    random::GameRng,
    refusal::Refusal,
    registry::{Registry, Reply, SavedParts, Setup, Summary},
};

/// A game's registered state, as a save holds it.
pub(super) type State = Map<String, Value>;

/// Marks an entity to be despawned when the game is left. One with a [`Cell`] needs no mark.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component)]
pub struct InGame;

pub(super) fn clear(world: &mut World) {
    let mut of_game = world.query_filtered::<Entity, Or<(With<Cell>, With<InGame>)>>();
    let entities: Vec<Entity> = of_game.iter(world).collect();
    for entity in entities.into_iter().rev() {
        // It may have gone with its parent.
        let _ = world.try_despawn(entity);
    }
    world.remove_resource::<Setup>();
}

/// Resets the registered state for a game with this seed.
pub(crate) fn reseed(world: &mut World, states: &SavedParts, seed: u64) {
    states.reset(world);
    world.resource_mut::<Setup>().seed = Some(seed);
    *world.resource_mut::<GameRng>() = GameRng::new(seed);
}

/// Deals a game in place of the one in the world, and puts `state` over it.
pub(crate) fn open(world: &mut World, setup: &Setup, state: Option<&State>) -> Result<(), Refusal> {
    clear(world);
    world.insert_resource(setup.clone());
    let states = SavedParts::of(world, setup.id());
    reseed(world, &states, setup.seed());
    let registry = world.resource::<Registry>();
    let (start, checks) =
        (registry.systems(setup.id()).start, registry.additions(setup.id()).checks.clone());
    Recording::paused(world, |world| world.run_system(start)).map_err(broken)??;
    if let Some(state) = state {
        states.load(state, world)?;
        for check in checks {
            world.run_system(check).map_err(broken)??;
        }
    }
    Ok(())
}

/// Runs `work`, which may replace the game in the world, and brings that game back if it fails.
pub(super) fn or_roll_back<T>(
    world: &mut World,
    work: impl FnOnce(&mut World) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let before = world.get_resource::<Setup>().cloned().map(|setup| (setup, state(world)));
    work(world).or_else(|refusal| {
        match before {
            Some((setup, state)) => open(world, &setup, Some(&state))?,
            None => clear(world),
        }
        Err(refusal)
    })
}

pub(super) fn state(world: &mut World) -> State {
    SavedParts::of(world, world.resource::<Setup>().id()).save(world)
}

/// Sends a line to the game's own command system.
pub(super) fn command(world: &mut World, line: &str) -> Result<Reply, Refusal> {
    let systems = world.resource::<Registry>().systems(world.resource::<Setup>().id());
    world.run_system_with(systems.command, line.to_owned()).map_err(broken)?
}

pub(super) fn summary(world: &mut World) -> Summary {
    let systems = world.resource::<Registry>().systems(world.resource::<Setup>().id());
    world.run_system(systems.summary).unwrap_or_default()
}

fn broken<I: SystemInput, O>(error: RegisteredSystemError<I, O>) -> Refusal {
    Refusal::new("bad_plugin", format!("A system of this game could not run: {error}"))
}
