//! Candy's flags, opening questions and menu entries.

use std::ops::RangeInclusive;

use super::{campaign, level};
use crate::{Document, arcade::text::quoted, prelude::*};

pub(super) const SIDE_RANGE: RangeInclusive<usize> = 9..=26;
pub(super) const TARGET_RANGE: RangeInclusive<u64> = 1..=1_000_000_000;
pub(crate) const MOVES_RANGE: RangeInclusive<u64> = 1..=10_000;
pub(super) const DEFAULT_SIZE: Size = Size::new(9, 9);
pub(super) const DEFAULT_MOVES: u64 = 20;

pub(super) fn declare(game: Game) -> Game {
    let size = GameOption::text("size", "Rows x columns, from 9x9 to 26x26", |text| {
        parse_size(text).map(|size| size.to_string())
    })
    .ask("Board size, rows x columns")
    .default_value(|setup| without_level(setup, DEFAULT_SIZE));
    let target = GameOption::number("target", "The score to reach", TARGET_RANGE)
        .ask("Target score")
        .default_value(|setup| {
            let size = parse_size(setup.text("size")?).ok()?;
            without_level(setup, default_target(size.cells().count()))
        });
    let moves = GameOption::number("moves", "How many moves there are", MOVES_RANGE)
        .ask("Number of moves")
        .default_value(|setup| without_level(setup, DEFAULT_MOVES));
    let level = GameOption::document(
        "level",
        "A name from `glyphcade levels`, `daily`, or a level file",
        campaign::find,
    );

    game.option(size)
        .option(target)
        .option(moves)
        .option(level)
        .skip_questions_if(|setup| {
            setup.document().is_some() || (setup.has("target") && setup.has("moves"))
        })
        .fixed_seed(|setup| setup.document().map(Document::text).and_then(level::seed_of))
        .menu_entry(MenuEntry::new("Campaign", "").series(campaign::menu_entries()))
        .menu_entry(
            MenuEntry::new("Daily", "today's level, the same for everyone").with("level", "daily"),
        )
        .menu_entry(MenuEntry::new("Candy", "match three, with your own target, moves and size"))
}

/// A level brings its own defaults.
fn without_level(setup: &Setup, default: impl ToString) -> Option<String> {
    setup.document().is_none().then(|| default.to_string())
}

/// 125 points a cell, to the nearest 500.
pub(super) fn default_target(cells: usize) -> u64 {
    ((cells as u64 * 125 + 250) / 500 * 500).max(500)
}

pub(super) fn parse_size(text: &str) -> Result<Size, Refusal> {
    let number = |side: &str| {
        side.trim().parse::<u128>().ok().map(|side| usize::try_from(side).unwrap_or(usize::MAX))
    };
    match text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| Some((number(rows)?, number(columns)?)))
    {
        Some((rows, columns)) if SIDE_RANGE.contains(&rows) && SIDE_RANGE.contains(&columns) => {
            Ok(Size::new(rows, columns))
        }
        Some(_) => Err(Refusal::new(
            "out_of_range",
            format!("{} does not fit: a board is 9 to 26 each way.", quoted(text)),
        )),
        None => Err(Refusal::new(
            "bad_size",
            format!("{} is not a size. Give rows x columns, from 9x9 to 26x26.", quoted(text)),
        )),
    }
}
