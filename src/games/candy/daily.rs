//! The daily level in the menu: whether it is done, the streak, and the days before.

use std::collections::HashSet;

use jiff::{ToSpan, civil::Date};

use super::view::day_named;
use crate::arcade::{
    registry::{Daily, MenuEntry, Win},
    screen::{Role, Span},
};

const ABOUT: &str = "today's level, the same for everyone";
/// How many past days are listed. `--level` takes any date.
const DAYS_LISTED: usize = 28;

pub(super) const RULES: Daily = Daily { day_of, streak };

pub(super) fn menu_entry() -> MenuEntry {
    let entry = MenuEntry::new("Daily", ABOUT).with("level", "daily");
    let entry = entry.with_icon(Span::new("☼", Role::Orange));
    MenuEntry { remark: Some(|_, today, wins| standing(today, wins)), ..entry }
}

pub(super) fn past_days() -> MenuEntry {
    let entry = MenuEntry::new("Past days", "the daily levels of the last four weeks")
        .in_group("Free play");
    MenuEntry { fresh_children: Some(days_before), ..entry }
}

fn days_before(today: Date) -> Vec<MenuEntry> {
    let day = |date: Date| {
        let label = date.strftime("%Y-%m-%d %a").to_string();
        let entry = MenuEntry::new(label, "").with("level", format!("daily-{date}"));
        MenuEntry { remark: Some(result), ..entry }
    };
    today.series((-1).day()).skip(1).take(DAYS_LISTED).map(day).collect()
}

/// A table with anything more in its name has other deals, flags or mods.
fn day_of(table: &str) -> Option<Date> {
    day_named(table.strip_prefix("candy ")?)
}

/// The wins of a day's own deal, best first.
fn wins_of<'a>(day: Date, wins: &'a [Win]) -> impl Iterator<Item = &'a Win<'a>> {
    let table = format!("candy daily-{day}");
    wins.iter().filter(move |win| win.table == table)
}

/// A day's best win on the day, or else its best late one.
fn result(entry: &MenuEntry, _today: Date, wins: &[Win]) -> Option<String> {
    let day = day_named(entry.document_name())?;
    if let Some(win) = wins_of(day, wins).find(|win| win.begun == day) {
        return Some(win.words.to_string());
    }
    match wins_of(day, wins).find(|win| win.begun > day) {
        Some(win) => Some(format!("late: {}", win.words)),
        None => wins_of(day, wins).next().map(|win| format!("practice: {}", win.words)),
    }
}

/// The days in a row whose level was won in a game begun on the day. Today does not break it until
/// it is over.
fn streak(today: Date, wins: &[Win]) -> usize {
    let on_their_days = wins.iter().filter(|win| day_of(win.table) == Some(win.begun));
    let won: HashSet<Date> = on_their_days.map(|win| win.begun).collect();
    let days = today.series((-1).day()).skip(usize::from(!won.contains(&today)));
    days.take_while(|day| won.contains(day)).count()
}

fn standing(today: Date, wins: &[Win]) -> Option<String> {
    match (wins_of(today, wins).find(|win| win.begun == today), streak(today, wins)) {
        (Some(win), streak) => Some(format!("done in {}; streak {streak}", win.words)),
        (None, 0) => None,
        (None, streak) => Some(format!("not done yet; streak {streak}")),
    }
}
