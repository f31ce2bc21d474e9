//! The subcommands that work on levels.

mod sim;
mod solve;

use bevy::prelude::*;

pub(crate) use sim::{Runner, Tally, simulate_game};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((sim::SimPlugin, solve::plugin));
}
