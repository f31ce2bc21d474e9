//! `glyphcade solve`: the shortest wins of a level that has no chance in it.

use std::{
    error::Error,
    io::{self, Write},
};

use bevy::prelude::*;

use super::flags;
use crate::{
    arcade::{
        refusal::Refusal,
        registry::{GameOption, Invocation, Subcommand, registry},
        session::open,
        text::{counted, grouped},
    },
    games::candy::{
        board::{CANDY, Swap},
        bots::{Solution, Solver},
        level::Level,
    },
};

pub(super) fn plugin(app: &mut App) {
    let about = "Find the shortest wins of a puzzle, or of a drawn level while its drops last";
    let budget = GameOption::number(
        "budget",
        "How many moves to try; default 200,000 on 9x9",
        1..=1_000_000_000,
    );
    registry(app).subcommands.push(Subcommand {
        name: "solve",
        about,
        game: Some(CANDY),
        options: vec![budget],
        run: solve,
    });
}

/// Deals the level that the command line names, and writes out what the solver finds.
fn solve(world: &mut World, call: Invocation) -> Result<(), Box<dyn Error>> {
    let budget = flags::number(&call, "budget");
    let mut setup = call.setup.expect("the subcommand declares its game");
    // Fill in the default options and the seed, then deal afresh, with no saved state to load.
    setup.complete()?;
    open(world, &setup, None)?;
    require_no_chance(world.resource::<Level>())?;
    let mut solver = Solver::new(world)?;
    if let Some(moves) = budget {
        solver.set_budget(moves as usize);
    }
    // No swaps are played first, so the search is from the starting board.
    let solution = solver.solve_after(&[])?;
    if call.json {
        write_json(call.out, &solution)?;
    } else {
        write_words(call.out, &solution)?;
    }
    Ok(())
}

/// Refuses a level whose starting board or very first refill is random. A puzzle (`refill = false`)
/// has no refills. Any other level needs `drops`, which lists the colours of its first refills.
fn require_no_chance(level: &Level) -> Result<(), Refusal> {
    let why = if !level.is_fully_drawn() {
        "its board is not fully drawn"
    } else if !level.is_puzzle && level.drops().is_empty() {
        "it has neither `refill = false` nor `drops`"
    } else {
        return Ok(());
    };
    Err(Refusal::new("bad_level", format!("this level has chance in it, since {why}. Try `sim`.")))
}

fn write_json(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    let json = serde_json::json!({
        "solvable": solution.is_solvable(),
        "moves": solution.line.as_ref().map(Vec::len),
        "solutions": solution.count,
        "line": solution.line.as_deref().unwrap_or_default(),
        "complete": solution.is_complete,
    });
    writeln!(out, "{json}")
}

/// Writes the solution as sentences: one shortest win, and how many wins are that short. A "line"
/// here is a sequence of swaps, as in chess.
fn write_words(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    if let Some(line) = &solution.line {
        let swaps: Vec<String> = line.iter().map(Swap::to_string).collect();
        let moves = counted(line.len() as u64, "move");
        writeln!(out, "It is won in {moves}: {}.", swaps.join(", "))?;
        writeln!(out, "Lines that short: {}.", grouped(solution.count))?;
        if !solution.is_complete {
            writeln!(out, "The search ran out of budget, so there may be more.")?;
        }
    } else if solution.is_complete {
        writeln!(out, "No line was found that wins without chance.")?;
    } else {
        writeln!(out, "Unknown: the search ran out of budget first. Try a larger --budget.")?;
    }
    Ok(())
}
