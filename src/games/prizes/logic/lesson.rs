//! The first room, which teaches the rules.

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{
    ROOM,
    cells::Cells,
    hint::{draw_steps, steps_to_a_prize},
    reasoning::Knowledge,
    room::Room,
    wording::{Names, steps_in_words},
};

/// `*` is a prize, `o` an empty cell that begins open, and `.` one that is closed.
const DRAWING: [&str; 6] = ["oo.o*.", "oo*..*", "**oo*o", "..*..*", "..oo.o", ".o*o.*"];

/// What to say while so many prizes have been found. The reasoning for the next is shown too.
const ADVICE: [&str; 3] = [
    "Unlike in Minesweeper, open the prizes and leave the empty cells. A number counts the prizes around it.",
    "A found prize shows a number too.",
    "A number dims when all its prizes are found.",
];
const LAST_ADVICE: &str = "Find the rest by yourself: you never need to guess. To note a cell as empty, use Note, a right click or a long press. A hint explains its steps.";

pub(super) fn room() -> Knowledge {
    let drawn_as = |sign: u8| -> Cells {
        ROOM.cells().filter(|cell| DRAWING[cell.row()].as_bytes()[cell.column()] == sign).collect()
    };
    Knowledge::new(drawn_as(b'*'), drawn_as(b'o'))
}

pub(super) fn teach(
    room: Room,
    setup: Res<Setup>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    if !setup.has("lesson") {
        return;
    }
    screen.hides_seed = true;
    if screen.banner.is_some() {
        return;
    }
    screen.can_be_skipped = true;
    let Some(advice) = ADVICE.get(room.progress.found().len()) else {
        screen.notes.push(LAST_ADVICE.into());
        return;
    };
    screen.notes.push(Span::new(*advice, Role::Yellow).into());
    let known = room.knowledge();
    let steps = steps_to_a_prize(known).unwrap_or_default();
    if *medium == Medium::Window {
        draw_steps(&steps, &mut screen);
    } else {
        screen
            .notes
            .extend(steps_in_words(&steps, &Names::ByPlace(known)).into_iter().map(Line::from));
    }
}
