//! A world in which one level is played over and over, unwatched, by bots and the simulator.

use bevy::prelude::*;

use super::{
    Step,
    shortcuts::{self, Shortcuts},
    start,
};
use crate::{
    arcade::{
        factory::Factory,
        grid::{CellSet, OnFloor},
        refusal::Refusal,
        registry::{SavedParts, Setup, Snapshot},
        session::{self, GameEntity},
    },
    games::candy::{
        board::{CANDY, Grid, Piece},
        level::Level,
    },
};

pub(crate) struct Trial {
    pub world: World,
    /// The entities of the game that are not pieces.
    extras: QueryState<(Entity, Option<&'static OnFloor>), (GameEntity, Without<Piece>)>,
    /// Those that the deal spawned.
    dealt: Vec<Entity>,
    /// Whether the steps let new candies be made of crushed ones' entities.
    may_reuse: bool,
}

impl Trial {
    pub fn new(factory: &Factory, setup: &Setup) -> Result<Self, Refusal> {
        let mut world = factory.trial_world();
        session::open(&mut world, setup, None)?;
        let may_reuse = world.remove_resource::<Shortcuts>().unwrap_or_default().take(&mut world);
        let mut trial =
            Self { extras: world.query_filtered(), dealt: Vec::new(), may_reuse, world };
        trial.note_dealt();
        Ok(trial)
    }

    /// Deals the level again from another seed. It is the game that a player would get, but it
    /// reuses the candies and the parsed level.
    pub fn deal(&mut self, seed: u64) -> Result<(), Refusal> {
        let schedules = self.world.resource::<Schedules>();
        if let Some(step) = Step::ALL.iter().find(|step| schedules.contains(**step)) {
            let cause = format!(
                "a system was added to Step::{step:?} in the middle of a simulation, where it cannot run. Add it while the app is built."
            );
            return Err(Refusal::new("bad_plugin", cause));
        }
        self.despawn_extras(|_, _| true);
        if self.world.resource::<Level>().is_modded {
            // The readers of its level keys can see any entity.
            self.stop_reusing();
        }
        // No one calls `App::update` here, which would do this.
        self.world.clear_trackers();
        let parts = SavedParts::of(&self.world, CANDY);
        session::reseed(&mut self.world, &parts, seed);
        start::begin(&mut self.world)?;
        self.note_dealt();
        Ok(())
    }

    /// Puts a position over the deal, as loading a save would.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        if !self.world.resource::<Level>().is_modded {
            return snapshot.restore(&mut self.world);
        }
        let dealt = std::mem::take(&mut self.dealt);
        self.despawn_extras(|entity, is_on_floor| !is_on_floor && !dealt.contains(&entity));
        self.dealt = dealt;
        snapshot.restore(&mut self.world);
        session::run_outside_checks(&mut self.world);
        if !shortcuts::pieces_are_bare(&mut self.world) {
            self.stop_reusing();
        }
    }

    /// The cells that have something on their floor.
    pub fn floor(&mut self) -> CellSet {
        self.extras.iter(&self.world).filter_map(|(_, on)| Some(on?.0)).collect()
    }

    fn note_dealt(&mut self) {
        self.dealt = self.extras.iter(&self.world).map(|(entity, _)| entity).collect();
        if self.may_reuse && shortcuts::pieces_are_bare(&mut self.world) {
            self.world.resource_mut::<Grid>().spares.get_or_insert_default();
        }
    }

    /// Until the next deal, a crushed candy's entity is despawned, as in the played world.
    fn stop_reusing(&mut self) {
        for spare in self.world.resource_mut::<Grid>().spares.take().unwrap_or_default() {
            self.world.despawn(spare);
        }
    }

    fn despawn_extras(&mut self, goes: impl Fn(Entity, bool) -> bool) {
        let extras = self.extras.iter(&self.world).map(|(entity, on)| (entity, on.is_some()));
        let extras: Vec<_> = extras.collect();
        for (entity, _) in
            extras.into_iter().filter(|(entity, is_on_floor)| goes(*entity, *is_on_floor))
        {
            // It may have gone with its parent.
            let _ = self.world.try_despawn(entity);
        }
    }
}
