//! Doors in the window: the school, a cursor, and stepping through the rounds.

use std::ops::Range;

use bevy::prelude::*;
use glyphcade::{Layers, Look, Paint, prelude::*};

use super::{
    Door, Floor, School, rules,
    walk::{self, Walk},
};

/// The most rows of doors that are shown on each floor.
const ROWS_IN_SIGHT: usize = 3;
/// A door can have hundreds of rounds; this many are named.
const ROUNDS_NAMED: usize = 8;

/// Where the player stands in the corridor. Doors are counted from 0 here.
#[derive(Resource, Default)]
pub(super) struct Visitor {
    door: usize,
    top_row: usize,
    doors_a_row: usize,
}

impl Visitor {
    pub fn number(&self) -> u32 {
        self.door as u32 + 1
    }

    pub fn doors_in_sight(&self, rooms: usize) -> Range<usize> {
        let first = self.top_row * self.doors_a_row;
        first..rooms.min(first + ROWS_IN_SIGHT * self.doors_a_row)
    }

    fn walk_to(&mut self, door: usize) {
        let row = door / self.doors_a_row;
        self.door = door;
        self.top_row = self.top_row.clamp((row + 1).saturating_sub(ROWS_IN_SIGHT), row);
    }
}

/// Rows are as long as fills a window best.
pub(super) fn enter(setup: Res<Setup>, mut visitor: ResMut<Visitor>) {
    let doors_a_row = match setup.number("rooms").unwrap_or(1) as usize {
        rooms @ ..=12 => rooms,
        13..=20 => 10,
        21..=30 => 15,
        _ => 20,
    };
    *visitor = Visitor { doors_a_row, ..default() };
}

pub(super) fn walk_or_step(
    In(line): In<String>,
    mut visitor: ResMut<Visitor>,
    school: Res<School>,
    mut commands: Commands,
) -> Result<Reply, Refusal> {
    let (mut door, mut round, last_door) = (visitor.door, school.round, school.rooms() - 1);
    let row = visitor.doors_a_row;
    match line.split_once(' ').unwrap_or((&line, "")) {
        ("left", "") => door = door.saturating_sub(1),
        ("right", "") => door = last_door.min(door + 1),
        ("up", "") => door = door.checked_sub(row).unwrap_or(door),
        ("down", "") if door / row == last_door / row => {}
        ("down", "") => door = last_door.min(door + row),
        ("door", number) => door = parse_number(number, 1..=school.rooms() as u64)? as usize - 1,
        ("first", "") => round = 0,
        ("back", "") => round = round.saturating_sub(1),
        ("next", "") => round = school.last_round.min(round + 1),
        ("walk", "") if round == school.last_round => {
            return Err(Refusal::new("end_of_replay", "That was the last round."));
        }
        ("walk", "") => round = walk::next_stop(&school),
        ("last", "") => round = school.last_round,
        ("round", number) => round = parse_number(number, 0..=school.last_round)?,
        _ => return Err(Refusal::unknown_command(&line, "round 3")),
    }
    visitor.walk_to(door);
    if round != school.round {
        commands.queue(move |world: &mut World| walk::go_to_round(world, round));
    }
    Ok(Reply::says(""))
}

/// Reads only the doors in sight, however many there are.
pub(super) fn draw(
    school: Res<School>,
    visitor: Res<Visitor>,
    walk: Res<Walk>,
    doors: Query<&Door>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    if *medium != Medium::Window {
        return;
    }
    let (in_sight, columns) = (visitor.doors_in_sight(school.rooms()), visitor.doors_a_row);
    let rows = in_sight.len().div_ceil(columns);
    let size = Size::new(2 * rows, columns);
    let mut tiles =
        Tiles::new(size).with_storey(0, "Second floor").with_storey(rows, "First floor");
    size.cells().for_each(|cell| tiles.put(cell, Span::from(" ").look(Look::Gap), ""));
    let cell_of = |floor: Floor, number: u32| {
        let at = number as usize - 1 - in_sight.start;
        Cell::new(at / columns + if floor == Floor::First { rows } else { 0 }, at % columns)
    };
    for floor in Floor::BOTH {
        for door in doors.iter_many(&school.doors(floor)[in_sight.clone()]) {
            let (cell, is_open) = (cell_of(floor, door.number), walk.shows_open(door));
            let state = if is_open { "open" } else { "closed" };
            tiles.put(cell, token(is_open, door.number), state);
            if door.number == visitor.number() && walk.step.is_none() {
                tiles.mark(cell, Mark::Cursor);
                screen.notes.push(Span::new(story(door, state, school.round), Role::Dim).into());
            }
        }
    }
    if let Some((floor, from, to)) = walk.step {
        tiles.walk(cell_of(floor, from), cell_of(floor, to));
        let stride = rules::route(school.round).1;
        screen.notes.extend([
            format!("Round {} toggles the multiples of {stride}.", school.round).into(),
            Line::default(),
        ]);
    }
    screen.board = Some(tiles);
    let [first, second] = school.open.each_ref().map(|open| grouped(open.len() as u64));
    let [from, to, rooms] =
        [in_sight.start + 1, in_sight.end, school.rooms()].map(|door| grouped(door as u64));
    let round =
        Line::from(format!("Round {} of {}", grouped(school.round), grouped(school.last_round)));
    screen.status = vec![
        round,
        format!("Open {first} and {second}").into(),
        format!("Doors {from} to {to} of {rooms}").into(),
    ];
}

/// A long number is cut to its end, since the status has the rest.
fn token(is_open: bool, number: u32) -> Span {
    let number = if number < 1000 { number.to_string() } else { format!("…{:02}", number % 100) };
    match is_open {
        true => {
            Span::new(format!("/{number}"), Role::Yellow).symbol('□').look(Look::Drawn(draw_open))
        }
        false => {
            Span::new(format!("#{number}"), Role::Orange).symbol('■').look(Look::Drawn(draw_shut))
        }
    }
}

const LEAF: Paint = Paint::Tint(Role::Orange, 0.9);

/// A lit doorway, with the leaf swung aside.
fn draw_open(layers: &mut Layers) {
    layers.add(Layer::block(layers.role()).within(0.08, 0.06, 0.92, 1.0));
    layers.add(Layer::block(LEAF).within(0.08, 0.06, 0.17, 1.0));
    layers.add(Layer::glyph(layers.rest(), Paint::Background).within(0.19, 0.13, 0.88, 0.61));
}

fn draw_shut(layers: &mut Layers) {
    layers.add(Layer::block(LEAF).within(0.08, 0.06, 0.92, 1.0));
    layers.add(Layer::glyph("●", layers.role()).scaled(0.15).at(0.78, 0.72));
    layers.add(Layer::glyph(layers.rest(), Role::Text).within(0.14, 0.14, 0.86, 0.6));
}

/// Which rounds, up to `round`, toggled a door.
fn story(door: &Door, state: &str, round: u64) -> String {
    let number = u64::from(door.number);
    let lows = (1..=number.isqrt()).filter(|low| number.is_multiple_of(*low));
    let strides = lows.flat_map(|low| [low, number / low]);
    let mut rounds: Vec<u64> = strides.map(|stride| stride - 1).collect();
    rounds.retain(|visit| (1..=round).contains(visit) && rules::route(*visit).0 == door.floor);
    rounds.sort_unstable();
    rounds.dedup();
    let named = rounds.iter().take(ROUNDS_NAMED).map(u64::to_string).collect::<Vec<_>>().join(", ");
    let toggles = match rounds.len() {
        _ if door.toggles == 0 => "never toggled".to_owned(),
        // A plugin has had its way with it.
        all if all != usize::from(door.toggles) => format!("toggles: {}", door.toggles),
        1 => format!("toggled in round {named}"),
        2..=ROUNDS_NAMED => format!("toggled in rounds {named}"),
        all => format!("toggled in rounds {named} and {} more", all - ROUNDS_NAMED),
    };
    format!("Door{number}, floor {}: {state}, {toggles}", door.floor as usize + 1)
}
