//! What the program is doing.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Menu, Play, Questions, Replay, lifecycle, menu};
use crate::arcade::{
    refusal::Refusal,
    registry::{Editor, GameInfo, Setup},
};

/// What the program is doing, and so what a line means.
#[derive(Resource, Default)]
pub(crate) enum Mode {
    Menu(Menu),
    /// Asking the questions before a game.
    Asking(Questions),
    Playing(Box<Play>),
    Watching(Box<Replay>),
    Editing(Editor),
    /// A placeholder, while [`Mode::scope`] has taken the real mode out of the world.
    Busy,
    /// Nothing is open yet, or the player has quit.
    #[default]
    Ended,
}

/// Present once the menu has been shown. A finished dialogue then returns to the menu, and
/// otherwise ends the program.
#[derive(Resource)]
struct MenuShown;

impl Mode {
    /// Starts a game, or first asks for the options that its set-up lacks. If the set-up names a
    /// whole pack, a level of that pack is chosen.
    pub fn start(world: &mut World, mut setup: Setup) -> Result<Self, Refusal> {
        menu::choose_level(world, &mut setup)?;
        Questions::begin(world, setup)
    }

    /// Takes any game out of the world, and returns the first menu.
    pub fn menu(world: &mut World) -> Self {
        lifecycle::clear(world);
        world.insert_resource(MenuShown);
        Self::Menu(Menu::top(world))
    }

    /// Where leaving a game leads in the window: to the map of its level's series, or else to the
    /// first menu.
    pub fn map_or_menu(world: &mut World, setup: &Setup) -> Self {
        world.insert_resource(MenuShown);
        match Menu::around(world, setup) {
            Some(map) => Self::Menu(map),
            None => Self::menu(world),
        }
    }

    /// Where a finished dialogue, such as Doors, leads: to the menu if that has been shown, or else
    /// out of the program.
    pub(super) fn leave(world: &mut World) -> Self {
        if world.contains_resource::<MenuShown>() { Self::menu(world) } else { Self::Ended }
    }

    /// The set-up of the game that is being set up, played or watched.
    pub fn setup(&self) -> Option<&Setup> {
        match self {
            Self::Asking(questions) => Some(&questions.setup),
            Self::Playing(play) => Some(&play.setup),
            Self::Watching(replay) => Some(&replay.setup),
            Self::Menu(_) | Self::Editing(_) | Self::Busy | Self::Ended => None,
        }
    }

    /// The game being set up, played or watched.
    pub fn game(&self) -> Option<&Arc<GameInfo>> {
        self.setup().map(|setup| &setup.game)
    }

    /// If a replay is open whose moves do not lead to its stored state, the refusal that says so.
    pub fn fault(&self) -> Option<Refusal> {
        if let Self::Watching(replay) = self { replay.fault.clone() } else { None }
    }

    /// The question that the next line answers, if one is open.
    pub fn question(&self) -> Option<String> {
        match self {
            Self::Asking(questions) => Some(questions.prompt()),
            Self::Playing(play) => play.question(),
            Self::Menu(menu) => menu.question(),
            _ => None,
        }
    }

    /// The open question, if its answer is a cell, which the window lets the player point at.
    pub fn cell_question(&self) -> Option<String> {
        match self {
            Self::Playing(play) if play.asks_for_cell() => play.question(),
            _ => None,
        }
    }

    /// The open question, if its answer has to be typed.
    pub fn typed_question(&self) -> Option<String> {
        if self.cell_question().is_some() { None } else { self.question() }
    }

    /// Takes the mode out of the world while `work` runs, so that `work` can change both of them.
    pub fn scope<T>(world: &mut World, work: impl FnOnce(&mut Self, &mut World) -> T) -> T {
        let mut mode = std::mem::replace(&mut *world.resource_mut::<Self>(), Self::Busy);
        let result = work(&mut mode, world);
        *world.resource_mut::<Self>() = mode;
        result
    }
}
