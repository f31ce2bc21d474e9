//! Levels: a file's keys, with the flags laid over them. `docs/levels.md` describes the format.

mod drawing;
mod value;

use bevy::prelude::*;

pub use value::LevelValue;

use super::{
    board::Picture,
    catalogue::{Catalogue, KeyReader},
    options::{DEFAULT_MOVES, DEFAULT_SIZE, MOVES_RANGE, TARGET_RANGE, parse_size},
};
use crate::{
    arcade::{
        registry::Registry,
        text::{closest, printable, quoted, shortened},
    },
    prelude::*,
};

/// The keys that Candy itself owns.
pub(super) const KEYS: [&str; 12] = [
    "version", "plugins", "name", "tip", "target", "moves", "stars", "seed", "colours", "size",
    "board", "drops",
];
const VERSION: u64 = 1;

/// The level in play, with the flags laid over it. It does not change during a game.
#[derive(Resource, Debug)]
pub struct Level {
    pub(crate) name: Option<String>,
    pub(crate) tip: Option<String>,
    target: Option<u64>,
    moves: u32,
    /// Moves left for two and three stars.
    stars: Option<[u64; 2]>,
    colours: Vec<Colour>,
    drops: Vec<Colour>,
    board: Picture,
    /// Where the board is drawn, for a fault that only dealing finds.
    drawing: Option<LevelValue>,
    plugin_keys: Vec<(KeyReader, LevelValue)>,
    /// The goals as they start.
    goals: Goals,
}

impl Level {
    /// The score to reach, if the level has a score goal. With no `target` key, that is only known
    /// once plugins have added their goals, after [`Step::Start`].
    pub fn target(&self) -> Option<u64> {
        self.target
    }

    /// How many moves the player starts with.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// The colours in play.
    pub fn colours(&self) -> &[Colour] {
        &self.colours
    }

    pub(crate) fn size(&self) -> Size {
        self.board.size()
    }

    pub(crate) fn board(&self) -> &Picture {
        &self.board
    }

    pub(crate) fn drops(&self) -> &[Colour] {
        &self.drops
    }

    pub(crate) fn goals(&self) -> &Goals {
        &self.goals
    }

    pub(super) fn plugin_keys(&self) -> &[(KeyReader, LevelValue)] {
        &self.plugin_keys
    }

    /// How many moves must be left for two and for three stars.
    pub(crate) fn star_moves(&self) -> [u64; 2] {
        self.stars
            .unwrap_or([15, 30].map(|percent| (u64::from(self.moves) * percent).div_ceil(100)))
    }

    pub(super) fn settle_goals(&mut self, goals: Goals, fallback_target: Option<u64>) {
        self.goals = goals;
        self.target = self.target.or(fallback_target);
    }

    pub(super) fn refuse_board(&self, cause: &str) -> Refusal {
        self.drawing
            .as_ref()
            .map_or_else(|| Refusal::new("bad_level", cause), |drawing| drawing.refuse(cause))
    }

    pub(super) fn of_setup(world: &World) -> Result<Self, Refusal> {
        let (setup, catalogue) = (world.resource::<Setup>(), world.resource::<Catalogue>());
        let keys = match setup.document() {
            Some(document) => LevelValue::parse(document.text(), &document.origin())?,
            None => Vec::new(),
        };
        let get = |key: &str| keys.iter().find(|value| value.key().eq_ignore_ascii_case(key));
        let number = |key, range| get(key).map(|value| value.number(range)).transpose();
        let text = |key, limit| {
            get(key)
                .map(|value| value.text().map(|text| shortened(printable(text).trim(), limit)))
                .transpose()
        };

        check_needs(get("version"), get("plugins"), world.resource::<Registry>())?;
        keys.iter().try_for_each(|value| check_key(value, catalogue))?;
        number("seed", 0..=u64::MAX)?;
        let colours = get("colours").map_or(Ok(Colour::ALL.to_vec()), read_colours)?;
        let own_moves = number("moves", MOVES_RANGE)?;
        let own_size = get("size").map(|value| value.read(parse_size)).transpose()?;
        let size = setup.text("size").map(parse_size).transpose()?.or(own_size);
        let board = match get("board") {
            Some(value) => drawing::read(value, [own_size, size], &colours, catalogue)?,
            None => Picture::new(size.unwrap_or(DEFAULT_SIZE)),
        };
        let plugin_keys = catalogue
            .level_keys
            .iter()
            .filter_map(|(key, reader)| Some((*reader, get(key)?.clone())));
        Ok(Self {
            name: text("name", 48)?.filter(|name| !name.is_empty()),
            tip: text("tip", 240)?,
            target: setup.number("target").or(number("target", TARGET_RANGE)?),
            moves: setup.number("moves").or(own_moves).unwrap_or(DEFAULT_MOVES) as u32,
            stars: get("stars").map(read_stars).transpose()?,
            drops: get("drops").map_or(Ok(Vec::new()), |value| read_drops(value, &colours))?,
            drawing: get("board").cloned(),
            plugin_keys: plugin_keys.collect(),
            goals: Goals::default(),
            colours,
            board,
        })
    }
}

/// The seed that a level asks for. A faulty level has none, and is refused when it starts.
pub(super) fn seed_of(text: &str) -> Option<u64> {
    let keys = LevelValue::parse(text, "").ok()?;
    keys.iter().find(|value| value.key().eq_ignore_ascii_case("seed"))?.number(0..=u64::MAX).ok()
}

pub(super) fn outside_colours(colour: Colour) -> String {
    format!(
        "{} is not among this level's `colours`. Add it there, or use another.",
        colour.letter()
    )
}

fn check_needs(
    version: Option<&LevelValue>,
    plugins: Option<&LevelValue>,
    registry: &Registry,
) -> Result<(), Refusal> {
    if let Some(version) = version
        && version.number(1..=u64::MAX)? > VERSION
    {
        return Err(version.refuse(format!(
            "this level needs a newer Glyphcade; this one reads version {VERSION}."
        )));
    }
    let plugins = plugins.map(LevelValue::words).transpose()?.unwrap_or_default();
    plugins.iter().try_for_each(|plugin| plugin.read(|name| registry.owners.require(name)))
}

fn check_key(value: &LevelValue, catalogue: &Catalogue) -> Result<(), Refusal> {
    let known: Vec<&str> =
        KEYS.into_iter().chain(catalogue.level_keys.iter().map(|(key, _)| *key)).collect();
    if known.iter().any(|key| key.eq_ignore_ascii_case(value.key())) {
        return Ok(());
    }
    let fix = match closest(value.key(), known.iter().copied()) {
        Some(near) => format!("Did you mean `{near}`?"),
        None => format!(
            "It may need a plugin that is missing. The keys here are: {}.",
            known.join(", ")
        ),
    };
    Err(value.refuse(format!("{} is an unknown key. {fix}", quoted(value.key()))))
}

fn read_colours(value: &LevelValue) -> Result<Vec<Colour>, Refusal> {
    let mut colours = value
        .words()?
        .iter()
        .map(|word| word.read(str::parse))
        .collect::<Result<Vec<Colour>, _>>()?;
    let given = colours.len();
    colours.sort();
    colours.dedup();
    if given < 4 || colours.len() < given {
        return Err(value
            .refuse("`colours` must name four or five different colours, such as \"R Y G B\"."));
    }
    Ok(colours)
}

fn read_drops(value: &LevelValue, colours: &[Colour]) -> Result<Vec<Colour>, Refusal> {
    let drop = |word: &LevelValue| match word.read(str::parse)? {
        colour if colours.contains(&colour) => Ok(colour),
        colour => Err(word.refuse(outside_colours(colour))),
    };
    value.words()?.iter().map(drop).collect()
}

fn read_stars(value: &LevelValue) -> Result<[u64; 2], Refusal> {
    let numbers = value
        .words()?
        .iter()
        .map(|word| word.number(0..=*MOVES_RANGE.end()))
        .collect::<Result<Vec<_>, _>>()?;
    match numbers[..] {
        [two, three] if two <= three => Ok([two, three]),
        _ => Err(value.refuse(
            "`stars` must be the moves left for two and then for three stars, such as [4, 8].",
        )),
    }
}
