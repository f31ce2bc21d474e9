//! How far the player has got through a list of difficulties. Its first entry is a lesson.

use std::sync::Arc;

use bevy::prelude::*;

use super::{entries::entry_starts, progress::Progress};
use crate::arcade::{
    player::Score,
    registry::{GameInfo, MenuEntry, Setup},
};

/// How many clean wins it takes for the next difficulty to be suggested.
const CLEAN_WINS_TO_GO_ON: usize = 3;

/// How many of these wins had three stars and no help.
fn clean(wins: &[&Score]) -> usize {
    wins.iter().filter(|win| win.stars == Some(3) && !win.is_assisted()).count()
}

/// Such as "4 won, 2 clean".
pub(super) fn wins_in_words(wins: &[&Score]) -> String {
    format!("{} won, {} clean", wins.len(), clean(wins))
}

pub(super) struct Climb {
    /// The index of the entry to play next.
    pub suggested: usize,
    /// The wins of all the entries together.
    pub wins: usize,
}

impl Climb {
    pub fn of(
        list: &MenuEntry,
        game: &Arc<GameInfo>,
        progress: &mut Progress,
        world: &World,
    ) -> Self {
        let mut climb = Self { suggested: 0, wins: 0 };
        for (at, entry) in list.children.iter().enumerate() {
            let wins = progress.wins(world, game, entry);
            climb.wins += wins.len();
            if clean(&wins) >= CLEAN_WINS_TO_GO_ON {
                climb.suggested = at + 1;
            }
        }
        // A player who has won anything needs no lesson.
        let first = usize::from(climb.wins > 0);
        climb.suggested = climb.suggested.max(first).min(list.children.len() - 1);
        climb
    }
}

/// If this set-up is the lesson of a list of difficulties, the easiest of those.
pub(in crate::arcade::session) fn after_lesson(world: &World, setup: &Setup) -> Option<MenuEntry> {
    let list = setup.game.entries.iter().find(|entry| entry.has_difficulties)?;
    match &list.children[..] {
        [lesson, easiest, ..] if entry_starts(world, lesson, setup) => Some(easiest.clone()),
        _ => None,
    }
}
