//! What a charm is, and how a plugin adds one.

use bevy::{
    ecs::{schedule::ScheduleLabel, system::ScheduleSystem},
    prelude::*,
};

use super::{TOUR, Tour};
use crate::{
    arcade::{
        labels::Core,
        registry::{Mechanic, Switches, registry},
        screen::{Draw, Role, Span},
    },
    games::candy::{
        board::CANDY,
        rules::{Step, Veto},
    },
};

/// A rule that holds for the rest of a tour. Declare it as a `static`, and give it systems with
/// [`add_charm`](TourApp::add_charm). `examples/charm.rs` is a whole one.
#[derive(Debug)]
pub struct Charm {
    pub(crate) name: &'static str,
    pub(super) about: &'static str,
    pub(super) sort: Sort,
    glyph: &'static str,
    role: Role,
    pub(super) extra_moves: i32,
    pub(super) level_keys: &'static str,
}

/// What a charm does, as its card says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sort {
    /// It adds points.
    Adds,
    /// It multiplies points.
    Multiplies,
    /// It grows with what the player does.
    Grows,
    /// It changes a rule.
    Rule,
    /// It has a cost.
    Bargain,
}

impl Sort {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Adds => "adds points",
            Self::Multiplies => "multiplies",
            Self::Grows => "grows",
            Self::Rule => "changes a rule",
            Self::Bargain => "a bargain",
        }
    }
}

impl Charm {
    /// A charm, with its rule in one sentence. Saves hold its name, so that must never change.
    pub const fn new(name: &'static str, sort: Sort, about: &'static str) -> Self {
        Self { name, about, sort, glyph: "✦", role: Role::Violet, extra_moves: 0, level_keys: "" }
    }

    /// Gives it a sign of one character, in a colour.
    pub const fn glyph(self, glyph: &'static str, role: Role) -> Self {
        Self { glyph, role, ..self }
    }

    /// Gives each stop this many more moves, or fewer.
    pub const fn with_moves(self, extra_moves: i32) -> Self {
        Self { extra_moves, ..self }
    }

    /// Adds lines to each stop's level file, such as `fish = true`.
    pub const fn with_level_keys(self, level_keys: &'static str) -> Self {
        Self { level_keys, ..self }
    }

    pub(super) fn span(&self) -> Span {
        Span::new(self.glyph, self.role)
    }
}

/// Every charm in the program. A handicap is a charm that a stop imposes.
#[derive(Resource, Default)]
pub(crate) struct Charms {
    pub offered: Vec<&'static Charm>,
    pub(super) handicaps: Vec<&'static Charm>,
}

impl Charms {
    pub(super) fn find(&self, name: &str) -> Option<&'static Charm> {
        self.offered.iter().chain(&self.handicaps).copied().find(|charm| charm.name == name)
    }

    /// The charm of a name that the tour in play holds, all of which were checked on loading.
    pub(super) fn named(&self, name: &str) -> &'static Charm {
        self.find(name).expect("a tour has only this program's charms")
    }
}

/// All charms' systems, so that the tour can count before them and settle up after.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct CharmSystems;

/// Adds charms to the tour, from [`Plugin::build`].
pub trait TourApp {
    /// Puts a charm among those on offer, and returns the means to give it systems. This makes the
    /// plugin a [mechanic](crate::candy::CandyApp::add_mechanic) that is on in tours.
    fn add_charm(&mut self, plugin: &impl Plugin, charm: &'static Charm) -> CharmRules<'_>;
}

impl TourApp for App {
    fn add_charm(&mut self, plugin: &impl Plugin, charm: &'static Charm) -> CharmRules<'_> {
        if self.world().resource::<Charms>().find(charm.name).is_some() {
            let cause = format!("has a charm called `{}`, as another plugin does.", charm.name);
            registry(self).owners.mistake(plugin, cause);
        }
        self.world_mut().resource_mut::<Charms>().offered.push(charm);
        CharmRules::new(self, plugin, charm)
    }
}

/// Adds the systems of one charm. They run only while it is held, in no set order among those of
/// other charms.
pub struct CharmRules<'a> {
    app: &'a mut App,
    charm: &'static Charm,
    mechanic: Mechanic,
}

impl<'a> CharmRules<'a> {
    pub(super) fn new(app: &'a mut App, plugin: &impl Plugin, charm: &'static Charm) -> Self {
        let id = registry(app).owners.note(plugin, CANDY);
        if !registry(app).additions_mut(TOUR).mechanics.contains(&id) {
            registry(app).additions_mut(TOUR).mechanics.push(id);
            app.world_mut().resource_mut::<Switches>().add(id);
        }
        Self { app, charm, mechanic: Mechanic(id) }
    }

    /// Runs systems in a step, before its core rules.
    pub fn before<M>(
        self,
        step: Step,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> Self {
        self.add(step, systems.before(Core))
    }

    /// Runs systems in a step, after its core rules. [`Step::Reward`] is where to [pay](super::Pay).
    pub fn after<M>(
        self,
        step: Step,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> Self {
        self.add(step, systems.after(Core))
    }

    /// Runs systems that take legal swaps away.
    pub fn vetoing<M>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        self.add(Veto, systems)
    }

    /// Runs systems that add to the screen, after Candy has drawn it.
    pub fn drawing<M>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        self.add(Draw(CANDY), systems.after(Core))
    }

    /// Adds systems that run only in a tour, and only while the charm is in force.
    fn add<M>(
        self,
        schedule: impl ScheduleLabel,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> Self {
        let name = self.charm.name;
        let is_in_force = move |tour: Res<Tour>| tour.has_in_force(name);
        let systems = systems.run_if(is_in_force).in_set(CharmSystems).in_set(self.mechanic);
        self.app.add_systems(schedule, systems.ambiguous_with_all());
        self
    }
}
