//! The systems that hide, search and count.

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{Hunt, Prize, ROOM, SIDE, Search, hunt::TURNS};

/// `true` where a prize is hidden. A random room is a shuffle of this one.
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

/// Adds the search to the hunt, and ends the game if no turn is left.
pub(super) fn count_search(
    search: Res<Search>,
    mut hunt: ResMut<Hunt>,
    mut status: ResMut<Status>,
) {
    hunt.push(*search);
    // A plugin may have ended the game already, and that must not be undone.
    if *status == Status::Playing {
        *status = hunt.status();
    }
}

/// Removes the prize at a cell, if there is one. The clue counts the prizes still hidden around it.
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

/// On loading a save, removes the prizes that it has found from the newly dealt room. Refuses a
/// save whose searches could not have happened in that room.
pub(super) fn take_found_prizes(
    setup: Res<Setup>,
    hunt: Res<Hunt>,
    status: Res<Status>,
    mut room: Query<(&Cell, &mut Prize)>,
) -> Result<(), Refusal> {
    // Play the stored searches again. Each `look_in` also takes its prize out of the room.
    let mut replayed = Hunt { turns_lost: hunt.turns_lost, ..default() };
    let mut searches_match = true;
    for &stored in hunt.searches.iter().take(TURNS) {
        let cell = ROOM.check(stored.cell)?;
        // A mod may have made a search fail and left the prize in place, so with mods only the
        // searches that found a prize are repeated.
        if stored.found || !setup.is_modded() {
            let repeated = look_in(cell, setup.has("clues"), &mut room);
            searches_match &= repeated == stored;
        }
        replayed.push(stored);
    }
    let keeps_the_rules = searches_match && hunt.turns_lost == 0 && hunt.status() == *status;
    // The history must always fit the searches. Only a game with mods may break the other rules.
    if replayed == *hunt && (keeps_the_rules || setup.is_modded()) {
        Ok(())
    } else {
        Err(Refusal::bad_save("the turns do not fit the room."))
    }
}
