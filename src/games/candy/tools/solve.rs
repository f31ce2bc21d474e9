//! `glyphcade solve`: the shortest wins of a level that has no chance in it.

use std::error::Error;

use bevy::prelude::*;

use crate::{
    arcade::{
        refusal::Refusal,
        registry::{Invocation, Subcommand, registry},
        session::open,
        text::{counted, grouped},
    },
    games::candy::{
        board::{CANDY, Swap},
        bots::Solver,
        level::Level,
    },
};

pub(super) fn plugin(app: &mut App) {
    let about = "Find the shortest wins of a puzzle, or of a drawn level while its drops last";
    registry(app).subcommands.push(Subcommand {
        name: "solve",
        about,
        game: Some(CANDY),
        options: Vec::new(),
        run: solve,
    });
}

fn solve(world: &mut World, call: Invocation) -> Result<(), Box<dyn Error>> {
    let mut setup = call.setup.expect("the subcommand declares its game");
    setup.complete()?;
    open(world, &setup, None)?;
    let level = world.resource::<Level>();
    let why_not = match (level.is_fully_drawn(), level.is_puzzle || !level.drops().is_empty()) {
        (false, _) => Some("its board is not fully drawn"),
        (true, false) => Some("it has neither `refill = false` nor `drops`"),
        (true, true) => None,
    };
    if let Some(why) = why_not {
        return Err(Refusal::new(
            "bad_level",
            format!("this level has chance in it, since {why}. Try `sim`."),
        )
        .into());
    }
    let solution = Solver::new(world)?.solve_after(&[])?;
    if call.json {
        let json = serde_json::json!({
            "solvable": solution.line.is_some(),
            "moves": solution.line.as_ref().map(Vec::len),
            "solutions": solution.count,
            "line": solution.line.as_deref().unwrap_or_default(),
            "complete": solution.is_complete,
        });
        return Ok(writeln!(call.out, "{json}")?);
    }
    if let Some(line) = &solution.line {
        let swaps: Vec<String> = line.iter().map(Swap::to_string).collect();
        writeln!(
            call.out,
            "It is won in {}: {}.",
            counted(line.len() as u64, "move"),
            swaps.join(", ")
        )?;
        writeln!(call.out, "Lines that short: {}.", grouped(solution.count))?;
    } else {
        writeln!(call.out, "No line was found that wins without chance.")?;
    }
    if !solution.is_complete {
        writeln!(call.out, "The search ran out of budget, so there may be more.")?;
    }
    Ok(())
}
