//! The daily level in the menu: whether it is done, the streak, and the days before.

use jiff::{ToSpan, civil::Date};

use crate::arcade::registry::{MenuEntry, Win};

const ABOUT: &str = "today's level, the same for everyone";
/// How many past days are listed. `--level` takes any date.
const DAYS_LISTED: usize = 28;

pub(super) fn menu_entry() -> MenuEntry {
    let entry = MenuEntry::new("Daily", ABOUT).with("level", "daily");
    MenuEntry { remark: Some(|_, today, wins| standing(today, wins)), ..entry }
}

pub(super) fn past_days() -> MenuEntry {
    let entry = MenuEntry::new("Past days", "the daily levels of the last four weeks");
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

/// The wins of a level's own deal, with no mods or flags, best first.
fn wins_of<'a>(level: &str, wins: &'a [Win]) -> impl Iterator<Item = &'a Win<'a>> {
    let table = format!("candy {level}");
    wins.iter().filter(move |win| win.table == table)
}

fn result(entry: &MenuEntry, _today: Date, wins: &[Win]) -> Option<String> {
    let (_, level) = entry.options.first()?;
    wins_of(level, wins).next().map(|win| win.words.clone())
}

/// The days in a row whose level was won on the day. Today does not break it until it is over.
fn streak(today: Date, wins: &[Win]) -> usize {
    let is_won = |day: &Date| wins_of(&format!("daily-{day}"), wins).any(|win| win.date == *day);
    today.series((-1).day()).skip(usize::from(!is_won(&today))).take_while(is_won).count()
}

fn standing(today: Date, wins: &[Win]) -> Option<String> {
    match (wins_of(&format!("daily-{today}"), wins).next(), streak(today, wins)) {
        (Some(win), streak) => Some(format!("done in {}; streak {streak}", win.words)),
        (None, 0) => None,
        (None, streak) => Some(format!("not done yet; streak {streak}")),
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_streak_counts_days_won_on_the_day_and_with_their_own_deal() {
        let win = |table, day| Win { table, date: date(2027, 1, day), words: "9 moves".to_owned() };
        let wins = [
            win("candy daily-2027-01-01", 2),
            win("candy daily-2027-01-02", 2),
            win("candy daily-2027-01-03", 3),
            win("candy daily-2027-01-04 other-deals", 4),
        ];
        let on = |day| standing(date(2027, 1, day), &wins);
        assert_eq!(on(3).as_deref(), Some("done in 9 moves; streak 2"));
        assert_eq!(on(4).as_deref(), Some("not done yet; streak 2"));
        assert_eq!(on(5), None);
    }
}
