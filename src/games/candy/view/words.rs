//! Phrases that several parts of the screen share.

use crate::{arcade::text::counted, games::candy::rules::LastMove};

pub(crate) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let Some(first) = letters.next() else { return String::new() };
    first.to_uppercase().chain(letters).collect()
}

/// What the move scored, such as "360 points in 2 waves".
pub(super) fn points_and_waves(last_move: &LastMove) -> String {
    let points = counted(last_move.gained, "point");
    if last_move.waves > 1 { format!("{points} in {} waves", last_move.waves) } else { points }
}
