//! Who owns which name, and what happens when two plugins want one.
//!
//! **A name of the user's wins.** If an outside plugin claims a name that a built-in has, the
//! built-in gives way, whichever of the two was added first. If it loses a key, a command, a bot's
//! name or a subcommand, that is all it loses. If it loses its game's name, a token, a level key or
//! a saved name, the whole plugin is left out, and whatever needs it is refused with the reason.
//!
//! Any other clash is a mistake, and the message at start-up names both plugins. That happens when
//! two outside plugins claim one name, or when a plugin claims a **reserved** name. These are
//! reserved:
//!
//! - the subcommands, flags, commands and keys that every game needs;
//! - the options, saved names, tokens and level keys that a built-in game's own plugin claims;
//! - the names of built-in levels, since stars are stored under them;
//! - the name of a game that the rest of the program needs. See [`Owners::reserve`].

use std::{collections::BTreeSet, fmt::Display};

use bevy::prelude::*;

use super::{Claim, GameInfo, NameOf, Standing, Switches};
use crate::arcade::{labels::GameId, refusal::Refusal, text::quoted};

const RESERVED_SUBCOMMANDS: [&str; 3] = ["replay", "scores", "help"];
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

/// Where a plugin comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    /// It is part of the program, so saves need not name it.
    BuiltIn,
    Outside,
}

/// A plugin that has registered something.
struct Owner {
    name: String,
    source: Source,
    /// The games whose rules it adds to.
    changes: BTreeSet<GameId>,
    /// The games that it has added to the program.
    adds: BTreeSet<GameId>,
    /// Set if this is a built-in that is left out. The sentence says which plugin took its name.
    why_left_out: Option<String>,
}

impl Owner {
    fn new(name: String, source: Source) -> Self {
        Self { name, source, changes: default(), adds: default(), why_left_out: None }
    }
}

/// A claim that a plugin has made.
#[derive(Clone)]
struct Holding {
    claim: Claim,
    owner: PluginId,
    standing: Standing,
}

/// Every plugin, the names that each has claimed, and the mistakes that they have made.
pub(crate) struct Owners {
    plugins: Vec<Owner>,
    holdings: Vec<Holding>,
    mistakes: Vec<String>,
    /// Where the plugins that are being added now come from.
    source: Source,
}

/// A plugin's name without its module path, which changes when a file moves.
fn plugin_name(plugin: &impl Plugin) -> String {
    // Generic arguments are cut off, since they have paths of their own.
    let path = plugin.name().split('<').next().unwrap_or_default();
    // A plugin that is a function is conventionally `feature::plugin`.
    path.rsplit("::").find(|part| *part != "plugin").unwrap_or(path).to_owned()
}

/// A plugin's name as a level writes it: `snails` for `SnailsPlugin`.
fn short_name(name: &str) -> String {
    name.to_lowercase().replace(['_', '-', ' '], "").replace("plugin", "")
}

/// Whether a name can be a subcommand, a flag, and part of a file's name.
fn is_plain(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
}

/// Giving names out.
impl Owners {
    /// Starts with the names that the program itself reserves: its subcommands, its commands and
    /// `reserved_keys`. The program owns them as plugin 0.
    pub fn new(reserved_keys: impl Iterator<Item = Claim>) -> Self {
        let subcommands = RESERVED_SUBCOMMANDS.map(|name| Claim::everywhere(NameOf::Game, name));
        let commands = RESERVED_COMMANDS.map(|word| Claim::everywhere(NameOf::Command, word));
        let reserve = |claim| Holding { claim, owner: PluginId(0), standing: Standing::Reserved };
        Self {
            plugins: vec![Owner::new("Glyphcade".to_owned(), Source::BuiltIn)],
            holdings: reserved_keys.chain(subcommands).chain(commands).map(reserve).collect(),
            mistakes: Vec::new(),
            source: Source::BuiltIn,
        }
    }

    /// Says where the plugins that are added next come from.
    pub fn set_source(&mut self, source: Source) {
        self.source = source;
    }

    /// Where the plugins that are being added now come from.
    pub fn source(&self) -> Source {
        self.source
    }

    /// The plugin's id. One that is seen for the first time is given a new id.
    pub fn id_of(&mut self, plugin: &impl Plugin) -> PluginId {
        let name = plugin_name(plugin);
        let is_same = |owner: &Owner| owner.name == name && owner.source == self.source;
        if let Some(at) = self.plugins.iter().position(is_same) {
            return PluginId(at);
        }
        self.plugins.push(Owner::new(name, self.source));
        PluginId(self.plugins.len() - 1)
    }

    /// Notes that the plugin adds to the rules of this game, and returns the plugin's id.
    pub fn note(&mut self, plugin: &impl Plugin, game: GameId) -> PluginId {
        let id = self.id_of(plugin);
        self.plugins[id.0].changes.insert(game);
        id
    }

    /// Claims a name for the plugin. A built-in gives way to an outside plugin that wants the same
    /// name. Any other clash is noted as a mistake, and returns false.
    pub fn claim(&mut self, plugin: &impl Plugin, claim: Claim) -> bool {
        let owner = self.id_of(plugin);
        let new = Holding { standing: self.standing_of(owner, &claim), owner, claim };
        let rivals: Vec<Holding> =
            self.holdings.iter().filter(|old| old.claim.overlaps(&new.claim)).cloned().collect();
        if let Some(rival) = rivals.iter().find(|old| !old.standing.can_share_with(new.standing)) {
            let (first, second) = (self.name_of(rival.owner), self.name_of(owner));
            self.mistakes.push(format!("{first} and {second} both claim {}.", new.claim));
            return false;
        }
        // Each clash that is left is between a built-in and an outside plugin, and the built-in
        // loses.
        for rival in &rivals {
            if rival.standing == Standing::BuiltIn {
                self.give_way(rival.owner, &new);
            } else {
                self.give_way(owner, rival);
            }
        }
        self.holdings.push(new);
        true
    }

    /// How firmly the plugin would hold this name.
    pub fn standing_of(&self, plugin: PluginId, claim: &Claim) -> Standing {
        let owner = &self.plugins[plugin.0];
        let is_for_own_game = claim.game.is_some_and(|game| owner.adds.contains(&game));
        // Stars are stored under a level's name, and a game's own levels and saves hold the names
        // of its rules. So a built-in never gives those names up.
        if owner.source == Source::Outside {
            Standing::Outside
        } else if claim.of == NameOf::Level || (is_for_own_game && claim.of.is_part_of_rules()) {
            Standing::Reserved
        } else {
            Standing::BuiltIn
        }
    }

    /// Handles a built-in's loss of a name to the outside plugin in `winner`. If the built-in
    /// cannot work without that name, it is marked as left out, with the reason. Otherwise nothing
    /// changes here.
    fn give_way(&mut self, built_in: PluginId, winner: &Holding) {
        if winner.claim.of == NameOf::Game || winner.claim.of.is_part_of_rules() {
            let why = format!(
                "This program is without the built-in {}, since {} has {}.",
                short_name(self.name_of(built_in)),
                self.name_of(winner.owner),
                winner.claim
            );
            self.plugins[built_in.0].why_left_out.get_or_insert(why);
        }
    }

    /// Reserves a name that a built-in has claimed, so that no outside plugin can take it.
    pub fn reserve(&mut self, claim: &Claim) {
        for holding in self.holdings.iter_mut().filter(|holding| holding.claim == *claim) {
            holding.standing = Standing::Reserved;
        }
    }

    /// Call this once the rules are complete. It reserves the names that the built-ins' rules still
    /// use. A plugin that is added later must not replace a built-in, because that plugin is only
    /// in the played world, and the bots' worlds would keep the built-in.
    pub fn close_rules(&mut self) {
        for holding in &mut self.holdings {
            let is_in_use = self.plugins[holding.owner.0].why_left_out.is_none();
            if holding.standing == Standing::BuiltIn
                && holding.claim.of.is_part_of_rules()
                && is_in_use
            {
                holding.standing = Standing::Reserved;
            }
        }
    }

    /// Claims a game's name, and records the plugin as the game's maker. A built-in game of that
    /// name is replaced. Returns false if the name is reserved, or cannot be shared with its
    /// holder.
    pub fn claim_game(&mut self, plugin: &impl Plugin, game: GameId) -> bool {
        let name = game.name();
        if !is_plain(name) {
            let cause = format!("names a game `{name}`; use small letters, digits and `-`.");
            self.mistake(plugin, cause);
        }
        if !self.claim(plugin, Claim::everywhere(NameOf::Game, name)) {
            return false;
        }
        if let Some(built_in) = self.maker_of(game) {
            self.take_game_from(built_in, game);
        }
        let id = self.id_of(plugin);
        self.plugins[id.0].adds.insert(game);
        true
    }

    /// Frees all the names that were claimed within a built-in game that is being replaced. An
    /// outside plugin that has already added to that game is noted as a mistake.
    fn take_game_from(&mut self, built_in: PluginId, game: GameId) {
        self.plugins[built_in.0].adds.remove(&game);
        self.holdings.retain(|holding| holding.claim.game != Some(game));
        let name = game.name();
        let mistakes: Vec<String> = self
            .outsiders(game)
            .map(|(_, owner)| {
                format!(
                    "{} adds to `{name}` before that game is replaced. Add it after.",
                    owner.name
                )
            })
            .collect();
        self.mistakes.extend(mistakes);
    }

    /// Claims the name of an option. A reserved or badly formed name is noted as a mistake.
    pub fn claim_option(&mut self, plugin: &impl Plugin, game: GameId, flag: &str) {
        if !is_plain(flag) || RESERVED_FLAGS.contains(&flag) {
            self.mistake(plugin, format!("cannot have an option called `{flag}`."));
        }
        self.claim(plugin, Claim::in_game(game, NameOf::Option, flag));
    }

    /// Notes a mistake, as the rest of a sentence that starts with the plugin's name.
    pub fn mistake(&mut self, plugin: &impl Plugin, cause: impl Display) {
        self.mistakes.push(format!("{} {cause}", plugin_name(plugin)));
    }

    /// Refuses with every mistake that has been made, if there is any. Adding to a game for which
    /// `exists` is false is a mistake too.
    pub fn verdict(&self, exists: impl Fn(GameId) -> bool) -> Result<(), Refusal> {
        let mut mistakes = self.mistakes.clone();
        // A built-in variant is no mistake, though it is gone once its game has been replaced.
        let outsiders = self.plugins.iter().filter(|owner| owner.source == Source::Outside);
        for Owner { name, changes, .. } in outsiders {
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

/// Asking about plugins.
impl Owners {
    fn name_of(&self, plugin: PluginId) -> &str {
        &self.plugins[plugin.0].name
    }

    /// Whether any plugin has claimed this name.
    pub fn is_claimed(&self, name: &Claim) -> bool {
        self.holdings.iter().any(|holding| holding.claim.overlaps(name))
    }

    pub fn is_built_in(&self, plugin: PluginId) -> bool {
        self.plugins[plugin.0].source == Source::BuiltIn
    }

    /// Whether the plugin is a built-in that is left out of the program, because an outside plugin
    /// took a name that it cannot work without.
    pub fn is_left_out(&self, plugin: PluginId) -> bool {
        self.plugins[plugin.0].why_left_out.is_some()
    }

    /// Every name of the built-ins that are left out, each with a sentence that says why.
    pub fn names_left_out(&self) -> impl Iterator<Item = (Claim, String)> {
        self.holdings.iter().filter_map(|holding| {
            let why = self.plugins[holding.owner.0].why_left_out.clone()?;
            Some((holding.claim.clone(), why))
        })
    }

    /// Every plugin that has registered something, with its id.
    fn all(&self) -> impl Iterator<Item = (PluginId, &Owner)> {
        self.plugins.iter().enumerate().map(|(at, owner)| (PluginId(at), owner))
    }

    /// The outside plugins that add to a game's rules.
    fn outsiders(&self, game: GameId) -> impl Iterator<Item = (PluginId, &Owner)> {
        self.all().filter(move |(_, owner)| {
            owner.source == Source::Outside && owner.changes.contains(&game)
        })
    }

    /// The names of the plugins that a save of this game needs: the outside ones that add to its
    /// rules and are switched on.
    pub fn needed_by(&self, game: GameId, switches: &Switches) -> BTreeSet<String> {
        let in_force = self.outsiders(game).filter(|(id, _)| switches.is_on(*id));
        in_force.map(|(_, owner)| owner.name.clone()).collect()
    }

    /// The names of the game's mods: the outside plugins that are on and add to its rules, apart
    /// from the plugin that added the game.
    pub fn mods_of(&self, game: &GameInfo, switches: &Switches) -> BTreeSet<String> {
        self.outsiders(game.rules)
            .filter(|(id, owner)| switches.is_on(*id) && !owner.adds.contains(&game.id))
            .map(|(_, owner)| owner.name.clone())
            .collect()
    }

    /// The plugin that added a game.
    pub fn maker_of(&self, game: GameId) -> Option<PluginId> {
        self.all().find(|(_, owner)| owner.adds.contains(&game)).map(|(id, _)| id)
    }

    /// The plugin from this source whose short name matches. Of several, the last one added.
    fn find(&self, name: &str, source: Source) -> Option<PluginId> {
        let wanted = short_name(name);
        let is_wanted = |owner: &Owner| owner.source == source && short_name(&owner.name) == wanted;
        self.plugins.iter().rposition(is_wanted).map(PluginId)
    }

    /// Finds an outside plugin that a save or a result names. A built-in of the same name does not
    /// count.
    pub fn require(&self, plugin: &str) -> Result<PluginId, Refusal> {
        self.find(plugin, Source::Outside).ok_or_else(|| {
            let message = format!(
                "it needs the plugin {}. Open it with a program that adds that plugin.",
                quoted(plugin)
            );
            Refusal::new("missing_plugin", message)
        })
    }

    /// Finds a plugin that a level lists: an outside one, or else a built-in one.
    pub fn require_for_level(&self, plugin: &str) -> Result<PluginId, Refusal> {
        self.require(plugin).or_else(|missing| {
            let built_in = self.find(plugin, Source::BuiltIn).ok_or(missing)?;
            match &self.plugins[built_in.0].why_left_out {
                Some(why) => Err(Refusal::new("missing_plugin", why)),
                None => Ok(built_in),
            }
        })
    }

    /// Refuses a save that a built-in game wrote, if an outside plugin's game has since taken that
    /// game's name. `needed` names the plugins that the save needs.
    pub fn check_maker(&self, game: GameId, needed: &BTreeSet<String>) -> Result<(), Refusal> {
        let name = Claim::everywhere(NameOf::Game, game.name());
        let Some((_, why)) = self.names_left_out().find(|(claim, _)| *claim == name) else {
            // No built-in game of this name was replaced.
            return Ok(());
        };
        // A save of the outside game needs the plugin that added that game, its maker. So a save
        // that does not name the maker was written by the built-in game.
        let mut makers = self.outsiders(game).filter(|(_, owner)| owner.adds.contains(&game));
        if makers.any(|(_, maker)| !needed.contains(&maker.name)) {
            return Err(Refusal::new("missing_plugin", why));
        }
        Ok(())
    }
}
