//! Reading a level from its set-up, and switching on the mechanics that it uses.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use super::lists::{read_colours, read_drops, read_stars};
use super::{
    Catalogue, DEFAULT_MOVES, DEFAULT_SIZE, Level, LevelValue, MOVES_RANGE, Stage, TARGET_RANGE,
    drawing, parse_size, puzzle,
};
use crate::{
    arcade::{
        refusal::Refusal,
        registry::{Document, NameOf, PluginId, Registry, Setup, Switches},
        session::note_if_modded,
        text::{closest, printable, quoted, shortened},
    },
    games::candy::board::{CANDY, Colour, Goals, Kind, Picture, Piece},
};

/// The keys that Candy cannot work without.
pub(crate) const KEYS: [&str; 12] = [
    "version", "plugins", "name", "tip", "target", "moves", "stars", "seed", "colours", "size",
    "board", "drops",
];
/// The key that makes a level a puzzle, if it is `false`.
pub(crate) const REFILL: &str = "refill";
const VERSION: u64 = 1;

/// The top-level keys of a level file.
struct Keys(Vec<LevelValue>);

impl Keys {
    fn get(&self, key: &str) -> Option<&LevelValue> {
        self.0.iter().find(|value| value.key().eq_ignore_ascii_case(key))
    }

    /// Those that Candy reads itself, and no plugin does.
    fn own(&self, catalogue: &Catalogue) -> Self {
        Self(self.0.iter().filter(|value| catalogue.is_own_key(value.key())).cloned().collect())
    }

    /// What `read` makes of a key, if the level has it.
    fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&LevelValue) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        self.get(key).map(read).transpose()
    }

    fn text(&self, key: &str, limit: usize) -> Result<Option<String>, Refusal> {
        self.read(key, |value| Ok(shortened(printable(value.text()?).trim(), limit)))
    }
}

/// The last level that was parsed. Every undo opens it again, and its `drops` may be very many.
#[derive(Resource, Clone, Deref)]
struct LastParsed(Arc<Parsed>);

struct Parsed {
    document: Document,
    keys: Keys,
    drops: OnceLock<Result<Arc<[Colour]>, Refusal>>,
}

impl Parsed {
    fn of_setup(world: &mut World, setup: &Setup) -> Result<Arc<Self>, Refusal> {
        let document = setup.document().cloned().unwrap_or_default();
        let is_it = |last: &&LastParsed| {
            last.document.text == document.text && last.document.origin() == document.origin()
        };
        if let Some(last) = world.get_resource::<LastParsed>().filter(is_it) {
            return Ok(last.0.clone());
        }
        let keys = Keys(LevelValue::parse(document.text(), &document.origin())?);
        let parsed = Arc::new(Self { document, keys, drops: OnceLock::new() });
        world.insert_resource(LastParsed(parsed.clone()));
        Ok(parsed)
    }

    fn drops(&self, colours: &[Colour]) -> Result<Arc<[Colour]>, Refusal> {
        let read = || {
            Ok(self
                .keys
                .read("drops", |value| read_drops(value, colours))?
                .unwrap_or_default()
                .into())
        };
        self.drops.get_or_init(read).clone()
    }
}

impl Level {
    /// Reads the level of the game that is being opened.
    pub(crate) fn of_setup(world: &mut World) -> Result<Self, Refusal> {
        let mut setup = world.resource::<Setup>().clone();
        if let Some(text) = &world.resource::<Stage>().text {
            // Flags such as `--moves` speak of the set-up's own level.
            setup = setup.with_text(text);
            setup.values.clear();
        }
        let parsed = Parsed::of_setup(world, &setup)?;
        let keys = &parsed.keys;
        if is_built_in(&parsed.document, world.resource()) {
            check_built_in_mechanics(keys, world.resource())?;
        }
        let listed = check_needs(keys, world.resource())?;
        let mut level = Self::of_keys(&parsed, &setup, world.resource())?;
        for plugin in listed.into_iter().chain(level.plugins_used(keys, world.resource())) {
            world.resource_mut::<Switches>().turn_on(plugin);
        }
        level.is_modded = note_if_modded(world);
        level.take_in_force(keys, world.resource(), world.resource());
        keys.read("board", |value| drawing::check_calm(value, &level.board, &level.shapes))?;
        if let Some(refill) = keys.get(REFILL)
            && level.is_puzzle
        {
            puzzle::check(&level, &keys.0, refill, world.resource())?;
        }
        Ok(level)
    }

    fn of_keys(parsed: &Parsed, setup: &Setup, catalogue: &Catalogue) -> Result<Self, Refusal> {
        parsed.keys.0.iter().try_for_each(|value| check_key(value, catalogue))?;
        let keys = parsed.keys.own(catalogue);
        let seed = keys.read("seed", |value| value.number(0..=u64::MAX))?;
        let colours = keys.read("colours", read_colours)?.unwrap_or(Colour::ALL.to_vec());
        let own_moves = keys.read("moves", |value| value.number(MOVES_RANGE))?;
        let own_target = keys.read("target", |value| value.number(TARGET_RANGE))?;
        let own_size = keys.read("size", |value| value.read(parse_size))?;
        let size = setup.text("size").map(parse_size).transpose()?.or(own_size);
        let is_puzzle = keys.read(REFILL, LevelValue::switch)? == Some(false);
        let is_endless = setup.has("endless");
        if is_endless && (setup.document().is_some() || setup.has("target") || setup.has("moves")) {
            return Err(Refusal::new(
                "bad_option",
                "--endless cannot go with --level, --target or --moves.",
            ));
        }
        let own_moves = if is_endless { Some(*MOVES_RANGE.end()) } else { own_moves };
        let board = match keys.get("board") {
            Some(value) => drawing::read(value, [own_size, size], &colours, catalogue, is_puzzle)?,
            None => Picture::new(size.unwrap_or(DEFAULT_SIZE)),
        };
        Ok(Self {
            name: keys.text("name", 48)?.filter(|name| !name.is_empty()),
            tip: keys.text("tip", 240)?,
            target: setup.number("target").or(own_target),
            moves: setup.number("moves").or(own_moves).unwrap_or(DEFAULT_MOVES) as u32,
            stars: keys.read("stars", read_stars)?,
            drops: parsed.drops(&colours)?,
            drawing: keys.get("board").cloned(),
            kinds: Vec::new(),
            supplied: supplied(&parsed.keys, catalogue),
            shapes: Vec::new(),
            plugin_keys: Vec::new(),
            is_puzzle,
            is_endless,
            is_modded: false,
            goals: Goals::default(),
            seed,
            colours,
            board,
        })
    }

    /// The plugins whose pieces it draws or supplies, or whose keys it gives as anything but `false`.
    fn plugins_used(&self, keys: &Keys, catalogue: &Catalogue) -> Vec<PluginId> {
        let kinds =
            self.board.pieces().map(|(_, piece)| piece.kind()).chain(self.supplied.iter().copied());
        let drawn = kinds.filter_map(|kind| catalogue.owner_of(kind));
        let is_given = |key| keys.get(key).is_some_and(|value| value.switch() != Ok(false));
        let keyed = catalogue.plugin_keys.iter().filter(|added| is_given(added.key.name));
        drawn.chain(keyed.map(|added| added.owner)).collect()
    }

    /// Takes from the catalogue what the plugins that are on have added.
    fn take_in_force(&mut self, keys: &Keys, catalogue: &Catalogue, switches: &Switches) {
        let kinds = catalogue.kinds.iter().filter(|(owner, _)| switches.is_on(*owner));
        self.kinds = kinds.map(|(_, kind)| *kind).collect();
        let shapes = catalogue.shapes.iter().filter(|(owner, _)| switches.is_on(*owner));
        self.shapes = shapes.map(|(_, shape)| *shape).collect();
        for (_, check) in catalogue.board_checks.iter().filter(|(owner, _)| switches.is_on(*owner))
        {
            self.plugin_keys.extend(keys.get("board").map(|value| (*check, value.clone())));
        }
        for added in catalogue.plugin_keys.iter().filter(|added| switches.is_on(added.owner)) {
            self.plugin_keys
                .extend(keys.get(added.key.name).map(|value| (added.reader, value.clone())));
        }
    }
}

/// Whether the level comes with the program, and not with a plugin or from a file.
fn is_built_in(level: &Document, registry: &Registry) -> bool {
    let of_plugins = &registry.additions(CANDY).documents;
    level.built_in.is_some() && of_plugins.iter().all(|other| other.built_in != level.built_in)
}

/// Refuses a built-in level that needs a mechanic which has given way. Otherwise it would be
/// played by the rules of the plugin that has that mechanic's tokens or keys now.
fn check_built_in_mechanics(keys: &Keys, catalogue: &Catalogue) -> Result<(), Refusal> {
    if !catalogue.has_any_left_out() {
        return Ok(());
    }
    let drawn = keys.read("board", LevelValue::words)?.unwrap_or_default();
    let tokens = drawn.iter().flat_map(LevelValue::text).map(|token| (NameOf::Token, token));
    let mut names = tokens.chain(keys.0.iter().map(|value| (NameOf::LevelKey, value.key())));
    match names.find_map(|(of, name)| catalogue.why_left_out(of, name)) {
        Some(why) => Err(Refusal::new("bad_level", format!("This level cannot be played. {why}"))),
        None => Ok(()),
    }
}

/// The kinds that the level's keys bring in.
fn supplied(keys: &Keys, catalogue: &Catalogue) -> Vec<&'static Kind> {
    let mut tokens = Vec::new();
    for key in catalogue.declared_keys() {
        if let Some(value) = keys.get(key.name) {
            tokens.extend((key.supplied_tokens)(value));
        }
    }
    tokens.iter().filter_map(|token| catalogue.piece(token)).map(Piece::kind).collect()
}

/// The seed that a level asks for. A faulty level has none, and is refused when it starts.
pub(crate) fn seed_of(text: &str) -> Option<u64> {
    Keys(LevelValue::parse(text, "").ok()?).get("seed")?.number(0..=u64::MAX).ok()
}

/// A key such as `name` or `tip`, fit to be shown. A faulty level has none.
pub(crate) fn text_of(text: &str, key: &str) -> Option<String> {
    let keys = Keys(LevelValue::parse(text, "").ok()?);
    Some(printable(keys.get(key)?.text().ok()?.trim()))
}

/// The same text for any two files that differ only in their names, tips, comments, spacing, letter
/// case or order of keys. Stored results depend on it, so it must never change.
pub(crate) fn rules_of(text: &str) -> String {
    let Ok(mut keys) = LevelValue::parse(text, "") else { return text.to_owned() };
    keys.retain(|value| !["name", "tip", "version"].contains(&&*value.key().to_lowercase()));
    LevelValue::plain_table(&keys)
}

pub(super) fn outside_colours(colour: Colour) -> String {
    format!(
        "{} is not among this level's `colours`. Add it there, or use another.",
        colour.letter()
    )
}

/// Refuses a level that needs more than this program has, and returns the plugins that it lists.
fn check_needs(keys: &Keys, registry: &Registry) -> Result<Vec<PluginId>, Refusal> {
    if let Some(version) = keys.get("version")
        && version.number(1..=u64::MAX)? > VERSION
    {
        return Err(version.refuse(format!(
            "this level needs a newer Glyphcade; this one reads version {VERSION}."
        )));
    }
    let plugins = keys.read("plugins", LevelValue::words)?.unwrap_or_default();
    plugins
        .iter()
        .map(|plugin| plugin.read(|name| registry.owners.require_for_level(name)))
        .collect()
}

fn check_key(value: &LevelValue, catalogue: &Catalogue) -> Result<(), Refusal> {
    let known = catalogue.all_keys();
    if known.iter().any(|key| key.eq_ignore_ascii_case(value.key())) {
        return Ok(());
    }
    let fix = if let Some(why) = catalogue.why_left_out(NameOf::LevelKey, value.key()) {
        why.to_owned()
    } else if let Some(near) = closest(value.key(), known.iter().copied()) {
        format!("Did you mean `{near}`?")
    } else {
        format!("It may need a plugin that is missing. The keys here are: {}.", known.join(", "))
    };
    Err(value.refuse(format!("{} is an unknown key. {fix}", quoted(value.key()))))
}
