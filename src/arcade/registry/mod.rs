//! What plugins declare: games, options, keys and saved state.

mod action;
mod app;
mod claim;
mod editor;
mod entry;
mod feat;
mod game;
mod game_info;
mod install;
mod keys;
mod mechanic;
mod option;
mod owners;
mod parts;
mod reply;
mod status;
mod stored;
mod subcommand;
mod summary;

use std::{collections::HashMap, sync::Arc};

use bevy::{ecs::system::SystemId, prelude::*};

pub use action::{Action, Drag};
pub use app::ArcadeApp;
pub(crate) use app::registry;
pub(crate) use claim::{Claim, NameOf, Standing};
pub(crate) use editor::{Edited, Editor, EditorPlace, ToEdit};
pub use entry::MenuEntry;
pub(crate) use entry::{MakeDocument, Opens, Win};
pub(crate) use feat::Feat;
pub use game::Game;
pub(crate) use game::GameSystems;
pub use game_info::Controls;
pub(crate) use game_info::{Daily, GameInfo};
pub(crate) use keys::{Binding, CURSOR_CELL, Key, Scope, common_bindings, is_idle_here};
pub use mechanic::Mechanic;
pub(crate) use mechanic::Switches;
pub(crate) use option::Takes;
pub use option::{Document, GameOption, Setup};
pub(crate) use owners::{Owners, PluginId, Source};
pub(crate) use parts::{SavedParts, SavedState, Snapshot, differing_parts};
pub use reply::Reply;
pub(crate) use reply::{Change, Download};
pub use status::Status;
pub(crate) use stored::BareEntities;
pub use stored::Stored;
pub(crate) use subcommand::{Invocation, RunSubcommand, Subcommand};
pub use summary::Summary;

use super::{labels::GameId, refusal::Refusal, screen::Span, text::quoted};

/// Everything that plugins have declared. It does not change once the app is built.
#[derive(Resource)]
pub(crate) struct Registry {
    pub games: Vec<(Arc<GameInfo>, GameSystems)>,
    pub subcommands: Vec<Subcommand>,
    pub editor: Option<Editor>,
    pub bindings: Vec<Binding>,
    pub owners: Owners,
    additions: HashMap<GameId, Additions>,
}

pub(crate) type CommandSystem = SystemId<In<String>, Result<Reply, Refusal>>;

/// What any plugin may add to a game.
#[derive(Default)]
pub(crate) struct Additions {
    /// The state that saves, undo and look-ahead copy.
    pub parts: Arc<SavedParts>,
    pub checks: Vec<LoadCheck>,
    pub commands: Vec<TypedCommand>,
    /// The options that plugins have added, by name. Giving one switches its mechanic on.
    pub options: Vec<(PluginId, &'static str)>,
    /// The mechanics that are on in every game of it, as charms are in a tour.
    pub mechanics: Vec<PluginId>,
    /// What a player can meet in it, for the records to list: each thing's sign, name and rule.
    pub collection: Vec<(Span, &'static str, &'static str)>,
    /// Sections of the help. One that names a mechanic is shown only for that mechanic.
    pub help: Vec<(Option<PluginId>, &'static str)>,
    /// How the tokens that plugins have added look in the help's drawings.
    pub help_tokens: Vec<(PluginId, Span)>,
    /// Levels and the like that plugins ship, and the menu's entries for them.
    pub documents: Vec<Document>,
    pub entries: Vec<MenuEntry>,
    /// The entries that the first menu lists after Settings.
    pub last_entries: Vec<MenuEntry>,
    /// The game's wrapper for the commands that plugins add. It is given the plugin's command to
    /// run, and can do more before and after it.
    pub around_command: Option<AroundCommand>,
    /// What the game itself does once stored state has passed all the `checks`.
    pub after_load: Option<fn(&mut World)>,
}

pub(crate) type AroundCommand =
    fn(&mut World, &dyn Fn(&mut World) -> Result<Reply, Refusal>) -> Result<Reply, Refusal>;

/// A system that runs whenever stored state has been put back.
#[derive(Clone, Copy)]
pub(crate) struct LoadCheck {
    pub system: SystemId<(), Result<(), Refusal>>,
    /// Whether a built-in plugin added it.
    pub is_built_in: bool,
}

/// A command that a plugin has added. Its system gets each line that starts with `word`.
pub(crate) struct TypedCommand {
    pub word: &'static str,
    pub owner: PluginId,
    pub system: CommandSystem,
}

impl Default for Registry {
    /// A registry with no games yet. It has the keys that all games share, and claims the reserved
    /// ones so that no plugin can take them.
    fn default() -> Self {
        let bindings = common_bindings();
        let reserved = bindings.iter().filter(|binding| binding.standing == Standing::Reserved);
        let keys = reserved.flat_map(|binding| &binding.keys);
        let owners = Owners::new(keys.map(|key| Claim::everywhere(NameOf::Key, key)));
        Self {
            games: Vec::new(),
            subcommands: Vec::new(),
            editor: None,
            bindings,
            owners,
            additions: HashMap::new(),
        }
    }
}

impl Registry {
    /// The game that has this name.
    pub fn find(&self, name: &str) -> Result<Arc<GameInfo>, Refusal> {
        let found = self.games.iter().find(|(game, _)| game.id.name() == name);
        found.map(|(game, _)| game.clone()).ok_or_else(|| {
            let message = format!("this program has no game called {}.", quoted(name));
            Refusal::new("missing_plugin", message)
        })
    }

    /// Returns a refusal that lists the mistakes that plugins have made, if there are any.
    pub fn verdict(&self) -> Result<(), Refusal> {
        self.owners.verdict(|game| self.find(game.name()).is_ok())
    }

    /// Removes any built-in game or subcommand that has the same name as this new game, and that
    /// game's variants. Returns the games that were removed.
    fn make_room_for(&mut self, game: GameId) -> Vec<GameId> {
        self.subcommands.retain(|subcommand| subcommand.name != game.name());
        if let Some(editor) = &mut self.editor {
            editor.subcommand.take_if(|name| *name == game.name());
        }
        let is_replaced = self.find(game.name()).is_ok();
        let mut removed = Vec::new();
        for (info, _) in &self.games {
            if info.id == game || (is_replaced && info.variant_of == Some(game)) {
                removed.push(info.id);
            }
        }
        self.games.retain(|(info, _)| !removed.contains(&info.id));
        self.additions.retain(|id, _| !removed.contains(id));
        removed
    }

    /// The games that are variants of this one.
    pub fn variants_of(&self, game: GameId) -> impl Iterator<Item = &Arc<GameInfo>> {
        self.games.iter().map(|(info, _)| info).filter(move |info| info.variant_of == Some(game))
    }

    /// The game that some flags ask for: the variant of `game` that has one of them, or else `game`
    /// itself. A flag that both have belongs to `game`.
    pub fn variant_for(
        &self,
        game: Arc<GameInfo>,
        is_given: impl Fn(&str) -> bool,
    ) -> Arc<GameInfo> {
        let asks_for_variant =
            |option: &GameOption| is_given(option.name) && !game.has_option(option.name);
        let mut variants = self.variants_of(game.id);
        let variant = variants.find(|variant| variant.options.iter().any(asks_for_variant));
        variant.cloned().unwrap_or(game)
    }

    /// Call this once the rules are complete. It drops the saved state of the built-in plugins that
    /// outside ones have replaced. Their systems can stay, since they are never switched on.
    pub fn close_rules(&mut self) {
        self.owners.close_rules();
        for additions in self.additions.values_mut() {
            Arc::make_mut(&mut additions.parts).remove_if(|owner| self.owners.is_left_out(owner));
        }
    }

    /// The systems that start the game, answer its commands and sum it up. Panics if no such game
    /// has been added.
    pub fn systems(&self, game: GameId) -> GameSystems {
        let found = self.games.iter().find(|(info, _)| info.id == game);
        found.expect("a set-up is only made for a registered game").1
    }

    /// How a word looks in a drawing of the game's help, or `None` if the word is not a token. A
    /// built-in mechanic's tokens count unless that mechanic has been replaced. Those of another
    /// crate's mechanic count only while it is on.
    pub fn paint_help(&self, game: &GameInfo, word: &str, switches: &Switches) -> Option<Span> {
        let is_shown = |plugin| {
            switches.is_on(plugin)
                || (self.owners.is_built_in(plugin) && !self.owners.is_left_out(plugin))
        };
        let mut tokens = self.additions(game.rules).help_tokens.iter();
        let added = tokens.find(|(owner, token)| token.text == word && is_shown(*owner));
        (game.paint)(word).or_else(|| added.map(|(_, token)| token.clone()))
    }

    /// A game's own series of levels, and those that plugins have added.
    pub fn series<'a>(&'a self, game: &'a GameInfo) -> impl Iterator<Item = &'a MenuEntry> {
        let added = self.additions(game.id);
        let entries = game.entries.iter().chain(&added.entries).chain(&added.last_entries);
        entries.filter(|entry| entry.is_series)
    }

    /// The series with this label, in capitals or small letters.
    pub fn series_named<'a>(&'a self, game: &'a GameInfo, name: &str) -> Option<&'a MenuEntry> {
        self.series(game).find(|series| series.label.eq_ignore_ascii_case(name))
    }

    /// What plugins have added to the game, such as saved state, commands and help. Panics if no
    /// such game has been added.
    pub fn additions(&self, game: GameId) -> &Additions {
        &self.additions[&game]
    }

    /// What plugins have added to the game, to add more to. It starts empty, and the game need not
    /// have been added yet.
    pub fn additions_mut(&mut self, game: GameId) -> &mut Additions {
        self.additions.entry(game).or_default()
    }
}
