//! A game's first hint marks its result for good, and a finger strays easily. So it takes two taps.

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

fn forget_warning(action: On<Action>, mut is_warned: ResMut<IsWarned>) {
    // The hint's button may be under More.
    is_warned.0 &= *action == Action::More;
}

/// Warns if this tap would spend the first hint. Returns whether it did, and so kept the tap.
pub(super) fn take(world: &mut World, action: &Action) -> bool {
    let would_mark = matches!(world.resource::<Mode>(), Mode::Playing(play) if play.would_be_marked_by_hint())
        && *world.resource::<Status>() == Status::Playing;
    if action.line() != Some("hint") || !would_mark || world.resource::<IsWarned>().0 {
        return false;
    }
    view::close_overlay(world);
    view::catch_up(world);
    world.resource_mut::<IsWarned>().0 = true;
    WARNING.clone_into(&mut world.resource_mut::<News>().0);
    true
}
