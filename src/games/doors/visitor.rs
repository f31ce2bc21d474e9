//! Where the player stands in the window's corridor, and which doors are in sight from there.

use std::ops::Range;

use bevy::prelude::*;
use glyphcade::prelude::*;

/// The most rows of doors that are shown on each floor.
const ROWS_IN_SIGHT: usize = 3;

/// The cursor. Doors are counted from 0 here.
#[derive(Resource, Default)]
pub(super) struct Visitor {
    door: usize,
    top_row: usize,
    doors_a_row: usize,
}

impl Visitor {
    /// The number on the door that the visitor is at, from 1.
    pub fn number(&self) -> u32 {
        self.door as u32 + 1
    }

    pub fn doors_a_row(&self) -> usize {
        self.doors_a_row
    }

    pub fn doors_in_sight(&self, rooms: usize) -> Range<usize> {
        let first = self.top_row * self.doors_a_row;
        first..rooms.min(first + ROWS_IN_SIGHT * self.doors_a_row)
    }

    /// Goes one door to that side, unless the corridor ends there.
    pub fn step(&mut self, side: Side, rooms: usize) {
        let last_door = rooms - 1;
        let is_on_last_row = self.door / self.doors_a_row == last_door / self.doors_a_row;
        let door = match side {
            Side::Left => self.door.saturating_sub(1),
            Side::Right => last_door.min(self.door + 1),
            Side::Up => self.door.checked_sub(self.doors_a_row).unwrap_or(self.door),
            Side::Down if is_on_last_row => self.door,
            Side::Down => last_door.min(self.door + self.doors_a_row),
        };
        self.go_to(door);
    }

    /// Scrolls no further than it takes to have the door in sight.
    pub fn go_to(&mut self, door: usize) {
        let row = door / self.doors_a_row;
        self.door = door;
        self.top_row = self.top_row.clamp((row + 1).saturating_sub(ROWS_IN_SIGHT), row);
    }
}

/// Puts the visitor at the first door, with rows of the length that fills a window best.
pub(super) fn enter(setup: Res<Setup>, mut visitor: ResMut<Visitor>) {
    let doors_a_row = match setup.number("rooms").unwrap_or(1) as usize {
        rooms @ ..=12 => rooms,
        13..=20 => 10,
        21..=30 => 15,
        _ => 20,
    };
    *visitor = Visitor { doors_a_row, ..default() };
}
