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

/// A trial world, with what it takes to deal its level again quickly.
pub(crate) struct Trial {
    pub world: World,
    /// The entities of the game that are not pieces.
    extras: QueryState<(Entity, Option<&'static OnFloor>), (GameEntity, Without<Piece>)>,
    /// The `extras` that the deal spawned.
    dealt: Vec<Entity>,
    /// Whether the steps let new candies be made of crushed ones' entities.
    may_reuse: bool,
    is_modded: bool,
}

impl Trial {
    /// Builds a trial world for the first level of a game.
    pub fn new(factory: &Factory, setup: &Setup) -> Result<Self, Refusal> {
        let mut world = factory.trial_world();
        session::open(&mut world, setup, None)?;
        Ok(Self::of_dealt(world))
    }

    /// Builds a trial world for the level that `game` has in play.
    pub fn like(game: &mut World) -> Result<Self, Refusal> {
        let stage = game.resource::<Stage>().clone();
        Self::for_stage(game, stage)
    }

    /// Builds a trial world for a level that `game` could go on to.
    pub fn for_next_level(game: &mut World, level_file: String) -> Result<Self, Refusal> {
        let number = game.resource::<Stage>().number + 1;
        Self::for_stage(game, Stage { number, text: Some(level_file) })
    }

    /// Builds a trial world with the set-up of `game`, and deals the level of `stage` in it.
    fn for_stage(game: &mut World, stage: Stage) -> Result<Self, Refusal> {
        let mut world = game.resource::<Factory>().trial_world();
        session::open(&mut world, game.resource::<Setup>(), None)?;
        // That has dealt the game's first level. A later one is dealt in its place, starting from
        // the resources that `game` carries from level to level.
        if stage != *world.resource::<Stage>() {
            Carried::snapshot(game).restore(&mut world);
            deal_stage(&mut world, stage)?;
        }
        Ok(Self::of_dealt(world))
    }

    /// Makes a trial of a world whose level is dealt, and applies the [`Shortcuts`] to it: ways
    /// to play faster that change no result.
    fn of_dealt(mut world: World) -> Self {
        // Only tests insert `Shortcuts`, to turn some off. By default all are on.
        let shortcuts = world.remove_resource::<Shortcuts>().unwrap_or_default();
        // `take` applies them, and says whether the entities of crushed candies may be reused.
        let may_reuse = shortcuts.take(&mut world);
        let is_modded = world.resource::<Level>().is_modded;
        let mut trial =
            Self { extras: world.query_filtered(), dealt: Vec::new(), may_reuse, is_modded, world };
        trial.note_dealt();
        trial
    }

    /// Whether it plays the level that `game` has in play. The seeds may differ.
    pub fn is_like(&self, game: &World) -> bool {
        self.world.resource::<Setup>().is_like(game.resource::<Setup>())
            && self.world.resource::<Stage>() == game.resource::<Stage>()
    }

    /// Begins the game again from another seed, at its first level.
    pub fn start_over(&mut self, seed: u64) -> Result<(), Refusal> {
        let setup = self.world.resource::<Setup>();
        // Candy itself, on its first level, can be dealt again in this world. A later level, or a
        // game that is based on Candy, needs a new world.
        if setup.id() == CANDY && self.world.resource::<Stage>().is_of_setup() {
            return self.deal(seed);
        }
        let factory = self.world.resource::<Factory>();
        *self = Self::new(factory, &Setup { seed: Some(seed), ..setup.clone() })?;
        Ok(())
    }

    /// If the last move has asked for another level, replaces this trial with one of that level.
    /// That takes a new world, since this one has dropped the mechanics that its own level does not
    /// use.
    pub fn go_on_if_asked(&mut self) -> Result<(), Refusal> {
        // Only a mod can ask for another level.
        if self.is_modded
            && let Some(stage) = take_next_stage(&mut self.world)
        {
            *self = Self::for_stage(&mut self.world, stage)?;
        }
        Ok(())
    }

    /// Deals the level again from another seed. It is the game that a player would get, but if the
    /// level is the one that the set-up names, it reuses the candies and the parsed level.
    pub fn deal(&mut self, seed: u64) -> Result<(), Refusal> {
        // A trial has taken its steps out of `Schedules`, so a step found there was added too late.
        let schedules = self.world.resource::<Schedules>();
        if let Some(step) = Step::ALL.iter().find(|step| schedules.contains(**step)) {
            let cause = format!(
                "a system was added to Step::{step:?} in the middle of a simulation, where it cannot run. Add it while the app is built."
            );
            return Err(Refusal::new("bad_plugin", cause));
        }
        let stage = self.world.resource::<Stage>().clone();
        // A later level, which a plugin has asked for, is read and dealt from scratch.
        if !stage.is_of_setup() {
            self.world.resource_mut::<Setup>().seed = Some(seed);
            deal_stage(&mut self.world, stage)?;
            self.note_dealt();
            return Ok(());
        }
        // The set-up's own level is dealt over the old pieces, so only the other entities go.
        self.despawn_extras(|_, _| true);
        if self.is_modded {
            // The deal runs the systems with which mods read their keys of the level file. Those
            // can see any entity, so the spare ones, kept from crushed candies, must go.
            self.stop_reusing();
        }
        // `App::update` would clear Bevy's records of removals, but it never runs on a trial world.
        self.world.clear_trackers();
        let parts = SavedParts::of(&self.world, CANDY);
        session::reseed(&mut self.world, &parts, seed);
        start::begin(&mut self.world)?;
        self.note_dealt();
        Ok(())
    }

    /// Restores a position of this level, as loading a save would.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        // Without mods, the snapshot holds all that a move can change.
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
        // If a mod has put a component on a piece, reusing that entity would pass it to a new
        // candy.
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
        // A command can see any entity, so no spare ones may be left.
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

    /// Despawns the spare entities, which were kept from crushed candies to make new ones of. No
    /// more are kept until the next deal, so plugins see the same entities as in the played world.
    fn stop_reusing(&mut self) {
        for spare in self.world.resource_mut::<Grid>().spares.take().unwrap_or_default() {
            self.world.despawn(spare);
        }
    }

    /// Despawns each of the `extras` for which `should_go(entity, is_on_floor)` is true.
    fn despawn_extras(&mut self, should_go: impl Fn(Entity, bool) -> bool) {
        let mut unwanted = Vec::new();
        for (entity, on_floor) in self.extras.iter(&self.world) {
            if should_go(entity, on_floor.is_some()) {
                unwanted.push(entity);
            }
        }
        for entity in unwanted {
            // It may have gone with its parent.
            let _ = self.world.try_despawn(entity);
        }
    }
}
