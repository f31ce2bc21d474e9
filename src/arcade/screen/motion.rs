//! What moves during one recorded frame. Distances are in cells, and times are shares of the frame.

use bevy::math::Vec2;

use super::{Span, Tiles};
use crate::arcade::grid::Cell;

/// How a tile's token comes to rest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Motion {
    /// From this far away.
    Slide(Vec2),
    /// From so many rows up, at the pace of the longest fall.
    Fall {
        rows: f32,
        longest: f32,
    },
    /// A little way towards there, and back.
    Nudge(Vec2),
    /// A little way towards there, for as long as a pointer drags it.
    Pulled(Vec2),
    Appear,
}

/// What passes over a cell.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Effect {
    /// A token that is gone swells and vanishes, after a delay.
    Pop(Span, f32),
    /// A blast lights it up, after a delay.
    Glow(f32),
    /// Words float up from it. They take two frames, and `is_second` says which this is.
    Rise { words: String, is_second: bool },
    /// A figure walks to it from another cell.
    Walk(Cell),
}

impl Cell {
    /// The way from here to there: columns to the right, and rows down.
    pub(crate) fn way_to(self, there: Self) -> Vec2 {
        let place = |cell: Self| Vec2::new(cell.column() as f32, cell.row() as f32);
        place(there) - place(self)
    }
}

impl Tiles {
    /// In a [recorded frame](crate::Recording::frame), has `cover` burst and the cell's token appear.
    pub fn reveal(&mut self, cell: Cell, cover: Span) {
        self.effects.push((cell, Effect::Pop(cover, 0.0)));
        self.set_motion(cell, Motion::Appear);
    }

    /// In a [recorded frame](crate::Recording::frame), has a figure walk from one cell to another.
    pub fn walk(&mut self, from: Cell, to: Cell) {
        self.effects.push((to, Effect::Walk(from)));
    }

    pub(crate) fn set_motion(&mut self, cell: Cell, motion: Motion) {
        if let Some(tile) = self.get_mut(cell) {
            tile.motion = Some(motion);
        }
    }
}
