//! Waiting in the menu for a level to be made.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Choice, Item, Menu};
use crate::arcade::{
    background::{Background, wait_for},
    factory::Factory,
    refusal::Refusal,
    registry::{GameInfo, MakeDocument, MenuEntry, Setup},
    screen::Medium,
    session::{Mode, enter, lifecycle},
};

/// A level that is being made in the background.
pub(super) struct Making {
    work: Background<Result<Setup, Refusal>>,
    /// The entry that it was asked of. A win leads on to that entry again.
    entry: MenuEntry,
}

impl Menu {
    /// Calls `make` to write a new level for `entry`. The console waits for it and then returns
    /// the game. The window makes it in the background, to go on taking keys, and gets `None`.
    pub(super) fn make(
        &mut self,
        world: &mut World,
        game: Arc<GameInfo>,
        entry: MenuEntry,
        make: MakeDocument,
    ) -> Result<Option<Mode>, Refusal> {
        let blank = Setup::new(game);
        let text = make(world.resource::<Factory>().clone(), blank.clone());
        let work = async move { Ok(blank.with_text(&text.await?)) };
        if *world.resource::<Medium>() != Medium::Window {
            let setup = wait_for("Making a level", work)?;
            return start_made(world, setup, entry).map(Some);
        }
        self.making = Some(Making { work: Background::start(work), entry });
        Ok(None)
    }

    /// Makes another level for `entry` after a win. The window waits in a list of that one entry.
    pub(super) fn make_another(
        world: &mut World,
        game: &Arc<GameInfo>,
        entry: &MenuEntry,
        make: MakeDocument,
    ) -> Result<Mode, Refusal> {
        let item = Item::new(
            &entry.label,
            &entry.about,
            Choice::Entry(game.clone(), Box::new(entry.clone())),
        );
        let mut list = Self::new("Another", vec![item]);
        if let Some(mode) = list.make(world, game.clone(), entry.clone(), make)? {
            return Ok(mode);
        }
        lifecycle::clear(world);
        Ok(Mode::Menu(list))
    }
}

/// Starts the game of a level that has just been made. A win leads on to `entry`, which makes
/// another.
fn start_made(world: &mut World, setup: Setup, entry: MenuEntry) -> Result<Mode, Refusal> {
    let mut mode = Mode::start(world, setup)?;
    if let Mode::Playing(play) = &mut mode {
        let name = format!("another {} one", entry.label.to_lowercase());
        play.lead_to(entry, name);
    }
    Ok(mode)
}

/// If the level that the menu is waiting for is finished, starts it.
pub(crate) fn start_what_is_made(world: &mut World) {
    let Mode::Menu(menu) = world.resource_mut::<Mode>().into_inner() else { return };
    if let Some(made) = menu.making.as_mut().and_then(|making| making.work.poll())
        && let Some(Making { entry, .. }) = menu.making.take()
    {
        // The `Answered` event carries any refusal to the window.
        let _ = enter(world, |world| start_made(world, made?, entry));
    }
}
