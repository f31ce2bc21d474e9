//! The shapes that a generated level is made of. Each is the same to the left and to the right.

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
    /// Where its middle is, as for `down`.
    level: f32,
}

/// On nine by nine, a line is then one cell thick.
fn is_near(a: f32, b: f32) -> bool {
    (a - b).abs() < 0.13
}

/// A name, and whether a cell is part of it.
pub(super) struct Motif(pub &'static str, fn(Spot) -> bool);

/// The holes that give a board its outline.
pub(super) const OUTLINES: &[Motif] = &[
    Motif("gem", |s| s.out + s.down.abs() > 1.1 + s.reach * 0.5),
    Motif("bowl", |s| s.out + s.down > 0.7 + s.reach * 0.7),
    Motif("tent", |s| s.out - s.down > 0.7 + s.reach * 0.7),
    Motif("bobbin", |s| s.out - s.down.abs() > 0.15 + s.reach * 0.5),
    Motif("compass", |s| s.out > 0.6 && s.down.abs() > 0.6),
    Motif("bagel", |s| s.out + s.down.abs() < 0.3 || s.out + s.down.abs() > 1.7),
    Motif("mask", |s| (is_near(s.out, 0.5) && is_near(s.down, -0.25)) || s.out + s.down > 1.3),
    Motif("heart", |s| s.out + s.down > 1.2 || s.out + s.down < -0.7 || s.out - s.down > 1.9),
    Motif("arch", |s| s.out - s.down < -0.45 || s.out - s.down > 1.6),
    Motif("castle", |s| (s.down < -0.7 && is_near(s.out, 0.5)) || (s.down > 0.7 && s.out < 0.13)),
    Motif("goblet", |s| s.out > 0.6 && (0.2..0.8).contains(&s.down)),
];

/// The patterns that jelly and blockers lie in.
pub(super) const PATTERNS: &[Motif] = &[
    Motif("diamond", |s| is_near(s.out + (s.down - s.level).abs(), s.reach)),
    Motif("pond", |s| s.out + (s.down - s.level).abs() < s.reach + 0.13),
    Motif("frame", |s| is_near(s.out.max(s.down.abs()), s.reach)),
    Motif("shelf", |s| is_near(s.down, s.level) && s.out < s.reach + 0.13),
    Motif("pillars", |s| is_near(s.out, s.reach) && s.down > s.level - 0.63),
    Motif("cross", |s| {
        (is_near(s.out, 0.0) || is_near(s.down, 0.0)) && s.out.max(s.down.abs()) < s.reach + 0.13
    }),
    Motif("kisses", |s| is_near(s.out, s.down.abs()) && s.out < s.reach + 0.13),
    Motif("dunes", |s| s.out + s.down > 2.1 - s.reach * 0.9),
    Motif("mound", |s| s.down - s.out > 0.87 - s.reach),
    Motif("chevron", |s| is_near(s.down, s.level - s.out + 0.25) && s.out < s.reach + 0.13),
    Motif("twins", |s| (s.out - 0.5).abs() + (s.down - s.level).abs() < 0.38),
    Motif("terraces", |s| is_near(s.down.abs(), s.reach - 0.25) && s.out < 0.8),
];

impl Motif {
    /// Its cells, in one of its sizes and places.
    pub fn cells(&self, size: Size, rng: &mut GameRng) -> CellSet {
        let reach = 0.5 + 0.25 * rng.below(3) as f32;
        let level = 0.25 * rng.below(4) as f32;
        // Whole numbers first, so that both sides round alike.
        let from_middle =
            |at: usize, count: usize| (2.0 * at as f32 + 1.0 - count as f32) / (count - 1) as f32;
        let spot = |cell: &Cell| Spot {
            out: from_middle(cell.column(), size.columns()).abs(),
            down: from_middle(cell.row(), size.rows()),
            reach,
            level,
        };
        size.cells().filter(|cell| self.1(spot(cell))).collect()
    }
}
