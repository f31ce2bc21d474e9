//! A new special. Four candies in a 2x2 square leave a sparkler, `R/`, which clears its diagonals.
//!
//! `cargo run --example sparkler`

use bevy::prelude::*;
use glyphcade::prelude::*;

fn main() -> std::process::ExitCode {
    glyphcade::run(|app| {
        app.add_plugins(SparklerPlugin);
    })
}

static SPARKLER: Kind = Kind::special("/", "sparkling", hit_diagonals);
static SQUARE: Shape = Shape::new(&["XX", "XX"], &SPARKLER);

const HELP: &str = "# Sparklers

Four candies in a square are a run too. They leave a sparkler, which clears both its diagonals.";

/// Adds the square and its reward. Legal swaps, dealing, the legend and the bots follow from that.
pub struct SparklerPlugin;

impl Plugin for SparklerPlugin {
    fn build(&self, app: &mut App) {
        app.add_piece(self, &SPARKLER).add_shape(self, &SQUARE).add_help(CANDY, HELP);
    }
}

fn hit_diagonals(blast: &mut Blast) {
    let centre = blast.centre();
    blast.hit_where(|cell| {
        cell.row().abs_diff(centre.row()) == cell.column().abs_diff(centre.column())
    });
}
