//! A date's level and its puzzle. Neither may ever change, since results are compared by date.

use jiff::civil::{Date, date};

use crate::{
    arcade::{grid::Cell, registry::Document},
    games::candy::{built_in::WEEK, level::DEFAULT_SIZE, tools::Drawing},
};

/// One puzzle on each line, as its moves and its rows: `2: _ G _ / R R G / G G R`. They come from
/// `generate --puzzle`, and are kept as text so that no plugin or later generator can change one.
const PUZZLES: &str = include_str!("../../../../assets/levels/daily/puzzles.txt");
/// The Monday that has the first line's puzzle. The lines go round again, before it and after.
const FIRST_DAY: Date = date(2026, 12, 28);

/// Turns `daily` and `daily-puzzle` into today's names, such as `daily-2026-12-25`. Any other name
/// gives `None`.
pub(crate) fn dated_name(name: &str, today: Date) -> Option<String> {
    let name = name.trim().to_lowercase();
    ["daily", "daily-puzzle"].contains(&name.as_str()).then(|| format!("{name}-{today}"))
}

/// The level or the puzzle with a name such as `daily-2026-12-25` or `daily-puzzle-2026-12-25`.
pub(crate) fn find(name: &str) -> Option<Document> {
    let date_in = |text: &str| text.parse::<Date>().ok().filter(|date| date.year() > 0);
    match name.strip_prefix("daily-puzzle-") {
        Some(date) => date_in(date).map(puzzle_of),
        None => date_in(name.strip_prefix("daily-")?).map(level_of),
    }
}

/// The board for the date's weekday, with the date as its seed.
fn level_of(date: Date) -> Document {
    let (_, board) = WEEK[date.weekday().to_monday_zero_offset() as usize];
    let text = format!("name = \"Daily {date}\"\nseed = \"{}\"\n{board}", date.strftime("%Y%m%d"));
    Document::built_in(format!("daily-{date}"), text)
}

/// Writes the date's puzzle as a level file, from its line of `PUZZLES`.
fn puzzle_of(date: Date) -> Document {
    let (moves, rows) = moves_and_rows_of(date);
    let rows: Vec<Vec<&str>> =
        rows.split('/').map(|row| row.split_whitespace().collect()).collect();
    // The puzzle stands in the middle of a board of holes.
    let top = (DEFAULT_SIZE.rows() - rows.len()) / 2;
    let left = (DEFAULT_SIZE.columns() - rows[0].len()) / 2;
    let token_at = |cell: Cell| {
        let row = rows.get(cell.row().checked_sub(top)?)?;
        row.get(cell.column().checked_sub(left)?).copied()
    };
    let board = Drawing::new(DEFAULT_SIZE, |cell| token_at(cell).unwrap_or("."));
    let text = format!(
        "name = \"Daily puzzle {date}\"\nmoves = {moves}\nrefill = false\nboard = {board}\n"
    );
    // It gives way: a file or a level of the player's with the same name is opened in its place.
    Document { gives_way: true, ..Document::built_in(format!("daily-puzzle-{date}"), text) }
}

/// The date's puzzle, as its number of moves and its rows: the parts of its line of `PUZZLES`
/// before and after the colon.
pub(super) fn moves_and_rows_of(date: Date) -> (&'static str, &'static str) {
    let lines: Vec<&str> = PUZZLES.lines().collect();
    let days = (date - FIRST_DAY).get_days();
    // The lines repeat for ever. `rem_euclid` also gives an index for a date before `FIRST_DAY`.
    let line = lines[days.rem_euclid(lines.len() as i32) as usize];
    line.split_once(':').expect("each line starts with its moves")
}
