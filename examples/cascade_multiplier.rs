//! A first system: the second wave of a move scores double, the third triple, and so on.
//!
//! `cargo run --example cascade_multiplier`

use bevy::prelude::*;
use glyphcade::prelude::*;

fn main() -> std::process::ExitCode {
    glyphcade::run(|app| {
        app.add_plugins(CascadeMultiplierPlugin);
    })
}

/// Multiplies each wave's points by its number.
pub struct CascadeMultiplierPlugin;

impl Plugin for CascadeMultiplierPlugin {
    fn build(&self, app: &mut App) {
        app.changes_rules(self, CANDY).add_systems(Step::Crush, multiply.after(Core));
    }
}

fn multiply(mut wave: ResMut<Wave>) {
    let percent = 100 * wave.number();
    wave.multiply_points(percent);
}
