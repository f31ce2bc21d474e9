//! The school as the window shows it: both floors' doors, and a note on the door at the cursor.

use bevy::prelude::*;
use glyphcade::{Layers, Look, Paint, prelude::*};

use super::{Door, Floor, Route, School, cursor::Cursor, walk::Walk};

/// Hundreds of rounds may toggle one door. Its note lists only this many.
const ROUNDS_NAMED: usize = 8;

/// Draws both floors in the window. It reads only the doors in sight, however large the school is.
pub(super) fn draw(
    school: Res<School>,
    cursor: Res<Cursor>,
    walk: Res<Walk>,
    doors: Query<&Door>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    if *medium != Medium::Window {
        return;
    }
    let in_sight = cursor.doors_in_sight(school.rooms);
    let columns = cursor.doors_per_row();
    let rows_per_floor = in_sight.len().div_ceil(columns);
    // The second floor is drawn above the first.
    let cell_of = |floor: Floor, number: u32| {
        let top_row = if floor == Floor::First { rows_per_floor } else { 0 };
        let place = number as usize - 1 - in_sight.start;
        Cell::new(top_row + place / columns, place % columns)
    };

    let mut tiles = empty_floors(rows_per_floor, Size::new(2 * rows_per_floor, columns));
    for floor in Floor::BOTH {
        for door in doors.iter_many(&school.doors(floor)[in_sight.clone()]) {
            let cell = cell_of(floor, door.number);
            let is_open = walk.shows_open(door);
            let state = if is_open { "open" } else { "closed" };
            tiles.put(cell, token(is_open, door.number), state);
            if door.number == cursor.number() && walk.leg.is_none() {
                tiles.mark(cell, Mark::Cursor);
                let note = door_note(door, state, school.round);
                screen.notes.push(Span::new(note, Role::Dim).into());
            }
        }
    }
    if let Some(leg) = walk.leg {
        tiles.walk(cell_of(leg.floor, leg.from), cell_of(leg.floor, leg.to));
        let stride = Route::of_round(school.round).step;
        screen.notes.extend([
            format!("Round {} toggles the multiples of {stride}.", school.round).into(),
            Line::default(),
        ]);
    }
    screen.board = Some(tiles);
    screen.status = status_lines(&school, &cursor);
}

/// A blank board with a heading for each floor.
pub(super) fn empty_floors(rows_per_floor: usize, size: Size) -> Tiles {
    let mut tiles =
        Tiles::new(size).with_storey(0, "Second floor").with_storey(rows_per_floor, "First floor");
    for cell in size.cells() {
        tiles.put(cell, Span::from(" ").look(Look::Gap), "");
    }
    tiles
}

fn status_lines(school: &School, cursor: &Cursor) -> Vec<Line> {
    let [first, second] = school.open_counts().map(|count| grouped(count as u64));
    let in_sight = cursor.doors_in_sight(school.rooms);
    let from = grouped(in_sight.start as u64 + 1);
    let to = grouped(in_sight.end as u64);
    vec![
        format!("Round {} of {}", grouped(school.round), grouped(school.last_round)).into(),
        format!("Open {first} and {second}").into(),
        format!("Doors {from} to {to} of {}", grouped(school.rooms as u64)).into(),
    ]
}

/// A door's token: `/` if it is open or `#` if not, and then its number. A number of four digits or
/// more shows only its last two, since the status lines give the range in sight.
pub(super) fn token(is_open: bool, number: u32) -> Span {
    let number = if number < 1000 { number.to_string() } else { format!("…{:02}", number % 100) };
    if is_open {
        Span::new(format!("/{number}"), Role::Yellow).symbol('□').look(Look::Drawn(draw_open))
    } else {
        Span::new(format!("#{number}"), Role::Orange).symbol('■').look(Look::Drawn(draw_shut))
    }
}

/// The colour of the part of a door that swings.
const PANEL: Paint = Paint::Tint(Role::Orange, 0.9);

/// Draws a lit doorway, the door's panel swung aside, and its number. `within` takes left, top,
/// right and bottom as fractions of the tile. `rest` is the token without its first character.
fn draw_open(layers: &mut Layers) {
    layers.add(Layer::block(layers.role()).within(0.08, 0.06, 0.92, 1.0));
    layers.add(Layer::block(PANEL).within(0.08, 0.06, 0.17, 1.0));
    layers.add(Layer::glyph(layers.rest(), Paint::Background).within(0.19, 0.13, 0.88, 0.61));
}

/// Draws the door's panel, its knob and its number.
fn draw_shut(layers: &mut Layers) {
    layers.add(Layer::block(PANEL).within(0.08, 0.06, 0.92, 1.0));
    layers.add(Layer::glyph("●", layers.role()).scaled(0.15).at(0.78, 0.72));
    layers.add(Layer::glyph(layers.rest(), Role::Text).within(0.14, 0.14, 0.86, 0.6));
}

/// Says how a door stands at the end of `round`, and which rounds toggled it.
fn door_note(door: &Door, state: &str, round: u64) -> String {
    let rounds = rounds_that_visit(door, round);
    let named: Vec<String> = rounds.iter().take(ROUNDS_NAMED).map(u64::to_string).collect();
    let named = named.join(", ");
    let toggles = if door.toggles == 0 {
        "never toggled".to_owned()
    } else if rounds.len() != usize::from(door.toggles) {
        // A plugin has changed which doors the rounds visit, so they cannot be named.
        format!("toggles: {}", door.toggles)
    } else if rounds.len() == 1 {
        format!("toggled in round {named}")
    } else if rounds.len() <= ROUNDS_NAMED {
        format!("toggled in rounds {named}")
    } else {
        format!("toggled in rounds {named} and {} more", rounds.len() - ROUNDS_NAMED)
    };
    format!("Door{}, floor {}: {state}, {toggles}", door.number, door.floor.number())
}

/// The rounds up to `last_round` that visit this door, in order. Round `n` visits the doors on one
/// floor whose numbers are multiples of `n + 1`, its stride.
fn rounds_that_visit(door: &Door, last_round: u64) -> Vec<u64> {
    let number = u64::from(door.number);
    let mut rounds = Vec::new();
    // Divisors come in pairs, of which one is at most the square root.
    for divisor in (1..=number.isqrt()).filter(|divisor| number.is_multiple_of(*divisor)) {
        for stride in [divisor, number / divisor] {
            let round = stride - 1;
            if (1..=last_round).contains(&round) && Route::of_round(round).floor == door.floor {
                rounds.push(round);
            }
        }
    }
    rounds.sort_unstable();
    rounds.dedup();
    rounds
}
