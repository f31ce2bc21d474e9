//! Where the player stands in the window's corridor, and which doors are in sight from there.

use std::ops::Range;

use bevy::prelude::*;
use glyphcade::prelude::*;

/// The most rows of doors that are shown on each floor.
const ROWS_IN_SIGHT: usize = 3;

/// The player's cursor. Each floor's doors wrap into rows, of which only a few are in sight.
#[derive(Resource, Default)]
pub(super) struct Cursor {
    /// The index of the door at the cursor, from 0.
    door: usize,
    /// The first row in sight.
    top_row: usize,
    doors_per_row: usize,
}

impl Cursor {
    /// The number on the door that the cursor is at, from 1.
    pub fn number(&self) -> u32 {
        self.door as u32 + 1
    }

    pub fn doors_per_row(&self) -> usize {
        self.doors_per_row
    }

    /// The indexes, from 0, of the doors that are shown on each floor.
    pub fn doors_in_sight(&self, rooms: usize) -> Range<usize> {
        let first = self.top_row * self.doors_per_row;
        first..rooms.min(first + ROWS_IN_SIGHT * self.doors_per_row)
    }

    /// Goes one door to that side, unless the corridor ends there.
    pub fn step(&mut self, side: Side, rooms: usize) {
        let last_door = rooms - 1;
        let is_on_last_row = self.door / self.doors_per_row == last_door / self.doors_per_row;
        let door = match side {
            Side::Left => self.door.saturating_sub(1),
            Side::Right => last_door.min(self.door + 1),
            Side::Up => self.door.checked_sub(self.doors_per_row).unwrap_or(self.door),
            Side::Down if is_on_last_row => self.door,
            Side::Down => last_door.min(self.door + self.doors_per_row),
        };
        self.go_to(door);
    }

    /// Moves to the door with this index, and scrolls just far enough to have it in sight.
    pub fn go_to(&mut self, door: usize) {
        let row = door / self.doors_per_row;
        self.door = door;
        let least_top_row = (row + 1).saturating_sub(ROWS_IN_SIGHT);
        self.top_row = self.top_row.clamp(least_top_row, row);
    }
}

/// Puts the cursor at the first door, with rows of the length that fills a window best.
pub(super) fn enter(setup: Res<Setup>, mut cursor: ResMut<Cursor>) {
    let doors_per_row = match setup.number("rooms").unwrap_or(1) as usize {
        rooms @ ..=12 => rooms,
        13..=20 => 10,
        21..=30 => 15,
        _ => 20,
    };
    *cursor = Cursor { doors_per_row, ..default() };
}
