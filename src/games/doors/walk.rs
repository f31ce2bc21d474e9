//! A round as an animation: the visitor goes from door to door.

use std::{ops::Range, time::Duration};

use bevy::prelude::*;
use glyphcade::Recording;

use super::{Door, Floor, Round, School, cursor::Cursor, rules};

/// Autoplay shows this many rounds one by one. Then each jump multiplies the round by 1.5.
const ROUNDS_WALKED: u64 = 8;
/// How long the visitor takes from one door to the next.
const LEG_TIME: Duration = Duration::from_millis(190);

/// How far the visitor has got in the frame being drawn. The round is over before it is animated,
/// so this also keeps the doors' earlier state.
#[derive(Resource, Default)]
pub(super) struct Walk {
    /// `None` unless the frame is part of a walk.
    pub leg: Option<Leg>,
    /// The doors in sight as they stood before the round.
    before: Vec<Door>,
}

/// One stretch of the walk, from door number `from` to `to`, the next door that the round visits.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub floor: Floor,
    pub from: u32,
    pub to: u32,
}

impl Walk {
    /// Whether to draw this door open. One that the visitor has yet to reach is drawn as it stood
    /// before the round.
    pub fn shows_open(&self, door: &Door) -> bool {
        let is_ahead = self.leg.is_some_and(|leg| door.number >= leg.to);
        if !is_ahead {
            return door.open;
        }
        let before =
            self.before.iter().find(|old| old.floor == door.floor && old.number == door.number);
        before.unwrap_or(door).open
    }
}

/// The round that the game goes to next when it plays by itself.
pub(super) fn next_stop(school: &School) -> u64 {
    let round = school.round;
    // Round `n` starts at door `n + 1`, and a floor has one door per room. So once this round has
    // reached `rooms - 1`, no later one toggles a door, and the game skips to the end.
    if round + 1 >= school.rooms as u64 {
        return school.last_round;
    }
    let stop = if round < ROUNDS_WALKED { round + 1 } else { round + round / 2 };
    stop.min(school.last_round)
}

/// Goes to the end of a round. If that is the next round and it visits any door, it is animated.
pub(super) fn go_to_round(world: &mut World, round: u64) {
    let school = world.resource::<School>();
    let is_animated = round == school.round + 1
        && round < school.rooms as u64
        && world.resource::<Recording>().is_on();
    let in_sight = world.resource::<Cursor>().doors_in_sight(school.rooms);
    let before = doors_in_sight(world, in_sight.clone());
    rules::go_to_round(world, round);
    if is_animated {
        record_walk(world, before, in_sight);
    }
}

/// A copy of the doors with these indexes, on both floors.
pub(super) fn doors_in_sight(world: &World, in_sight: Range<usize>) -> Vec<Door> {
    let school = world.resource::<School>();
    let mut doors = Vec::new();
    for floor in Floor::BOTH {
        doors.extend(copy_doors(world, &school.doors(floor)[in_sight.clone()]));
    }
    doors
}

/// Records a frame for each door in sight that the last round visited.
pub(super) fn record_walk(world: &mut World, before: Vec<Door>, in_sight: Range<usize>) {
    let mut visited = copy_doors(world, &world.resource::<Round>().doors);
    visited.retain(|door| in_sight.contains(&(door.number as usize - 1)));
    let mut from = in_sight.start as u32 + 1;
    // `Recording::frame` draws the game, which reads `Walk`. It is reset afterwards, so that
    // ordinary frames show no walk.
    world.resource_mut::<Walk>().before = before;
    for door in visited {
        world.resource_mut::<Walk>().leg = Some(Leg { floor: door.floor, from, to: door.number });
        Recording::frame(world, LEG_TIME);
        from = door.number;
    }
    world.insert_resource(Walk::default());
}

fn copy_doors(world: &World, entities: &[Entity]) -> Vec<Door> {
    entities.iter().filter_map(|entity| world.get::<Door>(*entity).copied()).collect()
}
