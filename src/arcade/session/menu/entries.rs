//! The entries that games declare, with how far the player has got in each.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use super::{Choice, Item, Menu, packs, remarks::remark};
use crate::arcade::{
    clock::Clock,
    player::{Listed, Notices, Score, Shelf, Storage, best_in, table_with},
    refusal::Refusal,
    registry::{GameInfo, MenuEntry, Registry, Setup},
    screen::Screen,
    session::{Mode, draw_game, lifecycle, mods::has_mods},
    text::counted,
};

/// What the player has stored.
pub(super) struct Progress {
    pub unfinished: Result<Vec<Listed>, Refusal>,
    scores: Vec<Score>,
}

impl Progress {
    pub fn read(world: &mut World) -> Self {
        Self { unfinished: Storage::list(world, Shelf::Unfinished), scores: Storage::scores(world) }
    }

    pub fn item(&self, world: &mut World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Item {
        let mut item =
            Item::new(&entry.label, &entry.about, Choice::Entry(game.clone(), entry.clone()));
        if entry.is_series {
            let stars: Vec<u8> = entry
                .children
                .iter()
                .map(|level| best_stars(&self.wins(world, game, level)))
                .collect();
            let won = stars.iter().filter(|stars| **stars > 0).count();
            let earned = counted(stars.iter().map(|stars| u64::from(*stars)).sum(), "star");
            item.about = format!("{won} of {} levels won, {earned}", stars.len());
            if !entry.about.is_empty() {
                item.about += &format!("; {}", entry.about);
            }
        } else if let Some(setup) = completed(world, game, entry) {
            let seed = (game.fixed_seed)(&setup).map(|seed| seed.to_string());
            let is_of_it = |save: &&Listed| {
                setup.document().is_some()
                    && save.key() == setup.key()
                    && !save.is_early(game)
                    && seed.as_ref().is_none_or(|seed| *seed == save.seed)
            };
            let newest = self.unfinished.iter().flatten().find(is_of_it);
            item.in_progress = newest.cloned();
        }
        if let Some(remark) = remark(entry, world.resource::<Clock>().today(), &self.scores) {
            item.about = remark;
        }
        item
    }

    /// A win with mods counts only in a program that has them.
    pub fn wins(&self, world: &mut World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Vec<&Score> {
        let Some(key) = completed(world, game, entry).map(|setup| setup.key()) else {
            return Vec::new();
        };
        let counts = |score: &&Score| {
            score.table.starts_with(&key)
                && score.table == table_with(key.clone(), &score.mods)
                && has_mods(world, game, &score.mods)
        };
        self.scores.iter().filter(counts).collect()
    }
}

fn best_stars(wins: &[&Score]) -> u8 {
    wins.iter().map(|score| score.stars.unwrap_or(1).clamp(1, 3)).max().unwrap_or(0)
}

impl Menu {
    pub(super) fn of_entry(world: &mut World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Self {
        let progress = Progress::read(world);
        let today = world.resource::<Clock>().today();
        let children =
            entry.fresh_children.map_or_else(|| entry.children.clone(), |make| make(today));
        let has_stars = entry.is_series || entry.fresh_children.is_some();
        let mut items = Vec::new();
        let mut suggested = None;
        for child in &children {
            let wins = progress.wins(world, game, child);
            let mut item = Item {
                stars: has_stars.then(|| best_stars(&wins)),
                best: best_in(wins).map(Score::words),
                ..progress.item(world, game, child)
            };
            let is_file = Path::new(child.document_name()).has_root();
            if let Some(Err(refusal)) = is_file.then(|| packs::check(world, game, child)) {
                Notices::left_alone(world, &refusal);
                "cannot be played".clone_into(&mut item.about);
            } else if item.stars == Some(0) {
                suggested.get_or_insert(items.len());
            }
            items.push(item);
        }
        let suggested = suggested.unwrap_or_default();
        let chapters = entry.is_series.then_some(entry.chapters);
        Self { suggested, chapters, ..Self::new(&entry.label, items) }
    }

    /// The series that a set-up is part of, with its level suggested.
    pub fn around(world: &mut World, setup: &Setup) -> Option<Self> {
        let (series, place) = place_in_series(world, setup)?;
        lifecycle::clear(world);
        Some(Self { suggested: place, ..Self::of_entry(world, &setup.game, &series) })
    }

    /// How an item's game looks at its start.
    pub fn preview(&self, world: &mut World, item: usize) -> Option<Screen> {
        let Choice::Entry(game, entry) = &self.items[item].choice else { return None };
        preview(world, game, entry)
    }

    /// A board to show the themes on: the first level of the first series.
    pub fn sample(world: &mut World) -> Option<Screen> {
        let games = world.resource::<Registry>().games.iter().map(|(game, _)| game);
        let mut entries =
            games.flat_map(|game| game.entries.iter().map(move |entry| (game, entry)));
        let (game, series) = entries.find(|(_, entry)| entry.is_series)?;
        let (game, level) = (game.clone(), series.children.first()?.clone());
        preview(world, &game, &level)
    }
}

/// Deals a game that no one is told of, draws it and clears it away.
fn preview(world: &mut World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Option<Screen> {
    let setup = completed(world, game, entry)?;
    let screen = lifecycle::open(world, &setup, None).ok().map(|()| draw_game(world));
    lifecycle::clear(world);
    screen
}

pub(super) fn setup_of(
    world: &World,
    game: Arc<GameInfo>,
    entry: &MenuEntry,
) -> Result<Setup, Refusal> {
    let mut setup = Setup::new(game);
    for (option, value) in &entry.options {
        setup.give(option, value.as_ref(), world)?;
    }
    Ok(setup)
}

/// The set-up of an entry's games, but for the seed.
fn completed(world: &World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Option<Setup> {
    let mut setup = Setup { seed: Some(0), ..setup_of(world, game.clone(), entry).ok()? };
    setup.complete().ok().map(|()| setup)
}

pub(super) fn start_entry(
    world: &mut World,
    game: Arc<GameInfo>,
    entry: &MenuEntry,
) -> Result<Mode, Refusal> {
    let setup = setup_of(world, game, entry)?;
    Mode::start(world, setup)
}

pub(super) fn starts(world: &World, entry: &MenuEntry, setup: &Setup) -> bool {
    completed(world, &setup.game, entry).is_some_and(|own| own.key() == setup.key())
}

/// The game's own series, and those that plugins have added.
pub(super) fn all_series<'a>(
    world: &'a World,
    game: &'a GameInfo,
) -> impl Iterator<Item = &'a MenuEntry> {
    let added = &world.resource::<Registry>().additions(game.id).entries;
    game.entries.iter().chain(added).filter(|entry| entry.is_series)
}

fn place_in_series(world: &World, setup: &Setup) -> Option<(MenuEntry, usize)> {
    // Where a series is of levels, a game with no level is in none.
    if setup.game.level_entry.is_some() && setup.document().is_none() {
        return None;
    }
    packs::place_in_pack(world.resource(), setup).or_else(|| {
        all_series(world, &setup.game).find_map(|series| {
            let place = series.children.iter().position(|level| starts(world, level, setup))?;
            Some((series.clone(), place))
        })
    })
}

/// The levels of its series that come after a set-up's, or `None` if it is in no series.
pub(crate) fn rest_of_series(world: &World, setup: &Setup) -> Option<Vec<MenuEntry>> {
    let found = place_in_series(world, setup);
    found.map(|(mut series, place)| series.children.split_off(place + 1))
}

/// Starts the first of these that is not broken, and names those that are.
pub(crate) fn start_first(
    world: &mut World,
    game: &Arc<GameInfo>,
    entries: &[MenuEntry],
) -> Result<Mode, Refusal> {
    let Some((entry, rest)) = entries.split_first() else {
        return Err(Refusal::new(
            "no_next",
            "`next` leads on only after a win in the campaign or a pack.",
        ));
    };
    start_entry(world, game.clone(), entry).or_else(|refusal| {
        if rest.is_empty() {
            return Err(refusal);
        }
        Notices::left_alone(world, &refusal);
        start_first(world, game, rest)
    })
}
