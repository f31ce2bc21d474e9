//! Who owns which name, so that a plugin's mistake is reported at start-up and by its name.

use std::{collections::BTreeSet, fmt::Display};

use bevy::prelude::*;

use super::{Binding, GameInfo, Switches};
use crate::arcade::{labels::GameId, refusal::Refusal, text::quoted};

const RESERVED_SUBCOMMANDS: [&str; 5] = ["replay", "scores", "levels", "sim", "help"];
const RESERVED_FLAGS: [&str; 10] = [
    "console", "speak", "json", "data-dir", "record", "stats", "seed", "continue", "help",
    "version",
];

const RESERVED_COMMANDS: [&str; 13] = [
    "board", "col", "column", "exit", "help", "menu", "new", "next", "quit", "redo", "retry",
    "row", "undo",
];

/// Stands for a plugin that has registered something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PluginId(usize);

struct Owner {
    name: String,
    is_built_in: bool,
    /// A built-in that came after the first release never stands in for a plugin of its name.
    is_late: bool,
    /// The games whose rules it adds to.
    changes: BTreeSet<GameId>,
    /// The games that are its own.
    adds: BTreeSet<GameId>,
}

struct Claim {
    /// The game that it holds in; `None` for all of them.
    game: Option<GameId>,
    what: String,
    owner: String,
}

#[derive(Default)]
pub(crate) struct Owners {
    plugins: Vec<Owner>,
    claims: Vec<Claim>,
    mistakes: Vec<String>,
    /// Whether the plugins that come now are from other crates.
    takes_outsiders: bool,
    has_taken_outsiders: bool,
}

/// A plugin's name without its module path, which changes when a file moves.
fn plugin_name(plugin: &impl Plugin) -> String {
    let path = plugin.name().split('<').next().unwrap_or_default();
    // A plugin that is a function is conventionally `feature::plugin`.
    path.rsplit("::").find(|part| *part != "plugin").unwrap_or(path).to_owned()
}

/// Whether a name can be a subcommand, a flag, and part of a file's name.
fn is_plain(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
}

impl Owners {
    pub fn with_reserved(bindings: &[Binding]) -> Self {
        let names = RESERVED_SUBCOMMANDS.iter().map(|name| format!("the game name `{name}`"));
        let keys = bindings
            .iter()
            .filter(|binding| !binding.gives_way)
            .flat_map(|binding| &binding.keys)
            .map(|key| format!("the key `{key}`"));
        let commands = RESERVED_COMMANDS.iter().map(|word| format!("the command `{word}`"));
        let reserve = |what| Claim { game: None, what, owner: "Glyphcade".to_owned() };
        Self { claims: names.chain(keys).chain(commands).map(reserve).collect(), ..default() }
    }

    /// Gives `what` to the plugin. If it is taken, notes the clash and returns false.
    pub fn claim(&mut self, plugin: &impl Plugin, game: Option<GameId>, what: String) -> bool {
        let owner = plugin_name(plugin);
        let overlaps =
            |claim: &&Claim| claim.what == what && (claim.game.is_none() || claim.game == game);
        if let Some(first) = self.claims.iter().find(overlaps) {
            self.mistakes.push(format!("{} and {owner} both claim {what}.", first.owner));
            return false;
        }
        self.claims.push(Claim { game, what, owner });
        true
    }

    /// Claims a game's name and flags, and returns whether the name was free.
    pub fn claim_game(&mut self, plugin: &impl Plugin, game: &GameInfo) -> bool {
        let name = game.id.name();
        if !is_plain(name) {
            self.mistake(
                plugin,
                format!("names a game `{name}`; use small letters, digits and `-`."),
            );
        }
        if !self.claim(plugin, None, format!("the game name `{name}`")) {
            return false;
        }
        let id = self.id_of(plugin);
        self.plugins[id.0].adds.insert(game.id);
        for option in &game.options {
            self.claim_option(plugin, game.id, option.name);
        }
        true
    }

    pub fn claim_option(&mut self, plugin: &impl Plugin, game: GameId, flag: &str) {
        if !is_plain(flag) || RESERVED_FLAGS.contains(&flag) {
            self.mistake(plugin, format!("cannot have an option called `{flag}`."));
        }
        self.claim(plugin, Some(game), format!("the option `{flag}`"));
    }

    pub fn mistake(&mut self, plugin: &impl Plugin, cause: impl Display) {
        self.mistakes.push(format!("{} {cause}", plugin_name(plugin)));
    }

    pub fn id_of(&mut self, plugin: &impl Plugin) -> PluginId {
        let (name, is_built_in) = (plugin_name(plugin), !self.takes_outsiders);
        let is_it = |owner: &Owner| owner.name == name && owner.is_built_in == is_built_in;
        PluginId(self.plugins.iter().position(is_it).unwrap_or_else(|| {
            let is_late = is_built_in && self.has_taken_outsiders;
            self.plugins.push(Owner {
                name,
                is_built_in,
                is_late,
                changes: default(),
                adds: default(),
            });
            self.plugins.len() - 1
        }))
    }

    /// Notes that the plugin adds to the rules of this game.
    pub fn note(&mut self, plugin: &impl Plugin, game: GameId) -> PluginId {
        let id = self.id_of(plugin);
        self.plugins[id.0].changes.insert(game);
        id
    }

    /// Counts the plugins so far as part of the program, which saves need not name.
    pub fn mark_built_in(&mut self) {
        self.takes_outsiders = true;
        self.has_taken_outsiders = true;
    }

    /// Counts the next plugins as part of the program again, until [`Self::mark_built_in`].
    pub fn resume_built_ins(&mut self) {
        self.takes_outsiders = false;
    }

    pub fn owner_of(&self, game: GameId, what: &str) -> Option<&str> {
        let claim = self.claims.iter().find(|claim| claim.game == Some(game) && claim.what == what);
        claim.map(|claim| claim.owner.as_str())
    }

    pub fn is_built_in(&self, plugin: PluginId) -> bool {
        self.plugins[plugin.0].is_built_in
    }

    pub fn takes_outsiders(&self) -> bool {
        self.takes_outsiders
    }

    fn all(&self) -> impl Iterator<Item = (PluginId, &Owner)> {
        self.plugins.iter().enumerate().map(|(at, owner)| (PluginId(at), owner))
    }

    fn outsiders(&self, game: GameId) -> impl Iterator<Item = (PluginId, &Owner)> {
        self.all().filter(move |(_, owner)| !owner.is_built_in && owner.changes.contains(&game))
    }

    /// The plugins that a save of the game in play needs.
    pub fn needed_by(&self, game: GameId, switches: &Switches) -> BTreeSet<String> {
        let in_force = self.outsiders(game).filter(|(id, _)| switches.is_on(*id));
        in_force.map(|(_, owner)| owner.name.clone()).collect()
    }

    /// Those of them that change a game which is not their own.
    pub fn mods_of(&self, game: &GameInfo, switches: &Switches) -> BTreeSet<String> {
        let is_mod =
            |(id, owner): &(_, &Owner)| switches.is_on(*id) && !owner.adds.contains(&game.id);
        self.outsiders(game.rules).filter(is_mod).map(|(_, owner)| owner.name.clone()).collect()
    }

    /// The plugin that added a game.
    pub fn maker_of(&self, game: GameId) -> Option<PluginId> {
        self.all().find(|(_, owner)| owner.adds.contains(&game)).map(|(id, _)| id)
    }

    /// Finds a plugin, or refuses with its name. `chocolate` finds `ChocolatePlugin`.
    pub fn require(&self, plugin: &str) -> Result<PluginId, Refusal> {
        let stem =
            |name: &str| name.to_lowercase().replace(['_', '-', ' '], "").replace("plugin", "");
        let found = self
            .all()
            .filter(|(_, owner)| !owner.is_late && stem(&owner.name) == stem(plugin))
            .last();
        found.map(|(id, _)| id).ok_or_else(|| {
            let message = format!(
                "it needs the plugin {}. Open it with a program that adds that plugin.",
                quoted(plugin)
            );
            Refusal::new("missing_plugin", message)
        })
    }

    pub fn verdict(&self, exists: impl Fn(GameId) -> bool) -> Result<(), Refusal> {
        let mut mistakes = self.mistakes.clone();
        for Owner { name, changes, .. } in &self.plugins {
            for game in changes.iter().filter(|game| !exists(**game)) {
                mistakes
                    .push(format!("{name} adds to `{}`, which is not a game here.", game.name()));
            }
        }
        if mistakes.is_empty() {
            Ok(())
        } else {
            Err(Refusal::new("bad_plugin", mistakes.join(" ")))
        }
    }
}
