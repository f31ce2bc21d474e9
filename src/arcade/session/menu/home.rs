//! The first menu as the window's home screen sets it out: one game to play next, a card for each
//! of the main items, and a button for each group of the other items.

use bevy::prelude::*;

use super::{
    Choice, Item, Menu, OwnList, OwnPlace,
    entries::start_entry,
    progress::Progress,
    setups::{preview, preview_entry},
};
use crate::arcade::{
    player::{Settings, Shelf, Storage},
    refusal::Refusal,
    registry::{Opens, Registry},
    screen::Screen,
    session::{Mode, Play, enter},
};

const MOST_CARDS: usize = 8;
/// The group of the items that get no card because there are `MOST_CARDS` already.
const OVERFLOW: &str = "More games";

/// The game that the home screen offers first: one to continue, or else a level to start.
pub(crate) struct Lead {
    pub caption: String,
    pub title: String,
    /// A preview of the game.
    pub screen: Option<Screen>,
    choice: Choice,
}

impl Menu {
    /// The name of the group that the item at this index is in, if it is in one.
    fn group_of(&self, item: usize) -> Option<&'static str> {
        if !self.items[item].wants_card() {
            return self.items[item].group;
        }
        let cards_before = self.items[..item].iter().filter(|item| item.wants_card()).count();
        if cards_before >= MOST_CARDS { Some(OVERFLOW) } else { None }
    }

    /// The indices of the items that get a card.
    pub fn cards(&self) -> Vec<usize> {
        (0..self.items.len()).filter(|at| self.items[*at].wants_card()).take(MOST_CARDS).collect()
    }

    /// The index of the item that a card opens. That is the card's own item, except that the card
    /// of today's level opens the calendar, where the day's puzzle is too.
    /// And the card of a game that has a variant opens the variant's list, which ends with the game.
    pub fn opened_by_card(&self, card: usize) -> usize {
        if let Some(variant) = self.variant_behind(card) {
            return variant;
        }
        let is_calendar = |item: &Item| match &item.choice {
            Choice::Entry(_, entry) => matches!(entry.opens, Opens::Calendar),
            _ => false,
        };
        match self.items.iter().position(is_calendar) {
            Some(calendar) if self.items[card].level() == Some("daily") => calendar,
            _ => card,
        }
    }

    /// If a card's game has a variant with a list of entries, the index of that variant's item.
    pub fn variant_behind(&self, card: usize) -> Option<usize> {
        let Choice::Entry(game, _) = &self.items[card].choice else { return None };
        self.items.iter().position(|item| item.varies() == Some(game.id))
    }

    /// The names of the groups, with Records and Settings last.
    pub fn groups(&self) -> Vec<&'static str> {
        let mut groups = Vec::new();
        for group in (0..self.items.len()).filter_map(|at| self.group_of(at)) {
            if !groups.contains(&group) {
                groups.push(group);
            }
        }
        // Any other group has the key `None`, which sorts first.
        groups.sort_by_key(|group| ["Records", "Settings"].iter().position(|last| last == group));
        groups
    }

    /// Opens the list of a group's items. A group that holds only Settings opens the settings.
    pub fn open_group(world: &mut World, group: &str) -> Mode {
        let top = Self::top(world);
        let groups: Vec<_> = (0..top.items.len()).map(|at| top.group_of(at)).collect();
        let mut items = Vec::new();
        for (item, its_group) in top.items.into_iter().zip(groups) {
            if its_group == Some(group) {
                items.push(item);
            }
        }
        let list = Self::new(group, items);
        match &list.items[..] {
            [] => Mode::menu(world),
            [only] if matches!(only.choice, Choice::Settings) => {
                Mode::Menu(Self::of_settings(world.resource::<Settings>()))
            }
            _ => Mode::Menu(list),
        }
    }

    /// The list to go back to from this one. For a pack or the "Deleted" list within "My levels",
    /// that is "My levels" itself. Any other menu has none.
    pub fn outer_list(&self) -> Option<OwnList> {
        let inner = self.own_list.as_ref().filter(|list| list.place != OwnPlace::Top)?;
        Some(inner.at(OwnPlace::Top))
    }

    /// Opens an [outer list](Self::outer_list), or the first menu if there is none.
    pub fn open_outer(world: &mut World, outer: Option<OwnList>) -> Mode {
        match outer.map(|list| list.menu(world)) {
            Some(Ok(menu)) => Mode::Menu(menu),
            _ => Mode::menu(world),
        }
    }

    /// What the home screen offers first: the newest unfinished game, or else the next level to
    /// win.
    pub fn lead(&self, world: &mut World) -> Option<Lead> {
        newest_game(world).or_else(|| self.first_level_not_won(world))
    }

    /// For a player who has played nothing yet: starts the first level, or its first lesson.
    pub fn start_if_newcomer(world: &mut World) {
        let has_played = !Storage::scores(world).is_empty()
            || Storage::list(world, Shelf::Unfinished).is_ok_and(|saves| !saves.is_empty());
        if !has_played && let Some(lead) = Self::top(world).first_level_not_won(world) {
            // The `Answered` event carries any refusal to the window.
            let _ = enter(world, |world| lead.open(world));
        }
    }

    /// The first level that the player has not won, in any series on this menu, as the game for the
    /// home screen to offer. It is `None` if all are won.
    fn first_level_not_won(&self, world: &mut World) -> Option<Lead> {
        let mut progress = Progress::read(world);
        let mut has_won = false;
        for item in &self.items {
            let Choice::Entry(game, series) = &item.choice else { continue };
            if !series.is_series {
                continue;
            }
            for (number, level) in (1..).zip(&series.children) {
                if progress.wins(world, game, level).is_empty() {
                    return Some(Lead {
                        caption: if has_won { "Next" } else { "Start here" }.to_owned(),
                        title: format!("{number}  {}", level.label),
                        screen: preview_entry(world, game, level),
                        choice: Choice::Entry(game.clone(), Box::new(level.clone())),
                    });
                }
                has_won = true;
            }
        }
        None
    }
}

/// The newest unfinished game that can be opened.
fn newest_game(world: &mut World) -> Option<Lead> {
    let saves = Storage::list(world, Shelf::Unfinished).ok()?;
    let caption = match saves.len() {
        0 | 1 => "Continue".to_owned(),
        count => format!("Continue ({} more in Records)", count - 1),
    };
    for listed in saves {
        let Ok((save, _)) = world.resource::<Storage>().read_save(&listed.path) else { continue };
        let Ok(setup) = save.setup(world.resource::<Registry>()) else { continue };
        if let Some(screen) = preview(world, &setup, Some(&save.state)) {
            let choice = Choice::Resume(listed.path);
            return Some(Lead { caption, title: save.title, screen: Some(screen), choice });
        }
    }
    None
}

impl Lead {
    /// Continues or starts the game that is offered.
    pub fn open(&self, world: &mut World) -> Result<Mode, Refusal> {
        match &self.choice {
            Choice::Resume(path) => Play::resume_file(world, path),
            Choice::Entry(game, level) => start_entry(world, game.clone(), level),
            // A lead is never made with any other choice.
            _ => Ok(Mode::menu(world)),
        }
    }
}
