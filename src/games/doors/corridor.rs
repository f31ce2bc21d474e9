//! Doors in the window: both floors side by side, a cursor, and stepping through the rounds.

use bevy::prelude::*;
use glyphcade::prelude::*;

use super::{Door, Floor, School, rules};

const DOORS_A_ROW: usize = 10;
const ROWS_IN_SIGHT: usize = 8;
/// A door can have hundreds of rounds; this many are named.
const ROUNDS_NAMED: usize = 8;

/// Where the player stands in the corridor. Doors are counted from 0 here.
#[derive(Resource, Default)]
pub(super) struct Visitor {
    door: usize,
    top_row: usize,
}

impl Visitor {
    fn walk_to(&mut self, door: usize) {
        let row = door / DOORS_A_ROW;
        self.door = door;
        self.top_row = self.top_row.clamp((row + 1).saturating_sub(ROWS_IN_SIGHT), row);
    }
}

pub(super) fn enter(mut visitor: ResMut<Visitor>) {
    *visitor = Visitor::default();
}

pub(super) fn walk_or_step(
    In(line): In<String>,
    mut visitor: ResMut<Visitor>,
    school: Res<School>,
    mut commands: Commands,
) -> Result<Reply, Refusal> {
    let (mut door, mut round, last_door) = (visitor.door, school.round, school.rooms() - 1);
    match line.split_once(' ').unwrap_or((&line, "")) {
        ("left", "") => door = door.saturating_sub(1),
        ("right", "") => door = last_door.min(door + 1),
        ("up", "") => door = door.checked_sub(DOORS_A_ROW).unwrap_or(door),
        ("down", "") if door / DOORS_A_ROW == last_door / DOORS_A_ROW => {}
        ("down", "") => door = last_door.min(door + DOORS_A_ROW),
        ("door", number) => door = parse_number(number, 1..=school.rooms() as u64)? as usize - 1,
        ("first", "") => round = 0,
        ("back", "") => round = round.saturating_sub(1),
        ("next", "") => round = school.last_round.min(round + 1),
        ("last", "") => round = school.last_round,
        ("round", number) => round = parse_number(number, 0..=school.last_round)?,
        _ => return Err(Refusal::unknown_command(&line, "round 3")),
    }
    visitor.walk_to(door);
    if round != school.round {
        commands.queue(move |world: &mut World| rules::go_to_round(world, round));
    }
    Ok(Reply::says(""))
}

/// Reads only the doors in sight, however many there are.
pub(super) fn draw(
    school: Res<School>,
    visitor: Res<Visitor>,
    doors: Query<&Door>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    if *medium != Medium::Window {
        return;
    }
    let (open, closed) =
        (Span::new("/", Role::Green).symbol('□'), Span::new("#", Role::Dim).symbol('■'));
    let first = visitor.top_row * DOORS_A_ROW;
    let end = school.rooms().min(first + ROWS_IN_SIGHT * DOORS_A_ROW);
    // A blank column parts the two floors.
    let size = Size::new((end - first).div_ceil(DOORS_A_ROW), 2 * DOORS_A_ROW + 1);
    let column_label = |column: usize| {
        Some(column % (DOORS_A_ROW + 1))
            .filter(|at| *at < DOORS_A_ROW)
            .map(|at| (at + 1).to_string())
    };
    let mut tiles = Tiles::new(size)
        .labelled(
            |row| format!("{}+", first + row * DOORS_A_ROW),
            |column| column_label(column).unwrap_or_default(),
        )
        .captioned(0, "First floor")
        .captioned(DOORS_A_ROW + 1, "Second floor");
    for floor in Floor::BOTH {
        for (at, door) in doors.iter_many(&school.doors(floor)[first..end]).enumerate() {
            let cell =
                Cell::new(at / DOORS_A_ROW, at % DOORS_A_ROW + floor as usize * (DOORS_A_ROW + 1));
            let (token, name) = if door.open { (&open, "open") } else { (&closed, "closed") };
            tiles.put(cell, token.clone(), name);
            if first + at == visitor.door {
                tiles.mark(cell, Mark::Cursor);
                screen.notes.push(Span::new(story(door, name, school.round), Role::Dim).into());
            }
        }
    }
    screen.board = Some(tiles);
    screen.status = vec![
        format!("Round {} of {}", grouped(school.round), grouped(school.last_round)).into(),
        format!("Open {} and {}", grouped(school.open[0] as u64), grouped(school.open[1] as u64))
            .into(),
        format!(
            "Doors {} to {} of {}",
            grouped(first as u64 + 1),
            grouped(end as u64),
            grouped(school.rooms() as u64)
        )
        .into(),
    ];
    screen.legend = vec![Line::legend(open, "open"), Line::legend(closed, "closed")];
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
