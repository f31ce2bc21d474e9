//! What makes the game in play differ from the one that ships. Such a game ranks apart.

use std::collections::{BTreeSet, HashSet};

use bevy::{
    ecs::schedule::{InternedSystemSet, ScheduleBuilt},
    prelude::*,
};

use crate::arcade::{
    labels::Core,
    registry::{GameInfo, Registry, Setup, Switches},
};

/// The crates with a system in the steps of the game in play that is neither the game's own nor a
/// mechanic's.
#[derive(Resource, Default)]
struct LooseSystems(BTreeSet<String>);

/// Present if no schedule has been built since the steps were looked through.
#[derive(Resource)]
struct UpToDate;

pub(super) fn note_rebuilt(_: On<ScheduleBuilt>, mut commands: Commands) {
    commands.remove_resource::<UpToDate>();
}

/// Looks again if a system may have joined a step since the game began.
pub(super) fn find_late_systems(world: &mut World, game: &GameInfo) {
    world.flush();
    if !world.contains_resource::<UpToDate>() {
        find_loose_systems(world, game);
        world.insert_resource(UpToDate);
    }
}

/// Looks through a game's steps for systems that no one has declared.
pub(super) fn find_loose_systems(world: &mut World, game: &GameInfo) {
    let mechanics = world.resource::<Switches>().all().map(|mechanic| mechanic.intern());
    let declared: Vec<InternedSystemSet> = mechanics.chain([Core.intern()]).collect();
    let mut crates = BTreeSet::new();
    for &step in &game.steps {
        let _ = world.try_schedule_scope(step, |world, schedule| {
            // A schedule that cannot be built says why when it is run.
            let _ = schedule.initialize(world);
            let in_sets = declared.iter().flat_map(|set| schedule.graph().systems_in_set(*set));
            let declared: HashSet<_> = in_sets.flatten().collect();
            for (key, system) in schedule.systems().into_iter().flatten() {
                let name = system.name().to_string();
                // Bevy adds systems of its own, to apply commands.
                if !declared.contains(&key) && !name.ends_with("apply_deferred") {
                    crates.insert(crate_of(&name).to_owned());
                }
            }
        });
    }
    world.insert_resource(LooseSystems(crates));
}

/// The first part of the first path in a system's name, such as `Pipe(sweeter::find, ..)`.
fn crate_of(system: &str) -> &str {
    let before_path = system.split("::").next().unwrap_or_default();
    before_path.rsplit(['(', '<', ' ']).next().unwrap_or_default()
}

/// The names of the mods in force: the plugins that say so, or else the crates of loose systems.
pub(super) fn mods_in_force(world: &World) -> BTreeSet<String> {
    let game = world.resource::<Setup>().id();
    let named = world.resource::<Registry>().owners.mods_of(game, world.resource());
    if named.is_empty() { world.resource::<LooseSystems>().0.clone() } else { named }
}

/// Tells the set-up whether any mod is in force, and returns that.
pub(crate) fn note_if_modded(world: &mut World) -> bool {
    let is_modded = !mods_in_force(world).is_empty();
    world.resource_mut::<Setup>().is_modded = is_modded;
    is_modded
}

/// Whether this program has all the mods that a result was won with.
pub(super) fn has_mods(world: &mut World, game: &GameInfo, mods: &BTreeSet<String>) -> bool {
    if mods.is_empty() {
        return true;
    }
    find_loose_systems(world, game);
    let (owners, loose) = (&world.resource::<Registry>().owners, world.resource::<LooseSystems>());
    mods.iter().all(|name| loose.0.contains(name) || owners.require(name).is_ok())
}
