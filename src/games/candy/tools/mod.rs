//! The subcommands that work on levels.

mod drawing;
mod flags;
mod generate;
mod sim;
mod solve;

use bevy::prelude::*;

pub(super) use drawing::Drawing;
pub(super) use generate::{another_puzzle, surprise_me};
pub(crate) use sim::{Runner, Tally, quick_win_rate, simulate_game};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((sim::SimPlugin, solve::plugin, generate::plugin));
}
