//! A world in which one level is played over and over, unwatched, by bots and the simulator.

use bevy::prelude::*;

use super::{
    Carried, Step,
    next_level::{deal_stage, take_next_stage},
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
        level::{Level, Stage},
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
    is_modded: bool,
}

impl Trial {
    /// For the first level of a game.
    pub fn new(factory: &Factory, setup: &Setup) -> Result<Self, Refusal> {
        let mut world = factory.trial_world();
        session::open(&mut world, setup, None)?;
        Ok(Self::of_dealt(world))
    }

    /// For the level that another world has in play.
    pub fn like(game: &mut World) -> Result<Self, Refusal> {
        let stage = game.resource::<Stage>().clone();
        Self::for_stage(game, stage)
    }

    fn for_stage(game: &mut World, stage: Stage) -> Result<Self, Refusal> {
        let mut world = game.resource::<Factory>().trial_world();
        session::open(&mut world, game.resource::<Setup>(), None)?;
        if stage != *world.resource::<Stage>() {
            Carried::snapshot(game).restore(&mut world);
            deal_stage(&mut world, stage)?;
        }
        Ok(Self::of_dealt(world))
    }

    fn of_dealt(mut world: World) -> Self {
        // Only tests insert `Shortcuts`, to turn some off.
        let shortcuts = world.remove_resource::<Shortcuts>().unwrap_or_default();
        let may_reuse = shortcuts.take(&mut world);
        let is_modded = world.resource::<Level>().is_modded;
        let mut trial =
            Self { extras: world.query_filtered(), dealt: Vec::new(), may_reuse, is_modded, world };
        trial.note_dealt();
        trial
    }

    /// Whether it plays the level that another world has in play, if perhaps from another seed.
    pub fn is_like(&self, game: &World) -> bool {
        self.world.resource::<Setup>().is_like(game.resource::<Setup>())
            && self.world.resource::<Stage>() == game.resource::<Stage>()
    }

    /// Begins the game again from another seed, at its first level.
    pub fn start_over(&mut self, seed: u64) -> Result<(), Refusal> {
        let setup = self.world.resource::<Setup>();
        if setup.id() == CANDY && self.world.resource::<Stage>().is_of_setup() {
            return self.deal(seed);
        }
        let factory = self.world.resource::<Factory>();
        *self = Self::new(factory, &Setup { seed: Some(seed), ..setup.clone() })?;
        Ok(())
    }

    /// If the last move has asked for another level, becomes a trial of that. It is a new world,
    /// since this one has dropped the mechanics that its own level does not use.
    pub fn go_on_if_asked(&mut self) -> Result<(), Refusal> {
        if self.is_modded
            && let Some(stage) = take_next_stage(&mut self.world)
        {
            *self = Self::for_stage(&mut self.world, stage)?;
        }
        Ok(())
    }

    /// Deals the level again from another seed. It is the game that a player would get, but it
    /// reuses the candies and the parsed level.
    pub fn deal(&mut self, seed: u64) -> Result<(), Refusal> {
        // A trial has taken its steps out of `Schedules`, so any that is there was added since.
        let schedules = self.world.resource::<Schedules>();
        if let Some(step) = Step::ALL.iter().find(|step| schedules.contains(**step)) {
            let cause = format!(
                "a system was added to Step::{step:?} in the middle of a simulation, where it cannot run. Add it while the app is built."
            );
            return Err(Refusal::new("bad_plugin", cause));
        }
        let stage = self.world.resource::<Stage>().clone();
        if !stage.is_of_setup() {
            self.world.resource_mut::<Setup>().seed = Some(seed);
            deal_stage(&mut self.world, stage)?;
            self.note_dealt();
            return Ok(());
        }
        self.despawn_extras(|_, _| true);
        if self.is_modded {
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
        if !self.is_modded {
            return snapshot.restore(&mut self.world);
        }
        // Despawn what mods have spawned since the deal, except floors. `dealt` is taken out for a
        // moment so that the closure does not borrow `self`.
        let dealt = std::mem::take(&mut self.dealt);
        self.despawn_extras(|entity, is_on_floor| !is_on_floor && !dealt.contains(&entity));
        self.dealt = dealt;
        snapshot.restore(&mut self.world);
        // Mods' `on_load` systems may work something out from the restored state.
        session::run_outside_checks(&mut self.world);
        if !shortcuts::pieces_are_bare(&mut self.world) {
            self.stop_reusing();
        }
    }

    /// Plays a line that starts with a plugin's command, and refuses one that makes no move.
    pub fn play_command(&mut self, line: &str) -> Result<(), Refusal> {
        let line = session::tidy(line);
        let (word, _) = session::split_first_word(&line);
        if !session::has_command(&self.world, word) {
            return Err(Refusal::new(
                "unknown_command",
                "No plugin in this game has that command.",
            ));
        }
        // A command can see any entity.
        self.stop_reusing();
        match session::command(&mut self.world, &line)?.command {
            Some(_) => Ok(()),
            None => Err(Refusal::new("incomplete_command", "That makes no move.")),
        }
    }

    /// The cells that have something on their floor.
    pub fn floor(&mut self) -> CellSet {
        let floors = self.extras.iter(&self.world).filter_map(|(_, on_floor)| on_floor);
        floors.map(|&OnFloor(cell)| cell).collect()
    }

    /// Notes the entities other than pieces that the deal spawned, and starts to keep crushed
    /// candies' entities for reuse if that is safe.
    fn note_dealt(&mut self) {
        self.dealt = self.extras.iter(&self.world).map(|(entity, _)| entity).collect();
        if self.may_reuse && shortcuts::pieces_are_bare(&mut self.world) {
            self.world.resource_mut::<Grid>().spares.get_or_insert_default();
        }
    }

    /// For speed, a trial keeps crushed candies' entities as spares to make new candies of. This
    /// despawns the spares and keeps no more until the next deal, so it is like the played world.
    fn stop_reusing(&mut self) {
        for spare in self.world.resource_mut::<Grid>().spares.take().unwrap_or_default() {
            self.world.despawn(spare);
        }
    }

    /// Despawns the game's entities other than pieces for which `goes(entity, is_on_floor)` holds.
    fn despawn_extras(&mut self, goes: impl Fn(Entity, bool) -> bool) {
        let extras =
            self.extras.iter(&self.world).map(|(entity, on_floor)| (entity, on_floor.is_some()));
        let extras: Vec<_> = extras.collect();
        for (entity, _) in
            extras.into_iter().filter(|(entity, is_on_floor)| goes(*entity, *is_on_floor))
        {
            // It may have gone with its parent.
            let _ = self.world.try_despawn(entity);
        }
    }
}
