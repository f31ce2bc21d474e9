//! A round as an animation: the visitor goes from door to door.

use std::time::Duration;

use bevy::prelude::*;
use glyphcade::Recording;

use super::{Door, Floor, Round, School, corridor::Visitor, rules};

/// When the game plays by itself, the rounds after these go by in ever greater strides.
const ROUNDS_WALKED: u64 = 8;
const STEP: Duration = Duration::from_millis(190);

/// How far the visitor has got in the frame being drawn. The rules have toggled all the doors already.
#[derive(Resource, Default)]
pub(super) struct Walk {
    /// The floor, and the numbers of the doors that the visitor is between.
    pub step: Option<(Floor, u32, u32)>,
    /// The doors in sight as they stood before the round.
    before: Vec<Door>,
}

impl Walk {
    pub fn shows_open(&self, door: &Door) -> bool {
        let is_ahead = self.step.is_some_and(|(_, _, next)| door.number >= next);
        let before =
            self.before.iter().find(|old| (old.floor, old.number) == (door.floor, door.number));
        if is_ahead { before.unwrap_or(door).open } else { door.open }
    }
}

/// The round that the game goes to next when it plays by itself.
pub(super) fn next_stop(school: &School) -> u64 {
    let stop = match school.round {
        round if round + 1 >= school.rooms() as u64 => u64::MAX,
        round @ ..ROUNDS_WALKED => round + 1,
        round => round + round / 2,
    };
    stop.min(school.last_round)
}

/// Goes to the end of a round, and shows the way there if it is the very next.
pub(super) fn go_to_round(world: &mut World, round: u64) {
    let school = world.resource::<School>();
    let is_walked = round == school.round + 1
        && round < school.rooms() as u64
        && world.resource::<Recording>().is_on();
    let in_sight = world.resource::<Visitor>().doors_in_sight(school.rooms());
    let entities = school.floors.iter().flat_map(|floor| &floor[in_sight.clone()]);
    let before: Vec<Door> = entities.filter_map(|door| world.get(*door).copied()).collect();
    rules::go_to_round(world, round);
    if !is_walked {
        return;
    }
    let visited =
        world.resource::<Round>().doors.iter().filter_map(|door| world.get::<Door>(*door).copied());
    let visited: Vec<Door> =
        visited.filter(|door| in_sight.contains(&(door.number as usize - 1))).collect();
    let mut from = in_sight.start as u32 + 1;
    world.resource_mut::<Walk>().before = before;
    for door in visited {
        world.resource_mut::<Walk>().step = Some((door.floor, from, door.number));
        Recording::frame(world, STEP);
        from = door.number;
    }
    world.insert_resource(Walk::default());
}
