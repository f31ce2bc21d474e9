//! What other crates have put into the steps of a game: systems, and conditions on the core rules.
//!
//! Ranking and trial worlds both ask here, so they cannot disagree about what a mod is.

use std::{
    any::TypeId,
    collections::{BTreeSet, HashMap, HashSet},
};

use bevy::{
    ecs::schedule::{
        FlattenedDependencies, InternedScheduleLabel, NodeId, ScheduleBuildError,
        ScheduleBuildPass, ScheduleGraph, SystemKey, SystemSetKey,
        graph::{DiGraph, Direction},
    },
    platform::hash::FixedHasher,
    prelude::*,
};
use indexmap::IndexSet;

use crate::arcade::{
    labels::Core,
    registry::{GameInfo, Registry, Switches},
};

/// Each step as it ships, and as it was last built.
#[derive(Resource, Default)]
pub(crate) struct Survey {
    /// The core systems of each step of a built-in game.
    shipped: HashMap<InternedScheduleLabel, HashSet<TypeId>>,
    found: HashMap<InternedScheduleLabel, Findings>,
}

#[derive(Default)]
struct Findings {
    /// The crates with a system or a condition here that belongs to no mechanic.
    crates: BTreeSet<String>,
    /// Whether a core system is gone, or may be stopped by a condition on a set.
    changes_core: bool,
}

impl Survey {
    /// The crates that change this game without a mechanic to switch the change off.
    pub fn crates_in(&self, game: &GameInfo) -> BTreeSet<String> {
        let found = game.steps.iter().filter_map(|step| self.found.get(step));
        found.flat_map(|findings| findings.crates.clone()).collect()
    }

    /// Whether each core system of this game is known to run whenever its step does.
    pub fn core_always_runs(&self, game: &GameInfo) -> bool {
        game.steps.iter().all(|step| self.found.get(step).is_some_and(|found| !found.changes_core))
    }
}

/// Notes the core systems of the games so far. Call it before any outside plugin is added.
pub(crate) fn note_shipped_rules(world: &mut World) {
    let mut survey = Survey::default();
    let games = &world.resource::<Registry>().games;
    for &step in games.iter().flat_map(|(game, _)| &game.steps) {
        let schedule = world.resource::<Schedules>().get(step).expect("`add_game` made it");
        let graph = schedule.graph();
        let mut core = HashSet::new();
        for (key, system, _) in graph.systems.iter() {
            // A host may have added systems before it added Glyphcade.
            let is_ours = crate_of(&system.name()) == env!("CARGO_CRATE_NAME");
            if is_ours && is_in(graph, key, Core) {
                core.insert(system.system_type());
            }
        }
        survey.shipped.insert(step, core);
    }
    world.insert_resource(survey);
}

/// Surveys the steps of a game. A step that changes later is surveyed again before it next runs.
pub(super) fn survey_steps(world: &mut World, game: &GameInfo) {
    for &step in &game.steps {
        world.schedule_scope(step, |world, schedule| {
            if !world.resource::<Survey>().found.contains_key(&step) {
                // Configuring a set has the schedule built again.
                schedule.add_build_pass(SurveyPass(step)).configure_sets(Core);
            }
            // A schedule that cannot be built says why when it is run.
            let _ = schedule.initialize(world);
        });
    }
}

/// Looks through a step as Bevy builds it. Once it is built, its conditions are hidden.
#[derive(Debug)]
struct SurveyPass(InternedScheduleLabel);

impl ScheduleBuildPass for SurveyPass {
    type EdgeOptions = ();

    fn build(
        &mut self,
        world: &mut World,
        graph: &mut ScheduleGraph,
        _: FlattenedDependencies,
    ) -> Result<(), ScheduleBuildError> {
        let shipped = world.resource::<Survey>().shipped.get(&self.0);
        let findings = look_through(graph, shipped, world.resource());
        world.resource_mut::<Survey>().found.insert(self.0, findings);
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

/// `shipped` is `None` in a plugin's own game, where all of `Core` is that game's rules.
fn look_through(
    graph: &ScheduleGraph,
    shipped: Option<&HashSet<TypeId>>,
    switches: &Switches,
) -> Findings {
    let mut findings = Findings::default();
    let mut missing = shipped.cloned().unwrap_or_default();
    for (key, system, _) in graph.systems.iter() {
        if missing.remove(&system.system_type()) {
            note_conditions(graph, key, &mut findings);
            continue;
        }
        let name = system.name();
        let is_bevys = name.ends_with("apply_deferred");
        let is_games_own = shipped.is_none() && is_in(graph, key, Core);
        let is_mechanics = switches.all().any(|mechanic| is_in(graph, key, mechanic));
        if !is_bevys && !is_games_own && !is_mechanics {
            findings.crates.insert(crate_of(&name).to_owned());
        }
    }
    findings.changes_core |= !missing.is_empty();
    findings
}

/// Notes the conditions on the sets around a core system. The built-in rules put none there.
fn note_conditions(graph: &ScheduleGraph, core_system: SystemKey, findings: &mut Findings) {
    for set in sets_around(graph, core_system) {
        for entry in graph.system_sets.get_conditions(set).unwrap_or_default() {
            findings.changes_core = true;
            let name = entry.condition.name();
            // A mechanic is a mod only in the levels that switch it on.
            if !name.contains("Mechanic::is_on") {
                findings.crates.insert(crate_of(&name).to_owned());
            }
        }
    }
}

fn is_in(graph: &ScheduleGraph, system: SystemKey, set: impl SystemSet) -> bool {
    let set = graph.system_sets.get_key(set.intern());
    set.is_some_and(|set| sets_around(graph, system).contains(&set))
}

/// The sets that a system is in, those that they are in, and so on.
fn sets_around(graph: &ScheduleGraph, system: SystemKey) -> HashSet<SystemSetKey> {
    let mut sets = HashSet::new();
    let mut unvisited = vec![NodeId::System(system)];
    while let Some(node) = unvisited.pop() {
        for parent in graph.hierarchy().neighbors_directed(node, Direction::Incoming) {
            if let NodeId::Set(set) = parent
                && sets.insert(set)
            {
                unvisited.push(parent);
            }
        }
    }
    sets
}

/// The first part of the first path in a system's name, such as `Pipe(sweeter::find, ..)`.
fn crate_of(system: &str) -> &str {
    let before_path = system.split("::").next().unwrap_or_default();
    before_path.rsplit(['(', '<', ' ', '!']).next().unwrap_or_default()
}
