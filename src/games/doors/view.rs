//! The result of Doors, in the dialogue's exact words and in JSON.

use std::fmt::Write;

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{Door, Floor, School};

/// The window's lists are cut to about this many characters; its grids show the rest.
const WINDOW_LIST_WIDTH: usize = 84;

pub(super) fn show_result(
    school: Res<School>,
    doors: Query<&Door>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    let (round, [first, second]) = (school.round, school.open);
    let total = first + second;
    let counts = format!(
        "At the end of round {round} the total number of open doors is {total} ({first} in floor1 and {second} in floor2)"
    );
    screen.notes.extend([counts.into(), "The open doors are:".into()]);
    let width = if *medium == Medium::Window { WINDOW_LIST_WIDTH } else { usize::MAX };
    for (floor, name) in Floor::BOTH.into_iter().zip(["First Floor:", "Second Floor:"]) {
        let (mut line, open) = (name.to_owned(), school.open[floor as usize]);
        for (listed, number) in school.open_doors(floor, &doors).enumerate() {
            if line.len() + "Door1000000".len() > width && open - listed > 2 {
                let _ = write!(line, " and {} more", grouped((open - listed) as u64));
                break;
            }
            let _ = write!(line, " Door{number}");
        }
        screen.notes.push((line + if open == 0 { " none" } else { "" }).into());
    }
}

pub(super) fn report(school: Res<School>, doors: Query<&Door>, mut json: ResMut<Json>) {
    json.set("rooms", school.rooms());
    json.set("round", school.round);
    json.set("open", Floor::BOTH.map(|floor| school.open_doors(floor, &doors).collect::<Vec<_>>()));
}
