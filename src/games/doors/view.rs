//! The result of Doors, in the dialogue's exact words and in JSON.

use std::fmt::Write;

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{School, corridor::Visitor};

const FLOOR_NAMES: [&str; 2] = ["First Floor:", "Second Floor:"];
/// How much of each floor's list the window shows at once, in characters and in lines.
const LIST_WIDTH: usize = 84;
const LIST_LINES: usize = 3;

pub(super) fn show_result(
    school: Res<School>,
    visitor: Res<Visitor>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    let (round, [first, second]) = (school.round, school.open.each_ref().map(Vec::len));
    let total = first + second;
    let counts = format!(
        "At the end of round {round} the total number of open doors is {total} ({first} in floor1 and {second} in floor2)"
    );
    screen.notes.extend([counts.into(), "The open doors are:".into()]);
    for (name, open) in FLOOR_NAMES.into_iter().zip(&school.open) {
        if *medium == Medium::Window {
            screen.notes.extend(scrolled_list(name, open, school.rooms(), visitor.number()));
        } else {
            screen.notes.push(list(name, open).into());
        }
    }
}

fn list(start: &str, open: &[u32]) -> String {
    let mut line = start.to_owned();
    for number in open {
        let _ = write!(line, " Door{number}");
    }
    line + if open.is_empty() { " none" } else { "" }
}

/// The lines of a floor's list that are around the visitor's door. There are as many in every round,
/// so that the school stays put.
fn scrolled_list(name: &str, open: &[u32], rooms: usize, visitor: u32) -> Vec<Line> {
    let indent = FLOOR_NAMES[1].len();
    let doors_a_line = (LIST_WIDTH - indent - 2) / format!(" Door{rooms}").len();
    let (height, all) =
        (LIST_LINES.min(rooms.div_ceil(doors_a_line)), open.len().div_ceil(doors_a_line));
    let own_line = open.partition_point(|number| *number < visitor) / doors_a_line;
    let top = own_line.saturating_sub(1).min(all.saturating_sub(height));
    let line = |at: usize| {
        let start = if at == top { name.to_owned() } else { " ".repeat(name.len()) };
        let doors =
            open.chunks(doors_a_line).nth(at).or((open.is_empty() && at == 0).then_some(open));
        let text = doors.map(|doors| list(&start, doors)).unwrap_or_default();
        let more = match at {
            _ if at == top && top > 0 => "▲",
            _ if at + 1 == top + height && at + 1 < all => "▼",
            _ => " ",
        };
        Line::from(format!("{text:<0$}", LIST_WIDTH - 1)).then(Span::new(more, Role::Strong))
    };
    (top..top + height).map(line).collect()
}

pub(super) fn report(school: Res<School>, mut json: ResMut<Json>) {
    json.set("rooms", school.rooms());
    json.set("round", school.round);
    json.set("open", &school.open);
    json.set("round_text", school.round.to_string());
}
