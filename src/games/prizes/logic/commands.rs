//! The typed commands: a search, `note` and `hint`.

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{
    super::{Search, commands::read_numbers, view::record_opening},
    PrizeStep, ROOM,
    hint::{self, ShownHint},
    room::{Progress, Room},
    wording::{coordinates, search_in_words},
};

pub(super) fn carry_out(In(line): In<String>, world: &mut World) -> Result<Reply, Refusal> {
    world.resource::<Status>().require_playing()?;
    if line == "hint" {
        return run(world, hint::give);
    }
    let note = line.strip_prefix("note").map(str::trim);
    if note == Some("") {
        return Ok(Reply::asks("Row and column (0 to 5):"));
    }
    let Some(cell) = read_cell(note.unwrap_or(&line), note.is_some())? else {
        return Ok(Reply::asks("Column (0 to 5):"));
    };
    if run(world, |room: Room| room.knowledge()).open.contains(cell) {
        return Err(Refusal::new("already_open", "That cell is open already."));
    }
    Ok(if note.is_some() { toggle_note(world, cell) } else { search(world, cell) })
}

/// Runs a system at once, for what it returns.
fn run<T: 'static, M>(world: &mut World, system: impl IntoSystem<(), T, M> + 'static) -> T {
    world.run_system_cached(system).expect("the plugin has added every resource that it needs")
}

/// Reads a row and a column, or returns `None` for a row alone. The key for a note names the
/// cursor's cell as on a lettered board, such as `d3`, so a note takes that too.
fn read_cell(words: &str, is_note: bool) -> Result<Option<Cell>, Refusal> {
    if is_note
        && let Ok(cell) = words.parse()
        && ROOM.contains(cell)
    {
        return Ok(Some(cell));
    }
    Ok(match read_numbers(words)?[..] {
        [row, column] => Some(Cell::new(row, column)),
        _ => None,
    })
}

fn toggle_note(world: &mut World, cell: Cell) -> Reply {
    let notes = &mut world.resource_mut::<Progress>().into_inner().notes;
    let was_noted = notes.contains(&cell);
    if was_noted {
        notes.retain(|noted| *noted != cell);
    } else {
        notes.push(cell);
    }
    let reply = Reply::moved(format!("note {}", coordinates(cell)));
    match world.resource::<Medium>() {
        Medium::Speech if was_noted => reply.saying("The note is gone."),
        Medium::Speech => reply.saying("Noted as empty."),
        _ => reply,
    }
}

fn search(world: &mut World, cell: Cell) -> Reply {
    world.insert_resource(ShownHint::default());
    world.insert_resource(Search { cell, ..default() });
    world.run_schedule(PrizeStep::Search);
    world.run_schedule(PrizeStep::Count);
    record_opening(world);
    Reply::moved(coordinates(cell)).saying(run(world, search_in_words))
}
