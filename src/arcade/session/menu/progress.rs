//! How far the player has got with each entry of the menu.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use jiff::civil::Date;

use super::{Choice, Item, entries::complete_setup_of, remarks::remark};
use crate::arcade::{
    clock::Clock,
    player::{Ledger, ListedSave, Score, Shelf, Storage, table_with},
    refusal::Refusal,
    registry::{GameInfo, MenuEntry, Opens, Setup},
    session::mods::has_mods,
    text::counted,
};

/// What the player has stored.
pub(super) struct Progress {
    pub unfinished: Result<Vec<ListedSave>, Refusal>,
    /// The places in `unfinished` of the games of each set-up.
    games_of: HashMap<String, Vec<usize>>,
    scores: Vec<Score>,
    /// The places in `scores` of the wins of each set-up, with any mods.
    wins_of: HashMap<String, Vec<usize>>,
    pub ledger: Ledger,
    today: Date,
}

impl Progress {
    pub fn read(world: &mut World) -> Self {
        let (unfinished, scores) =
            (Storage::list(world, Shelf::Unfinished), Storage::scores(world));
        let mut games_of: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, save) in unfinished.iter().flatten().enumerate() {
            games_of.entry(save.key()).or_default().push(at);
        }
        let mut wins_of: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, score) in scores.iter().enumerate() {
            if let Some(key) = score.table.strip_suffix(&table_with(String::new(), &score.mods)) {
                wins_of.entry(key.to_owned()).or_default().push(at);
            }
        }
        let (ledger, today) = (Ledger::read(world), world.resource::<Clock>().today());
        Self { unfinished, games_of, scores, wins_of, ledger, today }
    }

    /// The set-up of an entry's games, with the table that its results are in.
    pub fn setup_of(
        &mut self,
        world: &mut World,
        game: &Arc<GameInfo>,
        entry: &MenuEntry,
    ) -> Option<Setup> {
        let mut setup = complete_setup_of(world, game, entry)?;
        self.ledger.identify(world.resource(), &mut setup);
        Some(setup)
    }

    pub fn item(&mut self, world: &mut World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Item {
        let mut item =
            Item::new(&entry.label, &entry.about, Choice::Entry(game.clone(), entry.clone()));
        item.icon.clone_from(&entry.icon);
        item.group = entry.group;
        if entry.is_series {
            let (mut won, mut earned) = (0, 0);
            for level in &entry.children {
                let stars = best_stars(&self.wins(world, game, level));
                won += u64::from(stars > 0);
                earned += u64::from(stars);
            }
            let (levels, earned) =
                (counted(entry.children.len() as u64, "level"), counted(earned, "star"));
            item.won = Some((won, entry.children.len() as u64));
            item.about = format!("{won} of {levels} won, {earned}");
            if !entry.about.is_empty() {
                item.about += &format!("; {}", entry.about);
            }
        } else {
            item.in_progress = self.in_progress(world, game, entry).cloned();
        }
        if let Opens::OwnLevels = entry.opens
            && let drafts @ 1.. =
                world.resource::<Storage>().drafts().map_or(0, |drafts| drafts.len())
        {
            item.about += &format!("; {} not saved", counted(drafts as u64, "draft"));
        }
        if let Some(remark) = remark(entry, self.today, &self.scores) {
            item.about = remark;
        }
        item
    }

    /// The newest unfinished game of an entry that always starts the same level or kind of game.
    pub fn in_progress(
        &mut self,
        world: &mut World,
        game: &Arc<GameInfo>,
        entry: &MenuEntry,
    ) -> Option<&ListedSave> {
        if entry.options.is_empty() {
            return None;
        }
        let setup = self.setup_of(world, game, entry)?;
        let seed = (game.fixed_seed)(&setup).map(|seed| seed.to_string());
        let saves = self.unfinished.as_ref().ok()?;
        let mut saves = places(&self.games_of, &setup).into_iter().map(|at| &saves[at]);
        saves.find(|save| !save.is_early(game) && seed.as_ref().is_none_or(|it| *it == save.seed))
    }

    /// A win with mods counts only in a program that has them.
    pub fn wins(
        &mut self,
        world: &mut World,
        game: &Arc<GameInfo>,
        entry: &MenuEntry,
    ) -> Vec<&Score> {
        let Some(setup) = self.setup_of(world, game, entry) else { return Vec::new() };
        let wins = places(&self.wins_of, &setup).into_iter().map(|at| &self.scores[at]);
        wins.filter(|score| has_mods(world, game, &score.mods)).collect()
    }
}

/// What an index has for a set-up under either of its keys, in order.
fn places(index: &HashMap<String, Vec<usize>>, setup: &Setup) -> Vec<usize> {
    let keys = [Some(setup.key()), setup.earlier_key()].into_iter().flatten();
    let mut places: Vec<usize> =
        keys.filter_map(|key| index.get(&key)).flatten().copied().collect();
    places.sort_unstable();
    places
}

pub(super) fn best_stars(wins: &[&Score]) -> u8 {
    wins.iter().map(|score| score.stars.unwrap_or(1).clamp(1, 3)).max().unwrap_or(0)
}
