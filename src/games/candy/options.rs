//! Candy's flags, opening questions and menu entries.

use super::{
    campaign, daily,
    level::{
        self, DEFAULT_MOVES, DEFAULT_SIZE, MOVES_RANGE, TARGET_RANGE, default_target, parse_size,
    },
    records, tools,
};
use crate::arcade::registry::{Document, Game, GameOption, MenuEntry, Setup};

/// Adds Candy's flags, opening questions and menu entries to the game.
pub(super) fn declare(game: Game) -> Game {
    let size = GameOption::text("size", "Rows x columns, from 9x9 to 26x26", |text| {
        parse_size(text).map(|size| size.to_string())
    })
    .ask("Board size, rows x columns")
    .default_value(|setup| without_level(setup, DEFAULT_SIZE));
    let target = GameOption::number("target", "The score to reach", TARGET_RANGE)
        .ask("Target score")
        .default_value(default_target_option);
    let moves = GameOption::number("moves", "How many moves there are", MOVES_RANGE)
        .ask("Number of moves")
        .default_value(default_moves_option);
    let level = GameOption::document(
        "level",
        "A name from `glyphcade levels`, `daily`, `daily-puzzle`, a level file, or a pack",
        campaign::find,
    );

    game.option(size)
        .option(target)
        .option(moves)
        .option(level)
        .option(GameOption::switch("endless", "Play with no target, until the command `end`"))
        .skip_questions_if(is_settled_by_flags)
        .endless_if(|setup| setup.has("endless"))
        .with_free_commands(&["end"])
        .fixed_seed(|setup| setup.document().map(Document::text).and_then(level::seed_of))
        // A puzzle is the same whatever the seed. A set-up's key starts with its game and level.
        .seedless_if(|key| {
            key.starts_with("candy puzzles/") || key.starts_with("candy daily-puzzle-")
        })
        .with_packs(campaign::menu_entry, level::rules_of, tools::quick_win_rate)
        .with_dated_names(daily::dated_name)
        .with_daily(daily::RULES)
        .with_records(records::mode_of, records::FEATS)
        .menu_entry(campaign::series())
        .menu_entry(daily::menu_entry())
        .menu_entry(
            MenuEntry::new("Candy", "match three, with your own target, moves and size")
                .in_group("Free play"),
        )
}

/// Whether the flags say enough to deal a game without asking anything.
fn is_settled_by_flags(setup: &Setup) -> bool {
    setup.document().is_some()
        || setup.has("endless")
        || (setup.has("target") && setup.has("moves"))
}

/// The default for `--target`, which depends on the size. An endless game or a level has none.
fn default_target_option(setup: &Setup) -> Option<String> {
    if setup.has("endless") {
        return None;
    }
    let size = parse_size(setup.text("size")?).ok()?;
    without_level(setup, default_target(size.cells().count()))
}

/// The default for `--moves`. An endless game or a level has none.
fn default_moves_option(setup: &Setup) -> Option<String> {
    if setup.has("endless") { None } else { without_level(setup, DEFAULT_MOVES) }
}

/// A default that holds only when no level is given, since a level brings its own.
fn without_level(setup: &Setup, default: impl ToString) -> Option<String> {
    if setup.document().is_some() { None } else { Some(default.to_string()) }
}
