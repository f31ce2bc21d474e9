//! Which screen is open, as a Bevy state.

use bevy::{prelude::*, state::state::StateTransition};

use super::Mode;

/// The screen that the player is on, for `in_state`, `OnEnter` and `DespawnOnExit`.
///
/// It follows the commands. Set `NextState` to `Menu` or `Closed` to leave a game; the others need
/// a game to open, so start one with [`play`](crate::GlyphcadeCommands::play).
#[derive(States, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScreenState {
    /// Nothing is open yet, or the player has quit.
    #[default]
    Closed,
    /// The menu, or one of its lists.
    Menu,
    /// The questions before a game.
    Questions,
    /// A game that is being played, or has just ended.
    Game,
    /// A stored game that is being watched.
    Replay,
    /// The level editor.
    Editor,
}

impl Mode {
    pub(super) fn screen_state(&self) -> ScreenState {
        match self {
            Self::Menu(_) => ScreenState::Menu,
            Self::Asking(_) => ScreenState::Questions,
            Self::Playing(_) => ScreenState::Game,
            Self::Watching(_) => ScreenState::Replay,
            Self::Editing(_) => ScreenState::Editor,
            Self::Ended | Self::Busy => ScreenState::Closed,
        }
    }
}

/// Sets the next [`ScreenState`] to match the mode.
pub(super) fn follow_mode(world: &mut World) {
    let state = world.resource::<Mode>().screen_state();
    if let Some(mut next) = world.get_resource_mut::<NextState<ScreenState>>() {
        NextState::set_if_neq(&mut next, state);
    }
}

/// Applies a change of state and clears Bevy's change tracking, as `App::update` would. It is for
/// the loops that never call that, such as the console's.
pub(crate) fn catch_up(world: &mut World) {
    world.run_schedule(StateTransition);
    world.clear_trackers();
}
