//! How far the player has got with each entry of the menu.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use jiff::civil::Date;

use super::{Choice, Item, difficulties::Climb, setups::complete_setup_of};
use crate::arcade::{
    clock::Clock,
    player::{Ledger, ListedSave, Score, Shelf, Storage, table_with},
    refusal::Refusal,
    registry::{GameInfo, MenuEntry, Opens, Setup, Win},
    session::mods::has_mods_of,
    text::counted,
};

/// The player's unfinished games and scores, read once for a whole menu.
pub(super) struct Progress {
    pub unfinished: Result<Vec<ListedSave>, Refusal>,
    /// For each set-up's key, the indices of its games in `unfinished`.
    games_of: HashMap<String, Vec<usize>>,
    pub scores: Vec<Score>,
    /// For each set-up's key, the indices of its wins in `scores`. A win with mods is left out
    /// unless this program has those mods.
    wins_of: HashMap<String, Vec<usize>>,
    /// Knows which score table each level file has.
    pub ledger: Ledger,
    today: Date,
}

impl Progress {
    /// Reads the player's saves and scores, and indexes them by the set-up that each is of.
    pub fn read(world: &mut World) -> Self {
        let unfinished = Storage::list(world, Shelf::Unfinished);
        let scores = Storage::scores(world);
        let mut games_of: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, save) in unfinished.iter().flatten().enumerate() {
            games_of.entry(save.key()).or_default().push(at);
        }
        let mut wins_of: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, score) in scores.iter().enumerate().filter(|(_, score)| !score.lost) {
            // A score's table is the key of its set-up, followed by the names of its mods.
            let mods_in_table = table_with(String::new(), &score.mods);
            if let Some(key) = score.table.strip_suffix(&mods_in_table)
                && has_mods_of(world, score)
            {
                wins_of.entry(key.to_owned()).or_default().push(at);
            }
        }
        let ledger = Ledger::read(world);
        let today = world.resource::<Clock>().today();
        Self { unfinished, games_of, scores, wins_of, ledger, today }
    }

    /// The set-up that an entry starts. For a level file, its score table is filled in too.
    fn setup_of(
        &mut self,
        world: &World,
        game: &Arc<GameInfo>,
        entry: &MenuEntry,
    ) -> Option<Setup> {
        let mut setup = complete_setup_of(world, game, entry)?;
        self.ledger.identify(world.resource::<Storage>(), &mut setup);
        Some(setup)
    }

    /// The item for an entry, which says how far the player has got with it.
    pub fn item(&mut self, world: &World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Item {
        let mut item = Item::new(
            &entry.label,
            &entry.about,
            Choice::Entry(game.clone(), Box::new(entry.clone())),
        );
        item.icon.clone_from(&entry.icon);
        item.group = entry.group;
        if entry.is_series {
            let (won, stars) = self.levels_and_stars_won(world, game, entry);
            let all = entry.children.len() as u64;
            item.won = Some((won, all));
            item.about =
                format!("{won} of {} won, {}", counted(all, "level"), counted(stars, "star"));
            if !entry.about.is_empty() {
                item.about += &format!("; {}", entry.about);
            }
        } else {
            item.in_progress = self.in_progress(world, game, entry).cloned();
        }
        if entry.has_difficulties {
            let Climb { suggested, wins } = Climb::of(entry, game, self, world);
            if wins > 0 {
                item.about = format!("{wins} won; next: {}", entry.children[suggested].label);
            }
        }
        if let Opens::OwnLevels = entry.opens {
            let drafts = world.resource::<Storage>().drafts().unwrap_or_default();
            if !drafts.is_empty() {
                item.about += &format!("; {} not saved", counted(drafts.len() as u64, "draft"));
            }
        }
        if let Some(remark) = self.remark_on(entry) {
            item.about = remark;
        }
        item
    }

    /// How many levels of a series are won, and the sum of their best stars.
    fn levels_and_stars_won(
        &mut self,
        world: &World,
        game: &Arc<GameInfo>,
        series: &MenuEntry,
    ) -> (u64, u64) {
        let mut levels = 0;
        let mut all_stars = 0;
        for level in &series.children {
            let stars = best_stars(&self.wins(world, game, level));
            if stars > 0 {
                levels += 1;
                all_stars += u64::from(stars);
            }
        }
        (levels, all_stars)
    }

    /// The words that an entry makes for itself from the player's wins, as the daily level does, or
    /// `None` if it makes none. Its `remark` is given all the wins, with the fewest moves first.
    fn remark_on(&self, entry: &MenuEntry) -> Option<String> {
        let remark = entry.remark?;
        let mut scores: Vec<&Score> = self.scores.iter().collect();
        let by_score = false;
        scores.sort_by_key(|score| score.rank_key(by_score));
        let wins: Vec<Win> = scores.into_iter().map(Score::as_win).collect();
        remark(entry, self.today, &wins)
    }

    /// The newest unfinished game of an entry. An entry with no options has none, since it stands
    /// for no one level or kind of game.
    pub fn in_progress(
        &mut self,
        world: &World,
        game: &Arc<GameInfo>,
        entry: &MenuEntry,
    ) -> Option<&ListedSave> {
        if entry.options.is_empty() {
            return None;
        }
        let setup = self.setup_of(world, game, entry)?;
        // If the entry always deals one seed, as the daily level does, a save with another seed is
        // not its game.
        let fixed_seed = (game.fixed_seed)(&setup).map(|seed| seed.to_string());
        let saves = self.unfinished.as_ref().ok()?;
        for at in indices_for(&self.games_of, &setup) {
            let save = &saves[at];
            let has_the_seed = fixed_seed.as_ref().is_none_or(|seed| *seed == save.seed);
            // A daily level that was begun before its day is only practice, so it is passed over.
            if has_the_seed && !save.is_early(game) {
                return Some(save);
            }
        }
        None
    }

    /// The player's wins of the set-up that an entry starts.
    pub fn wins(&mut self, world: &World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Vec<&Score> {
        let Some(setup) = self.setup_of(world, game, entry) else { return Vec::new() };
        indices_for(&self.wins_of, &setup).into_iter().map(|at| &self.scores[at]).collect()
    }
}

/// The indices that `by_key` lists under any of a set-up's keys, in ascending order.
fn indices_for(by_key: &HashMap<String, Vec<usize>>, setup: &Setup) -> Vec<usize> {
    let mut indices = Vec::new();
    for key in setup.all_keys() {
        if let Some(found) = by_key.get(&key) {
            indices.extend_from_slice(found);
        }
    }
    indices.sort_unstable();
    indices
}

/// The most stars of any of these wins, from 1 to 3, or 0 if there is no win. A win in a game
/// without stars counts as 1.
pub(super) fn best_stars(wins: &[&Score]) -> u8 {
    wins.iter().map(|score| score.stars.unwrap_or(1).clamp(1, 3)).max().unwrap_or(0)
}
