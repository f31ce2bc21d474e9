//! The entries that games declare, with how far the player has got in each.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Choice, Item, Menu};
use crate::arcade::{
    player::{Listed, Score, Shelf, Storage, table_with},
    refusal::Refusal,
    registry::{GameInfo, MenuEntry, Registry, Setup},
    session::{Mode, mods::has_mods},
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
            let stars: Vec<u8> =
                entry.children.iter().map(|level| self.stars(world, game, level)).collect();
            let won = stars.iter().filter(|stars| **stars > 0).count();
            let earned = counted(stars.iter().map(|stars| u64::from(*stars)).sum(), "star");
            item.about = format!("{won} of {} levels won, {earned}", stars.len());
        } else if let Some(setup) = completed(world, game, entry) {
            let newest = self.unfinished.iter().flatten().find(|save| save.is_of(&setup));
            item.in_progress = newest.map(|save| save.path.clone());
        }
        item
    }

    /// A win with mods counts only in a program that has them.
    fn stars(&self, world: &mut World, game: &Arc<GameInfo>, entry: &MenuEntry) -> u8 {
        let Some(key) = completed(world, game, entry).map(|setup| setup.key()) else { return 0 };
        let mut best = 0;
        for score in self.scores.iter().filter(|score| score.table.starts_with(&key)) {
            if score.table == table_with(key.clone(), &score.mods)
                && has_mods(world, game, &score.mods)
            {
                best = best.max(score.stars.unwrap_or(1).clamp(1, 3));
            }
        }
        best
    }
}

impl Menu {
    pub(super) fn of_entry(world: &mut World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Self {
        let progress = Progress::read(world);
        let item = |child| Item {
            stars: entry.is_series.then(|| progress.stars(world, game, child)),
            ..progress.item(world, game, child)
        };
        let items: Vec<Item> = entry.children.iter().map(item).collect();
        let suggested = items.iter().position(|item| item.stars == Some(0)).unwrap_or_default();
        Self { suggested, ..Self::new(&entry.label, items) }
    }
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

pub(crate) fn next_in_series(world: &World, setup: &Setup) -> Option<MenuEntry> {
    let key = setup.key();
    let added = &world.resource::<Registry>().additions(setup.id()).entries;
    let series = setup.game.entries.iter().chain(added).filter(|entry| entry.is_series);
    let is_it = |entry| completed(world, &setup.game, entry).is_some_and(|own| own.key() == key);
    let mut pairs = series.flat_map(|entry| entry.children.windows(2));
    pairs.find(|pair| is_it(&pair[0])).map(|pair| pair[1].clone())
}
