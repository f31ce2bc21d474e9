//! The menu, built from what games have declared and what the player has stored.

mod arranging;
mod backups;
mod calendar;
mod commands;
mod difficulties;
mod entries;
mod home;
mod item;
mod lessons;
mod making;
mod milestones;
mod own_levels;
mod packs;
mod progress;
mod settings;
mod setups;
mod shelves;
mod top;
mod view;
mod win_rates;

use bevy::prelude::*;
use jiff::civil::Date;
use unicode_width::UnicodeWidthStr;

use crate::arcade::{
    number::parse_number, player::Shelf, refusal::Refusal, screen::Medium, text::quoted,
};
use arranging::Asked;
pub(crate) use backups::restore_text;
use backups::{Errand, FileQuestion};
pub(crate) use calendar::{Calendar, Day, DayWin, Manner, time_to_next_day};
pub(super) use difficulties::after_lesson;
pub(super) use entries::{place_in_series, rest_of_series, start_first};
pub(crate) use home::Lead;
use item::Choice;
pub(crate) use item::Item;
pub(super) use lessons::lesson_due;
use making::Making;
pub(crate) use making::start_what_is_made;
pub(crate) use milestones::{CHAPTER, Milestone};
pub(crate) use own_levels::{OwnFile, OwnList, OwnPlace};
pub(super) use packs::choose_level;
pub(crate) use packs::series_named;
use shelves::Deletion;
pub(super) use top::follow_the_date;
pub(crate) use win_rates::rate_shown_pack;

/// The first menu, or one of the lists that it leads to.
#[derive(Default)]
pub(crate) struct Menu {
    pub title: String,
    pub items: Vec<Item>,
    /// The index of the item that the player most likely wants.
    pub suggested: usize,
    /// Whether it is the first menu.
    pub is_top: bool,
    /// Which stored games it lists, if it is Continue or Replays.
    pub shelf: Option<Shelf>,
    /// The names of its chapters, if it is a series.
    pub chapters: Option<&'static [&'static str]>,
    /// Which of the lists of My levels it is, if any.
    pub own_list: Option<OwnList>,
    /// The day on which it was made, if it is the first menu or the calendar.
    pub day: Option<Date>,
    pub calendar: Option<Box<Calendar>>,
    /// How often a bot wins each level, if it is one of the player's packs.
    pub win_rates: win_rates::WinRates,
    /// The width of the widest label, in columns.
    label_width: usize,
    /// The games that the player has been asked about deleting.
    deletion: Option<Deletion>,
    /// The open question about one of the player's levels.
    asked: Option<Asked>,
    /// The open question about the file to back up to, restore from or send.
    asked_file: Option<FileQuestion>,
    /// The level that is being made in the background, if any.
    making: Option<Making>,
}

impl Menu {
    fn new(title: &str, items: Vec<Item>) -> Self {
        let label_width = items.iter().map(|item| item.label.width()).max().unwrap_or_default();
        Self { title: title.to_owned(), items, label_width, ..default() }
    }

    /// The index of the item that `which` names: by its number, counting from 1, or by its label in
    /// lower case.
    fn find(&self, which: &str) -> Result<usize, Refusal> {
        let count = self.items.len();
        if let Ok(number) = parse_number(which, 1..=count as u64) {
            return Ok(number as usize - 1);
        }
        let by_label = self.items.iter().position(|item| item.label.to_lowercase() == which);
        by_label.ok_or_else(|| {
            let which = quoted(which);
            let message = format!("{which} is not on the menu. Type a number from 1 to {count}.");
            Refusal::new("unknown_command", message)
        })
    }

    /// The question that the next line answers, if one is open.
    pub fn question(&self) -> Option<String> {
        if let Some(question) = &self.asked_file {
            return Some(question.prompt());
        }
        match &self.deletion {
            Some(deletion) => Some(self.question_on_games(deletion)),
            None => self.asked.map(|asked| self.question_on_own(asked)),
        }
    }

    pub(crate) fn drop_question(&mut self) {
        self.deletion = None;
        self.asked = None;
        self.asked_file = None;
    }
}

/// Refuses under `--json`, since a script cannot answer a question. The refusal suggests
/// `whole_command`, which needs no question.
fn require_a_person(medium: Medium, whole_command: &str) -> Result<(), Refusal> {
    if medium == Medium::Json {
        let message = format!("JSON asks no questions, so say `{whole_command}`.");
        return Err(Refusal::new("incomplete_command", message));
    }
    Ok(())
}
