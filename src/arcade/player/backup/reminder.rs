//! A browser may erase a page's storage, so a player with much to lose is told to back it up.

use bevy::prelude::*;
use jiff::{SignedDuration, Timestamp};

use crate::arcade::{
    clock::Clock,
    player::{Notices, Pack, Storage, Write},
};

/// The file in the data folder that holds the time of the last backup.
const NOTE: &str = ".backed-up";
const RECENT: SignedDuration = SignedDuration::from_hours(30 * 24);
const MANY_RESULTS: usize = 10;
const MANY_LEVELS: usize = 3;

/// Records that a backup was made just now, which stops the reminder for a while.
pub(crate) fn note_backup(world: &mut World) {
    let now = world.resource::<Clock>().now();
    Storage::put(world, [Write::Note(NOTE, now.to_string())]);
}

/// Leaves one notice, if there is much to lose and no recent backup.
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page reminds"))]
pub(crate) fn remind_to_back_up(world: &mut World) {
    let storage = world.resource::<Storage>();
    let now = world.resource::<Clock>().now();
    let last = storage.read_note(NOTE).and_then(|time| time.trim().parse::<Timestamp>().ok());
    if last.is_some_and(|last| now.duration_since(last) < RECENT) {
        return;
    }
    if storage.scores_quietly().len() >= MANY_RESULTS || count_levels(storage) >= MANY_LEVELS {
        let notice =
            "A browser may erase your progress. To keep a copy, choose Back up in Settings.";
        world.resource_mut::<Notices>().tell_once(notice);
    }
}

/// How many levels of their own the player has, in packs or not. Unreadable folders count as empty.
fn count_levels(storage: &Storage) -> usize {
    let Some(folder) = storage.levels_folder() else { return 0 };
    let Ok(Some(top_folder)) = Pack::in_folder(storage, &folder) else { return 0 };
    let mut count = top_folder.levels.len();
    for folder in &top_folder.subfolders {
        if let Ok(Some(pack)) = Pack::in_folder(storage, folder) {
            count += pack.levels.len();
        }
    }
    count
}
