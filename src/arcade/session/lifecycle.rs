//! Putting a game into the world and taking it out.

use bevy::{ecs::system::RegisteredSystemError, prelude::*};

use super::{Recording, mods, split_first_word, survey};
use crate::arcade::{
    grid::{Cell, OnFloor},
    random::GameRng,
    refusal::Refusal,
    registry::{Registry, Reply, SavedParts, SavedState, Setup, Summary, Switches, TypedCommand},
};

/// Marks an entity to be despawned when the game is left. One with a [`Cell`] needs no mark.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component)]
pub struct InGame;

/// Matches the entities that belong to the game in play.
pub(crate) type GameEntity = Or<(With<Cell>, With<OnFloor>, With<InGame>)>;

/// Despawns every entity of the game in play, and leaves its resources as they are.
pub(crate) fn despawn_game(world: &mut World) {
    let mut of_game = world.query_filtered::<Entity, GameEntity>();
    let entities: Vec<Entity> = of_game.iter(world).collect();
    for entity in entities.into_iter().rev() {
        // It may have been despawned with its parent already.
        let _ = world.try_despawn(entity);
    }
}

/// Takes the game out of the world: its entities, its set-up and the mechanics that it turned on.
pub(super) fn clear(world: &mut World) {
    despawn_game(world);
    world.remove_resource::<Setup>();
    world.resource_mut::<Switches>().turn_all_off();
}

/// Resets the game's saved `parts`, and starts its random numbers again from `seed`.
pub(crate) fn reseed(world: &mut World, parts: &SavedParts, seed: u64) {
    parts.reset(world);
    world.resource_mut::<Setup>().seed = Some(seed);
    *world.resource_mut::<GameRng>() = GameRng::new(seed);
}

/// Deals a game in place of the one in the world. If `state` is given, it is then loaded and
/// checked.
pub(crate) fn open(
    world: &mut World,
    setup: &Setup,
    state: Option<&SavedState>,
) -> Result<(), Refusal> {
    clear(world);
    world.insert_resource(setup.clone());
    switch_on_mechanics_of(world, setup);
    // Rules from other crates are looked for first, so `Setup::is_modded` is right as the game
    // starts.
    survey::survey_steps(world, &setup.game);
    mods::note_if_modded(world);
    let parts = SavedParts::of(world, setup.rules());
    reseed(world, &parts, setup.seed());
    let systems = world.resource::<Registry>().systems(setup.id());
    let mut run = |system| -> Result<(), Refusal> {
        // The outer error is Bevy's, and the inner one is the system's own refusal.
        Recording::paused(world, |world| world.run_system(system)).map_err(could_not_run)?
    };
    if let Some(before_start) = systems.before_start {
        run(before_start)?;
    }
    run(systems.start)?;
    let Some(state) = state else { return Ok(()) };

    parts.load(state, world)?;
    // A file may hold anything, so the `on_load` systems get the chance to refuse its state.
    let additions = world.resource::<Registry>().additions(setup.rules());
    let after_load = additions.after_load;
    for check in additions.checks.clone() {
        let verdict = world.run_system(check.system).map_err(could_not_run)?;
        verdict?;
    }
    if let Some(after_load) = after_load {
        after_load(world);
    }
    Ok(())
}

/// Switches on the mechanic that added this game, if one did, those that the game always has, and
/// each that added an option which the set-up has.
fn switch_on_mechanics_of(world: &mut World, setup: &Setup) {
    if let Some(maker) = world.resource::<Registry>().owners.maker_of(setup.id()) {
        world.resource_mut::<Switches>().turn_on(maker);
    }
    for mechanic in world.resource::<Registry>().additions(setup.id()).mechanics.clone() {
        world.resource_mut::<Switches>().turn_on(mechanic);
    }
    for (owner, option) in world.resource::<Registry>().additions(setup.id()).options.clone() {
        if setup.has(option) {
            world.resource_mut::<Switches>().turn_on(owner);
        }
    }
}

/// Runs the `on_load` systems of other crates in a trial world, since they may work something out
/// from the state that has just been restored.
pub(crate) fn run_outside_checks(world: &mut World) {
    let game = world.resource::<Setup>().rules();
    let checks = world.resource::<Registry>().additions(game).checks.clone();
    for check in checks.iter().filter(|check| !check.is_built_in) {
        // The state comes from a game in play, so there is nothing to refuse.
        let _ = world.run_system(check.system);
    }
}

/// Runs `work`, which may replace the game in the world, and brings that game back if it fails.
pub(crate) fn or_roll_back<T>(
    world: &mut World,
    work: impl FnOnce(&mut World) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let before = world.get_resource::<Setup>().cloned().map(|setup| (setup, state(world)));
    let result = work(world);
    if result.is_err() {
        match before {
            Some((setup, state)) => open(world, &setup, Some(&state))?,
            None => clear(world),
        }
    }
    result
}

/// A copy of the state of the game in play, as a save or a checkpoint holds it.
pub(super) fn state(world: &mut World) -> SavedState {
    SavedParts::of(world, world.resource::<Setup>().rules()).save(world)
}

/// Sends a line to the plugin that has claimed its first word, or else to the game itself.
pub(crate) fn command(world: &mut World, line: &str) -> Result<Reply, Refusal> {
    let registry = world.resource::<Registry>();
    let game = world.resource::<Setup>().rules();
    let (word, rest) = split_first_word(line);
    let Some(added) = added_command(world, word) else {
        let system = registry.systems(game).command;
        return world.run_system_with(system, line.to_owned()).map_err(could_not_run)?;
    };
    let system = added.system;
    let run = |world: &mut World| {
        world.run_system_with(system, rest.to_owned()).map_err(could_not_run)?
    };
    // A game may wrap every plugin's command, to do its own work before and after.
    match registry.additions(game).around_command {
        Some(around) => around(world, &run),
        None => run(world),
    }
}

/// Whether a plugin that is on has added a command of this name to the game in play.
pub(crate) fn has_command(world: &World, word: &str) -> bool {
    added_command(world, word).is_some()
}

/// The command of this name that a plugin has added to the game in play, if that plugin is on.
fn added_command<'a>(world: &'a World, word: &str) -> Option<&'a TypedCommand> {
    let additions = world.resource::<Registry>().additions(world.resource::<Setup>().rules());
    let switches = world.resource::<Switches>();
    additions.commands.iter().find(|command| command.word == word && switches.is_on(command.owner))
}

/// The game's summary of itself, such as its name and score. It is empty if the system cannot run.
pub(super) fn summary(world: &mut World) -> Summary {
    let systems = world.resource::<Registry>().systems(world.resource::<Setup>().id());
    world.run_system(systems.summary).unwrap_or_default()
}

/// The refusal for a registered system that Bevy could not run.
fn could_not_run<I: SystemInput, O>(error: RegisteredSystemError<I, O>) -> Refusal {
    Refusal::new("bad_plugin", format!("A system of this game could not run: {error}"))
}
