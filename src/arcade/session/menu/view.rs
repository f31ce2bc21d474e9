//! A menu as lines of text, and as JSON.

use std::ops::Range;

use bevy::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::{Menu, OwnPlace};
use crate::arcade::{
    clock::Clock,
    player::Shelf,
    screen::{Json, Line, Medium, Screen},
    text::counted,
};

impl Menu {
    /// Two strings for each item in `range`: its number, label and stars, and then its description.
    pub fn lines(&self, range: Range<usize>, medium: Medium) -> Vec<(String, String)> {
        range.map(|at| (self.head_of_line(at, medium), self.items[at].about.clone())).collect()
    }

    /// An item's number, label and stars, padded so that the descriptions line up.
    fn head_of_line(&self, at: usize, medium: Medium) -> String {
        let item = &self.items[at];
        let label = &item.label;
        let number = at + 1;
        let mut head = if medium == Medium::Speech {
            format!("{number}. {label}: ")
        } else {
            let digits = self.items.len().to_string().len();
            let padding = " ".repeat(self.label_width - label.width());
            format!("{number:>digits$}. {label}{padding}  ")
        };
        if let Some(stars) = item.stars {
            head += &stars_out_of_three(stars.into(), medium);
        }
        head
    }

    /// The menu as a screen: its title and prompt, and outside the window a line for each item.
    pub fn screen(&self, medium: Medium, clock: &Clock) -> Screen {
        let mut notes: Vec<Line> = Vec::new();
        // The window sets the items out itself.
        if medium != Medium::Window {
            if let Some(calendar) = &self.calendar {
                notes = calendar.lines(&self.items, clock);
            }
            for (head, about) in self.lines(0..self.items.len(), medium) {
                notes.push((head + &about).into());
            }
        }
        if self.making.is_some() {
            notes.push("Making a level, and trying it out...".into());
        }
        Screen {
            title: self.title.clone(),
            notes,
            is_waiting: self.making.is_some() || self.win_rates.is_working(),
            prompt: Some(format!("Choose a number, {}:", self.other_commands())),
            ..default()
        }
    }

    /// What the prompt offers beside the numbers.
    fn other_commands(&self) -> &'static str {
        if self.is_top {
            return "or quit";
        }
        if self.calendar.is_some() {
            return "a date, earlier, later, share, watch, or back";
        }
        let own_place = self.own_list.as_ref().map(|list| &list.place);
        match (self.shelf, own_place) {
            (Some(Shelf::Finished), _) => "delete 1, delete all, or back",
            (Some(Shelf::Unfinished), _) | (None, Some(OwnPlace::Trash)) => "delete 1, or back",
            (None, Some(OwnPlace::Top)) => {
                "edit 1, rename 1 NAME, move 1 down, send 1, delete 1, or back"
            }
            (None, Some(_)) => "edit 1, rename 1 NAME, move 1 down, delete 1, rates, or back",
            (None, None) => "or back",
        }
    }

    /// Adds the items' labels to `json`, for scripts. The calendar adds its results too. A list of
    /// My levels adds each item's name, which is `null` for one that is no level or pack.
    pub fn report(&self, json: &mut Json) {
        // `()` is written as `null`: no game is open.
        json.set("game", ());
        json.set("menu", self.items.iter().map(|item| &item.label).collect::<Vec<_>>());
        if let Some(calendar) = &self.calendar {
            calendar.report(&self.items, json);
        }
        if self.own_list.is_some() {
            let names = self.items.iter().map(|item| item.own.as_ref().map(|own| &own.name));
            json.set("names", names.collect::<Vec<_>>());
        }
    }
}

/// A level's stars as signs, such as `**.`, or in words for a screen reader. It ends with the gap
/// before the item's description.
fn stars_out_of_three(stars: usize, medium: Medium) -> String {
    match medium {
        Medium::Window => format!("{}{}  ", "★".repeat(stars), "·".repeat(3 - stars)),
        Medium::Speech => format!("{}. ", counted(stars as u64, "star")),
        _ => format!("{}{}  ", "*".repeat(stars), ".".repeat(3 - stars)),
    }
}
