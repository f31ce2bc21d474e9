//! Replacing a core step: in levels with `sideways = true`, pieces fall to the left.
//!
//! `cargo run --example sideways -- candy --level gale`

use std::collections::VecDeque;

use bevy::prelude::*;
use glyphcade::prelude::*;

fn main() -> std::process::ExitCode {
    glyphcade::run(|app| {
        app.add_plugins(SidewaysPlugin);
    })
}

const HELP: &str = "# Sideways

Here candies fall to the left, and new ones come in from the right.";

const GALE: &str = "# Everything blows to the left\nname = \"Gale\"\nsideways = true";

/// Stands Candy's own gravity down wherever it is on.
pub struct SidewaysPlugin;

impl Plugin for SidewaysPlugin {
    fn build(&self, app: &mut App) {
        let sideways = app.add_mechanic(self, HELP);
        app.add_level_key(self, "sideways", |In(value): In<LevelValue>| value.switch().map(drop))
            .add_levels(self, "Sideways levels", &[("gale", GALE)])
            .configure_sets(Step::Fall, Core.run_if(not(sideways.is_on())))
            .add_systems(Step::Fall, fall_left.after(Core).in_set(sideways));
    }
}

/// Each piece moves to the first gap on its left, over holes and fixed pieces.
fn fall_left(mut board: BoardMut) {
    let (size, gaps) = (board.size(), board.gaps());
    let mut waiting = VecDeque::new();
    for row in 0..size.rows() {
        waiting.clear();
        for cell in (0..size.columns()).map(|column| Cell::new(row, column)) {
            if gaps.contains(cell) {
                waiting.push_back(cell);
            } else if let Some(&gap) = waiting.front()
                && board.piece(cell).is_some_and(Piece::falls)
            {
                board.exchange(cell, gap);
                waiting.pop_front();
                waiting.push_back(cell);
            }
        }
    }
}
