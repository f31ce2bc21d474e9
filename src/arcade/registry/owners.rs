//! Who owns which name, so that a plugin's mistake is reported at start-up and by its name.

use std::{collections::BTreeSet, fmt::Display};

use bevy::prelude::*;

use super::{Binding, GameInfo};
use crate::arcade::{labels::GameId, refusal::Refusal};

const RESERVED_SUBCOMMANDS: [&str; 5] = ["replay", "scores", "levels", "sim", "help"];
const RESERVED_FLAGS: [&str; 10] = [
    "console", "speak", "json", "data-dir", "record", "stats", "seed", "continue", "help",
    "version",
];

struct Claim {
    /// The game that it holds in; `None` for all of them.
    game: Option<GameId>,
    what: String,
    owner: String,
}

#[derive(Default)]
pub(crate) struct Owners {
    claims: Vec<Claim>,
    mistakes: Vec<String>,
    /// The plugins from outside this crate, with the game that each adds to.
    outside: BTreeSet<(GameId, String)>,
    built_in: BTreeSet<String>,
}

/// A plugin's name without its module path, which changes when a file moves.
fn plugin_name(plugin: &impl Plugin) -> String {
    let path = plugin.name().split('<').next().unwrap_or_default();
    // A plugin that is a function is conventionally `feature::plugin`.
    path.rsplit("::").find(|part| *part != "plugin").unwrap_or(path).to_owned()
}

impl Owners {
    pub fn with_reserved(bindings: &[Binding]) -> Self {
        let names = RESERVED_SUBCOMMANDS.iter().map(|name| format!("the game name `{name}`"));
        let keys =
            bindings.iter().flat_map(|binding| &binding.keys).map(|key| format!("the key `{key}`"));
        let reserve = |what| Claim { game: None, what, owner: "Glyphcade".to_owned() };
        Self { claims: names.chain(keys).map(reserve).collect(), ..default() }
    }

    /// Gives `what` to the plugin. If it is taken, notes the clash and returns false.
    pub fn claim(&mut self, plugin: &impl Plugin, game: Option<GameId>, what: String) -> bool {
        let owner = plugin_name(plugin);
        if let Some(game) = game {
            self.note(plugin, game);
        }
        let overlaps =
            |claim: &&Claim| claim.what == what && (claim.game.is_none() || claim.game == game);
        if let Some(first) = self.claims.iter().find(overlaps) {
            self.mistakes.push(format!("{} and {owner} both claim {what}.", first.owner));
            return false;
        }
        self.claims.push(Claim { game, what, owner });
        true
    }

    /// Owners a game's name and flags, and returns whether the name was free.
    pub fn claim_game(&mut self, plugin: &impl Plugin, game: &GameInfo) -> bool {
        // These names become subcommands, flags and parts of file names.
        let plain = |name: &str| {
            name.starts_with(|first: char| first.is_ascii_lowercase())
                && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
        };
        let name = game.id.name();
        if !plain(name) {
            self.mistake(
                plugin,
                format!("names a game `{name}`; use small letters, digits and `-`."),
            );
        }
        if !self.claim(plugin, None, format!("the game name `{name}`")) {
            return false;
        }
        for flag in game.options.iter().map(|option| option.name) {
            if !plain(flag) || RESERVED_FLAGS.contains(&flag) {
                self.mistake(plugin, format!("cannot have an option called `{flag}`."));
            }
            self.claim(plugin, Some(game.id), format!("the option `{flag}`"));
        }
        true
    }

    pub fn mistake(&mut self, plugin: &impl Plugin, cause: impl Display) {
        self.mistakes.push(format!("{} {cause}", plugin_name(plugin)));
    }

    pub fn note(&mut self, plugin: &impl Plugin, game: GameId) {
        self.outside.insert((game, plugin_name(plugin)));
    }

    /// Counts the plugins so far as part of the program, which saves need not name.
    pub fn mark_built_in(&mut self) {
        self.built_in.extend(std::mem::take(&mut self.outside).into_iter().map(|(_, name)| name));
    }

    /// The plugins that a save of this game needs.
    pub fn plugins_of(&self, game: GameId) -> Vec<String> {
        self.outside.iter().filter(|(id, _)| *id == game).map(|(_, name)| name.clone()).collect()
    }

    /// Refuses unless the plugin is present. `chocolate` finds `ChocolatePlugin`.
    pub fn require(&self, plugin: &str) -> Result<(), Refusal> {
        let stem =
            |name: &str| name.to_lowercase().replace(['_', '-', ' '], "").replace("plugin", "");
        let mut present = self.outside.iter().map(|(_, name)| name).chain(&self.built_in);
        if present.any(|name| stem(name) == stem(plugin)) {
            return Ok(());
        }
        let plugin = crate::arcade::text::quoted(plugin);
        let message =
            format!("it needs the plugin {plugin}. Open it with a program that adds that plugin.");
        Err(Refusal::new("missing_plugin", message))
    }

    pub fn verdict(&self, exists: impl Fn(GameId) -> bool) -> Result<(), Refusal> {
        let strays = self.outside.iter().filter(|(game, _)| !exists(*game));
        let strays = strays.map(|(game, plugin)| {
            format!("{plugin} adds to `{}`, which is not a game here.", game.name())
        });
        let mistakes: Vec<String> = self.mistakes.iter().cloned().chain(strays).collect();
        if mistakes.is_empty() {
            Ok(())
        } else {
            Err(Refusal::new("bad_plugin", mistakes.join(" ")))
        }
    }
}
