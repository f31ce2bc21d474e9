//! What the command line asks to see first.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::arcade::{
    labels::GameId,
    player::Save,
    refusal::Refusal,
    registry::Setup,
    session::{Mode, Play, Replay},
};

/// Its files are already read, so it can be entered again in another world.
pub(crate) enum Launch {
    Menu,
    Start(Setup),
    /// The newest unfinished game: of this kind, or of any.
    Continue(Option<GameId>),
    Replay(PathBuf, Box<Save>),
}

impl Launch {
    pub fn enter(&self, world: &mut World) -> Result<(), Refusal> {
        let mode = match self {
            Self::Menu => Mode::menu(world),
            Self::Start(setup) => Mode::start(world, setup.clone())?,
            Self::Continue(game) => Play::resume_newest(world, game.map(GameId::name))?,
            Self::Replay(path, save) => {
                Replay::open(world, save).map_err(|refusal| refusal.at(path.display()))?
            }
        };
        world.insert_resource(mode);
        Ok(())
    }
}
