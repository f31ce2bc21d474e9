//! The help that fits the game in play.

use super::level;
use crate::arcade::registry::Setup;

const LEVEL: &str = include_str!("../../../assets/help/candy.txt");
const ENDLESS: &str = include_str!("../../../assets/help/endless.txt");
const PUZZLE: &str = include_str!("../../../assets/help/puzzle.txt");
const SPECIALS: &str = include_str!("../../../assets/help/specials.txt");
const COMMANDS: &str = include_str!("../../../assets/help/candy-commands.txt");

/// The sections that come before those of the mechanics.
pub(super) fn sections(setup: &Setup) -> Vec<&'static str> {
    let introduction = if setup.has("endless") {
        ENDLESS
    } else if setup.document().is_some_and(|level| level::is_puzzle(level.text())) {
        PUZZLE
    } else {
        LEVEL
    };
    vec![introduction, SPECIALS, COMMANDS]
}
