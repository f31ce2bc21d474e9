//! What a command line asks to see first.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Mode, Play, Replay, editing, enter, link::open_link_in};
use crate::arcade::{
    player::Save,
    refusal::Refusal,
    registry::{Setup, ToEdit},
};

/// What to open first. Its files are already read, so it can be entered again in another world.
pub(crate) enum Launch {
    Menu,
    Start(Setup),
    /// The newest unfinished save: of any game, or of one that has this set-up's game and options.
    Continue(Option<Setup>),
    Replay(PathBuf, Box<Save>),
    Edit(ToEdit),
    /// A link, with or without the page's address.
    Link(String),
}

impl Launch {
    /// Opens it and changes to its mode, with the same events as a typed line would trigger.
    pub fn enter(&self, world: &mut World) -> Result<(), Refusal> {
        enter(world, |world| self.open(world))
    }

    /// Like [`Self::enter`], but `Answered` is not triggered, and the other events wait for
    /// `Announcer::release` or the next command.
    pub fn enter_unannounced(&self, world: &mut World) -> Result<(), Refusal> {
        let mode = self.open(world)?;
        world.insert_resource(mode);
        super::screen_state::follow_mode(world);
        Ok(())
    }

    /// Opens it and returns its mode, without changing to that mode or triggering any event. This
    /// shows whether it would be refused.
    pub fn open(&self, world: &mut World) -> Result<Mode, Refusal> {
        match self {
            Self::Menu => Ok(Mode::menu(world)),
            Self::Start(setup) => Mode::start(world, setup.clone()),
            Self::Continue(wanted) => Play::resume_newest(world, wanted.as_ref()),
            Self::Edit(level) => editing::open(world, level),
            Self::Link(link) => open_link_in(world, link),
            Self::Replay(path, save) => {
                Replay::open(world, save).map_err(|refusal| refusal.at(path.display()))
            }
        }
    }
}
