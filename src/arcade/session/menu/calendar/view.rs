//! The calendar in words, and as JSON.

use serde_json::json;

use super::{Calendar, DayWin, Manner};
use crate::arcade::{
    clock::Clock,
    screen::{Json, Line},
    session::Item,
    text::counted,
};

/// How long it is until the next daily game, at midnight UTC, such as "the next is in 5 h 12 min".
/// A part of a minute counts as a whole one.
pub(crate) fn time_to_next_day(clock: &Clock) -> String {
    const SECONDS_IN_DAY: i64 = 24 * 60 * 60;
    let seconds_gone = clock.now().as_second().rem_euclid(SECONDS_IN_DAY);
    let seconds_left = SECONDS_IN_DAY - seconds_gone;
    let minutes = (seconds_left as u64).div_ceil(60);
    format!("the next is in {} h {} min", minutes / 60, minutes % 60)
}

impl Manner {
    fn word(self) -> &'static str {
        match self {
            Self::Unaided => "unaided",
            Self::Helped => "helped",
            Self::Late => "late",
        }
    }
}

impl Calendar {
    /// The lines above the day's games, which are `items`: the streak, and each day with a win.
    pub(in crate::arcade::session::menu) fn lines(
        &self,
        items: &[Item],
        clock: &Clock,
    ) -> Vec<Line> {
        let Self { streak, best_streak, won, .. } = self;
        let next = time_to_next_day(clock);
        let mut lines = vec![format!("Streak {streak}, best {best_streak}, {won} won; {next}.")];
        lines.push(self.selected.strftime("%B %Y:").to_string());
        let heading_count = lines.len();
        for day in &self.days {
            let mut wins = Vec::new();
            for (item, win) in items.iter().zip(&day.wins) {
                if let Some(DayWin { stars, manner }) = win {
                    let stars = counted((*stars).into(), "star");
                    wins.push(format!("{} {stars}, {}", item.label.to_lowercase(), manner.word()));
                }
            }
            if !wins.is_empty() {
                lines.push(format!("  {}: {}.", day.date.strftime("%a %-d"), wins.join("; ")));
            }
        }
        if lines.len() == heading_count {
            lines.push("  Nothing is won yet.".to_owned());
        }
        lines.push(self.selected.strftime("%A %Y-%m-%d:").to_string());
        lines.into_iter().map(Line::from).collect()
    }

    /// Adds the selected date, the streaks and the month's wins to `json`. `items` are the selected
    /// day's games, whose labels name the games of every day.
    pub(in crate::arcade::session::menu) fn report(&self, items: &[Item], json: &mut Json) {
        json.set("date", self.selected);
        json.set("streak", self.streak);
        json.set("best_streak", self.best_streak);
        let mut wins = Vec::new();
        for day in &self.days {
            for (item, win) in items.iter().zip(&day.wins) {
                if let Some(DayWin { stars, manner }) = win {
                    let game = item.label.to_lowercase();
                    let how = manner.word();
                    wins.push(json!({"date": day.date, "game": game, "stars": stars, "how": how}));
                }
            }
        }
        json.set("wins", wins);
    }
}
