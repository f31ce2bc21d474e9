//! What stays put on a tile while its token moves: the ground, the floors, the edges and the mark.

use bevy::prelude::*;
use unicode_width::UnicodeWidthStr;

use crate::{
    arcade::{
        player::Ink,
        screen::{Depth, LayerShape, Look, Mark, Paint, Role, Tile},
    },
    frontend::window::{
        state::{font::ADVANCE, inks::Inks},
        widgets::{art::Part, glyph::Glyph},
    },
};

/// A tile's background colour: the tint of its first floor that has one, or else the theme's.
pub(crate) fn ground_of(tile: &Tile, inks: &Inks) -> Ink {
    // A floor's `depth` says how strongly it tints: 1 is light, and 2 or more is full strength.
    let tint = tile.floors.iter().find_map(|floor| match floor.look {
        Look::Floor(depth) => Some(Paint::Tint(floor.role, if depth >= 2 { 1.0 } else { 0.6 })),
        _ => None,
    });
    // `Paint::Ground` gives the second argument unchanged: the theme's colour for a plain tile.
    inks.paint(tint.unwrap_or(Paint::Ground), inks.theme.tile())
}

/// The parts that draw a tile without its token and mark: its background, floors and other layers.
pub(crate) fn parts_under(tile: &Tile, size: Vec2, ground: Ink, inks: &Inks) -> Vec<Part> {
    let mut parts = Vec::new();
    if tile.token.look != Look::Gap {
        parts.push(Part::block(Rect::from_corners(Vec2::ZERO, size), ground, Depth::Ground));
    }
    let floors = tile.floors.iter().flat_map(|floor| floor.layers(inks.theme.symbols));
    // Corner labels take the corners in turn: bottom right, bottom left, top left, top right.
    let mut corners = [Vec2::ONE, Vec2::Y, Vec2::ZERO, Vec2::X].into_iter().cycle();
    for layer in floors.chain(tile.layers.iter().cloned()) {
        let mut part = Part::of_layer(&layer, size, ground, inks);
        if let (Depth::Corner, LayerShape::Text(text, share)) = (layer.depth, layer.shape) {
            // `share` is the font size as a share of the tile's height. On a small tile the label
            // takes a larger share, to stay legible.
            let font_size = (size.y * share).max((size.y * 0.6).min(16.0));
            // The label's box, in font sizes: as wide as its text plus 0.24 of padding, and 0.68
            // high. The text is centred in it, and the box is pushed into the next corner.
            let extent =
                (Vec2::new(text.width() as f32 * ADVANCE + 0.24, 0.68) * font_size).round();
            let min = (size - extent) * corners.next().unwrap_or_default();
            part.place = Rect { min, max: min + extent };
            part.glyph = Glyph::Centred {
                is_bold: inks.theme.bold && text.is_ascii(),
                text,
                size: font_size,
            };
            // A solid token fills the tile, so the label lies on its block and not on the ground.
            // The background's colour stands out there.
            if tile.token.look == Look::Solid {
                part.ink = inks.theme.background;
            }
        }
        parts.push(part);
    }
    parts
}

/// The parts that draw a mark. The cursor is a frame, which gains arrowheads when a piece is picked
/// up. A cell that is pointed out, as by a hint, gets only the corners of a frame.
pub(crate) fn parts_of_mark(mark: Mark, size: Vec2, inks: &Inks) -> Vec<Part> {
    // The line's thickness follows the tile's size. The frame reaches a little outside the tile.
    let thick = (size.y * 0.075).round().max(3.0);
    let frame = Rect::from_corners(Vec2::ZERO, size).inflate((thick * 0.6).round());
    // Each corner is an L of two arms. A full frame is two opposite corners with full-length arms.
    let (ink, arm_lengths) = match mark {
        Mark::Pointed => (inks.theme.ink(Role::Yellow), (frame.size() * 0.32).round()),
        _ => (inks.theme.ink(Role::Strong), frame.size()),
    };
    // Corners are given as shares of the frame's size: (0, 0) is top left, (1, 1) bottom right.
    let corners: &[Vec2] = if mark == Mark::Pointed {
        &[Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
    } else {
        &[Vec2::ZERO, Vec2::ONE]
    };
    let mut parts = Vec::new();
    // A wider line in the background's colour goes first, to set the mark off from a bright block.
    for (ink, thick) in [(inks.theme.background, (thick * 1.8).round()), (ink, thick)] {
        for corner in corners {
            let from = frame.min + frame.size() * corner;
            // On each axis this is 1 or -1, whichever leads from the corner into the frame.
            let inward = Vec2::ONE - 2.0 * corner;
            for arm in [Vec2::new(arm_lengths.x, thick), Vec2::new(thick, arm_lengths.y)] {
                let place = Rect::from_corners(from, from + arm * inward);
                parts.push(Part::block(place, ink, Depth::Edge));
            }
        }
    }
    if mark == Mark::Picked {
        // An arrowhead stands just outside each side of the frame.
        for (way, head) in [(Vec2::NEG_X, "◂"), (Vec2::X, "▸"), (Vec2::NEG_Y, "▴"), (Vec2::Y, "▾")]
        {
            let place =
                Rect::from_center_size(frame.center() + way * frame.size() * 0.6, size / 2.0);
            let glyph = Glyph::Centred { text: head.into(), size: size.y * 0.6, is_bold: false };
            parts.push(Part { glyph, place, ink, depth: Depth::Edge });
        }
    }
    parts
}
