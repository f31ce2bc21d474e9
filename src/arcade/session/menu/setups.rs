//! From an entry of the menu to the set-up of its game.

use std::sync::Arc;

use bevy::prelude::*;

use crate::arcade::{
    refusal::Refusal,
    registry::{GameInfo, MenuEntry, SavedState, Setup},
    screen::Screen,
    session::{draw_game, lifecycle},
};

/// The set-up that an entry's options give.
pub(super) fn setup_of(
    world: &World,
    game: Arc<GameInfo>,
    entry: &MenuEntry,
) -> Result<Setup, Refusal> {
    let mut setup = Setup::new(game);
    for (option, value) in &entry.options {
        setup.give(option, value.as_ref(), world)?;
    }
    Ok(setup)
}

/// An entry's set-up with every default filled in and a seed of 0, or `None` if it is refused.
pub(super) fn complete_setup_of(
    world: &World,
    game: &Arc<GameInfo>,
    entry: &MenuEntry,
) -> Option<Setup> {
    let mut setup = Setup { seed: Some(0), ..setup_of(world, game.clone(), entry).ok()? };
    setup.complete().ok()?;
    Some(setup)
}

/// Opens a game, at `state` if that is given, draws it and takes it out of the world again. No
/// event is triggered. It is `None` if the game cannot be opened.
pub(super) fn preview(
    world: &mut World,
    setup: &Setup,
    state: Option<&SavedState>,
) -> Option<Screen> {
    let screen = match lifecycle::open(world, setup, state) {
        Ok(()) => Some(draw_game(world)),
        Err(_) => None,
    };
    lifecycle::clear(world);
    screen
}

/// How an entry's game looks at its start.
pub(super) fn preview_entry(
    world: &mut World,
    game: &Arc<GameInfo>,
    entry: &MenuEntry,
) -> Option<Screen> {
    let mut setup = complete_setup_of(world, game, entry)?;
    // A level with a seed of its own, such as the daily, is shown as it will be dealt.
    setup.seed = (game.fixed_seed)(&setup).or(setup.seed);
    preview(world, &setup, None)
}

/// Deals an entry's game only to see whether that is refused. It leaves no game in the world.
pub(super) fn check_playable(
    world: &mut World,
    game: &Arc<GameInfo>,
    entry: &MenuEntry,
) -> Result<(), Refusal> {
    let mut setup = setup_of(world, game.clone(), entry)?;
    let opened = setup.complete().and_then(|()| lifecycle::open(world, &setup, None));
    lifecycle::clear(world);
    opened
}
