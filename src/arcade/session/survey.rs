//! What other crates have put into the steps of a game: systems, and conditions on the core rules.
//!
//! Ranking and trial worlds both use these findings, so they cannot disagree about what a mod is.

use std::{
    any::TypeId,
    collections::{BTreeSet, HashMap, HashSet},
};

use bevy::{
    ecs::{
        query::FilteredAccessSet,
        resource::IS_RESOURCE,
        schedule::{
            FlattenedDependencies, InternedScheduleLabel, NodeId, ScheduleBuildError,
            ScheduleBuildPass, ScheduleGraph, ScheduleLabel, SystemKey, SystemSetKey,
            graph::{DiGraph, Direction},
        },
    },
    platform::hash::FixedHasher,
    prelude::*,
};
use indexmap::IndexSet;

use crate::arcade::{
    labels::Core,
    registry::{GameInfo, Registry, Switches},
};

/// What is in each step (a schedule of a game's rules): as Glyphcade ships it, and as it is now.
#[derive(Resource, Default)]
pub(crate) struct Survey {
    /// The core systems of each step of a built-in game.
    shipped: HashMap<InternedScheduleLabel, HashSet<TypeId>>,
    /// What was found in each step when Bevy last built it.
    found: HashMap<InternedScheduleLabel, Findings>,
}

/// How much of the world some systems can see or change, going by their parameters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    /// There are no systems to consider.
    #[default]
    Nothing,
    /// They use only resources.
    Resources,
    /// At least one of them has a query, `Commands`, or the whole world.
    Entities,
}

/// What other crates have changed in one step.
#[derive(Default)]
pub(crate) struct Findings {
    /// The crates with a system or a condition here that belongs to no mechanic.
    crates: BTreeSet<String>,
    /// The widest reach of any run condition, and of any system from another crate, even one in a
    /// mechanic.
    pub reach: Reach,
    /// Whether a core system is gone, or may be stopped by a condition on a set.
    pub may_skip_core: bool,
}

impl Survey {
    /// The crates that change this game without a mechanic to switch the change off.
    pub fn crates_in(&self, game: &GameInfo) -> BTreeSet<String> {
        let mut crates = BTreeSet::new();
        for findings in game.steps.iter().filter_map(|step| self.found.get(step)) {
            crates.extend(findings.crates.iter().cloned());
        }
        crates
    }

    /// The findings for a step of the game in play. Panics if that step has not been surveyed.
    pub fn of(&self, step: impl ScheduleLabel) -> &Findings {
        &self.found[&step.intern()]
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
                survey_last(schedule);
            }
            // Building the step runs the survey. An error is ignored, since Bevy reports it when
            // the step is run.
            let _ = schedule.initialize(world);
        });
    }
}

/// Makes the survey the last build pass of a step, so that it sees what any other pass has changed,
/// and marks the step to be built again.
pub(crate) fn survey_last(schedule: &mut Schedule) {
    schedule.remove_build_pass::<SurveyPass>();
    schedule.add_build_pass(SurveyPass(schedule.label()));
    // Configuring a set is what marks a schedule as changed.
    schedule.configure_sets(Core);
}

/// Surveys a step while Bevy builds it, since its run conditions cannot be read afterwards.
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
        let findings = compare_with_shipped(self.0, graph, world);
        world.resource_mut::<Survey>().found.insert(self.0, findings);
        Ok(())
    }

    // The trait requires these two methods, but the survey only reads the graph.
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

/// Finds what other crates have added to a step or removed from it.
fn compare_with_shipped(
    step: InternedScheduleLabel,
    graph: &mut ScheduleGraph,
    world: &mut World,
) -> Findings {
    // It is `None` for a game that a plugin added. All that is in such a game's `Core` is its own.
    let shipped = world.resource::<Survey>().shipped.get(&step);
    let owners = &world.resource::<Registry>().owners;
    let switches = world.resource::<Switches>();
    let mut findings = Findings::default();
    // Each shipped system is struck off as it is found, so any that is left has been removed.
    let mut missing = shipped.cloned().unwrap_or_default();
    let mut outside_systems = Vec::new();
    for (key, system, _) in graph.systems.iter() {
        if missing.remove(&system.system_type()) {
            note_conditions(graph, key, &mut findings);
            continue;
        }
        let is_sync_point = system.system_type() == TypeId::of::<ApplyDeferred>();
        let is_games_own = shipped.is_none() && is_in(graph, key, Core);
        if is_sync_point || is_games_own {
            continue;
        }
        // A built-in mechanic's system is no mod. An outside mechanic's counts towards the reach,
        // but its crate is not listed, since it is a mod only in the levels that switch it on.
        match switches.all().find(|mechanic| is_in(graph, key, *mechanic)) {
            Some(mechanic) if owners.is_built_in(mechanic.0) => {}
            Some(_) => outside_systems.push(key),
            None => {
                findings.crates.insert(crate_of(&system.name()).to_owned());
                outside_systems.push(key);
            }
        }
    }
    findings.may_skip_core |= !missing.is_empty();
    findings.reach = reach_of_conditions(graph);
    for key in outside_systems {
        let system = graph.systems.get_mut(key).expect("it was just listed");
        findings.reach = findings.reach.max(reach_of_system(system, world));
    }
    findings
}

/// How much of the world one system can get at. With the whole world or `Commands`, it can get at
/// any entity.
fn reach_of_system(system: &mut impl System, world: &mut World) -> Reach {
    // Only `initialize` returns a system's access, and calling it a second time does no harm.
    let access = system.initialize(world);
    if system.is_exclusive() || system.has_deferred() { Reach::Entities } else { reach_of(&access) }
}

/// The widest reach of the run conditions on all the systems and sets of a step.
fn reach_of_conditions(graph: &ScheduleGraph) -> Reach {
    let of_systems = graph.systems.iter().flat_map(|(_, _, conditions)| conditions);
    let of_sets = graph.system_sets.iter().flat_map(|(_, _, conditions)| conditions);
    of_systems.chain(of_sets).map(|condition| reach_of(&condition.access)).max().unwrap_or_default()
}

/// Whether a system or a condition with this access has a query, or uses only resources.
fn reach_of(access: &FilteredAccessSet) -> Reach {
    for parameter in access.filtered_accesses() {
        // Resources are entities too, so access that is not limited to them comes from a query.
        let is_resource = parameter.with_filters().any(|filter| filter == IS_RESOURCE);
        if !is_resource {
            return Reach::Entities;
        }
    }
    Reach::Resources
}

/// Notes in `findings` any run condition on the sets around a core system, and the crate that it is
/// from. The built-in rules put none there, so each comes from outside and may skip that system.
fn note_conditions(graph: &ScheduleGraph, core_system: SystemKey, findings: &mut Findings) {
    for set in sets_around(graph, core_system) {
        for entry in graph.system_sets.get_conditions(set).unwrap_or_default() {
            findings.may_skip_core = true;
            let name = entry.condition.name();
            // A mechanic is a mod only in the levels that switch it on.
            if !name.contains("Mechanic::is_on") {
                findings.crates.insert(crate_of(&name).to_owned());
            }
        }
    }
}

/// Whether a system is in this set, directly or through other sets.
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

/// The first crate in a system's name, such as `sweeter` in `Pipe(sweeter::find, ..)`.
fn crate_of(system: &str) -> &str {
    let before_colons = system.split("::").next().unwrap_or_default();
    // A combined system has more before its crate, such as `Pipe(`, or the `!` of a `not`.
    before_colons.rsplit(['(', '<', ' ', '!']).next().unwrap_or_default()
}
