//! The shapes that a generated level is made of. Each is symmetrical from left to right.

use crate::arcade::{
    grid::{Cell, CellSet, Size},
    random::GameRng,
};

/// Where a cell is on a board of any size, and two settings that vary a shape.
#[derive(Clone, Copy)]
struct Spot {
    /// From 0 on the middle column to 1 at either side.
    out: f32,
    /// From -1 on the top row to 1 on the bottom one.
    down: f32,
    /// How large the shape is, from 0.5 to 1.
    reach: f32,
    /// How far down the shape's middle is, on the same scale as `down`.
    middle: f32,
}

/// Whether two coordinates of a `Spot` are close. On a 9x9 board cells are 0.25 apart, so the
/// limit is just over half a cell there.
fn is_near(a: f32, b: f32) -> bool {
    (a - b).abs() < 0.13
}

pub(super) struct Motif {
    /// A noun for the level's name.
    pub name: &'static str,
    /// Whether a cell is part of the shape.
    covers: fn(Spot) -> bool,
}

/// The holes that give a board its outline.
pub(super) const OUTLINES: &[Motif] = &[
    Motif::new("gem", |s| s.out + s.down.abs() > 1.1 + s.reach * 0.5),
    Motif::new("bowl", |s| s.out + s.down > 0.7 + s.reach * 0.7),
    Motif::new("tent", |s| s.out - s.down > 0.7 + s.reach * 0.7),
    Motif::new("bobbin", |s| s.out - s.down.abs() > 0.15 + s.reach * 0.5),
    Motif::new("compass", |s| s.out > 0.6 && s.down.abs() > 0.6),
    Motif::new("bagel", |s| s.out + s.down.abs() < 0.3 || s.out + s.down.abs() > 1.7),
    Motif::new("mask", |s| (is_near(s.out, 0.5) && is_near(s.down, -0.25)) || s.out + s.down > 1.3),
    Motif::new("heart", |s| s.out + s.down > 1.2 || s.out + s.down < -0.7 || s.out - s.down > 1.9),
    Motif::new("arch", |s| s.out - s.down < -0.45 || s.out - s.down > 1.6),
    Motif::new("castle", |s| {
        (s.down < -0.7 && is_near(s.out, 0.5)) || (s.down > 0.7 && s.out < 0.13)
    }),
    Motif::new("goblet", |s| s.out > 0.6 && (0.2..0.8).contains(&s.down)),
];

/// The patterns that jelly and blockers lie in.
pub(super) const PATTERNS: &[Motif] = &[
    Motif::new("diamond", |s| is_near(s.out + (s.down - s.middle).abs(), s.reach)),
    Motif::new("pond", |s| s.out + (s.down - s.middle).abs() < s.reach + 0.13),
    Motif::new("frame", |s| is_near(s.out.max(s.down.abs()), s.reach)),
    Motif::new("shelf", |s| is_near(s.down, s.middle) && s.out < s.reach + 0.13),
    Motif::new("pillars", |s| is_near(s.out, s.reach) && s.down > s.middle - 0.63),
    Motif::new("cross", |s| {
        (is_near(s.out, 0.0) || is_near(s.down, 0.0)) && s.out.max(s.down.abs()) < s.reach + 0.13
    }),
    Motif::new("kisses", |s| is_near(s.out, s.down.abs()) && s.out < s.reach + 0.13),
    Motif::new("dunes", |s| s.out + s.down > 2.1 - s.reach * 0.9),
    Motif::new("mound", |s| s.down - s.out > 0.87 - s.reach),
    Motif::new("chevron", |s| is_near(s.down, s.middle - s.out + 0.25) && s.out < s.reach + 0.13),
    Motif::new("twins", |s| (s.out - 0.5).abs() + (s.down - s.middle).abs() < 0.38),
    Motif::new("terraces", |s| is_near(s.down.abs(), s.reach - 0.25) && s.out < 0.8),
];

impl Motif {
    const fn new(name: &'static str, covers: fn(Spot) -> bool) -> Self {
        Self { name, covers }
    }

    /// The cells of the shape on a board of this size. Its `reach` and `middle` are random.
    pub fn cells(&self, size: Size, rng: &mut GameRng) -> CellSet {
        // Both go in steps of 0.25, which is one cell on a 9x9 board.
        let reach = 0.5 + 0.25 * rng.below(3) as f32;
        let middle = 0.25 * rng.below(4) as f32;
        let spot = |cell: &Cell| Spot {
            out: from_middle(cell.column(), size.columns()).abs(),
            down: from_middle(cell.row(), size.rows()),
            reach,
            middle,
        };
        size.cells().filter(|cell| (self.covers)(spot(cell))).collect()
    }
}

/// Where row or column `at` is among `count` of them: from -1 for the first to 1 for the last.
fn from_middle(at: usize, count: usize) -> f32 {
    // The division comes last, so that a cell and its mirror image round alike.
    (2.0 * at as f32 + 1.0 - count as f32) / (count - 1) as f32
}
