//! Removing the systems and run conditions that a trial world's level does not need.

use bevy::{
    ecs::schedule::{
        ConditionWithAccess, FlattenedDependencies, InternedSystemSet, NodeId, ScheduleBuildError,
        ScheduleBuildPass, ScheduleBuildSettings, ScheduleCleanupPolicy, ScheduleGraph,
        ScheduleLabel, SystemKey, SystemSetKey, graph::DiGraph,
    },
    platform::hash::FixedHasher,
    prelude::*,
};
use indexmap::IndexSet;

use crate::{
    arcade::{registry::Switches, session::survey_last},
    games::candy::{
        level::Level,
        rules::{Step, Veto, puzzles::PuzzleRules},
    },
};

/// Speeds up a trial world by removing the systems that its level would never run.
pub(super) fn drop_unused_systems(world: &mut World) {
    let unused = unused_sets(world);
    for label in Step::ALL.iter().map(|step| step.intern()).chain([Veto.intern()]) {
        world.schedule_scope(label, |world, schedule| rebuild_without(&unused, schedule, world));
    }
}

/// The system sets of the mechanics that are off, and that of puzzles unless the level is one.
fn unused_sets(world: &World) -> Vec<InternedSystemSet> {
    let switches = world.resource::<Switches>();
    let off = switches.all().filter(|mechanic| !switches.is_on(mechanic.0));
    let mut unused: Vec<_> = off.map(|mechanic| mechanic.intern()).collect();
    if !world.resource::<Level>().is_puzzle {
        unused.push(PuzzleRules.intern());
    }
    unused
}

/// Removes the systems of the `unused` sets from a schedule, and keeps the rest in their order.
fn rebuild_without(unused: &[InternedSystemSet], schedule: &mut Schedule, world: &mut World) {
    // A schedule that cannot be built says why when it is run, so its errors are ignored here.
    let Ok(systems) = schedule.systems() else { return };
    let order = systems.map(|(key, _)| key).collect();
    for &set in unused {
        // This fails only where the set has no system.
        let _ =
            schedule.remove_systems_in_set(set, world, ScheduleCleanupPolicy::RemoveSystemsOnly);
    }
    // The `AsPlayed` build pass restores the old order of the systems, with the sync points that
    // were between them, so Bevy must add no sync points of its own.
    schedule.set_build_settings(ScheduleBuildSettings {
        auto_insert_apply_deferred: false,
        ..schedule.get_build_settings()
    });
    schedule.add_build_pass(AsPlayed { order });
    // The survey is another build pass, which notes what other crates have put into the schedule.
    // It is moved to the end, so that it sees the schedule as `AsPlayed` leaves it.
    survey_last(schedule);
    let _ = schedule.initialize(world);
}

/// A build pass that makes a step's remaining systems run as they do in the played world.
#[derive(Debug)]
struct AsPlayed {
    /// The systems of the whole step, with the sync points at which Bevy applies `Commands`.
    order: Vec<SystemKey>,
}

impl AsPlayed {
    /// Chains the remaining systems in their old order. Without this, systems that a mod has left
    /// unordered could change places.
    fn keep_order(&self, graph: &ScheduleGraph, dependencies: &mut FlattenedDependencies) {
        let mut previous = None;
        let mut sync_point = None;
        for &key in self.order.iter().filter(|key| graph.systems.get(**key).is_some()) {
            // A system that is not in `dependencies` is a sync point that Bevy added. It is put
            // back between the systems before and after it.
            if !dependencies.contains_node(key) {
                sync_point = Some(key);
                continue;
            }
            match (previous, sync_point.take()) {
                (Some(previous), Some(sync_point)) => {
                    dependencies.add_edge(previous, sync_point);
                    dependencies.add_edge(sync_point, key);
                }
                (Some(previous), None) => dependencies.add_edge(previous, key),
                (None, _) => {}
            }
            previous = Some(key);
        }
    }
}

/// Drops the run conditions of empty sets. It also drops those that read only `Switches` and are
/// true now, since no mechanic is switched during a level. This is done in a build pass because
/// nothing else can reach the conditions of a schedule that has run.
fn drop_needless_conditions(graph: &mut ScheduleGraph, world: &mut World) {
    let switches = world.register_component::<Switches>();
    let sets: Vec<SystemSetKey> = graph.system_sets.iter().map(|(key, ..)| key).collect();
    for set in sets {
        let is_empty = graph.hierarchy().neighbors(NodeId::Set(set)).next().is_none();
        let Some(conditions) = graph.system_sets.get_conditions_mut(set) else { continue };
        conditions.retain_mut(|ConditionWithAccess { condition, access }| {
            let reads = access.combined_access().try_reads_and_writes();
            let reads_only_switches = reads.is_ok_and(|reads| reads.iter().eq([switches]));
            let always_holds = reads_only_switches && condition.run((), world).unwrap_or(false);
            !is_empty && !always_holds
        });
    }
}

impl ScheduleBuildPass for AsPlayed {
    type EdgeOptions = ();

    fn build(
        &mut self,
        world: &mut World,
        graph: &mut ScheduleGraph,
        mut dependencies: FlattenedDependencies,
    ) -> Result<(), ScheduleBuildError> {
        self.keep_order(graph, &mut dependencies);
        drop_needless_conditions(graph, world);
        Ok(())
    }

    // The trait requires this method and the next, but this pass has no use for them.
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
