//! The screens, each a small plugin. A screen spawns its tree of widgets when its
//! [`View`](super::View) is entered, and observes [`Action`](crate::Action)s while it is open. No
//! screen imports another.

mod answer;
mod calendar;
mod choice;
mod editor;
mod game;
mod help;
mod home;
mod menu;
mod more;
mod questions;
mod replay;
mod welcome;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        welcome::plugin,
        home::plugin,
        menu::plugin,
        calendar::plugin,
        questions::plugin,
    ))
    .add_plugins((game::plugin, choice::plugin, replay::plugin, editor::plugin))
    .add_plugins((help::plugin, more::plugin, answer::plugin));
}
