//! The entries that games declare, with how far the player has got in each.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Choice, Item, Menu};
use crate::arcade::{
    player::{Listed, Score, Shelf, Storage, best_in, table_with},
    refusal::Refusal,
    registry::{GameInfo, MenuEntry, Registry, Setup, Win},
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
        } else if let Some(setup) = completed(world, game, entry) {
            let newest = self.unfinished.iter().flatten().find(|save| save.is_of(&setup));
            item.in_progress = newest.cloned();
        }
        if let Some(remark) = remark(entry, &self.scores) {
            item.about = remark;
        }
        item
    }

    /// A win with mods counts only in a program that has them.
    fn wins(&self, world: &mut World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Vec<&Score> {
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
        let children = entry.fresh_children.map_or_else(|| entry.children.clone(), |make| make());
        let has_stars = entry.is_series || entry.fresh_children.is_some();
        let item = |child| {
            let wins = progress.wins(world, game, child);
            Item {
                stars: has_stars.then(|| best_stars(&wins)),
                best: best_in(wins).map(Score::words),
                ..progress.item(world, game, child)
            }
        };
        let items: Vec<Item> = children.iter().map(item).collect();
        let suggested = items.iter().position(|item| item.stars == Some(0)).unwrap_or_default();
        let chapters = entry.is_series.then_some(entry.chapters);
        Self { suggested, chapters, ..Self::new(&entry.label, items) }
    }

    /// The series that a set-up is part of, with its level suggested.
    pub fn around(world: &mut World, setup: &Setup) -> Option<Self> {
        let (series, place) = place_in_series(world, setup)?;
        let series = series.clone();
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

fn remark(entry: &MenuEntry, scores: &[Score]) -> Option<String> {
    let remark = entry.remark?;
    let mut scores: Vec<&Score> = scores.iter().collect();
    scores.sort_by_key(|score| score.rank_key(false));
    remark(entry, &scores.into_iter().map(Score::as_win).collect::<Vec<Win>>())
}

/// What the menu says of the entry that starts this set-up.
pub(crate) fn remark_on(world: &mut World, setup: &Setup) -> Option<String> {
    let mut entries = setup.game.entries.iter().filter(|entry| entry.remark.is_some());
    let entry = entries.find(|entry| starts(world, entry, setup))?;
    remark(entry, &Storage::scores(world))
}

fn setup_of(world: &World, game: Arc<GameInfo>, entry: &MenuEntry) -> Result<Setup, Refusal> {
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

pub(crate) fn start_entry(
    world: &mut World,
    game: Arc<GameInfo>,
    entry: &MenuEntry,
) -> Result<Mode, Refusal> {
    let setup = setup_of(world, game, entry)?;
    Mode::start(world, setup)
}

fn starts(world: &World, entry: &MenuEntry, setup: &Setup) -> bool {
    completed(world, &setup.game, entry).is_some_and(|own| own.key() == setup.key())
}

fn place_in_series<'a>(world: &'a World, setup: &'a Setup) -> Option<(&'a MenuEntry, usize)> {
    let added = &world.resource::<Registry>().additions(setup.id()).entries;
    let mut all = setup.game.entries.iter().chain(added).filter(|entry| entry.is_series);
    all.find_map(|series| {
        let place = series.children.iter().position(|level| starts(world, level, setup))?;
        Some((series, place))
    })
}

pub(crate) fn next_in_series(world: &World, setup: &Setup) -> Option<MenuEntry> {
    let (series, place) = place_in_series(world, setup)?;
    series.children.get(place + 1).cloned()
}
