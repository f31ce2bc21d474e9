//! The first menu as the window sets it out: one game to go on with, cards, and groups.

use bevy::prelude::*;

use super::{Choice, Menu, OwnList, OwnPlace, Progress, entries::preview};
use crate::arcade::{
    player::{Shelf, Storage},
    refusal::Refusal,
    screen::Screen,
    session::{Mode, Play, draw_game, lifecycle},
};

/// Any further entries with no group are put in this one.
const MOST_CARDS: usize = 8;
const OVERFLOW: &str = "More games";

/// The game to continue, or else where to start.
pub(crate) struct Lead {
    pub caption: String,
    pub title: String,
    pub screen: Option<Screen>,
    choice: Choice,
}

impl Menu {
    fn group_of(&self, item: usize) -> Option<&'static str> {
        let cards_before = self.items[..item].iter().filter(|item| item.group.is_none()).count();
        self.items[item].group.or((cards_before >= MOST_CARDS).then_some(OVERFLOW))
    }

    /// The places of the items that get a card.
    pub fn cards(&self) -> Vec<usize> {
        (0..self.items.len()).filter(|at| self.group_of(*at).is_none()).collect()
    }

    /// Records and Settings come last.
    pub fn groups(&self) -> Vec<&'static str> {
        let mut groups = Vec::new();
        for group in (0..self.items.len()).filter_map(|at| self.group_of(at)) {
            if !groups.contains(&group) {
                groups.push(group);
            }
        }
        groups.sort_by_key(|group| ["Records", "Settings"].iter().position(|last| last == group));
        groups
    }

    /// The list of a group's items, or what its only item leads to.
    pub fn open_group(world: &mut World, group: &str) -> Mode {
        let top = Self::top(world);
        let is_in_it: Vec<bool> =
            (0..top.items.len()).map(|at| top.group_of(at) == Some(group)).collect();
        let items = top.items.into_iter().zip(is_in_it).filter(|(_, is_in_it)| *is_in_it);
        let list = Self::new(group, items.map(|(item, _)| item).collect());
        match &list.items[..] {
            [] => Mode::menu(world),
            [only] if matches!(only.choice, Choice::Settings) => {
                Mode::Menu(Self::of_settings(world.resource()))
            }
            _ => Mode::Menu(list),
        }
    }

    /// My levels, if this is a list within it.
    pub fn outer_list(&self) -> Option<OwnList> {
        let inner = self.own_list.as_ref().filter(|list| list.place != OwnPlace::Top)?;
        Some(inner.at(OwnPlace::Top))
    }

    /// Opens that list, or with none, the first menu.
    pub fn open_outer(world: &mut World, outer: Option<OwnList>) -> Mode {
        let menu = outer.and_then(|list| list.menu(world).ok());
        menu.map_or_else(|| Mode::menu(world), Mode::Menu)
    }

    pub fn lead(&self, world: &mut World) -> Option<Lead> {
        newest_game(world).or_else(|| self.first_level_not_won(world))
    }

    fn first_level_not_won(&self, world: &mut World) -> Option<Lead> {
        let mut progress = Progress::read(world);
        let mut has_won = false;
        for item in &self.items {
            let Choice::Entry(game, series) = &item.choice else { continue };
            for (number, level) in (1..).zip(&series.children) {
                if !series.is_series {
                    break;
                }
                if progress.wins(world, game, level).is_empty() {
                    return Some(Lead {
                        caption: if has_won { "Next" } else { "Start here" }.to_owned(),
                        title: format!("{number}  {}", level.label),
                        screen: preview(world, game, level),
                        choice: Choice::Entry(game.clone(), level.clone()),
                    });
                }
                has_won = true;
            }
        }
        None
    }
}

fn newest_game(world: &mut World) -> Option<Lead> {
    let saves = Storage::list(world, Shelf::Unfinished).ok()?;
    let caption = match saves.len() {
        0 | 1 => "Continue".to_owned(),
        all => format!("Continue ({} more in Records)", all - 1),
    };
    saves.iter().find_map(|listed| {
        let (save, _) = world.resource::<Storage>().read_save(&listed.path).ok()?;
        let setup = save.setup(world.resource()).ok()?;
        let opened = lifecycle::open(world, &setup, Some(&save.state));
        let screen = opened.ok().map(|()| draw_game(world));
        lifecycle::clear(world);
        let choice = Choice::Resume(listed.path.clone());
        Some(Lead { caption: caption.clone(), title: save.title, screen: Some(screen?), choice })
    })
}

impl Lead {
    pub fn open(&self, world: &mut World) -> Result<Mode, Refusal> {
        match &self.choice {
            Choice::Resume(path) => Play::resume_file(world, path),
            Choice::Entry(game, level) => super::start_entry(world, game.clone(), level),
            _ => Ok(Mode::menu(world)),
        }
    }
}
