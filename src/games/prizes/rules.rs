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
    let (mut found, mut around) = (false, 0);
    for (other, mut prize) in room {
        match other.row().abs_diff(cell.row()).max(other.column().abs_diff(cell.column())) {
            0 => found = std::mem::take(&mut prize.hidden),
            1 => around += usize::from(prize.hidden),
            _ => {}
        }
    }
    Search { cell, found, clue: with_clue.then_some(around) }
}

/// Takes a loaded game's prizes out of the freshly dealt room, and checks that the two agree.
pub(super) fn take_found_prizes(
    setup: Res<Setup>,
    hunt: Res<Hunt>,
    status: Res<Status>,
    mut room: Query<(&Cell, &mut Prize)>,
) -> Result<(), Refusal> {
    let (mut again, mut agrees) = (Hunt { turns_lost: hunt.turns_lost, ..default() }, true);
    for &stored in hunt.searches.iter().take(TURNS) {
        let cell = ROOM.check(stored.cell)?;
        // A mod may have spoiled a search, and left its prize where it was.
        if stored.found || !setup.is_modded() {
            agrees &= look_in(cell, setup.has("clues"), &mut room) == stored;
        }
        again.push(stored);
    }
    let keeps_the_rules = agrees && hunt.turns_lost == 0 && hunt.status() == *status;
    if again == *hunt && (keeps_the_rules || setup.is_modded()) {
        Ok(())
    } else {
        Err(Refusal::bad_save("the turns do not fit the room."))
    }
}
