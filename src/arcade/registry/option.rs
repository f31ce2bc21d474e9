//! A game's options, and the set-up that holds their values.

use std::{collections::BTreeMap, ops::RangeInclusive, path::PathBuf, sync::Arc};

use bevy::prelude::*;
use jiff::civil::Date;

use super::GameInfo;
use crate::arcade::{
    labels::GameId,
    number::parse_number,
    refusal::Refusal,
    text::{fingerprint, flag, quoted, shown_place},
};

/// The sort of value that an option takes.
#[derive(Clone)]
pub(crate) enum Takes {
    /// No value: the option is a switch.
    Nothing,
    Number(RangeInclusive<u64>),
    /// The function refuses a bad value, and returns a good one in its standard spelling.
    Text(fn(&str) -> Result<String, Refusal>),
    /// A file, or the name of a built-in document, which the function looks up.
    Document(fn(&str) -> Option<Document>),
}

/// One option of a game. Declaring it gives the flag, the opening question and its place in saves.
#[derive(Clone)]
pub struct GameOption {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) takes: Takes,
    pub(crate) question: Option<&'static str>,
    pub(crate) default: fn(&Setup) -> Option<String>,
    pub(crate) offer_in_window: Option<&'static str>,
}

impl GameOption {
    fn new(name: &'static str, help: &'static str, takes: Takes) -> Self {
        Self { name, help, takes, question: None, default: |_| None, offer_in_window: None }
    }

    /// A flag with no value. Read it with [`Setup::has`].
    pub fn switch(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Takes::Nothing)
    }

    /// A whole number within `range`. Read it with [`Setup::number`].
    pub fn number(name: &'static str, help: &'static str, range: RangeInclusive<u64>) -> Self {
        Self::new(name, help, Takes::Number(range))
    }

    /// Any text that `check` accepts. What `check` returns is kept as the value. Read it with
    /// [`Setup::text`].
    pub fn text(
        name: &'static str,
        help: &'static str,
        check: fn(&str) -> Result<String, Refusal>,
    ) -> Self {
        Self::new(name, help, Takes::Text(check))
    }

    /// A text such as a level. The player gives either a name, which `built_in` looks up, or a
    /// file, which is read for you. A game has at most one such option. Read it with
    /// [`Setup::document`].
    pub fn document(
        name: &'static str,
        help: &'static str,
        built_in: fn(&str) -> Option<Document>,
    ) -> Self {
        Self::new(name, help, Takes::Document(built_in))
    }

    /// Asks this question at the start if the option's flag is left out. If the option has no
    /// default, the player must answer.
    pub fn ask(self, question: &'static str) -> Self {
        Self { question: Some(question), ..self }
    }

    /// Its value when none is given, which may depend on the options declared before it.
    pub fn default_value(self, value: fn(&Setup) -> Option<String>) -> Self {
        Self { default: value, ..self }
    }

    /// For an option with no default: the answer that Enter gives to its question in the window.
    pub fn offer_in_window(self, answer: &'static str) -> Self {
        Self { offer_in_window: Some(answer), ..self }
    }

    /// Refuses a bad value, and returns a good one in its standard spelling.
    pub(crate) fn check(&self, value: &str) -> Result<String, Refusal> {
        match &self.takes {
            Takes::Number(range) => {
                parse_number(value, range.clone()).map(|number| number.to_string())
            }
            Takes::Text(check) => check(value.trim()),
            Takes::Nothing if value == "true" => Ok(value.to_owned()),
            // A switch takes only "true", and a document is not given as a plain value.
            _ => Err(Refusal::new("bad_option", format!("{} is no value for it.", quoted(value)))),
        }
    }
}

/// The text of a level or the like. Saves hold the text, so they open without its file.
#[derive(Debug, Clone, Default)]
pub struct Document {
    /// Its name, if it ships with the game.
    pub(crate) built_in: Option<String>,
    /// Whether a file or a level of the player's that has the same name is opened in its place.
    pub(crate) gives_way: bool,
    pub(crate) path: Option<PathBuf>,
    /// Whether it came out of a save, so that its file may be long gone.
    pub(crate) is_stored: bool,
    /// Whether it is a level of a pack, and so forms a series with the other files in its folder.
    pub(crate) is_in_pack: bool,
    /// Whether its path or name is a whole pack, of which a level has yet to be chosen.
    pub(crate) is_pack: bool,
    /// For a level file, the name that its results are stored under. The name identifies both the
    /// level and the rules in its text.
    pub(crate) table: Option<String>,
    /// Other names that this level's results may be stored under: a hash of its text, which older
    /// scores use, and the `table` that it has on other devices.
    pub(crate) other_tables: Vec<String>,
    pub(crate) text: Arc<str>,
}

impl Document {
    /// A text that ships with the game. Scores stay with its `name` if the text is revised.
    pub fn built_in(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { built_in: Some(name.into()), text: text.into().into(), ..default() }
    }

    /// Its content, with plain line ends whatever the file's encoding was.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A hash of its exact text.
    pub(crate) fn hash(&self) -> String {
        format!("{:016x}", fingerprint(&self.text))
    }

    /// Where it came from, for error messages: its file, or else its built-in name.
    pub fn origin(&self) -> String {
        let path = self.path.as_ref().map(|path| shown_place(path.display()));
        path.or_else(|| self.built_in.clone()).unwrap_or_else(|| "the level".to_owned())
    }
}

/// The seed and options of the game in play: all that is needed to deal it again.
#[derive(Resource, Clone)]
pub struct Setup {
    pub(crate) game: Arc<GameInfo>,
    /// `None` only until the game starts.
    pub(crate) seed: Option<u64>,
    pub(crate) values: BTreeMap<String, String>,
    pub(crate) document: Option<Document>,
    /// The day on which it was dealt to the player, in UTC. A preview or a bot's game has none.
    pub(crate) begun: Option<Date>,
    /// Whether a mod changes the rules. This is only filled in when the game is opened.
    pub(crate) is_modded: bool,
}

impl Setup {
    /// The seed that [`GameRng`](crate::GameRng) started from.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_default()
    }

    /// Whether the option has a value, or the switch is on.
    pub fn has(&self, option: &str) -> bool {
        self.values.contains_key(option)
    }

    /// The option's value.
    pub fn text(&self, option: &str) -> Option<&str> {
        self.values.get(option).map(String::as_str)
    }

    /// The value of a number option, already checked against its range.
    pub fn number(&self, option: &str) -> Option<u64> {
        self.text(option)?.parse().ok()
    }

    /// Whether a plugin that is not the game's own changes its rules.
    /// [`on_load`](crate::ArcadeApp::on_load) should then refuse only what no rules could reach.
    pub fn is_modded(&self) -> bool {
        self.is_modded
    }

    /// The text of the game's document option.
    pub fn document(&self) -> Option<&Document> {
        self.document.as_ref()
    }

    /// A blank set-up for the game, with no seed, options or level yet.
    pub(crate) fn new(game: Arc<GameInfo>) -> Self {
        Self {
            game,
            seed: None,
            values: BTreeMap::new(),
            document: None,
            begun: None,
            is_modded: false,
        }
    }

    /// A copy of this set-up whose document is this text, with no name and no file.
    pub(crate) fn with_text(&self, text: &str) -> Self {
        Self { document: Some(Document { text: text.into(), ..default() }), ..self.clone() }
    }

    /// The game that it deals.
    pub fn id(&self) -> GameId {
        self.game.id
    }

    /// The game whose rules it is played by.
    pub(crate) fn rules(&self) -> GameId {
        self.game.rules
    }

    /// Whether the two have the same game, options and document text. Their seeds may differ.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let text = self.document().map(Document::text);
        let other_text = other.document().map(Document::text);
        self.id() == other.id() && self.values == other.values && text == other_text
    }

    /// The game's declaration of the option with this name. Refuses if it has no such option.
    pub(crate) fn option(&self, name: &str) -> Result<GameOption, Refusal> {
        let found = self.game.options.iter().find(|option| option.name == name).cloned();
        let missing = || format!("{} has no option {}.", self.game.title, quoted(name));
        found.ok_or_else(|| Refusal::new("bad_option", missing()))
    }

    /// Checks a value and gives it to the named option, which must not be the document option.
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let value = self.option(name)?.check(value).map_err(|refusal| refusal.at(flag(name)))?;
        self.values.insert(name.to_owned(), value);
        Ok(())
    }

    /// Fills in the defaults and the seed, so that the game can start. Refuses if the level is a
    /// whole pack, or if an option that the player must answer is missing.
    pub(crate) fn complete(&mut self) -> Result<(), Refusal> {
        if let Some(pack) = self.document().filter(|document| document.is_pack) {
            let other_way = if cfg!(target_family = "wasm") { "" } else { ", or use `sim --pack`" };
            let cause = format!("this is a pack. Name one of its levels{other_way}.");
            return Err(Refusal::new("bad_option", cause).at(pack.origin()));
        }
        let game = self.game.clone();
        for option in game.options.iter() {
            if self.has(option.name) {
                continue;
            }
            match (option.default)(self) {
                Some(value) => self.set(option.name, &value)?,
                // An option with a question and no default must be given, unless the other options
                // are enough for the game to skip its questions.
                None if option.question.is_some() && !(game.skips_questions)(self) => {
                    let message = format!(
                        "{} needs {}, which has no default.",
                        game.title,
                        flag(option.name)
                    );
                    return Err(Refusal::new("bad_option", message));
                }
                None => {}
            }
        }
        // Short seeds are easier to read out and type again.
        let random_seed = || u64::from(rand::random::<u32>());
        let chosen_seed = self.seed.or_else(|| (game.fixed_seed)(self));
        self.seed = Some(chosen_seed.unwrap_or_else(random_seed));
        Ok(())
    }

    /// Names the game, its level and its options, but not the seed. Two games with the same key
    /// have results that can be compared.
    pub(crate) fn key(&self) -> String {
        // A level is identified by its built-in name, or else by the name that its file's results
        // are stored under, or else by a hash of its text.
        let document = self.document().map(|document| {
            let name = document.built_in.as_ref().or(document.table.as_ref());
            name.cloned().unwrap_or_else(|| document.hash())
        });
        Self::key_of(self.id().name(), document, &self.values)
    }

    /// Every key that its results may be stored under: its own key first, and then one for each of
    /// its document's `other_tables`.
    pub(crate) fn all_keys(&self) -> Vec<String> {
        let mut keys = vec![self.key()];
        for table in self.document().into_iter().flat_map(|document| &document.other_tables) {
            keys.push(Self::key_of(self.id().name(), Some(table.clone()), &self.values));
        }
        keys
    }

    /// Joins the parts of a key, as in `game level option=value`. Scores store keys, so this format
    /// must never change.
    pub(crate) fn key_of(
        game: &str,
        document: Option<String>,
        options: &BTreeMap<String, String>,
    ) -> String {
        let mut parts = vec![game.to_owned()];
        parts.extend(document);
        parts.extend(options.iter().map(|(name, value)| format!("{name}={value}")));
        parts.join(" ")
    }
}
