//! The systems that set the room out and count its searches. The searching is the classic game's.

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{
    super::{Prize, Search},
    Difficulty, PrizeStep, ROOM,
    cells::Cells,
    generator,
    hint::ShownHint,
    lesson,
    room::{Dealt, Progress},
};

pub(super) fn start(world: &mut World) -> Result<(), Refusal> {
    let setup = world.resource::<Setup>();
    let room = match (setup.text("logic"), setup.has("lesson")) {
        (None, _) => lesson::room(),
        (Some(_), true) => return Err(Refusal::new("bad_option", "--lesson has no --logic.")),
        (Some(name), false) => {
            let difficulty = Difficulty::named(name)?;
            generator::generate(difficulty, &mut world.resource_mut::<GameRng>())?
        }
    };
    world.insert_resource(Dealt { prizes: room.prizes, open: room.open });
    world.insert_resource(ShownHint::default());
    world.run_schedule(PrizeStep::Hide);
    Ok(())
}

/// Moves the prizes of the newly spawned room to where they were dealt.
pub(super) fn arrange_room(dealt: Res<Dealt>, mut room: Query<(&Cell, &mut Prize)>) {
    for (&cell, mut prize) in &mut room {
        prize.hidden = dealt.prizes.contains(cell);
    }
}

/// Keeps the search, which opens its cell, and ends the game at the last prize or the losing miss.
pub(super) fn count_search(
    search: Res<Search>,
    mut progress: ResMut<Progress>,
    mut status: ResMut<Status>,
) {
    progress.searches.push(*search);
    progress.notes.retain(|noted| *noted != search.cell);
    // A plugin may have ended the game already, and that must not be undone.
    if *status == Status::Playing {
        *status = progress.status();
    }
}

/// On loading a save, removes the prizes that it has found from the newly dealt room. Refuses a
/// save whose searches and notes could not have been made in that room.
pub(super) fn take_found_prizes(
    setup: Res<Setup>,
    dealt: Res<Dealt>,
    progress: Res<Progress>,
    status: Res<Status>,
    mut room: Query<(&Cell, &mut Prize)>,
) -> Result<(), Refusal> {
    let refusal = || Refusal::bad_save("the searches and notes do not fit the room.");
    // Each search and each note takes a closed cell of its own.
    let mut taken = dealt.open;
    for &cell in progress.searches.iter().map(|search| &search.cell).chain(&progress.notes) {
        if !ROOM.contains(cell) || taken.contains(cell) {
            return Err(refusal());
        }
        taken = taken | Cells::only(cell);
    }
    let keeps_the_rules = progress.status() == *status
        && progress
            .searches
            .iter()
            .all(|search| search.found == dealt.prizes.contains(search.cell));
    if !keeps_the_rules && !setup.is_modded() {
        return Err(refusal());
    }
    for (&cell, mut prize) in &mut room {
        prize.hidden &= !progress.found().contains(cell);
    }
    Ok(())
}
