//! The `hint` command. It gives the look-ahead bot's move and a few words on what that does. In a
//! puzzle it gives the solver's move.

use bevy::prelude::*;

use super::{Bot, Lookahead, Scratch, Solver, Turn, adviser::with_scratch};
use crate::{
    arcade::{
        background::progress,
        refusal::Refusal,
        registry::{Reply, Status},
        text::{counted, listed},
    },
    games::candy::{
        board::{LegalSwaps, Swap},
        level::Level,
        rules::{LastMove, PuzzleLine, Wave},
    },
};

/// Answers `hint`, with the solver in a puzzle and with the look-ahead bot in any other level.
pub(crate) fn hint(world: &mut World) -> Result<Reply, Refusal> {
    world.resource::<LastMove>().require_unpaused()?;
    // A lost puzzle can be undone, so there is still something to say.
    if world.resource::<Level>().is_puzzle && *world.resource::<Status>() != Status::Won {
        return puzzle_hint(world);
    }
    world.resource::<Status>().require_playing()?;
    with_scratch(world, lookahead_hint)
}

/// Gives the look-ahead bot's swap as a hint, and says what the first wave of that swap does.
fn lookahead_hint(scratch: &mut Scratch, world: &mut World) -> Result<Reply, Refusal> {
    // The progress message is shown until this is dropped.
    let _shown = progress::begin("Looking for a hint");
    let legal = world.resource::<LegalSwaps>().list();
    let swap = Lookahead.choose(&mut Turn::new(world, &legal, scratch));
    // A second turn plays the chosen swap's first wave, to find out what it does.
    let mut turn = Turn::new(world, &legal, scratch);
    // A worry is a piece that bots want gone. Its relief is the words for that: "opens a lock".
    let mut reliefs: Vec<&str> = turn.now().worries().map(|(relief, _)| relief).collect();
    let after = turn.first_wave(swap);
    // Strike out the worries that are still there, to leave those that the swap does away with.
    for (relief, _) in after.worries() {
        if let Some(at) = reliefs.iter().position(|known| *known == relief) {
            reliefs.remove(at);
        }
    }
    reliefs.sort_unstable();
    reliefs.dedup();
    let effect = describe(after.wave(), &reliefs);
    Ok(pointing_at(swap, format!("Hint: {swap} {effect}.")))
}

/// A hint with this text that highlights the two cells of the swap.
fn pointing_at(swap: Swap, text: String) -> Reply {
    Reply::hint(text, [swap.from, swap.to]).with_field("hint", swap)
}

/// The next move of a shortest win, or else how many moves to undo before there is one.
fn puzzle_hint(world: &mut World) -> Result<Reply, Refusal> {
    let mut solver = Solver::new(world)?;
    let played = &world.resource::<PuzzleLine>().0;
    let _shown = progress::begin("Looking for a hint");
    for undone in 0..=played.len() {
        let solution = solver.solve_after(&played[..played.len() - undone])?;
        match solution.line {
            Some(line) if undone == 0 => {
                let swap = line[0];
                let moves = counted(line.len() as u64, "move");
                return Ok(pointing_at(swap, format!("Hint: {swap}, which wins in {moves}.")));
            }
            Some(_) => {
                let text =
                    format!("This position is lost. Undo {}.", counted(undone as u64, "move"));
                return Ok(Reply::hint(text, []).with_field("undo", undone));
            }
            // There is no win from here, so try one move further back.
            None if solution.is_complete => {}
            None => return Err(Refusal::new("no_hint", "This puzzle is too large to solve.")),
        }
    }
    Err(Refusal::new("no_hint", "This puzzle has no solution."))
}

/// What a wave does, in words such as "crushes 4 candies and makes a candy that is striped". The
/// `reliefs` are further phrases to list at the end.
fn describe(wave: &Wave, reliefs: &[&str]) -> String {
    let mut effects = Vec::new();
    // Specials that are swapped together may be used up (`spent`) without firing. They count too.
    let set_off = wave.fired().len() + wave.spent.len();
    if set_off > 0 {
        effects.push(format!("sets off {}", counted(set_off as u64, "special")));
    }
    effects.push(format!("crushes {} candies", wave.crushed().len()));
    // The rewards are the specials that the wave makes.
    match wave.rewards() {
        [] => {}
        // A colourless special's name is a noun ("colour bomb"), not an adjective ("striped").
        [(_, special)] if special.colour().is_none() => {
            effects.push(format!("makes a {}", special.kind.name));
        }
        [(_, special)] => effects.push(format!("makes a candy that is {}", special.kind.name)),
        several => effects.push(format!("makes {} specials", several.len())),
    }
    effects.extend(reliefs.iter().map(ToString::to_string));
    listed(effects)
}
