//! `glyphcade stats`, which prints the records.

use std::error::Error;

use bevy::prelude::*;

use super::{Records, Settings};
use crate::arcade::{
    registry::{GameOption, Invocation, Subcommand, registry},
    screen::Medium,
};

pub(crate) fn stats_plugin(app: &mut App) {
    registry(app).subcommands.push(Subcommand {
        name: "stats",
        about: "Print the games played and won, the bests and the feats",
        game: None,
        options: vec![GameOption::switch("feats", "With --json, print the feats instead")],
        run: print_stats,
    });
}

fn print_stats(world: &mut World, call: Invocation) -> Result<(), Box<dyn Error>> {
    let records = Records::read(world);
    if call.json {
        let wants_feats = call.values.contains_key("feats");
        let json = if wants_feats { records.feats_to_json() } else { records.to_json() };
        writeln!(call.out, "{json}")?;
        return Ok(());
    }
    let medium = if world.resource::<Settings>().speak { Medium::Speech } else { Medium::Console };
    for line in records.lines(medium) {
        writeln!(call.out, "{line}")?;
    }
    Ok(())
}
