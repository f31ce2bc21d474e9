//! A feat: something worth doing once, such as a move of ten waves.

use super::Win;

pub(crate) struct Feat {
    /// Its title. A feat of play is stored under it, so that title must never change.
    pub name: &'static str,
    /// What to do, such as "win every puzzle".
    pub about: &'static str,
    /// Whether these wins amount to the feat. It is `None` for a feat of play, which no result
    /// shows: the game names that in its reply to the move.
    pub is_shown_by: Option<fn(&[Win]) -> bool>,
}
