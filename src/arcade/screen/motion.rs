//! What moves during one recorded frame. Distances are in cells, and times are shares of the frame.

use bevy::math::Vec2;

use super::{Span, Tiles};
use crate::arcade::grid::Cell;

/// How a tile's token moves during the frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Motion {
    /// It slides to its cell, starting at this offset from the cell.
    Slide(Vec2),
    /// It falls from `rows` rows up. `longest` is the longest fall in the frame, which sets the
    /// speed of them all.
    Fall {
        rows: f32,
        longest: f32,
    },
    /// It leaves its cell in an arc, and ends at this offset from the cell.
    Fly(Vec2),
    /// It moves a little way in this direction, and back.
    Nudge(Vec2),
    /// It stays shifted a little way in this direction, for as long as a pointer drags it.
    Pulled(Vec2),
    Appear,
}

/// A brief animation that is drawn over a cell.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Effect {
    /// A token that has been removed swells and vanishes. The number is the delay before that.
    Pop(Span, f32),
    /// A blast lights the cell up. The number is the delay before that.
    Glow(f32),
    /// Words float up from the cell. They take two frames, and `is_second` is true in the second.
    Rise { words: String, is_second: bool },
    /// A figure walks here from the given cell.
    Walk(Cell),
}

impl Cell {
    /// The offset from this cell to `there`: `x` is columns to the right, and `y` is rows down.
    pub(crate) fn way_to(self, there: Self) -> Vec2 {
        let place = |cell: Self| Vec2::new(cell.column() as f32, cell.row() as f32);
        place(there) - place(self)
    }
}

impl Tiles {
    /// In a [recorded frame](crate::Recording::frame), shows `cover` bursting at the cell, and the
    /// cell's own token appearing.
    pub fn reveal(&mut self, cell: Cell, cover: Span) {
        let delay = 0.0;
        self.effects.push((cell, Effect::Pop(cover, delay)));
        self.set_motion(cell, Motion::Appear);
    }

    /// In a [recorded frame](crate::Recording::frame), shows a figure walking from one cell to
    /// another.
    pub fn walk(&mut self, from: Cell, to: Cell) {
        self.effects.push((to, Effect::Walk(from)));
    }

    /// Says how the cell's token moves during this frame. A cell off the board is ignored.
    pub(crate) fn set_motion(&mut self, cell: Cell, motion: Motion) {
        if let Some(tile) = self.get_mut(cell) {
            tile.motion = Some(motion);
        }
    }
}
