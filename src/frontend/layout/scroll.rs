//! Which part of something too large is in sight.

use std::ops::Range;

use crate::arcade::grid::Side;

#[derive(Debug, Clone, Default)]
pub(crate) struct Scroll {
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
}

impl Scroll {
    /// Scrolls up or down. The next layout stops it at the end.
    pub fn shift(&mut self, side: Side, rows: usize) {
        let start = match side {
            Side::Up => self.rows.start.saturating_sub(rows),
            Side::Down => self.rows.start + rows,
            Side::Left | Side::Right => return,
        };
        self.rows = start..start + self.rows.len();
    }

    /// How many rows a page is, less one to keep the reader's place.
    pub fn page(&self) -> usize {
        self.rows.len().saturating_sub(1).max(1)
    }
}

/// Moves `shown` as little as it takes to show `room` of `all` items, with the `focus` among them
/// and, where it can be, away from the edge.
pub(super) fn follow(
    shown: &mut Range<usize>,
    room: usize,
    all: usize,
    focus: Option<usize>,
) -> Range<usize> {
    let room = room.max(1).min(all);
    let mut start = shown.start;
    if let Some(focus) = focus {
        let margin = (room.saturating_sub(1) / 2).min(2);
        start =
            start.max((focus + margin + 1).saturating_sub(room)).min(focus.saturating_sub(margin));
    }
    start = start.min(all - room);
    *shown = start..start + room;
    shown.clone()
}
