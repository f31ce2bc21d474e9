//! Starting a hunt, and taking a typed turn.

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{Hunt, PrizeStep, SIDE, Search, hunt::TURNS, view};

pub(super) fn start(world: &mut World) -> Result<(), Refusal> {
    world.run_schedule(PrizeStep::Hide);
    Ok(())
}

/// Searches the cell that the line names. If the line has only a row, it asks for the column.
pub(super) fn take_turn(In(line): In<String>, world: &mut World) -> Result<Reply, Refusal> {
    if line == "hint" {
        let why = "Prize hunt has no hint, which would give the prizes away.";
        return Err(Refusal::new("no_hint", why));
    }
    let numbers = read_numbers(&line)?;
    world.resource::<Status>().require_playing()?;
    // A plugin may keep the game going, but there is never a sixth turn.
    if world.resource::<Hunt>().searches.len() >= TURNS {
        // This always fails, with the usual refusal for a game that is over.
        Status::Over.require_playing()?;
    }
    let [row, column] = numbers[..] else { return Ok(Reply::asks("Column (0 to 5):")) };

    world.insert_resource(Search { cell: Cell::new(row, column), ..default() });
    world.run_schedule(PrizeStep::Search);
    world.run_schedule(PrizeStep::Count);
    view::record_opening(world);
    let hunt = world.resource::<Hunt>();
    let search = *world.resource::<Search>();
    let result = view::result_in_words(hunt, search, *world.resource::<Medium>());
    Ok(Reply::moved(format!("{row} {column}")).saying(result))
}

/// Reads `2 3`, `2,3`, `[2],[3]`, or a row alone.
pub(super) fn read_numbers(line: &str) -> Result<Vec<usize>, Refusal> {
    let words: Vec<&str> =
        line.split([' ', ',', '[', ']']).filter(|word| !word.is_empty()).collect();
    if !(1..=2).contains(&words.len()) || !words.iter().all(|word| is_whole_number(word)) {
        return Err(Refusal::unknown_command(line, "2 3"));
    }
    let mut numbers = Vec::new();
    for word in words {
        match word.parse() {
            Ok(number) if number < SIDE => numbers.push(number),
            _ => {
                let why = "That is outside the room. Rows and columns run from 0 to 5.";
                return Err(Refusal::new("off_board", why));
            }
        }
    }
    Ok(numbers)
}

/// Accepts negative and huge numbers too, so that they are refused as outside the room and not as
/// an unknown command.
fn is_whole_number(word: &str) -> bool {
    word.strip_prefix('-').unwrap_or(word).parse::<u128>().is_ok()
}
