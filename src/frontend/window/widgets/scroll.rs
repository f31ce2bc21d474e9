//! Scrolling of boards and lists. It moves by whole rows and columns, because Bevy cannot clip a
//! stretched glyph.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    button::{Deed, Pressable, centred},
    words::Words,
};
use crate::{
    arcade::screen::{Role, Span},
    frontend::window::state::style::Style,
};

/// The scroll position in one direction, counted in items: rows or columns.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Axis {
    /// The index of the first item in sight. A wheel may leave it at a fraction.
    start: f32,
    shown: usize,
    /// The `focus` and `room` for which [`Self::window`] last brought the focus into sight.
    followed: Option<(usize, usize)>,
    /// A position that zooming or panning has pinned to the middle. It stays there through a
    /// resize, until the focus moves.
    middle: Option<f32>,
    /// Whether the focus may stay at the edge, so that nothing moves away under a pointer.
    pub is_steady: bool,
}

impl Axis {
    /// Returns which items are in sight, out of `all`, when there is space for `room` of them. If
    /// `focus` or `room` has changed, it first scrolls as little as it can to show the focus, with
    /// a margin of up to two items. The focus is the item to keep in sight, such as a cursor's.
    pub fn window(&mut self, room: usize, all: usize, focus: Option<usize>) -> Range<usize> {
        let room = room.max(1).min(all);
        if let Some(middle) = self.middle {
            self.start = (middle - room as f32 / 2.0).round();
            match (focus, self.followed) {
                // The focus has moved: drop the pin, and follow the focus below.
                (Some(focus), Some((old, _))) if focus != old => self.middle = None,
                // Count the focus as followed, so that a new `room` does not scroll off the pin.
                (Some(focus), _) => self.followed = Some((focus, room)),
                (None, _) => {}
            }
        }
        // This is in whole items. `self.start` keeps its fraction, so small wheel turns add up.
        let mut start = self.start.max(0.0) as usize;
        if let Some(focus) = focus
            && self.followed != Some((focus, room))
        {
            self.followed = Some((focus, room));
            let margin = if self.is_steady { 0 } else { (room.saturating_sub(1) / 2).min(2) };
            let earliest_start = (focus + margin + 1).saturating_sub(room);
            let latest_start = focus.saturating_sub(margin);
            start = start.max(earliest_start).min(latest_start);
            self.start = start as f32;
        }
        self.start = self.start.clamp(0.0, (all - room) as f32);
        self.shown = room;
        start = start.min(all - room);
        start..start + room
    }

    /// How many items were in sight at the last call of [`Self::window`].
    pub fn shown(&self) -> usize {
        self.shown
    }
}

#[derive(Component, Debug, Clone, PartialEq)]
pub(crate) struct Scroll {
    pub across: Axis,
    pub down: Axis,
    /// How many rows one notch of a wheel moves it.
    notch: f32,
}

impl Scroll {
    /// A position at the top left, which one notch of a wheel moves by `notch` rows or columns.
    pub fn with_notch(notch: f32) -> Self {
        Self { across: default(), down: default(), notch }
    }

    /// Scrolls by `steps` columns and rows, and unpins the middle.
    pub fn by(&mut self, steps: Vec2) {
        self.across.start += steps.x;
        self.down.start += steps.y;
        self.across.middle = None;
        self.down.middle = None;
    }

    /// The middle of what is in sight, in columns and rows from the top left corner.
    pub fn middle(&self) -> Vec2 {
        let middle = |axis: &Axis| axis.start.floor() + axis.shown as f32 / 2.0;
        Vec2::new(middle(&self.across), middle(&self.down))
    }

    /// Pins this position, in columns and rows, to the middle of what is in sight.
    pub fn centre_on(&mut self, middle: Vec2) {
        self.across.middle = Some(middle.x);
        self.down.middle = Some(middle.y);
    }

    /// Scrolls by this many notches of a wheel, across and down.
    pub fn by_notches(&mut self, notches: Vec2) {
        self.by(notches * self.notch);
    }

    /// Scrolls by pages. A page is one item less than is in sight, so that the reader keeps their
    /// place.
    pub fn by_pages(&mut self, pages: IVec2) {
        let page =
            [&self.across, &self.down].map(|axis| axis.shown.saturating_sub(1).max(1) as f32);
        self.by(pages.as_vec2() * Vec2::from(page));
    }
}

/// The height of the scroll buttons that [`pager`] makes, in logical pixels.
pub(crate) fn pager_height(style: &Style) -> f32 {
    style.button_height(1.2)
}

/// Buttons that scroll `target` up and down. `has_more` says whether there is more above and below,
/// and a button with nothing to scroll to is hidden.
pub(crate) fn pager(target: Entity, has_more: [bool; 2], style: &Style) -> impl Bundle {
    let side = pager_height(style);
    let button = |arrow: &'static str, down: i32, has_more: bool| {
        (
            Pressable { deed: Deed::Scroll(target, IVec2::new(0, down)), fill: None },
            Node { width: px(2.0 * side), ..centred(side) },
            if has_more { Visibility::Inherited } else { Visibility::Hidden },
            children![Words::new(Span::new(arrow, Role::Dim))],
        )
    };
    (
        Node { margin: UiRect::top(auto()), ..centred(side) },
        children![button("▲", -1, has_more[0]), button("▼", 1, has_more[1])],
    )
}
