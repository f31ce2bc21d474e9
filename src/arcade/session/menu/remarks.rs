//! What the menu says of an entry that depends on the player's wins, such as the daily level.

use jiff::civil::Date;

use crate::arcade::{
    player::Score,
    registry::{MenuEntry, Win},
};

pub(super) fn remark(entry: &MenuEntry, today: Date, scores: &[Score]) -> Option<String> {
    let remark = entry.remark?;
    let mut scores: Vec<&Score> = scores.iter().collect();
    scores.sort_by_key(|score| score.rank_key(false));
    remark(entry, today, &scores.into_iter().map(Score::as_win).collect::<Vec<Win>>())
}
