//! The systems that hide, search and count.

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{Hunt, Prize, ROOM, SIDE, Search, hunt::TURNS};

const CLASSIC_ROOM: [[bool; SIDE]; SIDE] = [
    [true, false, false, false, false, true],
    [false, true, false, false, false, true],
    [false, false, true, false, false, false],
    [false, true, false, false, false, true],
    [false, false, false, true, false, false],
    [true, false, false, true, false, false],
];

pub(super) fn hide_prizes(setup: Res<Setup>, mut rng: ResMut<GameRng>, mut commands: Commands) {
    let mut room = CLASSIC_ROOM;
    if setup.has("random") {
        rng.shuffle(room.as_flattened_mut());
    }
    for cell in ROOM.cells() {
        commands.spawn((cell, Prize { hidden: room[cell.row()][cell.column()] }));
    }
}

pub(super) fn search_cell(
    setup: Res<Setup>,
    mut search: ResMut<Search>,
    mut room: Query<(&Cell, &mut Prize)>,
) {
    *search = look_in(search.cell, setup.has("clues"), &mut room);
}

pub(super) fn count_search(
    search: Res<Search>,
    mut hunt: ResMut<Hunt>,
    mut status: ResMut<Status>,
) {
    hunt.push(*search);
    if *status == Status::Playing {
        *status = hunt.status();
    }
}

/// Takes the prize at a cell, if there is one, and counts those around it.
fn look_in(cell: Cell, with_clue: bool, room: &mut Query<(&Cell, &mut Prize)>) -> Search {
    let mut found = false;
    let mut around = 0;
    for (other, mut prize) in room {
        let rows_away = other.row().abs_diff(cell.row());
        let columns_away = other.column().abs_diff(cell.column());
        if *other == cell {
            found = prize.hidden;
            prize.hidden = false;
        } else if prize.hidden && rows_away <= 1 && columns_away <= 1 {
            around += 1;
        }
    }
    let clue = if with_clue { Some(around) } else { None };
    Search { cell, found, clue }
}

/// Takes a loaded game's prizes out of the freshly dealt room, and checks that the two agree.
pub(super) fn take_found_prizes(
    setup: Res<Setup>,
    hunt: Res<Hunt>,
    status: Res<Status>,
    mut room: Query<(&Cell, &mut Prize)>,
) -> Result<(), Refusal> {
    // Play the stored searches again. Each `look_in` also takes its prize out of the room.
    let mut replayed = Hunt { turns_lost: hunt.turns_lost, ..default() };
    let mut agrees = true;
    for &stored in hunt.searches.iter().take(TURNS) {
        let cell = ROOM.check(stored.cell)?;
        // A mod may have spoiled a search, and left its prize where it was.
        if stored.found || !setup.is_modded() {
            agrees &= look_in(cell, setup.has("clues"), &mut room) == stored;
        }
        replayed.push(stored);
    }
    let keeps_the_rules = agrees && hunt.turns_lost == 0 && hunt.status() == *status;
    if replayed == *hunt && (keeps_the_rules || setup.is_modded()) {
        Ok(())
    } else {
        Err(Refusal::bad_save("the turns do not fit the room."))
    }
}
