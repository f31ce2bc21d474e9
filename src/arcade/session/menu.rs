//! The menu, built from what games have declared and what the player has stored.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{Answer, Mode, Play, Replay, mods::has_mods};
use crate::arcade::{
    player::{Notices, Score, Shelf, Storage, score_lines, table_with},
    refusal::Refusal,
    registry::{GameInfo, MenuEntry, Registry, Reply, Setup},
    screen::{Json, Medium, Screen},
    text::{counted, parse_number, quoted, shortened},
};

enum Choice {
    Shelf(Shelf),
    Scores,
    Entry(Arc<GameInfo>, MenuEntry),
    Resume(PathBuf),
    Watch(PathBuf),
}

pub(crate) struct Item {
    pub label: String,
    pub about: String,
    /// The best stars so far, for a level of a series.
    pub stars: Option<u8>,
    choice: Choice,
}

pub(crate) struct Menu {
    pub title: String,
    pub items: Vec<Item>,
    /// The item that the player most likely wants.
    pub suggested: usize,
    pub is_top: bool,
}

impl Item {
    fn new(label: &str, about: impl Into<String>, choice: Choice) -> Self {
        Self { label: shortened(label, 30), about: about.into(), stars: None, choice }
    }

    fn of_entry(game: &Arc<GameInfo>, entry: &MenuEntry) -> Self {
        Self::new(&entry.label, &entry.about, Choice::Entry(game.clone(), entry.clone()))
    }

    /// The same, but a series says how far the player has got.
    fn summing_up(
        world: &mut World,
        game: &Arc<GameInfo>,
        entry: &MenuEntry,
        scores: &[Score],
    ) -> Self {
        let mut item = Self::of_entry(game, entry);
        if entry.is_series {
            let stars: Vec<u8> =
                entry.children.iter().map(|level| stars(world, game, level, scores)).collect();
            let won = stars.iter().filter(|stars| **stars > 0).count();
            let earned = counted(stars.iter().map(|stars| u64::from(*stars)).sum(), "star");
            item.about = format!("{won} of {} levels won, {earned}", stars.len());
        }
        item
    }
}

impl Menu {
    pub(super) fn top(world: &mut World) -> Self {
        let unfinished = Storage::list(world, Shelf::Unfinished);
        let scores = Storage::scores(world);
        let about = match &unfinished {
            Ok(saves) if saves.is_empty() => "nothing yet".to_owned(),
            Ok(saves) => counted(saves.len() as u64, "unfinished game"),
            Err(refusal) => {
                world.resource_mut::<Notices>().tell_once(&refusal.to_string());
                "the folder cannot be read".to_owned()
            }
        };
        let unfinished = unfinished.unwrap_or_default().len();
        let mut items = vec![Item::new("Continue", about, Choice::Shelf(Shelf::Unfinished))];
        let registry = world.resource::<Registry>();
        let games: Vec<_> = registry.games.iter().map(|(game, _)| game.clone()).collect();
        for game in &games {
            items.extend(
                game.entries.iter().map(|entry| Item::summing_up(world, game, entry, &scores)),
            );
        }
        items.push(Item::new("Scores", "the best results", Choice::Scores));
        items.push(Item::new("Replays", "watch a finished game", Choice::Shelf(Shelf::Finished)));
        // Scripts choose by number, so what is added later comes last.
        for game in &games {
            let added = world.resource::<Registry>().additions(game.id).entries.clone();
            items.extend(added.iter().map(|entry| Item::summing_up(world, game, entry, &scores)));
        }
        Self {
            title: "Glyphcade".to_owned(),
            items,
            suggested: usize::from(unfinished == 0),
            is_top: true,
        }
    }

    fn of_entry(world: &mut World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Self {
        let scores = Storage::scores(world);
        let item = |child| Item {
            stars: entry.is_series.then(|| stars(world, game, child, &scores)),
            ..Item::of_entry(game, child)
        };
        let items: Vec<Item> = entry.children.iter().map(item).collect();
        let suggested = items.iter().position(|item| item.stars == Some(0)).unwrap_or_default();
        Self { title: entry.label.clone(), items, suggested, is_top: false }
    }

    fn of_shelf(world: &mut World, shelf: Shelf) -> Result<Self, Refusal> {
        let (title, none, choice): (_, _, fn(PathBuf) -> Choice) = match shelf {
            Shelf::Unfinished => {
                ("Continue", "There is no unfinished game to continue.", Choice::Resume)
            }
            Shelf::Finished => {
                ("Replays", "There is no finished game to watch yet.", Choice::Watch)
            }
        };
        let items: Vec<Item> = (Storage::list(world, shelf)?.into_iter())
            .map(|save| {
                let about = format!("{}, {}", save.progress, save.saved_at.strftime("%Y-%m-%d"));
                Item::new(&save.title, about, choice(save.path))
            })
            .collect();
        if items.is_empty() {
            return Err(Refusal::new("no_save", none));
        }
        Ok(Self { title: title.to_owned(), items, suggested: 0, is_top: false })
    }

    pub(super) fn execute(&self, world: &mut World, line: &str) -> Result<Answer, Refusal> {
        if line == "back" {
            return Ok(Mode::menu(world).into());
        }
        let by_name = self.items.iter().position(|item| item.label.to_lowercase() == line);
        let by_number =
            parse_number(line, 1..=self.items.len() as u64).ok().map(|number| number as usize - 1);
        let Some(chosen) = by_number.or(by_name) else {
            let message = format!(
                "{} is not on the menu. Type a number from 1 to {}.",
                quoted(line),
                self.items.len()
            );
            return Err(Refusal::new("unknown_command", message));
        };
        let mode = match &self.items[chosen].choice {
            Choice::Scores => {
                return Ok(Reply::page("Scores", score_lines(&Storage::scores(world))).into());
            }
            Choice::Shelf(shelf) => Mode::Menu(Self::of_shelf(world, *shelf)?),
            Choice::Entry(game, entry) if entry.children.is_empty() => {
                start_entry(world, game.clone(), entry)?
            }
            Choice::Entry(game, entry) => Mode::Menu(Self::of_entry(world, game, entry)),
            Choice::Resume(path) => Play::resume_file(world, path)?,
            Choice::Watch(path) => {
                let (save, _) = world.resource::<Storage>().read_save(path)?;
                Replay::open(world, &save).map_err(|refusal| refusal.at(path.display()))?
            }
        };
        Ok(mode.into())
    }

    /// One line for each item.
    pub fn lines(&self, medium: Medium) -> Vec<(String, String)> {
        let width =
            self.items.iter().map(|item| item.label.chars().count()).max().unwrap_or_default();
        let digits = self.items.len().to_string().len();
        let line = |(at, item): (usize, &Item)| {
            let (number, label) = (at + 1, &item.label);
            let stars = item.stars.map(usize::from).map(|stars| match medium {
                Medium::Window => format!("{}{}  ", "★".repeat(stars), "·".repeat(3 - stars)),
                Medium::Speech => format!("{}. ", counted(stars as u64, "star")),
                _ => format!("{}{}  ", "*".repeat(stars), ".".repeat(3 - stars)),
            });
            let head = match medium {
                Medium::Speech => format!("{number}. {label}: "),
                _ => format!("{number:>digits$}. {label:<width$}  "),
            };
            (head + &stars.unwrap_or_default(), item.about.clone())
        };
        self.items.iter().enumerate().map(line).collect()
    }

    pub(super) fn screen(&self, medium: Medium) -> Screen {
        // The window sets the items out itself.
        if medium == Medium::Window {
            return Screen { title: self.title.clone(), ..default() };
        }
        let notes =
            self.lines(medium).into_iter().map(|(head, about)| (head + &about).into()).collect();
        let prompt = format!("Choose a number, or {}:", if self.is_top { "quit" } else { "back" });
        Screen { title: self.title.clone(), notes, prompt: Some(prompt), ..default() }
    }

    pub(super) fn report(&self, json: &mut Json) {
        json.set("game", ());
        json.set("menu", self.items.iter().map(|item| &item.label).collect::<Vec<_>>());
    }
}

fn setup_of(world: &World, game: Arc<GameInfo>, entry: &MenuEntry) -> Result<Setup, Refusal> {
    let mut setup = Setup::new(game);
    for (option, value) in &entry.options {
        setup.give(option, value.as_ref(), world)?;
    }
    Ok(setup)
}

pub(super) fn start_entry(
    world: &mut World,
    game: Arc<GameInfo>,
    entry: &MenuEntry,
) -> Result<Mode, Refusal> {
    let setup = setup_of(world, game, entry)?;
    Mode::start(world, setup)
}

/// What the scores of this entry's games are filed under.
fn key_of(world: &World, game: &Arc<GameInfo>, entry: &MenuEntry) -> Option<String> {
    let mut setup = Setup { seed: Some(0), ..setup_of(world, game.clone(), entry).ok()? };
    setup.complete().ok().map(|()| setup.key())
}

/// A win with mods counts only in a program that has them.
fn stars(world: &mut World, game: &Arc<GameInfo>, entry: &MenuEntry, scores: &[Score]) -> u8 {
    let Some(key) = key_of(world, game, entry) else { return 0 };
    let mut best = 0;
    for score in scores.iter().filter(|score| score.table.starts_with(&key)) {
        if score.table == table_with(key.clone(), &score.mods) && has_mods(world, game, &score.mods)
        {
            best = best.max(score.stars.unwrap_or(1).clamp(1, 3));
        }
    }
    best
}

pub(super) fn next_in_series(world: &World, setup: &Setup) -> Option<MenuEntry> {
    let key = Some(setup.key());
    let added = &world.resource::<Registry>().additions(setup.id()).entries;
    let series = setup.game.entries.iter().chain(added).filter(|entry| entry.is_series);
    let mut pairs = series.flat_map(|entry| entry.children.windows(2));
    pairs.find(|pair| key_of(world, &setup.game, &pair[0]) == key).map(|pair| pair[1].clone())
}
