//! Where the pad of buttons that zoom and pan a board goes: below it, or in a wide window beside
//! it.

use bevy::prelude::*;

use crate::frontend::window::state::style::{FINGER, Style};

/// From one button to the next, in logical pixels.
pub(super) const PITCH: f32 = FINGER + 4.0;

/// How many buttons the pad has across and down.
pub(super) fn shape(style: &Style) -> UVec2 {
    if style.is_tall { UVec2::new(6, 1) } else { UVec2::new(2, 3) }
}

/// How much of the board's width and height the pad takes, in logical pixels.
pub(crate) fn room_taken(style: &Style) -> Vec2 {
    // Below the board it takes only height, and beside the board only width.
    shape(style).as_vec2() * PITCH * if style.is_tall { Vec2::Y } else { Vec2::X }
}

/// The pad's top left corner in a board's node of this size, in physical pixels.
pub(super) fn corner_in(size: Vec2, style: &Style) -> Vec2 {
    let spare = size - shape(style).as_vec2() * PITCH * style.scale;
    // It is centred along the bottom edge in a tall window, and along the right edge in a wide one.
    spare * if style.is_tall { Vec2::new(0.5, 1.0) } else { Vec2::new(1.0, 0.5) }
}
