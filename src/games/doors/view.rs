//! The result of Doors, in words and in JSON. The wording is fixed, down to `floor1` and `Door7`.

use std::fmt::Write;

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{School, cursor::Cursor};

const FLOOR_NAMES: [&str; 2] = ["First Floor:", "Second Floor:"];
/// How much of each floor's list the window shows at once, in characters and in lines.
const LIST_WIDTH: usize = 84;
const LIST_LINES: usize = 3;

pub(super) fn show_result(
    school: Res<School>,
    cursor: Res<Cursor>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    let round = school.round;
    screen.is_midway = round < school.last_round;
    let [first, second] = school.open_counts();
    let total = first + second;
    let counts = format!(
        "At the end of round {round} the total number of open doors is {total} ({first} in floor1 and {second} in floor2)"
    );
    screen.notes.extend([counts.into(), "The open doors are:".into()]);
    for (name, open) in FLOOR_NAMES.into_iter().zip(&school.open) {
        if *medium == Medium::Window {
            screen.notes.extend(scrolled_list(name, open, school.rooms, cursor.number()));
        } else {
            screen.notes.push(list(name, open).into());
        }
    }
}

/// A line such as `First Floor: Door2 Door6`, or `First Floor: none`.
fn list(label: &str, open: &[u32]) -> String {
    let mut line = label.to_owned();
    for number in open {
        // Writing to a `String` cannot fail.
        let _ = write!(line, " Door{number}");
    }
    if open.is_empty() {
        line += " none";
    }
    line
}

/// A few lines of one floor's list of open doors, scrolled to the door number `cursor_door`. Every
/// round has the same number of lines, so that the layout does not jump.
fn scrolled_list(name: &str, open: &[u32], rooms: usize, cursor_door: u32) -> Vec<Line> {
    // A line has room for the longer floor's name, then the doors, then a space and a scroll arrow.
    let width_for_doors = LIST_WIDTH - FLOOR_NAMES[1].len() - 2;
    let doors_per_line = width_for_doors / format!(" Door{rooms}").len();
    let height = LIST_LINES.min(rooms.div_ceil(doors_per_line));
    let lines_in_all = open.len().div_ceil(doors_per_line);
    let cursor_line = open.partition_point(|number| *number < cursor_door) / doors_per_line;
    // Start one line above the cursor's, unless that would scroll past the end of the list.
    let top = cursor_line.saturating_sub(1).min(lines_in_all.saturating_sub(height));
    let end = top + height;

    let mut lines = Vec::new();
    for at in top..end {
        let label = if at == top { name.to_owned() } else { " ".repeat(name.len()) };
        let text = match open.chunks(doors_per_line).nth(at) {
            Some(doors) => list(&label, doors),
            // With no door open, the first line says "none".
            None if at == 0 => list(&label, &[]),
            None => String::new(),
        };
        let arrow = if at == top && top > 0 {
            "▲"
        } else if at + 1 == end && end < lines_in_all {
            "▼"
        } else {
            " "
        };
        let padded = format!("{text:<width$}", width = LIST_WIDTH - 1);
        lines.push(Line::from(padded).then(Span::new(arrow, Role::Strong)));
    }
    lines
}

pub(super) fn report(school: Res<School>, mut json: ResMut<Json>) {
    json.set("rooms", school.rooms);
    json.set("round", school.round);
    json.set("open", &school.open);
    // A round's number can be too large for a reader of JSON to hold exactly.
    json.set("round_text", school.round.to_string());
}
