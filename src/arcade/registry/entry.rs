//! A game's lines in the menu.

use std::fmt::Display;

use bevy::{prelude::*, tasks::futures_lite::future::Boxed};
use jiff::civil::Date;

use super::Setup;
use crate::arcade::{factory::Factory, refusal::Refusal, screen::Span};

/// A line of the menu that starts a game with some options given, or opens a list of such lines.
#[derive(Debug, Clone, Default)]
pub struct MenuEntry {
    pub(crate) label: String,
    pub(crate) about: String,
    pub(crate) options: Vec<(&'static str, String)>,
    pub(crate) children: Vec<MenuEntry>,
    pub(crate) is_series: bool,
    /// Whether its children are a lesson and then difficulties, the easiest first.
    pub(crate) has_difficulties: bool,
    /// Whether each of its children is listed only once the one before is won.
    pub(crate) opens_in_turn: bool,
    pub(crate) icon: Option<Span>,
    pub(crate) group: Option<&'static str>,
    pub(crate) opens: Opens,
    /// The names of a series' rows on the map.
    pub(crate) chapters: &'static [&'static str],
    /// What to try after a series' last level.
    pub(crate) afterwards: Option<&'static str>,
    /// The lessons that the window offers before this level.
    pub(crate) lessons: Vec<MenuEntry>,
    /// Makes the children when the entry is opened, for a list that changes from day to day.
    pub(crate) fresh_children: Option<fn(Date) -> Vec<MenuEntry>>,
    /// Makes the words to show in place of `about`, from today's date and the player's wins.
    pub(crate) remark: Option<fn(&MenuEntry, Date, &[Win]) -> Option<String>>,
}

/// What an entry with no children leads to.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Opens {
    #[default]
    Game,
    /// The levels and packs in the player's folder.
    OwnLevels,
    Editor,
    /// The days and their results, for a game with daily levels.
    Calendar,
    /// A level that this function generates when the entry is chosen.
    Made(MakeDocument),
}

/// Starts to make a level, from the rules and a blank set-up. The future gives its text.
pub(crate) type MakeDocument = fn(Factory, Setup) -> Boxed<Result<String, Refusal>>;

/// A stored result, as a menu entry or a feat sees it.
pub(crate) struct Win<'a> {
    /// The name of the table of scores that it is ranked in.
    pub table: &'a str,
    /// The day on which its game was dealt.
    pub begun: Date,
    pub score: u64,
    pub stars: u8,
    pub is_helped: bool,
    /// Such as "14 moves, score 9,320, 2 stars".
    pub words: &'a dyn Display,
}

impl MenuEntry {
    /// An entry with a few words about it.
    pub fn new(label: impl Into<String>, about: impl Into<String>) -> Self {
        Self { label: label.into(), about: about.into(), ..default() }
    }

    /// Sets an option of the game that it starts, as the option's flag would. For a switch, the
    /// value is `"true"`.
    pub fn with(mut self, option: &'static str, value: impl Into<String>) -> Self {
        self.options.push((option, value.into()));
        self
    }

    /// Gives its card on the window's home screen a large symbol.
    pub fn with_icon(self, icon: Span) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Puts it behind a button of the window's home screen, such as `"Free play"`, `"Workshop"`,
    /// `"Records"` or a new one. Without this it gets a card of its own.
    pub fn in_group(self, group: &'static str) -> Self {
        Self { group: Some(group), ..self }
    }

    /// Whether choosing it opens a list of other entries.
    pub(crate) fn is_list(&self) -> bool {
        !self.children.is_empty() || self.fresh_children.is_some()
    }

    /// The name or path of the level that it starts. An entry for a level always has that as its
    /// first option.
    pub(crate) fn document_name(&self) -> &str {
        self.options.first().map_or("", |(_, name)| name)
    }

    /// Opens these entries instead of starting a game.
    pub fn choices(self, children: impl IntoIterator<Item = MenuEntry>) -> Self {
        Self { children: children.into_iter().collect(), ..self }
    }

    /// Opens a lesson, and then these difficulties, the easiest first. The menu counts their wins,
    /// and suggests the next difficulty after three wins with three stars and no help.
    pub fn difficulties(
        self,
        lesson: MenuEntry,
        difficulties: impl IntoIterator<Item = MenuEntry>,
    ) -> Self {
        Self { has_difficulties: true, ..self.choices([lesson].into_iter().chain(difficulties)) }
    }

    /// Opens these entries as a series: the menu shows their stars, and a win leads to the next.
    pub fn series(self, children: impl IntoIterator<Item = MenuEntry>) -> Self {
        Self { is_series: true, ..self.choices(children) }
    }
}
