//! The items of a menu.

use std::{path::PathBuf, sync::Arc};

use super::{Errand, OwnFile, OwnList};
use crate::arcade::{
    labels::GameId,
    player::{ListedSave, Setting, Shelf},
    registry::{GameInfo, MenuEntry},
    screen::Span,
    text::shortened,
};

/// The length to which a longer label is shortened.
const LONGEST_LABEL: usize = 30;

/// What choosing an item leads to.
pub(super) enum Choice {
    Shelf(Shelf),
    Scores,
    Stats,
    Settings,
    Setting(Setting),
    /// Backing up or restoring, which needs a file.
    Errand(Errand),
    Entry(Arc<GameInfo>, Box<MenuEntry>),
    Resume(PathBuf),
    Watch(PathBuf),
    /// One of the lists of My levels.
    Own(OwnList),
    /// A draft to edit, by the name of its file.
    Draft(String),
    /// Something deleted to bring back, by its folder in the trash.
    Restore(PathBuf),
}

/// One numbered line of a menu.
pub(crate) struct Item {
    pub label: String,
    /// The description beside the label.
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
    /// Its group on the window's home screen, where each group is one button.
    pub(super) group: Option<&'static str>,
    /// The level or pack of the player's that it stands for.
    pub own: Option<OwnFile>,
    pub(super) choice: Choice,
}

impl Item {
    pub(super) fn new(label: &str, about: impl Into<String>, choice: Choice) -> Self {
        Self {
            label: shortened(label, LONGEST_LABEL),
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

    pub(super) fn in_group(self, group: &'static str) -> Self {
        Self { group: Some(group), ..self }
    }

    /// The game that this item's game is a variant of, if it is one and the item opens a list.
    pub(super) fn varies(&self) -> Option<GameId> {
        match &self.choice {
            Choice::Entry(game, entry) if entry.is_list() => game.variant_of,
            _ => None,
        }
    }

    /// Whether the home screen gives it a card, if there is room. A variant shares its game's card.
    pub(super) fn wants_card(&self) -> bool {
        self.group.is_none() && self.varies().is_none()
    }

    /// The name of the level that the item starts, if the editor can open that level.
    pub fn level(&self) -> Option<&str> {
        let Choice::Entry(game, entry) = &self.choice else { return None };
        // An entry for a level always has that as its first option.
        let (option, name) = entry.options.first()?;
        let game_has_levels = game.level_entry.is_some();
        (game_has_levels && *option == "level").then_some(name)
    }
}
