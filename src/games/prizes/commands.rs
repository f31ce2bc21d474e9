//! Starting a hunt, and taking a typed turn.

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{Hunt, PrizeStep, SIDE, Search, hunt::TURNS, view};

pub(super) fn start(world: &mut World) -> Result<(), Refusal> {
    world.run_schedule(PrizeStep::Hide);
    Ok(())
}

pub(super) fn take_turn(In(line): In<String>, world: &mut World) -> Result<Reply, Refusal> {
    if line == "hint" {
        let why = "Prize hunt has no hint, which would give the prizes away.";
        return Err(Refusal::new("no_hint", why));
    }
    let numbers = read_numbers(&line)?;
    world.resource::<Status>().require_playing()?;
    // A plugin can take turns away, but not add any.
    if world.resource::<Hunt>().searches.len() >= TURNS {
        Status::Over.require_playing()?;
    }
    let [row, column] = numbers[..] else { return Ok(Reply::asks("Column (0 to 5):")) };

    world.insert_resource(Search { cell: Cell::new(row, column), ..default() });
    world.run_schedule(PrizeStep::Search);
    world.run_schedule(PrizeStep::Count);
    view::record_opening(world);
    let told = view::show_result(world.resource(), *world.resource(), *world.resource());
    Ok(Reply::moved(format!("{row} {column}")).saying(told))
}

/// Reads `2 3`, `2,3`, `[2],[3]`, or a row alone.
fn read_numbers(line: &str) -> Result<Vec<usize>, Refusal> {
    let words: Vec<&str> =
        line.split([' ', ',', '[', ']']).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &&str| word.strip_prefix('-').unwrap_or(word).parse::<u128>().is_ok();
    if !(1..=2).contains(&words.len()) || !words.iter().all(is_number) {
        return Err(Refusal::unknown_command(line, "2 3"));
    }
    let outside =
        || Refusal::new("off_board", "That is outside the room. Rows and columns run from 0 to 5.");
    words
        .iter()
        .map(|word| word.parse().ok().filter(|number| *number < SIDE).ok_or_else(outside))
        .collect()
}
