//! The calendar of daily games: a month of results, and the games of one day to choose from.

mod commands;
mod view;

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use jiff::{ToSpan, civil::Date};

use super::{Menu, progress::Progress, setups::setup_of};
use crate::arcade::{
    clock::Clock,
    player::Score,
    refusal::Refusal,
    registry::{Daily, GameInfo, MenuEntry, Setup, Win},
    session::daily_result::daily_result,
    text::counted,
};
pub(crate) use view::time_to_next_day;

/// What a calendar shows besides the selected day's games, which are the items of its [`Menu`].
pub(crate) struct Calendar {
    game: Arc<GameInfo>,
    pub today: Date,
    pub selected: Date,
    /// Each day of the selected day's month.
    pub days: Vec<Day>,
    pub streak: usize,
    pub best_streak: usize,
    /// How many daily games have been won, late ones included.
    pub won: usize,
    /// The selected day's games, in the order of the menu's items.
    pub games: Vec<DailyGame>,
}

pub(crate) struct Day {
    pub date: Date,
    /// For each of the day's games, its best win.
    pub wins: Vec<Option<DayWin>>,
}

#[derive(Clone, Copy)]
pub(crate) struct DayWin {
    pub stars: u8,
    pub manner: Manner,
}

/// How a daily game was won, from the best way to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Manner {
    Unaided,
    Helped,
    /// It was begun after its day.
    Late,
}

pub(crate) struct DailyGame {
    setup: Setup,
    /// The id of the game with the best win.
    won_in: Option<String>,
    /// That win as the lines to pass on.
    pub result: Option<String>,
}

/// How this win was made. One that was both late and helped counts as late.
fn manner_of(score: &Score, game: &GameInfo) -> Manner {
    if score.is_late(game) {
        Manner::Late
    } else if score.is_assisted() {
        Manner::Helped
    } else {
        Manner::Unaided
    }
}

/// The stars to show for a win, three at most. A win in a game without stars counts as one.
fn stars_of(score: &Score) -> u8 {
    score.stars.unwrap_or(1).min(3)
}

/// The best win of each daily game, by the name of its table of scores. A win on the day beats a
/// late one, and an unaided win a helped one, however many moves each took.
fn best_wins<'a>(
    scores: &'a [Score],
    game: &GameInfo,
    daily: Daily,
) -> HashMap<&'a str, &'a Score> {
    let mut best: HashMap<&str, &Score> = HashMap::new();
    let rank = |score: &Score| (manner_of(score, game), score.rank_key(score.ranks_by_score));
    for score in scores {
        let Some(day) = (daily.day_of)(&score.table) else { continue };
        // A game that was begun before its day is only practice.
        if score.as_win().begun < day {
            continue;
        }
        if best.get(score.table.as_str()).is_none_or(|known| rank(score) < rank(known)) {
            best.insert(&score.table, score);
        }
    }
    best
}

/// The name of the table of scores for an entry that gives only a built-in level.
fn table_of(game: &GameInfo, entry: &MenuEntry) -> String {
    Setup::key_of(game.id.name(), Some(entry.document_name().to_owned()), &default())
}

impl Menu {
    /// The calendar, with this day selected. A day that is still to come counts as today.
    pub(in crate::arcade::session) fn of_calendar(
        world: &mut World,
        game: &Arc<GameInfo>,
        day: Date,
    ) -> Result<Self, Refusal> {
        let daily = game.daily.expect("only a game with daily levels lists a calendar");
        let today = world.resource::<Clock>().today();
        let selected = day.min(today);
        let mut progress = Progress::read(world);
        let scores = progress.scores.clone();
        let best = best_wins(&scores, game, daily);
        let win_of = |entry: &MenuEntry| best.get(table_of(game, entry).as_str()).copied();

        // The selected day's games are the menu's items.
        let mut items = Vec::new();
        let mut games = Vec::new();
        for entry in (daily.entries_of)(selected) {
            let mut setup = setup_of(world, game.clone(), &entry)?;
            setup.complete()?;
            let win = win_of(&entry);
            let mut item = progress.item(world, game, &entry);
            item.stars = Some(win.map_or(0, stars_of));
            // A par takes a moment to work out, which would slow the arrows over days not played.
            let shows_par = selected == today || win.is_some();
            let par = if shows_par { (daily.par)(world, &setup) } else { None };
            item.about = about_game(&entry, win, par, game);
            items.push(item);
            let result = win.and_then(|win| daily_result(world, &setup, win));
            games.push(DailyGame { setup, won_in: win.map(|win| win.id.clone()), result });
        }

        // Each day of the month shows the best win of each of its games.
        let mut days = Vec::new();
        let dates = selected.first_of_month().series(1.day());
        for date in dates.take(selected.days_in_month() as usize) {
            let as_day_win =
                |score: &Score| DayWin { stars: stars_of(score), manner: manner_of(score, game) };
            let entries = (daily.entries_of)(date);
            let wins = entries.iter().map(|entry| win_of(entry).map(as_day_win)).collect();
            days.push(Day { date, wins });
        }

        let wins: Vec<Win> = scores.iter().map(Score::as_win).collect();
        // The game to suggest is one that is unfinished, or else the first that is not won.
        let in_play = items.iter().position(|item| item.in_progress.is_some());
        let not_won = games.iter().position(|game| game.won_in.is_none());
        let suggested = in_play.or(not_won).unwrap_or_default();
        let calendar = Calendar {
            game: game.clone(),
            today,
            selected,
            days,
            streak: (daily.streak)(today, &wins),
            best_streak: (daily.best_streak)(&wins),
            won: best.len(),
            games,
        };
        Ok(Self {
            suggested,
            day: Some(today),
            calendar: Some(Box::new(calendar)),
            ..Self::new("Daily", items)
        })
    }
}

/// A sentence or two on one of the day's games, such as "You took 9 moves. Par is 11."
fn about_game(entry: &MenuEntry, win: Option<&Score>, par: Option<u32>, game: &GameInfo) -> String {
    let mut about = match win {
        Some(win) => {
            let late = if win.is_late(game) { ", late" } else { "" };
            format!("You took {}{}{late}.", counted(win.moves, "move"), win.help_in_words())
        }
        None => entry.about.clone(),
    };
    if let Some(par) = par {
        about += &format!(" Par is {par}.");
    }
    about
}

impl Calendar {
    /// The same game's calendar, with another day selected.
    pub(super) fn at(&self, world: &mut World, day: Date) -> Result<Menu, Refusal> {
        Menu::of_calendar(world, &self.game, day)
    }
}
