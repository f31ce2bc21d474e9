//! A charm of your own, which tours then offer among the others.
//!
//! `cargo run --example charm -- tour`

use bevy::prelude::*;
use glyphcade::{
    candy::{Charm, Pay, Sort, TourApp},
    prelude::*,
};

fn main() -> std::process::ExitCode {
    glyphcade::run(|app| {
        app.add_plugins(RainbowPlugin);
    })
}

static RAINBOW: Charm = Charm::new("Rainbow", Sort::Multiplies, "A wave of three colours pays ×2.")
    .glyph("◠", Role::Violet);

/// Adds the charm. It changes nothing outside a tour.
pub struct RainbowPlugin;

impl Plugin for RainbowPlugin {
    fn build(&self, app: &mut App) {
        app.add_charm(self, &RAINBOW).after(Step::Reward, pay_for_colours);
    }
}

fn pay_for_colours(mut pay: Pay) {
    let colours = Colour::ALL.into_iter().filter(|colour| pay.crushed(*colour) > 0).count();
    if colours >= 3 {
        pay.multiply(&RAINBOW, 200);
    }
}
