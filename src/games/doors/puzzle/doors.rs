//! The arithmetic of a puzzle: where a visitor may go, and which doors end up toggled.

use std::ops::BitXor;

use super::{Floor, Route};

/// The most doors that a floor of a puzzle has.
const MOST_ROOMS: usize = 20;
/// A visitor may not be sent where it would toggle fewer doors than this.
const FEWEST_TOGGLED: usize = 3;

/// How many doors each floor has, in a puzzle with this many visitors.
pub(super) fn rooms_for(visitors: usize) -> usize {
    match visitors {
        3 => 12,
        4 => 16,
        _ => MOST_ROOMS,
    }
}

/// The last door at which a visitor of this step may start, or 0 if the floor is too short for it.
pub(super) fn last_start(step: usize, rooms: usize) -> usize {
    rooms.saturating_sub((FEWEST_TOGGLED - 1) * step)
}

/// Every route that a visitor of this step may be sent on.
pub(super) fn routes_of_step(step: usize, rooms: usize) -> Vec<Route> {
    let mut routes = Vec::new();
    for floor in Floor::BOTH {
        routes.extend((1..=last_start(step, rooms)).map(|door| Route { floor, door, step }));
    }
    routes
}

/// Some doors of both floors, as a bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct DoorSet(u64);

impl DoorSet {
    fn only(floor: Floor, number: usize) -> Self {
        Self(1 << (floor as usize * MOST_ROOMS + number - 1))
    }

    /// The doors that these routes toggle an odd number of times.
    pub fn toggled_by(routes: impl IntoIterator<Item = Route>, rooms: usize) -> Self {
        let mut toggled = Self::default();
        for route in routes {
            for number in route.numbers(rooms) {
                toggled = toggled ^ Self::only(route.floor, number);
            }
        }
        toggled
    }

    pub fn contains(self, floor: Floor, number: usize) -> bool {
        self.0 & Self::only(floor, number).0 != 0
    }
}

/// The doors that are in one set or the other, but not in both: a door toggled twice is as it was.
impl BitXor for DoorSet {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}
