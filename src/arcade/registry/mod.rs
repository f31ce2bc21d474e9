//! What plugins declare: games, options, keys and saved state.

mod game;
mod keys;
mod option;
mod owners;
mod reply;
mod state;
mod status;
mod subcommand;

use std::{collections::HashMap, sync::Arc};

use bevy::{
    ecs::{component::Mutable, system::SystemId},
    prelude::*,
};
use serde::{Serialize, de::DeserializeOwned};

pub use game::{Controls, Game, MenuEntry, Summary};
pub(crate) use game::{GameInfo, GameSystems};
pub(crate) use keys::{Action, Binding, Key, Scope, common_bindings};
pub use option::{Document, GameOption, Setup};
pub(crate) use option::{Takes, today};
pub(crate) use owners::Owners;
pub(crate) use reply::Change;
pub use reply::Reply;
pub use state::Stored;
pub(crate) use state::{SavedParts, Snapshot};
pub use status::Status;
pub(crate) use subcommand::{Invocation, RunSubcommand, Subcommand};

use super::{labels::GameId, random::GameRng, refusal::Refusal, text::quoted};
use state::{ComponentState, ResourceState};

/// Everything that plugins have declared. It does not change once the app is built.
#[derive(Resource)]
pub(crate) struct Registry {
    pub games: Vec<(Arc<GameInfo>, GameSystems)>,
    pub subcommands: Vec<Subcommand>,
    pub bindings: Vec<Binding>,
    pub owners: Owners,
    additions: HashMap<GameId, Additions>,
}

/// What any plugin may add to a game.
#[derive(Default)]
pub(crate) struct Additions {
    pub states: Arc<SavedParts>,
    pub checks: Vec<SystemId<(), Result<(), Refusal>>>,
    pub help: Vec<&'static str>,
}

impl Default for Registry {
    fn default() -> Self {
        let bindings = common_bindings();
        let owners = Owners::with_reserved(&bindings);
        Self {
            games: Vec::new(),
            subcommands: Vec::new(),
            bindings,
            owners,
            additions: HashMap::new(),
        }
    }
}

impl Registry {
    pub fn find(&self, name: &str) -> Result<Arc<GameInfo>, Refusal> {
        let found = self.games.iter().find(|(game, _)| game.id.name() == name);
        found.map(|(game, _)| game.clone()).ok_or_else(|| {
            let message = format!("this program has no game called {}.", quoted(name));
            Refusal::new("missing_plugin", message)
        })
    }

    /// Refuses to run if a plugin has made a mistake.
    pub fn verdict(&self) -> Result<(), Refusal> {
        self.owners.verdict(|game| self.find(game.name()).is_ok())
    }

    pub fn systems(&self, game: GameId) -> GameSystems {
        let found = self.games.iter().find(|(info, _)| info.id == game);
        found.expect("a set-up is only made for a registered game").1
    }

    pub fn additions(&self, game: GameId) -> &Additions {
        &self.additions[&game]
    }

    fn additions_mut(&mut self, game: GameId) -> &mut Additions {
        self.additions.entry(game).or_default()
    }
}

/// Registers games, and adds to games, from [`Plugin::build`].
///
/// Pass `self` as `plugin`: its name appears in the message when two plugins claim one thing, and
/// in the saves that need it.
pub trait ArcadeApp {
    /// Adds a game, with its subcommand and menu entry. See [`Game`].
    fn add_game(&mut self, plugin: &impl Plugin, game: Game) -> &mut Self;

    /// Makes `key`, such as `"h"`, `"F2"` or `"Ctrl+K"`, send a typed `command` in the window.
    /// Players rebind it under the command's name.
    fn add_key(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        key: &str,
        command: &'static str,
    ) -> &mut Self;

    /// Adds a section to the game's help. Lines that start with four spaces are kept as drawn.
    fn add_help(&mut self, game: GameId, text: &'static str) -> &mut Self;

    /// Keeps a resource through saves, undo, replays and look-ahead, under a `name` that must
    /// never change. It is inserted for you, and reset to its default for each new game. It is
    /// stored as JSON, so a map's keys must be strings, numbers or cells.
    fn save_resource<R>(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        name: &'static str,
    ) -> &mut Self
    where
        R: Resource<Mutability = Mutable>
            + Default
            + Clone
            + PartialEq
            + Serialize
            + DeserializeOwned;

    /// Does the same for a component of the entities that have a [`Cell`](crate::Cell).
    ///
    /// It is stored by cell, and put back on the entity that is there, or on a new one. So if an
    /// entity can move or be despawned, register all its components. Candy's pieces need no such
    /// care.
    fn save_component<C>(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        name: &'static str,
    ) -> &mut Self
    where
        C: Component + Clone + Serialize + DeserializeOwned,
    {
        self.save_state::<ComponentState<C>>(plugin, game, name)
    }

    /// Does the same for state with a stored form of its own. See [`Stored`].
    fn save_state<S: Stored>(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        name: &'static str,
    ) -> &mut Self;

    /// Runs a system whenever stored state has been put back, to refuse values that no game can
    /// reach and to work out what is derived from them.
    fn on_load<M>(
        &mut self,
        game: GameId,
        system: impl IntoSystem<(), Result<(), Refusal>, M> + 'static,
    ) -> &mut Self;

    /// Says that this game's saves need the plugin. Registering anything else says so too, so
    /// only a plugin that adds nothing but systems calls this.
    fn changes_rules(&mut self, plugin: &impl Plugin, game: GameId) -> &mut Self;
}

pub(crate) fn registry(app: &mut App) -> Mut<'_, Registry> {
    app.world_mut().resource_mut::<Registry>()
}

impl ArcadeApp for App {
    fn add_game(&mut self, plugin: &impl Plugin, game: Game) -> &mut Self {
        let id = game.id();
        if !registry(self).owners.claim_game(plugin, game.info()) {
            return self;
        }
        match game.install(self) {
            Ok(installed) => registry(self).games.push(installed),
            Err(cause) => registry(self).owners.mistake(plugin, cause),
        }
        self.save_resource::<Status>(plugin, id, "status")
            .save_resource::<GameRng>(plugin, id, "random")
    }

    fn add_key(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        key: &str,
        command: &'static str,
    ) -> &mut Self {
        let mut registry = registry(self);
        match key.parse() {
            Ok(key) => {
                registry.owners.claim(plugin, Some(game), format!("the key `{key}`"));
                registry.bindings.push(Binding::for_game(game, key, command));
            }
            Err(refusal) => registry.owners.mistake(plugin, format!("names a bad key: {refusal}")),
        }
        self
    }

    fn add_help(&mut self, game: GameId, text: &'static str) -> &mut Self {
        registry(self).additions_mut(game).help.push(text);
        self
    }

    fn save_resource<R>(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        name: &'static str,
    ) -> &mut Self
    where
        R: Resource<Mutability = Mutable>
            + Default
            + Clone
            + PartialEq
            + Serialize
            + DeserializeOwned,
    {
        self.init_resource::<R>().save_state::<ResourceState<R>>(plugin, game, name)
    }

    fn save_state<S: Stored>(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        name: &'static str,
    ) -> &mut Self {
        let mut registry = registry(self);
        registry.owners.claim(plugin, Some(game), format!("the saved name `{name}`"));
        Arc::make_mut(&mut registry.additions_mut(game).states).add::<S>(name);
        self
    }

    fn on_load<M>(
        &mut self,
        game: GameId,
        system: impl IntoSystem<(), Result<(), Refusal>, M> + 'static,
    ) -> &mut Self {
        let check = self.world_mut().register_system(system);
        registry(self).additions_mut(game).checks.push(check);
        self
    }

    fn changes_rules(&mut self, plugin: &impl Plugin, game: GameId) -> &mut Self {
        registry(self).owners.note(plugin, game);
        self
    }
}
