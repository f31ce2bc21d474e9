//! Which of the window's screens is open.

use bevy::{prelude::*, state::state::StateTransition};

use super::{playback::Playback, sets::Reading, style::Style};
use crate::arcade::{
    player::{Settings, Storage},
    screen::Screen,
    session::Mode,
};

/// The screen that the window shows. It is finer than [`ScreenState`](crate::ScreenState).
///
/// Spawn what belongs to a screen in `OnEnter`, with `DespawnOnExit`. The open screen is entered
/// again when the theme or the window's shape changes.
#[derive(States, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum View {
    /// Nothing is open yet.
    #[default]
    Closed,
    /// The first visit, with the choice of a theme.
    Welcome,
    /// The game to continue, and the cards.
    Home,
    /// A list to choose from.
    List,
    /// A series of levels.
    Map,
    /// The daily games, by day.
    Calendar,
    /// The questions before a game.
    Questions,
    /// A game that is being played, or has just ended.
    Game,
    /// A choice among cards in the middle of a game, such as a tour's charms.
    Choice,
    /// A stored game.
    Replay,
    /// The level editor.
    Editor,
    /// The rules and the keys.
    Help,
    /// The legend, the tip and all actions.
    More,
    /// A long answer, such as the scores.
    Answer,
    /// A plugin's screen. Like the help, it covers what is open until it is cancelled.
    Own(&'static str),
}

impl View {
    /// Whether it covers another screen for a while.
    pub(crate) fn is_overlay(self) -> bool {
        matches!(self, Self::Help | Self::More | Self::Answer | Self::Own(_))
    }

    /// The screen for the current `Mode`, whether or not an overlay covers it.
    fn beneath(world: &World) -> Self {
        // If storage keeps nothing, skip the welcome, or it would appear on every visit.
        let is_first_visit = world.resource::<Settings>().chosen_theme.is_none()
            && world.resource::<Storage>().keeps_games();
        // A choice waits until the move that led to it has been played back.
        let has_choice =
            world.resource::<Screen>().choice.is_some() && world.resource::<Playback>().is_still();
        match world.resource::<Mode>() {
            Mode::Menu(menu) if menu.is_top && is_first_visit => Self::Welcome,
            Mode::Menu(menu) if menu.is_top => Self::Home,
            Mode::Menu(menu) if menu.chapters.is_some() => Self::Map,
            Mode::Menu(menu) if menu.calendar.is_some() => Self::Calendar,
            Mode::Menu(_) => Self::List,
            Mode::Asking(_) => Self::Questions,
            Mode::Playing(_) if has_choice => Self::Choice,
            Mode::Playing(_) => Self::Game,
            Mode::Watching(_) => Self::Replay,
            Mode::Editing(_) => Self::Editor,
            Mode::Busy | Mode::Ended => Self::Closed,
        }
    }

    /// The screen that is open, or is about to be.
    fn coming(world: &World) -> Self {
        match world.resource::<NextState<Self>>() {
            NextState::Pending(next) | NextState::PendingIfNeq(next) => *next,
            NextState::Unchanged => *world.resource::<State<Self>>().get(),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let enter_again = enter_again.run_if(resource_changed::<Style>);
    app.init_state::<View>()
        .add_systems(PreUpdate, (follow_mode, enter_again).chain().in_set(Reading::Outcome));
}

/// Switches to the screen for the current `Mode`, unless an overlay is open.
fn follow_mode(world: &mut World) {
    let (coming, beneath) = (View::coming(world), View::beneath(world));
    if !coming.is_overlay() && coming != beneath {
        world.resource_mut::<NextState<View>>().set(beneath);
    }
}

/// Re-enters the open screen, so that its entities are despawned and spawned again.
pub(crate) fn enter_again(world: &mut World) {
    let coming = View::coming(world);
    world.resource_mut::<NextState<View>>().set(coming);
}

/// Returns to the screen beneath, if an overlay such as the help is open or about to be.
pub(crate) fn close_overlay(world: &mut World) {
    if View::coming(world).is_overlay() {
        let beneath = View::beneath(world);
        world.resource_mut::<NextState<View>>().set(beneath);
    }
}

/// Changes screens now, so that the next key of the same frame goes to the right one.
pub(crate) fn catch_up(world: &mut World) {
    follow_mode(world);
    // This fails only if `StateTransition` is already running, and so is changing the screen
    // anyway.
    let _ = world.try_run_schedule(StateTransition);
}
