//! The daily level and puzzle in the menu: whether they are done, the streak, and the days before.

mod games;
mod par;

use std::collections::BTreeSet;

use jiff::{ToSpan, civil::Date};

pub(super) use games::{dated_name, find};

use super::view::day_named;
use crate::arcade::{
    registry::{Daily, MenuEntry, Opens, Win},
    screen::{Role, Span},
};

const ABOUT: &str = "today's level, the same for everyone";
/// How many past days are listed. `--level` takes any date.
const DAYS_LISTED: usize = 28;

/// What the calendar and the results need to know.
pub(super) const RULES: Daily = Daily { day_of, entries_of, streak, best_streak, par: par::par_of };

/// The menu's entry for today's level, with a remark on whether it is done and on the streak.
pub(super) fn menu_entry() -> MenuEntry {
    let entry = MenuEntry::new("Daily", ABOUT).with("level", "daily");
    let entry = entry.with_icon(Span::new("☼", Role::Orange));
    MenuEntry { remark: Some(|_, today, wins| todays_remark(today, wins)), ..entry }
}

/// A day's level and its puzzle.
fn entries_of(date: Date) -> Vec<MenuEntry> {
    let (moves, _) = games::moves_and_rows_of(date);
    vec![
        MenuEntry::new("Level", "The same deal for everyone.")
            .with("level", format!("daily-{date}")),
        MenuEntry::new("Puzzle", format!("{moves} moves, one solution."))
            .with("level", format!("daily-puzzle-{date}")),
    ]
}

pub(super) fn calendar() -> MenuEntry {
    let entry = MenuEntry::new("Calendar", "each day's level and puzzle, and your streak");
    MenuEntry { opens: Opens::Calendar, ..entry.in_group("Records") }
}

/// The menu's entry that lists the daily levels of the days before today.
pub(super) fn past_days() -> MenuEntry {
    let entry = MenuEntry::new("Past days", "the daily levels of the last four weeks")
        .in_group("Free play");
    MenuEntry { fresh_children: Some(days_before), ..entry }
}

/// An entry for each of the days before today, yesterday first.
fn days_before(today: Date) -> Vec<MenuEntry> {
    today.series((-1).day()).skip(1).take(DAYS_LISTED).map(past_day).collect()
}

/// The menu's entry for one day's level, with the player's best result beside it.
fn past_day(date: Date) -> MenuEntry {
    let label = date.strftime("%Y-%m-%d %a").to_string();
    let entry = MenuEntry::new(label, "").with("level", format!("daily-{date}"));
    MenuEntry { remark: Some(best_result), ..entry }
}

/// The date in the name of a table of scores such as `candy daily-2026-12-25`. A longer name gives
/// `None`, since that table is for other deals, flags or mods.
fn day_of(table: &str) -> Option<Date> {
    day_named(table.strip_prefix("candy ")?)
}

/// The wins of a day's level with its own seed and no flags or mods, best first.
fn wins_of<'a>(day: Date, wins: &'a [Win]) -> impl Iterator<Item = &'a Win<'a>> {
    let table = format!("candy daily-{day}");
    wins.iter().filter(move |win| win.table == table)
}

/// The best win of a day's level in a game that was begun on that day.
fn win_on_the_day<'a>(day: Date, wins: &'a [Win]) -> Option<&'a Win<'a>> {
    wins_of(day, wins).find(|win| win.begun == day)
}

/// What the menu says beside a past day: its best win in a game begun on that day. Failing that, it
/// is the best begun later, and failing that the best begun earlier.
fn best_result(entry: &MenuEntry, _today: Date, wins: &[Win]) -> Option<String> {
    let day = day_named(entry.document_name())?;
    if let Some(win) = win_on_the_day(day, wins) {
        return Some(win.words.to_string());
    }
    if let Some(late) = wins_of(day, wins).find(|win| win.begun > day) {
        return Some(format!("late: {}", late.words));
    }
    let early = wins_of(day, wins).next()?;
    Some(format!("practice: {}", early.words))
}

/// The days whose level or puzzle was won in a game that was begun on that day.
pub(super) fn days_won(wins: &[Win]) -> BTreeSet<Date> {
    let on_their_days = wins.iter().filter(|win| day_of(win.table) == Some(win.begun));
    on_their_days.map(|win| win.begun).collect()
}

/// The most days in a row that were ever won.
pub(super) fn best_streak(wins: &[Win]) -> usize {
    let mut best = 0;
    let mut streak = 0;
    let mut day_before = None;
    for day in days_won(wins) {
        streak = if day.yesterday().ok() == day_before { streak + 1 } else { 1 };
        best = best.max(streak);
        day_before = Some(day);
    }
    best
}

/// How many days in a row have been won, up to today.
fn streak(today: Date, wins: &[Win]) -> usize {
    let won = days_won(wins);
    let mut days_back = today.series((-1).day());
    // Today does not break the streak until it is over.
    if !won.contains(&today) {
        days_back.next();
    }
    days_back.take_while(|day| won.contains(day)).count()
}

/// What the menu says beside "Daily".
fn todays_remark(today: Date, wins: &[Win]) -> Option<String> {
    let streak = streak(today, wins);
    match win_on_the_day(today, wins) {
        Some(win) => Some(format!("done in {}; streak {streak}", win.words)),
        None if days_won(wins).contains(&today) => Some(format!("puzzle done; streak {streak}")),
        None if streak > 0 => Some(format!("not done yet; streak {streak}")),
        None => None,
    }
}
