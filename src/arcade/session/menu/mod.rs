//! The menu, built from what games have declared and what the player has stored.

mod arranging;
mod entries;
mod home;
mod making;
mod own_levels;
mod packs;
mod progress;
mod remarks;
mod settings;
mod shelves;

use std::{ops::Range, path::PathBuf, sync::Arc};

use bevy::prelude::*;
use jiff::civil::Date;
use unicode_width::UnicodeWidthStr;

use super::{Answer, Mode, Play, Replay, editing, split_first_word, tidy};
use crate::arcade::{
    clock::Clock,
    player::{ListedSave, Notices, Setting, Shelf, Storage, score_lines},
    refusal::Refusal,
    registry::{GameInfo, MenuEntry, Opens, Registry, Reply, ToEdit},
    screen::{Json, Line, Medium, Screen, Span},
    text::{counted, parse_number, quoted, shortened},
};
use arranging::Asked;
use entries::{continue_game, start_entry};
pub(super) use entries::{rest_of_series, start_first};
pub(crate) use home::Lead;
use making::Making;
pub(crate) use making::start_what_is_made;
pub(crate) use own_levels::{OwnFile, OwnList, OwnPlace};
pub(super) use packs::choose_level;
pub(crate) use packs::series_named;
use progress::Progress;
use shelves::Deletion;

enum Choice {
    Shelf(Shelf),
    Scores,
    Settings,
    Setting(Setting),
    Entry(Arc<GameInfo>, MenuEntry),
    Resume(PathBuf),
    Watch(PathBuf),
    Own(OwnList),
    /// By the name of its file.
    Draft(String),
    /// By its folder in the trash.
    Restore(PathBuf),
}

pub(crate) struct Item {
    pub label: String,
    pub about: String,
    /// The best stars so far, for a level of a series.
    pub stars: Option<u8>,
    /// The best result so far, in words.
    pub best: Option<String>,
    /// The newest unfinished game of its level, which the window continues.
    pub in_progress: Option<ListedSave>,
    /// How many of a series' levels are won, and how many there are.
    pub won: Option<(u64, u64)>,
    pub icon: Option<Span>,
    /// The button of the window's home screen that it is behind.
    group: Option<&'static str>,
    /// The level or pack of the player's that it stands for.
    pub own: Option<OwnFile>,
    choice: Choice,
}

impl Item {
    fn new(label: &str, about: impl Into<String>, choice: Choice) -> Self {
        Self {
            label: shortened(label, 30),
            about: about.into(),
            stars: None,
            best: None,
            in_progress: None,
            won: None,
            icon: None,
            group: None,
            own: None,
            choice,
        }
    }

    fn in_group(self, group: &'static str) -> Self {
        Self { group: Some(group), ..self }
    }

    /// The name of its level, if it has one that the editor can open.
    pub fn level(&self) -> Option<&str> {
        let Choice::Entry(game, entry) = &self.choice else { return None };
        let (option, name) = entry.options.first()?;
        (game.level_entry.is_some() && *option == "level").then_some(name)
    }
}

#[derive(Default)]
pub(crate) struct Menu {
    pub title: String,
    pub items: Vec<Item>,
    /// The item that the player most likely wants.
    pub suggested: usize,
    pub is_top: bool,
    /// The shelf that it lists, if it is a list of games.
    pub shelf: Option<Shelf>,
    /// The names of its chapters, if it is a series.
    pub chapters: Option<&'static [&'static str]>,
    /// Which of the lists of My levels it is, if any.
    pub own_list: Option<OwnList>,
    /// The day that the first menu was made for.
    pub day: Option<Date>,
    label_width: usize,
    /// What the player has been asked about.
    deletion: Option<Deletion>,
    asked: Option<Asked>,
    making: Option<Making>,
}

impl Menu {
    fn new(title: &str, items: Vec<Item>) -> Self {
        let label_width = items.iter().map(|item| item.label.width()).max().unwrap_or_default();
        Self { title: title.to_owned(), items, label_width, ..default() }
    }

    pub(super) fn top(world: &mut World) -> Self {
        let mut progress = Progress::read(world);
        let about = match &progress.unfinished {
            Ok(saves) if saves.is_empty() => "nothing yet".to_owned(),
            Ok(saves) => counted(saves.len() as u64, "unfinished game"),
            Err(refusal) => {
                world.resource_mut::<Notices>().tell_once(&refusal.to_string());
                "the folder cannot be read".to_owned()
            }
        };
        let mut items = vec![
            Item::new("Continue", about, Choice::Shelf(Shelf::Unfinished)).in_group("Records"),
        ];
        let games: Vec<_> =
            world.resource::<Registry>().games.iter().map(|(game, _)| game.clone()).collect();
        for game in &games {
            items.extend(game.entries.iter().map(|entry| progress.item(world, game, entry)));
        }
        items.push(Item::new("Scores", "the best results", Choice::Scores).in_group("Records"));
        items.push(
            Item::new("Replays", "watch a finished game", Choice::Shelf(Shelf::Finished))
                .in_group("Records"),
        );
        // Scripts choose by number, so what is added later comes last.
        for game in &games {
            let added = world.resource::<Registry>().additions(game.id).entries.clone();
            items.extend(added.iter().map(|entry| progress.item(world, game, entry)));
        }
        items.push(
            Item::new("Settings", "theme, speed, text size and keys", Choice::Settings)
                .in_group("Settings"),
        );
        let has_unfinished = progress.unfinished.is_ok_and(|saves| !saves.is_empty());
        Self {
            suggested: usize::from(!has_unfinished),
            is_top: true,
            day: Some(world.resource::<Clock>().today()),
            ..Self::new("Glyphcade", items)
        }
    }

    pub(super) fn execute(&mut self, world: &mut World, as_typed: &str) -> Result<Answer, Refusal> {
        let line = &*tidy(as_typed);
        self.making = None;
        if let Some(asked) = self.asked.take() {
            return self.answer_on_own(world, asked, as_typed);
        }
        if let Some(deletion) = self.deletion.take() {
            return self.answer_deletion(world, deletion, line);
        }
        match (split_first_word(line), self.find(line)) {
            (("back", ""), _) => Ok(Mode::menu(world).into()),
            (_, Ok(chosen)) if self.setting(chosen).is_some() => {
                Ok(self.step_setting(world, chosen).into())
            }
            (_, Ok(chosen)) => {
                let continues = *world.resource::<Medium>() == Medium::Window;
                self.open(world, chosen, continues)
            }
            (("new", which), _) => self.open(world, self.find(which)?, false),
            (("edit", which), _) => {
                let item = &self.items[self.find(which)?];
                if let Choice::Draft(name) = &item.choice {
                    return editing::open(world, &ToEdit::Draft(name.clone())).map(Answer::from);
                }
                let level = item.level().ok_or_else(|| {
                    Refusal::new(
                        "unknown_command",
                        "Only a level can be edited. Choose one from a list of them.",
                    )
                })?;
                editing::open(world, &ToEdit::Named(level.into())).map(Answer::from)
            }
            (("rename", _), _) => {
                let rest = as_typed.trim().split_once(char::is_whitespace).unwrap_or_default().1;
                self.ask_to_rename(world, rest.trim())
            }
            (("move", rest), _) => self.move_own(world, rest),
            (("delete", which), _) if self.own_list.is_some() => self.ask_to_delete(world, which),
            (("delete", which), _) => self.delete(world, which),
            (_, Err(refusal)) => Err(refusal),
        }
    }

    /// The index of the item with this number or label.
    fn find(&self, which: &str) -> Result<usize, Refusal> {
        let by_number =
            parse_number(which, 1..=self.items.len() as u64).map(|number| number as usize - 1);
        let by_label = || self.items.iter().position(|item| item.label.to_lowercase() == which);
        by_number.ok().or_else(by_label).ok_or_else(|| {
            let message = format!(
                "{} is not on the menu. Type a number from 1 to {}.",
                quoted(which),
                self.items.len()
            );
            Refusal::new("unknown_command", message)
        })
    }

    /// For each of these items, its number, label and stars, and then the words about it.
    pub fn lines(&self, range: Range<usize>, medium: Medium) -> Vec<(String, String)> {
        let digits = self.items.len().to_string().len();
        let line = |at: usize| {
            let (number, item) = (at + 1, &self.items[at]);
            let stars = item.stars.map(usize::from).map(|stars| match medium {
                Medium::Window => format!("{}{}  ", "★".repeat(stars), "·".repeat(3 - stars)),
                Medium::Speech => format!("{}. ", counted(stars as u64, "star")),
                _ => format!("{}{}  ", "*".repeat(stars), ".".repeat(3 - stars)),
            });
            let (label, padding) = (&item.label, " ".repeat(self.label_width - item.label.width()));
            let head = match medium {
                Medium::Speech => format!("{number}. {label}: "),
                _ => format!("{number:>digits$}. {label}{padding}  "),
            };
            (head + &stars.unwrap_or_default(), item.about.clone())
        };
        range.map(line).collect()
    }

    pub(super) fn screen(&self, medium: Medium) -> Screen {
        // The window sets the items out itself.
        let listed = if medium == Medium::Window { 0 } else { self.items.len() };
        let mut notes: Vec<Line> = self
            .lines(0..listed, medium)
            .into_iter()
            .map(|(head, about)| (head + &about).into())
            .collect();
        notes.extend(
            self.making.iter().map(|_| "Making a level, and letting the bots try it...".into()),
        );
        let others = match self.shelf {
            _ if self.is_top => "or quit",
            Some(Shelf::Unfinished) => "delete 1, or back",
            Some(Shelf::Finished) => "delete 1, delete all, or back",
            None => match self.own_list.as_ref().map(|list| &list.place) {
                Some(OwnPlace::Trash) => "delete 1, or back",
                Some(_) => "edit 1, rename 1 NAME, move 1 down, delete 1, or back",
                None => "or back",
            },
        };
        Screen {
            title: self.title.clone(),
            notes,
            is_waiting: self.making.is_some(),
            prompt: Some(format!("Choose a number, {others}:")),
            ..default()
        }
    }

    pub(super) fn report(&self, json: &mut Json) {
        json.set("game", ());
        json.set("menu", self.items.iter().map(|item| &item.label).collect::<Vec<_>>());
        if self.own_list.is_some() {
            let names = self.items.iter().map(|item| item.own.as_ref().map(|own| &own.name));
            json.set("names", names.collect::<Vec<_>>());
        }
    }
}

/// Makes the first menu again if it has been left open past midnight.
pub(crate) fn follow_the_date(world: &mut World) {
    let today = world.resource::<Clock>().today();
    if matches!(world.resource(), Mode::Menu(Menu { day: Some(day), .. }) if *day != today) {
        let menu = Menu::top(world);
        *world.resource_mut::<Mode>() = Mode::Menu(menu);
    }
}

impl Menu {
    fn open(&mut self, world: &mut World, item: usize, continues: bool) -> Result<Answer, Refusal> {
        if continues && let Some(save) = &self.items[item].in_progress {
            return continue_game(world, &save.path);
        }
        let mode = match &self.items[item].choice {
            Choice::Scores => {
                return Ok(Reply::page(
                    "Scores",
                    score_lines(&Storage::scores(world), world.resource()),
                )
                .into());
            }
            Choice::Settings | Choice::Setting(_) => {
                Mode::Menu(Menu::of_settings(world.resource()))
            }
            Choice::Shelf(shelf) => Mode::Menu(Menu::of_shelf(world, *shelf)?),
            Choice::Entry(game, entry)
                if entry.children.is_empty() && entry.fresh_children.is_none() =>
            {
                match entry.opens {
                    Opens::Game => start_entry(world, game.clone(), entry)?,
                    Opens::Made(make) => return self.make(world, game.clone(), make),
                    Opens::Editor => editing::open(world, &ToEdit::Latest)?,
                    Opens::OwnLevels => Mode::Menu(OwnList::top(game).menu(world)?),
                }
            }
            Choice::Entry(game, entry) => Mode::Menu(Menu::of_entry(world, game, entry)),
            Choice::Own(list) => Mode::Menu(list.menu(world)?),
            Choice::Draft(name) => editing::open(world, &ToEdit::Draft(name.clone()))?,
            Choice::Restore(folder) => return self.bring_back(world, folder),
            Choice::Resume(path) => Play::resume_file(world, path)?,
            Choice::Watch(path) => {
                let path = &world.resource::<Storage>().written_to(path);
                let (save, _) = world.resource::<Storage>().read_save(path)?;
                Replay::open(world, &save).map_err(|refusal| refusal.at(path.display()))?
            }
        };
        Ok(mode.into())
    }
}
