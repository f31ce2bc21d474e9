//! Makes a game's first hint take two taps. Using a hint is recorded in the game's result for good,
//! and a finger can easily hit the button by mistake.

use bevy::prelude::*;

use crate::{
    arcade::{
        registry::{Action, Status},
        session::{Answered, Mode},
    },
    frontend::window::state::{news::News, view},
};

const WARNING: &str = "A hint marks the result.\nTap Hint again to have one.";

/// Whether the last thing that the player did was the first of the two taps.
#[derive(Resource, Default)]
struct IsWarned(bool);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IsWarned>()
        .add_observer(|_: On<Answered>, mut is_warned: ResMut<IsWarned>| is_warned.0 = false)
        .add_observer(forget_warning);
}

/// Withdraws the warning when the player does something else, so that a hint takes two taps again.
fn forget_warning(action: On<Action>, mut is_warned: ResMut<IsWarned>) {
    // Opening More keeps the warning in force, since the Hint button may be on that screen.
    if *action != Action::More {
        is_warned.0 = false;
    }
}

/// Shows the warning if this tap asks for the game's first hint and no warning is in force. Returns
/// true if it warned, in which case the caller must drop the action.
pub(super) fn take(world: &mut World, action: &Action) -> bool {
    let is_first_hint = match world.resource::<Mode>() {
        Mode::Playing(play) => play.would_be_marked_by_hint(),
        _ => false,
    };
    let would_mark = is_first_hint && *world.resource::<Status>() == Status::Playing;
    if action.line() != Some("hint") || !would_mark || world.resource::<IsWarned>().0 {
        return false;
    }
    // The warning is shown in the game's footer, which an overlay such as More would cover.
    view::close_overlay(world);
    view::catch_up(world);
    world.resource_mut::<IsWarned>().0 = true;
    WARNING.clone_into(&mut world.resource_mut::<News>().0);
    true
}
