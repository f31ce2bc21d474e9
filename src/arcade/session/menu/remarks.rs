//! What the menu says of an entry that depends on the player's wins, such as the daily level.

use bevy::prelude::*;
use jiff::civil::Date;

use super::entries::starts;
use crate::arcade::{
    clock::Clock,
    player::{Score, Storage},
    registry::{MenuEntry, Setup, Win},
};

pub(super) fn remark(entry: &MenuEntry, today: Date, scores: &[Score]) -> Option<String> {
    let remark = entry.remark?;
    let mut scores: Vec<&Score> = scores.iter().collect();
    scores.sort_by_key(|score| score.rank_key(false));
    remark(entry, today, &scores.into_iter().map(Score::as_win).collect::<Vec<Win>>())
}

/// What the menu says of the entry that starts this set-up.
pub(crate) fn remark_on(world: &mut World, setup: &Setup) -> Option<String> {
    let mut entries = setup.game.entries.iter().filter(|entry| entry.remark.is_some());
    let entry = entries.find(|entry| starts(world, entry, setup))?;
    remark(entry, world.resource::<Clock>().today(), &Storage::scores(world))
}
