//! Which part of something too large is in sight. It moves by whole rows and columns, since Bevy
//! cannot clip a glyph that is stretched.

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

/// Along one direction.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Axis {
    /// The first that is in sight. A wheel may leave it between two.
    start: f32,
    shown: usize,
    /// The focus and the room that it last made sure of.
    followed: Option<(usize, usize)>,
    /// What a finger has put in the middle. It stays there in any room, until the focus moves.
    middle: Option<f32>,
    /// Whether the focus may stay at the edge, so that nothing moves away under a pointer.
    pub is_steady: bool,
}

impl Axis {
    /// The `room` of `all` items that are in sight. When the `focus` has moved, they move as little
    /// as it takes to have it among them and, where it can be, away from the edge.
    pub fn window(&mut self, room: usize, all: usize, focus: Option<usize>) -> Range<usize> {
        let room = room.max(1).min(all);
        if let Some(middle) = self.middle {
            self.start = (middle - room as f32 / 2.0).round();
            match (focus, self.followed) {
                (Some(focus), Some((old, _))) if focus != old => self.middle = None,
                (Some(focus), _) => self.followed = Some((focus, room)),
                (None, _) => {}
            }
        }
        let mut start = self.start.max(0.0) as usize;
        if let Some(focus) = focus
            && self.followed.replace((focus, room)) != Some((focus, room))
        {
            let margin = if self.is_steady { 0 } else { (room.saturating_sub(1) / 2).min(2) };
            start = start
                .max((focus + margin + 1).saturating_sub(room))
                .min(focus.saturating_sub(margin));
            self.start = start as f32;
        }
        self.start = self.start.clamp(0.0, (all - room) as f32);
        self.shown = room;
        start = start.min(all - room);
        start..start + room
    }

    /// How many are in sight.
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
    pub fn with_notch(notch: f32) -> Self {
        Self { across: default(), down: default(), notch }
    }

    pub fn by(&mut self, steps: Vec2) {
        self.across.start += steps.x;
        self.down.start += steps.y;
        (self.across.middle, self.down.middle) = (None, None);
    }

    /// The middle of what is in sight, in columns and rows from the top left corner.
    pub fn middle(&self) -> Vec2 {
        let middle = |axis: &Axis| axis.start.floor() + axis.shown as f32 / 2.0;
        Vec2::new(middle(&self.across), middle(&self.down))
    }

    pub fn centre_on(&mut self, middle: Vec2) {
        (self.across.middle, self.down.middle) = (Some(middle.x), Some(middle.y));
    }

    pub fn by_notches(&mut self, notches: Vec2) {
        self.by(notches * self.notch);
    }

    /// A page is one less than is in sight, to keep the reader's place.
    pub fn by_pages(&mut self, pages: IVec2) {
        let page =
            [&self.across, &self.down].map(|axis| axis.shown.saturating_sub(1).max(1) as f32);
        self.by(pages.as_vec2() * Vec2::from(page));
    }
}

pub(crate) fn pager_height(style: &Style) -> f32 {
    style.button_height(1.2)
}

/// Buttons that scroll `target` up and down, as far as there is more that way.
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
