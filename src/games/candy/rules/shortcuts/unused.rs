//! Taking out of the steps what one level has no use for.

use bevy::{
    ecs::schedule::{
        FlattenedDependencies, InternedSystemSet, NodeId, ScheduleBuildError, ScheduleBuildPass,
        ScheduleCleanupPolicy, ScheduleGraph, ScheduleLabel, SystemKey, SystemSetKey,
        graph::DiGraph,
    },
    platform::hash::FixedHasher,
    prelude::*,
};
use indexmap::IndexSet;

use super::OnlyForMods;
use crate::{
    arcade::registry::Switches,
    games::candy::{
        level::Level,
        rules::{Step, Veto, puzzles::PuzzleRules},
    },
};

/// With a mod they have to stay, since this may change the order of systems that it has left unordered.
pub(super) fn drop_unused_systems(world: &mut World) {
    let switches = world.resource::<Switches>();
    let (mut on, mut off) = (Vec::new(), Vec::new());
    for mechanic in switches.all() {
        if switches.is_on(mechanic.0) { &mut on } else { &mut off }.push(mechanic.intern());
    }
    if !world.resource::<Level>().is_puzzle {
        off.push(PuzzleRules.intern());
    }
    for label in Step::ALL.iter().map(|step| step.intern()).chain([Veto.intern()]) {
        world.schedule_scope(label, |world, schedule| {
            for &set in &off {
                // This fails only where the set has no system.
                let _ = schedule.remove_systems_in_set(
                    set,
                    world,
                    ScheduleCleanupPolicy::RemoveSystemsOnly,
                );
            }
            // Configuring a set has the schedule built again.
            schedule.add_build_pass(AlwaysOn(on.clone())).configure_sets(PuzzleRules);
        });
    }
    let observers: Vec<Entity> =
        world.query_filtered::<Entity, With<OnlyForMods>>().iter(world).collect();
    for observer in observers {
        world.despawn(observer);
    }
}

/// Drops the run conditions of these sets. Only a build pass can reach those of a schedule that has run.
#[derive(Debug)]
struct AlwaysOn(Vec<InternedSystemSet>);

impl ScheduleBuildPass for AlwaysOn {
    type EdgeOptions = ();

    fn build(
        &mut self,
        _: &mut World,
        graph: &mut ScheduleGraph,
        _: FlattenedDependencies,
    ) -> Result<(), ScheduleBuildError> {
        for &set in &self.0 {
            let key = graph.system_sets.get_key(set);
            if let Some(conditions) = key.and_then(|key| graph.system_sets.get_conditions_mut(key))
            {
                conditions.clear();
            }
        }
        Ok(())
    }

    fn add_dependency(&mut self, _: NodeId, _: NodeId, _: Option<&()>) {}

    fn collapse_set(
        &mut self,
        _: SystemSetKey,
        _: &IndexSet<SystemKey, FixedHasher>,
        _: &DiGraph<NodeId>,
    ) -> impl Iterator<Item = (NodeId, NodeId)> {
        std::iter::empty()
    }
}
