//! The lines that the calendar takes, beside the numbers of the day's games.

use bevy::prelude::*;
use jiff::{ToSpan, civil::Date};

use super::{Calendar, DailyGame};
use crate::arcade::{
    number::parse_number,
    player::{Shelf, Storage},
    refusal::Refusal,
    session::{Answer, Mode, Replay, link, split_first_word},
};

impl Calendar {
    /// Carries out a line, or returns `None` if it is not one of the calendar's.
    pub(in crate::arcade::session::menu) fn execute(
        &self,
        world: &mut World,
        line: &str,
    ) -> Option<Result<Answer, Refusal>> {
        // Any command but `share` and `watch` selects another day. `earlier` and `later` go by
        // months.
        let day = match split_first_word(line) {
            ("share", which) => return Some(self.share(world, which)),
            ("watch", which) => return Some(self.watch(world, which)),
            ("earlier", "") => self.selected.saturating_sub(1.month()),
            ("later", "") => self.selected.saturating_add(1.month()),
            ("today", "") => self.today,
            (date, "") if date.contains('-') => date.parse::<Date>().ok()?,
            _ => return None,
        };
        if day.year() < 1 {
            return Some(Err(Refusal::new("out_of_range", "The calendar starts in the year 1.")));
        }
        Some(self.at(world, day).map(|menu| Mode::Menu(menu).into()))
    }

    /// The selected day's games that are won: the one with the number `which`, or all if that is
    /// empty. Refuses if there is none, so the list is never empty.
    fn games_won(&self, which: &str) -> Result<Vec<&DailyGame>, Refusal> {
        let mut games: Vec<&DailyGame> = self.games.iter().collect();
        if !which.is_empty() {
            let number = parse_number(which, 1..=games.len() as u64)?;
            games = vec![games[number as usize - 1]];
        }
        games.retain(|game| game.result.is_some());
        if games.is_empty() {
            return Err(Refusal::new("no_save", "That has not been won yet."));
        }
        Ok(games)
    }

    /// Shares the result of the selected day's game with the number `which`, or of all that are won
    /// if that is empty. The link is to the first of those games.
    fn share(&self, world: &mut World, which: &str) -> Result<Answer, Refusal> {
        let games = self.games_won(which)?;
        let results: Vec<&str> = games.iter().filter_map(|game| game.result.as_deref()).collect();
        Ok(link::share_result(world, &games[0].setup, results.join("\n\n")).into())
    }

    /// Opens the replay of the best win of the day's game with the number `which`. If `which` is
    /// empty, it takes the first of the day's games that is won.
    fn watch(&self, world: &mut World, which: &str) -> Result<Answer, Refusal> {
        let best_win_id = self.games_won(which)?[0].won_in.as_ref();
        let replays = Storage::list(world, Shelf::Finished)?;
        let Some(listed) = replays.iter().find(|replay| Some(&replay.id) == best_win_id) else {
            return Err(Refusal::new("no_save", "That game's replay has been deleted."));
        };
        let (save, _) = world.resource::<Storage>().read_save(&listed.path)?;
        Ok(Replay::open(world, &save)?.into())
    }
}
