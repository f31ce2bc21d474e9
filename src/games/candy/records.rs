//! Candy's ways to play and its feats, for the records.

use std::collections::HashMap;

use super::{
    board::{Kind, Piece},
    built_in::{CAMPAIGN, LESSONS, PUZZLES},
    daily::{best_streak, days_won},
    rules::LastMove,
};
use crate::arcade::registry::{Feat, Win};

const CASCADE: Feat = of_play("Waterfall", "make a move of five waves");
const LONG_CASCADE: Feat = of_play("Avalanche", "make a move of ten waves");
const BIG_MOVE: Feat = of_play("Jackpot", "score 5,000 points with one move");
const TWO_SPECIALS: Feat = of_play("Double act", "swap two specials");
const TWO_BOMBS: Feat = of_play("Clean slate", "swap two colour bombs");
const LAST_MOVE: Feat = of_play("Nick of time", "win a level with its very last move");

pub(super) const FEATS: &[Feat] = &[
    of_wins("First taste", "win a level of the campaign", |wins| count_won(CAMPAIGN, wins) >= 1),
    of_wins("Sweet tooth", "win 16 levels of the campaign", |wins| count_won(CAMPAIGN, wins) >= 16),
    of_wins("Halfway house", "win 40 levels of the campaign", |wins| {
        count_won(CAMPAIGN, wins) >= 40
    }),
    of_wins("Empty jar", "win the whole campaign", |wins| {
        count_won(CAMPAIGN, wins) == CAMPAIGN.len()
    }),
    of_wins("Constellation", "earn 100 stars in the campaign", |wins| campaign_stars(wins) >= 100),
    of_wins("Galaxy", "earn every star of the campaign", |wins| {
        campaign_stars(wins) == 3 * CAMPAIGN.len()
    }),
    of_wins("Top of the class", "finish every lesson", |wins| {
        count_won(LESSONS, wins) == LESSONS.len()
    }),
    of_wins("Puzzler", "solve ten of the Puzzles", |wins| count_won(PUZZLES, wins) >= 10),
    of_wins("No stone unturned", "solve all the Puzzles", |wins| {
        count_won(PUZZLES, wins) == PUZZLES.len()
    }),
    of_wins("Having the last word", "solve the last puzzle with no help", |wins| {
        wins.iter().any(|win| win.table == "candy puzzles/last-word" && !win.is_helped)
    }),
    of_wins("Good morning", "win a daily game on its day", |wins| !days_won(wins).is_empty()),
    of_wins("A habit", "keep a streak of 3 days", |wins| best_streak(wins) >= 3),
    of_wins("A full week", "keep a streak of 7 days", |wins| best_streak(wins) >= 7),
    of_wins("A full month", "keep a streak of 30 days", |wins| best_streak(wins) >= 30),
    of_wins("Marathon", "end an endless game with 100,000 points", |wins| {
        wins.iter().any(|win| win.score >= 100_000 && mode_of(win.table) == Some("Endless"))
    }),
    CASCADE,
    LONG_CASCADE,
    BIG_MOVE,
    TWO_SPECIALS,
    TWO_BOMBS,
    LAST_MOVE,
];

/// A feat that is earned when the player's recorded wins pass `test`.
const fn of_wins(name: &'static str, about: &'static str, test: fn(&[Win]) -> bool) -> Feat {
    Feat { name, about, is_shown_by: Some(test) }
}

/// A feat that is earned by one move, which no record of a win shows. `feats_of_move` tests for it.
const fn of_play(name: &'static str, about: &'static str) -> Feat {
    Feat { name, about, is_shown_by: None }
}

/// The names of the feats that a move amounts to. `swapped` are the two pieces as they were.
pub(super) fn feats_of_move(
    swapped: [Piece; 2],
    outcome: &LastMove,
    won_with_last_move: bool,
) -> Vec<&'static str> {
    let tests = [
        (CASCADE, outcome.waves >= 5),
        (LONG_CASCADE, outcome.waves >= 10),
        (BIG_MOVE, outcome.gained >= 5_000),
        (TWO_SPECIALS, swapped.iter().all(|piece| piece.is_special())),
        (TWO_BOMBS, swapped.iter().all(|piece| piece.is(&Kind::BOMB))),
        (LAST_MOVE, won_with_last_move),
    ];
    tests.into_iter().filter(|(_, is_done)| *is_done).map(|(feat, _)| feat.name).collect()
}

/// The way to play, such as "Campaign", that the records list a set-up's results under. Its `key`
/// is the game, then the level if there is one, then the options: `candy puddle`, or
/// `candy endless=true size=9x9`.
pub(super) fn mode_of(key: &str) -> Option<&'static str> {
    // In a game with no level, this word is the first option instead.
    let level = key.split(' ').nth(1)?;
    Some(if level.starts_with("daily-puzzle-") {
        "Daily puzzle"
    } else if level.starts_with("daily-") {
        "Daily"
    } else if level.starts_with("puzzles/") {
        "Puzzles"
    } else if level.starts_with("lessons/") {
        "Lessons"
    } else if CAMPAIGN.iter().any(|(name, _)| *name == level) {
        "Campaign"
    } else if key.contains(" endless=") {
        "Endless"
    } else if level.contains('=') {
        // It is an option, so there is no level.
        "Free play"
    } else {
        "Other levels"
    })
}

/// For each of these levels that has been won, the most stars that a win earned. A win's `table`
/// names its game and level. With flags or mods that name is longer, and the win does not count.
fn best_stars(levels: &[(&str, &str)], wins: &[Win]) -> Vec<u8> {
    let mut best: HashMap<&str, u8> = levels.iter().map(|(name, _)| (*name, 0)).collect();
    for win in wins {
        if let Some(stars) = win.table.strip_prefix("candy ").and_then(|name| best.get_mut(name)) {
            // Every win counts as at least one star, so 0 is left only for a level that is not won.
            *stars = win.stars.clamp(1, 3).max(*stars);
        }
    }
    best.into_values().filter(|stars| *stars > 0).collect()
}

/// How many of these levels have been won with no flags or mods.
fn count_won(levels: &[(&str, &str)], wins: &[Win]) -> usize {
    best_stars(levels, wins).len()
}

fn campaign_stars(wins: &[Win]) -> usize {
    best_stars(CAMPAIGN, wins).into_iter().map(usize::from).sum()
}
