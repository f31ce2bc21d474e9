//! A booster: `hammer e4`, or X in the window, hits one cell and costs no move. It is on only in
//! levels that give `hammers`, and ships one.
//!
//! `cargo run --example hammer -- candy --level smithy`

use bevy::prelude::*;
use glyphcade::prelude::*;
use serde::{Deserialize, Serialize};

fn main() -> std::process::ExitCode {
    glyphcade::run(|app| {
        app.add_plugins(HammerPlugin);
    })
}

const HELP: &str = "# Hammers

A hammer hits one cell, and costs no move. Press X, or type: hammer e4";

const SMITHY: &str = r#"# Three free blows
name = "Smithy"
tip = "X hammers the candy under the cursor."
target = 6000
moves = 12
hammers = 3
"#;

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Hammers(u64);

/// Adds the command, its key, its level key and its level.
pub struct HammerPlugin;

impl Plugin for HammerPlugin {
    fn build(&self, app: &mut App) {
        let hammers = app.add_mechanic(self, HELP);
        app.add_level_key(self, "hammers", read_hammers)
            .save_resource::<Hammers>(self, CANDY, "hammers")
            .add_command(self, CANDY, "hammer", strike)
            .add_key(self, CANDY, "X", "hammer {cell}")
            .add_levels(self, "Hammer levels", &[("smithy", SMITHY)])
            .add_systems(Draw(CANDY), show.after(Core).in_set(hammers));
    }
}

fn read_hammers(In(value): In<LevelValue>, mut hammers: ResMut<Hammers>) -> Result<(), Refusal> {
    hammers.0 = value.number(1..=99)?;
    Ok(())
}

fn strike(
    In(cell): In<String>,
    board: Board,
    status: Res<Status>,
    mut hammers: ResMut<Hammers>,
    mut wave: ResMut<Wave>,
) -> Result<Reply, Refusal> {
    status.require_playing()?;
    let cell = board.size().check(cell.parse()?)?;
    if board.piece(cell).is_none() {
        return Err(Refusal::new("nothing_there", format!("{cell} has nothing to hit.")));
    }
    if hammers.0 == 0 {
        return Err(Refusal::new("no_hammer", "You have no hammer left."));
    }
    hammers.0 -= 1;
    // The waves that follow are played once this system returns.
    wave.hit_next(cell);
    Ok(Reply::moved(format!("hammer {cell}")))
}

fn show(hammers: Res<Hammers>, mut screen: ResMut<Screen>) {
    screen.status.push(format!("Hammers {}", hammers.0).into());
}
