//! Reading a level from its set-up, and switching on the mechanics that it uses.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use super::{
    Catalogue, DEFAULT_MOVES, DEFAULT_SIZE, Level, LevelValue, MOVES_RANGE, Stage, TARGET_RANGE,
    drawing,
    file::Keys,
    lists::{read_colours, read_drops, read_stars},
    needs, parse_size, puzzle,
};
use crate::{
    arcade::{
        refusal::Refusal,
        registry::{Document, PluginId, Setup, Switches},
        session::note_if_modded,
        text::{flag, shortened},
    },
    games::candy::board::{Colour, Goals, Kind, Picture, Piece},
};

/// The keys that Candy cannot work without.
pub(crate) const KEYS: [&str; 12] = [
    "version", "plugins", "name", "tip", "target", "moves", "stars", "seed", "colours", "size",
    "board", "drops",
];
/// The key that makes a level a puzzle, if it is `false`.
pub(crate) const REFILL: &str = "refill";
/// The key that names who made a level.
pub(crate) const AUTHOR: &str = "author";
const LONGEST_NAME: usize = 48;

/// The last level that was parsed. It is kept because every undo opens the level again, and a long
/// list of `drops` is slow to read.
#[derive(Resource)]
struct LastParsed(Arc<Parsed>);

/// A level file with its keys, and its `drops` once they have been read.
struct Parsed {
    document: Document,
    keys: Keys,
    drops: OnceLock<Result<Arc<[Colour]>, Refusal>>,
}

impl Parsed {
    /// Parses the set-up's level file, or reuses the last result if the file is the same.
    fn of_setup(world: &mut World, setup: &Setup) -> Result<Arc<Self>, Refusal> {
        let document = setup.document().cloned().unwrap_or_default();
        if let Some(LastParsed(last)) = world.get_resource()
            && last.document.text == document.text
            && last.document.origin() == document.origin()
        {
            return Ok(last.clone());
        }
        let keys = Keys::parse(document.text(), &document.origin())?;
        let parsed = Arc::new(Self { document, keys, drops: OnceLock::new() });
        world.insert_resource(LastParsed(parsed.clone()));
        Ok(parsed)
    }

    /// The colours that the `drops` key lists for new candies. They are read only once.
    fn drops(&self, colours: &[Colour]) -> Result<Arc<[Colour]>, Refusal> {
        let read = || match self.keys.get("drops") {
            Some(value) => read_drops(value, colours).map(Arc::from),
            None => Ok(Arc::default()),
        };
        self.drops.get_or_init(read).clone()
    }
}

impl Level {
    /// Reads the level of the game that is being opened, and switches on the plugins that it uses.
    pub(crate) fn of_setup(world: &mut World) -> Result<Self, Refusal> {
        let mut setup = world.resource::<Setup>().clone();
        if let Some(text) = &world.resource::<Stage>().text {
            // A plugin has dealt a later level. Flags such as `--moves` apply only to the first.
            setup = setup.with_text(text);
            setup.values.clear();
        }
        let parsed = Parsed::of_setup(world, &setup)?;
        let keys = &parsed.keys;
        let catalogue = world.resource::<Catalogue>();
        let registry = world.resource();
        // A plugin is switched on if the level lists it in `plugins`, or uses its pieces or keys.
        let listed = needs::check(&parsed.document, keys, registry, catalogue)?;
        let mut level = Self::of_keys(&parsed, &setup, catalogue)?;
        let used = level.plugins_used(keys, catalogue);

        for plugin in listed.into_iter().chain(used) {
            world.resource_mut::<Switches>().turn_on(plugin);
        }
        level.is_modded = note_if_modded(world);

        let catalogue = world.resource::<Catalogue>();
        // The checks of the board must follow this, since plugins' shapes count as runs.
        level.take_plugin_additions(keys, catalogue, world.resource::<Switches>());
        if let Some(value) = keys.get("board") {
            drawing::check_for_runs(value, &level.board, &level.shapes)?;
        }
        if level.is_puzzle
            && let Some(refill) = keys.get(REFILL)
        {
            puzzle::check(&level, &keys.0, refill, catalogue)?;
        }
        Ok(level)
    }

    /// Reads Candy's own keys. A flag such as `--moves` overrides the key of the same name.
    fn of_keys(parsed: &Parsed, setup: &Setup, catalogue: &Catalogue) -> Result<Self, Refusal> {
        let keys = parsed.keys.only(|key| catalogue.is_own_key(key));
        let seed = keys.seed()?;
        let colours = keys.read("colours", read_colours)?.unwrap_or(Colour::ALL.to_vec());
        let file_moves = keys.read("moves", |value| value.number(MOVES_RANGE))?;
        let file_target = keys.read("target", |value| value.number(TARGET_RANGE))?;
        let file_size = keys.read("size", |value| value.read(parse_size))?;
        let size = setup.text("size").map(parse_size).transpose()?.or(file_size);
        let is_puzzle = keys.read(REFILL, LevelValue::switch)? == Some(false);
        let is_endless = is_endless(setup)?;
        // Even an endless game has a limit of moves: the highest that there is.
        let moves = if is_endless {
            *MOVES_RANGE.end()
        } else {
            setup.number("moves").or(file_moves).unwrap_or(DEFAULT_MOVES)
        };
        let board = match keys.get("board") {
            Some(value) => drawing::read(value, [file_size, size], &colours, catalogue, is_puzzle)?,
            None => Picture::new(size.unwrap_or(DEFAULT_SIZE)),
        };
        let author = keys.text(AUTHOR)?.filter(|author| !author.is_empty());
        let name = keys.text("name")?.filter(|name| !name.is_empty());
        Ok(Self {
            name: name.map(|name| shortened(&name, LONGEST_NAME)),
            author: author.map(|author| shortened(&author, LONGEST_NAME)),
            tip: keys.read("tip", LevelValue::sentence)?,
            target: setup.number("target").or(file_target),
            moves: moves as u32,
            stars: keys.read("stars", read_stars)?,
            drops: parsed.drops(&colours)?,
            drawing: keys.get("board").cloned(),
            supplied: supplied(&parsed.keys, catalogue),
            is_puzzle,
            is_endless,
            seed,
            colours,
            board,
            // The rest is known once its mechanics are switched on.
            kinds: Vec::new(),
            shapes: Vec::new(),
            plugin_keys: Vec::new(),
            is_modded: false,
            goals: Goals::default(),
        })
    }

    /// The plugins that the level uses: it draws or supplies one of their pieces, or has one of
    /// their keys with any value but `false`.
    fn plugins_used(&self, keys: &Keys, catalogue: &Catalogue) -> Vec<PluginId> {
        let drawn = self.board.pieces().map(|(_, piece)| piece.kind());
        let kinds = drawn.chain(self.supplied.iter().copied());
        let mut used: Vec<PluginId> = kinds.filter_map(|kind| catalogue.owner_of(kind)).collect();
        for added in &catalogue.plugin_keys {
            if keys.get(added.key.name).is_some_and(|value| value.switch() != Ok(false)) {
                used.push(added.owner);
            }
        }
        used
    }

    /// Copies into the level the kinds, shapes, board checks and key readers of the plugins that
    /// are on.
    fn take_plugin_additions(&mut self, keys: &Keys, catalogue: &Catalogue, switches: &Switches) {
        self.kinds = in_force(&catalogue.kinds, switches);
        self.shapes = in_force(&catalogue.shapes, switches);
        if let Some(board) = keys.get("board") {
            for check in in_force(&catalogue.board_checks, switches) {
                self.plugin_keys.push((check, board.clone()));
            }
        }
        for added in catalogue.plugin_keys.iter().filter(|added| switches.is_on(added.owner)) {
            if let Some(value) = keys.get(added.key.name) {
                self.plugin_keys.push((added.reader, value.clone()));
            }
        }
    }
}

/// The entries whose plugins are on.
fn in_force<T: Copy>(entries: &[(PluginId, T)], switches: &Switches) -> Vec<T> {
    entries.iter().filter(|(owner, _)| switches.is_on(*owner)).map(|(_, entry)| *entry).collect()
}

/// Whether `--endless` is given. It refuses that flag beside a level, a target or a limit of moves.
fn is_endless(setup: &Setup) -> Result<bool, Refusal> {
    let has_an_end = setup.document().is_some() || setup.has("target") || setup.has("moves");
    if setup.has("endless") && has_an_end {
        let [endless, level, target, moves] = ["endless", "level", "target", "moves"].map(flag);
        let message = format!("{endless} cannot go with {level}, {target} or {moves}.");
        return Err(Refusal::new("bad_option", message));
    }
    Ok(setup.has("endless"))
}

/// The kinds of piece that the level's keys can add in play, even if the board does not draw them.
fn supplied(keys: &Keys, catalogue: &Catalogue) -> Vec<&'static Kind> {
    let mut tokens = Vec::new();
    for key in catalogue.declared_keys() {
        if let Some(value) = keys.get(key.name) {
            tokens.extend((key.supplied_tokens)(value));
        }
    }
    tokens.iter().filter_map(|token| catalogue.piece(token)).map(Piece::kind).collect()
}
