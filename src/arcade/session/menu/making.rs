//! Waiting in the menu for a level to be made.

use std::sync::Arc;

use bevy::prelude::*;

use super::Menu;
use crate::arcade::{
    background::{Background, wait_for},
    factory::Factory,
    refusal::Refusal,
    registry::{GameInfo, MakeDocument, Reply, Setup},
    screen::Medium,
    session::{Answer, Mode, enter},
};

/// The background work that makes a level, and returns the set-up that plays it.
pub(super) type Making = Background<Result<Setup, Refusal>>;

impl Menu {
    /// Calls `make` to write a new level for `game`. The console waits for it and then starts the
    /// game. The window makes it in the background, so that it can go on taking keys.
    pub(super) fn make(
        &mut self,
        world: &mut World,
        game: Arc<GameInfo>,
        make: MakeDocument,
    ) -> Result<Answer, Refusal> {
        let blank = Setup::new(game);
        let text = make(world.resource::<Factory>().clone(), blank.clone());
        let making = async move { Ok(blank.with_text(&text.await?)) };
        if *world.resource::<Medium>() != Medium::Window {
            return Mode::start(world, wait_for("Making a level", making)?).map(Answer::from);
        }
        self.making = Some(Background::start(making));
        Ok(Reply::default().into())
    }
}

/// If the level that the menu is waiting for is finished, starts it.
pub(crate) fn start_what_is_made(world: &mut World) {
    let Mode::Menu(menu) = world.resource_mut::<Mode>().into_inner() else { return };
    if let Some(made) = menu.making.as_mut().and_then(Background::poll) {
        menu.making = None;
        // The `Answered` event carries any refusal to the window.
        let _ = enter(world, |world| Mode::start(world, made?));
    }
}
