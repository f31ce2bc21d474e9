//! `glyphcade stats`, which prints the records.

use std::error::Error;

use bevy::prelude::*;

use super::{Records, Settings};
use crate::arcade::{
    registry::{Invocation, Subcommand, registry},
    screen::Medium,
};

pub(crate) fn stats_plugin(app: &mut App) {
    registry(app).subcommands.push(Subcommand {
        name: "stats",
        about: "Print the games played and won, the bests and the feats",
        game: None,
        options: Vec::new(),
        run: print_stats,
    });
}

fn print_stats(world: &mut World, call: Invocation) -> Result<(), Box<dyn Error>> {
    let records = Records::read(world);
    if call.json {
        writeln!(call.out, "{}", records.to_json())?;
        return Ok(());
    }
    let medium = if world.resource::<Settings>().speak { Medium::Speech } else { Medium::Console };
    for line in records.lines(medium) {
        writeln!(call.out, "{line}")?;
    }
    Ok(())
}
