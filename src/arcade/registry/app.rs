//! The calls with which a plugin fills the registry.

use std::sync::Arc;

use bevy::{ecs::component::Mutable, prelude::*};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Action, Binding, CURSOR_CELL, Claim, Game, GameOption, Key, LoadCheck, NameOf, Registry, Reply,
    Scope, Source, Status, Stored, TypedCommand,
    install::install,
    stored::{ComponentState, FloorState, ResourceState},
};
use crate::arcade::{
    labels::GameId,
    random::GameRng,
    refusal::Refusal,
    screen::{Draw, Report},
};

/// Registers games, and adds to games, from [`Plugin::build`].
///
/// Pass `self` as `plugin`: its name appears in the message when two plugins claim one thing, and
/// in the saves that need it. If a built-in has the name that you claim, the built-in gives way,
/// unless the program cannot work without that name.
pub trait ArcadeApp {
    /// Adds a game, with its subcommand and menu entry. See [`Game`]. If it has the name of a
    /// built-in game, call this before you add anything else under that name.
    fn add_game(&mut self, plugin: &impl Plugin, game: Game) -> &mut Self;

    /// Gives a game that has been added one more flag, which is saved with it. Read it from
    /// [`Setup`](crate::Setup). If the plugin is a mechanic, the flag also switches it on.
    fn add_option(&mut self, plugin: &impl Plugin, game: GameId, option: GameOption) -> &mut Self;

    /// Makes `key`, such as `"h"`, `"F2"` or `"Ctrl+K"`, send a typed `command` in the window.
    /// End the command in `{cell}`, as in `"hammer {cell}"`, to pass the cursor's cell. Players
    /// rebind the key under the command's name.
    fn add_key(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        key: &str,
        command: &'static str,
    ) -> &mut Self;

    /// Makes `key` open a screen of your own over the game, as [`Action::Open`] does. The footer
    /// has a button for it, and players rebind it under the screen's name. Like any key, add it
    /// inside [`with_rules`](crate::GlyphcadePlugins::with_rules).
    fn add_screen_key(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        key: &str,
        screen: &'static str,
    ) -> &mut Self;

    /// Adds a typed command to a game. When a line starts with `word`, the system gets the rest
    /// of the line. If the system changes the game, it must answer with [`Reply::moved`] and the
    /// whole line.
    fn add_command<M>(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        word: &'static str,
        system: impl IntoSystem<In<String>, Result<Reply, Refusal>, M> + 'static,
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

    /// Keeps a component through saves, undo, replays and look-ahead, on the entities that have a
    /// [`Cell`](crate::Cell).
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
        C: Component + Clone + Serialize + DeserializeOwned;

    /// Keeps floor entities through saves, undo, replays and look-ahead: those that have this
    /// component and [`OnFloor`](crate::OnFloor). The piece above each is not included.
    ///
    /// Restoring spawns and despawns whole entities. So give each floor entity only one component
    /// that is saved this way, and put at most one entity with that component on a cell.
    fn save_floor<C>(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        name: &'static str,
    ) -> &mut Self
    where
        C: Component<Mutability = Mutable> + Clone + Serialize + DeserializeOwned;

    /// Keeps any other state through saves, undo, replays and look-ahead. See [`Stored`].
    fn save_state<S: Stored>(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        name: &'static str,
    ) -> &mut Self;

    /// Runs a system whenever stored state has been put back, to refuse values that no game can
    /// reach and to work out what is derived from them. It runs before each of a bot's trials too.
    ///
    /// A mechanic's system runs even in levels where the mechanic is off. To tell the system which
    /// it is, pipe the condition in: `mechanic.is_on().pipe(my_check)`.
    fn on_load<M>(
        &mut self,
        game: GameId,
        system: impl IntoSystem<(), Result<(), Refusal>, M> + 'static,
    ) -> &mut Self;

    /// Says that this game's saves need the plugin. Registering a piece, a command or any state
    /// says so too, so only a plugin that adds nothing but systems or observers calls this.
    fn changes_rules(&mut self, plugin: &impl Plugin, game: GameId) -> &mut Self;
}

/// Claims a key in a game, and binds it to the action. A bad key is noted as the plugin's mistake.
/// `label` is what the help says of the key, and also names the binding in the settings file.
fn bind(
    app: &mut App,
    plugin: &impl Plugin,
    game: GameId,
    key: &str,
    label: &'static str,
    action: Action,
) {
    let mut registry = registry(app);
    let key: Key = match key.parse() {
        Ok(key) => key,
        Err(refusal) => {
            registry.owners.mistake(plugin, format!("names a bad key: {refusal}"));
            return;
        }
    };
    let claim = Claim::in_game(game, NameOf::Key, key);
    let owner = registry.owners.id_of(plugin);
    let standing = registry.owners.standing_of(owner, &claim);
    registry.owners.claim(plugin, claim);
    registry.bindings.push(Binding {
        name: label.replace(' ', "_"),
        label,
        action,
        scope: Scope::Game(game),
        keys: vec![key],
        standing,
        owner: Some(owner),
    });
}

/// The app's [`Registry`], for a plugin to add to while the app is built.
pub(crate) fn registry(app: &mut App) -> Mut<'_, Registry> {
    app.world_mut().resource_mut::<Registry>()
}

impl ArcadeApp for App {
    fn add_screen_key(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        key: &str,
        screen: &'static str,
    ) -> &mut Self {
        bind(self, plugin, game, key, screen, Action::Open(screen));
        self
    }

    fn add_command<M>(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        word: &'static str,
        system: impl IntoSystem<In<String>, Result<Reply, Refusal>, M> + 'static,
    ) -> &mut Self {
        let system = self.world_mut().register_system(system);
        let mut registry = registry(self);
        if word.is_empty() || !word.chars().all(|letter| letter.is_ascii_lowercase()) {
            let cause = format!("names a command `{word}`; use one word of small letters.");
            registry.owners.mistake(plugin, cause);
        }
        registry.owners.claim(plugin, Claim::in_game(game, NameOf::Command, word));
        // This records that the plugin adds to the game's rules, so that saves can name it.
        let owner = registry.owners.note(plugin, game);
        registry.additions_mut(game).commands.push(TypedCommand { word, owner, system });
        self
    }

    fn add_game(&mut self, plugin: &impl Plugin, game: Game) -> &mut Self {
        let id = game.info.id;
        // A game that is based on another plays with that one's rules and saved state.
        let has_own_rules = game.info.rules == id;
        // If the name is taken, that has been noted as a mistake, which is reported at start-up.
        if !registry(self).owners.claim_game(plugin, id) {
            return self;
        }
        // If this game replaces a built-in one, the old game's views must go too.
        for replaced in registry(self).make_room_for(id) {
            let mut schedules = self.world_mut().resource_mut::<Schedules>();
            schedules.remove(Draw(replaced));
            schedules.remove(Report(replaced));
        }
        for option in &game.info.options {
            registry(self).owners.claim_option(plugin, id, option.name);
        }
        match install(game, self) {
            Ok((info, systems)) => registry(self).games.push((Arc::new(info), systems)),
            Err(cause) => registry(self).owners.mistake(plugin, cause),
        }
        // This makes the game's empty entry, which `Registry::additions` expects to find.
        registry(self).additions_mut(id);
        if !has_own_rules {
            return self;
        }
        // Every game with rules of its own saves its status and its random number generator.
        self.save_resource::<Status>(plugin, id, "status")
            .save_resource::<GameRng>(plugin, id, "random")
    }

    fn add_option(&mut self, plugin: &impl Plugin, game: GameId, option: GameOption) -> &mut Self {
        let registry = registry(self).into_inner();
        // A tool such as the simulator takes the game's flags beside its own, so names must differ.
        let tools = registry.subcommands.iter().filter(|tool| tool.game == Some(game));
        let mut tool_options = tools.flat_map(|tool| &tool.options);
        if tool_options.any(|taken| taken.name == option.name) {
            let cause = format!("cannot have an option called `{}`.", option.name);
            registry.owners.mistake(plugin, cause);
        }
        registry.owners.claim_option(plugin, game, option.name);
        // Record whose option it is, so that giving the flag switches that plugin's mechanic on.
        let owner = registry.owners.note(plugin, game);
        registry.additions_mut(game).options.push((owner, option.name));
        // The option itself goes in the game's info, beside the game's own options.
        let found = registry.games.iter_mut().find(|(info, _)| info.id == game);
        // `get_mut` fails once a set-up shares the game's info, which is after the app is built.
        match found.and_then(|(info, _)| Arc::get_mut(info)) {
            Some(info) => info.options.push(option),
            None => registry
                .owners
                .mistake(plugin, "must add an option after its game, while the app is built."),
        }
        self
    }

    fn add_key(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        key: &str,
        command: &'static str,
    ) -> &mut Self {
        // The label of `hammer {cell}` is `hammer`.
        let label = command.trim_end_matches(CURSOR_CELL).trim_end();
        bind(self, plugin, game, key, label, Action::send(command));
        self
    }

    fn add_help(&mut self, game: GameId, text: &'static str) -> &mut Self {
        // `None` ties the section to no mechanic, so it is shown whichever of them are on.
        registry(self).additions_mut(game).help.push((None, text));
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

    fn save_floor<C>(&mut self, plugin: &impl Plugin, game: GameId, name: &'static str) -> &mut Self
    where
        C: Component<Mutability = Mutable> + Clone + Serialize + DeserializeOwned,
    {
        self.save_state::<FloorState<C>>(plugin, game, name)
    }

    fn save_state<S: Stored>(
        &mut self,
        plugin: &impl Plugin,
        game: GameId,
        name: &'static str,
    ) -> &mut Self {
        let mut registry = registry(self);
        registry.owners.claim(plugin, Claim::in_game(game, NameOf::SavedState, name));
        let owner = registry.owners.note(plugin, game);
        let saved_parts = Arc::make_mut(&mut registry.additions_mut(game).parts);
        saved_parts.add::<S>(name, owner);
        self
    }

    fn on_load<M>(
        &mut self,
        game: GameId,
        system: impl IntoSystem<(), Result<(), Refusal>, M> + 'static,
    ) -> &mut Self {
        let system = self.world_mut().register_system(system);
        let is_built_in = registry(self).owners.source() == Source::BuiltIn;
        registry(self).additions_mut(game).checks.push(LoadCheck { system, is_built_in });
        self
    }

    fn changes_rules(&mut self, plugin: &impl Plugin, game: GameId) -> &mut Self {
        registry(self).owners.note(plugin, game);
        self
    }
}
