//! The format that saves and replays share. `docs/formats.md` describes it.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Deserializer, Serialize};

use crate::arcade::{
    number::parse_number,
    refusal::Refusal,
    registry::{Document, GameInfo, Registry, SavedState, Setup, Status},
    text::{LINE_LIMIT, damage_in_words, printable, shortened},
};

const FORMAT: &str = "glyphcade-save";
const VERSION: u64 = 1;
/// The most characters that a list shows of a save's title, progress or seed.
const LONGEST_LISTED: usize = 60;

/// The help that a player has had in a game. It is shown beside the score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assists {
    pub undo: bool,
    pub hint: bool,
    /// The player had help with the same deal in another game, or had seen its secrets.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub retried: bool,
}

/// The level that a saved game is played on.
#[derive(Clone, Serialize, Deserialize)]
struct SavedDocument {
    /// The level's name, if it came with the program.
    built_in: Option<String>,
    lines: Vec<String>,
    /// The file that it came from, for the `new` command to read again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    /// Whether that file is one of a pack, for the `next` command.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    in_pack: bool,
    /// What a level file's results are stored under.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    table: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Save {
    format: String,
    version: u64,
    pub game: String,
    pub id: String,
    pub saved_at: Timestamp,
    /// The UTC date on which the game was dealt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    begun: Option<Date>,
    /// Sorts saves by age. It is greater than any earlier save's, even if the clock was set back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub order: Option<i64>,
    pub title: String,
    pub progress: String,
    /// The plugins that are needed to open it.
    pub plugins: BTreeSet<String>,
    /// The mods that were in force during any part of the game.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub mods: BTreeSet<String>,
    pub seed: String,
    /// Whether every seed deals this same game, so that lists leave the seed out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignores_seed: bool,
    options: BTreeMap<String, String>,
    document: Option<SavedDocument>,
    pub assists: Assists,
    pub state: SavedState,
    /// The moves that led to `state`.
    pub commands: Vec<String>,
    /// The moves that `redo` would play.
    pub undone: Vec<String>,
    /// For a daily game: the score after each of the `commands` and `undone` moves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<u64>,
    /// For a tour: the charms that have been offered, for the records.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub met: Vec<String>,
    /// Earlier states, by the number of moves made, so that undo need not replay the whole game.
    pub checkpoints: BTreeMap<usize, SavedState>,
}

/// As much of a save as a list needs.
#[derive(Clone, Deserialize)]
pub(crate) struct ListedSave {
    #[serde(skip)]
    pub path: PathBuf,
    pub game: String,
    #[serde(default)]
    pub id: String,
    pub saved_at: Timestamp,
    begun: Option<Date>,
    order: Option<i64>,
    pub title: String,
    pub progress: String,
    #[serde(default)]
    pub seed: String,
    #[serde(default)]
    ignores_seed: bool,
    #[serde(default)]
    options: BTreeMap<String, String>,
    document: Option<ListedDocument>,
    #[serde(default)]
    pub assists: Assists,
    #[serde(default)]
    pub met: Vec<String>,
    #[serde(default)]
    state: ListedState,
}

#[derive(Clone, Deserialize)]
struct ListedDocument {
    built_in: Option<String>,
    table: Option<String>,
    #[serde(rename = "lines", default, deserialize_with = "hash_of_lines")]
    hash: String,
}

/// Reads a level's lines and keeps only their hash, so that a list of many saves stays small.
fn hash_of_lines<'de, D: Deserializer<'de>>(lines: D) -> Result<String, D::Error> {
    let text = Vec::<String>::deserialize(lines)?.join("\n");
    Ok(Document { text: text.into(), ..Document::default() }.hash())
}

#[derive(Clone, Default, Deserialize)]
struct ListedState {
    #[serde(default)]
    status: Status,
}

/// Parses a save as `T`. The format and version are checked first, so that a save from a newer
/// version is not reported as damaged.
fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Refusal> {
    #[derive(Deserialize)]
    struct Stamp {
        format: String,
        version: u64,
    }
    let damaged = |error: serde_json::Error| {
        let cause =
            if text.trim().is_empty() { "it is empty".to_owned() } else { damage_in_words(&error) };
        Refusal::bad_save(format!("it is damaged, or not a saved game: {cause}."))
    };
    let Stamp { format, version } = serde_json::from_str(text).map_err(damaged)?;
    if format != FORMAT || version == 0 {
        return Err(Refusal::bad_save("it is not a saved game."));
    }
    if version > VERSION {
        let cause = format!(
            "it was saved by a newer version of Glyphcade (format {version}; this one reads up to {VERSION})."
        );
        return Err(Refusal::new("newer_version", cause));
    }
    serde_json::from_str(text).map_err(damaged)
}

/// The date that a game's id starts with. It is used for a save that has no `begun`.
fn day_in(id: &str) -> Option<Date> {
    let date = id.get(.."20261225".len())?;
    Date::strptime("%Y%m%d", date).ok()
}

impl ListedSave {
    /// Whether it is of this set-up's game or a variant of that, and has all the set-up's options.
    pub fn fits(&self, wanted: &Setup, registry: &Registry) -> bool {
        let is_of_game = self.game == wanted.id().name()
            || registry.variants_of(wanted.id()).any(|variant| self.game == variant.id.name());
        is_of_game
            && wanted.values.iter().all(|(name, value)| self.options.get(name) == Some(value))
    }

    /// Whether it is a daily level that was begun before its day, and so stays practice.
    pub fn is_early(&self, game: &GameInfo) -> bool {
        let day = game.daily.and_then(|daily| (daily.day_of)(&self.key()));
        let begun = self.begun.or_else(|| day_in(&self.id));
        begun.zip(day).is_some_and(|(begun, day)| begun < day)
    }

    /// Whether a list should show the seed: it does unless the seed is known to make no difference.
    pub fn shows_seed(&self, registry: &Registry) -> bool {
        !self.ignores_seed
            && registry.find(&self.game).ok().is_none_or(|game| game.seed_matters(&self.key()))
    }

    /// A number that is greater for later saves. A save that stores none goes by its time.
    pub fn order(&self) -> i64 {
        self.order.unwrap_or(self.saved_at.as_microsecond())
    }

    pub fn status(&self) -> Status {
        self.state.status
    }

    /// The [key](Setup::key) of its set-up.
    pub fn key(&self) -> String {
        // `document` is the level, if there is one. It goes by its built-in name, or else by
        // `table` (the name that a level file's results are stored under), or else by its hash.
        let level_name = self.document.as_ref().map(|document| {
            let name = document.built_in.as_ref().or(document.table.as_ref());
            name.unwrap_or(&document.hash).clone()
        });
        Setup::key_of(&self.game, level_name, &self.options)
    }

    /// Reads what a list needs from the `text` of the save at `path`.
    pub fn parse(path: PathBuf, text: &str) -> Result<Self, Refusal> {
        let listed: Self = read(text).map_err(|refusal| refusal.at(path.display()))?;
        // The file may be a stranger's, so its texts are made safe and short enough for a list.
        let shown = |text| shortened(&printable(text), LONGEST_LISTED);
        Ok(Self {
            path,
            title: shown(&listed.title),
            progress: shown(&listed.progress),
            seed: shown(&listed.seed),
            ..listed
        })
    }
}

impl Save {
    /// A save with its set-up filled in.
    pub fn new(setup: &Setup, saved_at: Timestamp) -> Self {
        let document = setup.document().map(|document| SavedDocument {
            built_in: document.built_in.clone(),
            path: document
                .path
                .as_ref()
                .and_then(|path| super::whole_path(path).to_str().map(str::to_owned)),
            in_pack: document.is_in_pack,
            table: document.table.clone(),
            lines: document.text.split('\n').map(str::to_owned).collect(),
        });
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            game: setup.id().name().to_owned(),
            saved_at,
            begun: setup.begun,
            seed: setup.seed().to_string(),
            options: setup.values.clone(),
            document,
            ..Self::default()
        }
    }

    /// Reads a save. The file may be a stranger's, so a command that is too long or not printable
    /// is refused.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let save: Self = read(text)?;
        let could_be_typed = |line: &String| line.len() <= LINE_LIMIT && printable(line) == *line;
        if !save.commands.iter().chain(&save.undone).all(could_be_typed) {
            return Err(Refusal::bad_save("it holds a command that no one could have typed."));
        }
        Ok(save)
    }

    /// A copy without the path of its level, which would show others the player's folder names.
    pub fn for_sharing(&self) -> Self {
        let document = self.document.clone().map(|document| SavedDocument {
            path: None,
            in_pack: false,
            ..document
        });
        Self { document, ..self.clone() }
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).expect("a save has only strings and numbers as keys")
            + "\n"
    }

    /// Rebuilds the game's set-up, with the checks that command-line flags get.
    pub fn setup(&self, registry: &Registry) -> Result<Setup, Refusal> {
        // Refuse a save that needs a plugin which this program lacks.
        for plugin in &self.plugins {
            registry.owners.require(plugin)?;
        }
        let mut setup = Setup::new(registry.find(&self.game)?);
        registry.owners.check_maker(setup.id(), &self.plugins)?;
        setup.seed =
            Some(parse_number(&self.seed, 0..=u64::MAX).map_err(|refusal| refusal.at("`seed`"))?);
        setup.begun = self.begun.or_else(|| day_in(&self.id));
        for (name, value) in &self.options {
            setup.set(name, value)?;
        }
        setup.document = self.document.as_ref().map(|document| Document {
            built_in: document.built_in.as_deref().map(printable),
            path: document.path.as_ref().map(PathBuf::from),
            gives_way: false,
            is_stored: true,
            is_in_pack: document.in_pack,
            is_pack: false,
            table: document.table.as_deref().map(printable),
            other_tables: Vec::new(),
            text: document.lines.join("\n").into(),
        });
        setup.complete()?;
        Ok(setup)
    }
}
