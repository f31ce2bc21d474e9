//! One tile, layer by layer: the ground, what lies on the floor, the token, and the mark.

use bevy::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::{Canvas, canvas::Depth, font::ADVANCE};
use crate::arcade::{
    player::Ink,
    screen::{Look, Mark, Role, Span, Tile},
};

/// A part of a tile, in shares of its size from its top left corner.
fn part(tile: Rect, left: f32, top: f32, right: f32, bottom: f32) -> Rect {
    Rect::from_corners(point(tile, left, top), point(tile, right, bottom))
}

fn point(tile: Rect, across: f32, down: f32) -> Vec2 {
    tile.min + tile.size() * Vec2::new(across, down)
}

impl Canvas {
    /// Draws the ground with what lies on it, and returns its colour.
    pub(super) fn ground(&mut self, place: Rect, tile: &Tile, is_lit: bool) -> Ink {
        let has_hues = self.ink(Role::Blue) != self.ink(Role::Text);
        let ground = match &tile.under {
            Some(floor) => {
                self.tint(floor.role, if floor.look == Look::Floor(2) { 1.0 } else { 0.6 })
            }
            None if is_lit => self.tint(Role::Blue, if has_hues { 1.0 } else { 0.3 }),
            None => self.theme.tile(),
        };
        self.fill(place, ground, Depth::Ground);
        if let Some(floor) = &tile.under {
            let size = (place.height() * 0.34).max((place.height() * 0.6).min(16.0));
            let ink = if tile.token.look == Look::Solid {
                self.theme.background
            } else {
                self.ink(Role::Strong)
            };
            self.glyphs(
                place.max - size * Vec2::new(0.12 + floor.width() as f32 * ADVANCE / 2.0, 0.34),
                size,
                self.theme.text_of(floor),
                ink,
                Depth::Badge,
            );
        }
        ground
    }

    /// A whole tile at rest.
    pub(super) fn tile(&mut self, place: Rect, tile: &Tile) {
        let ground = self.ground(place, tile, false);
        self.token(place, &tile.token, ground);
    }

    /// A tile with nothing but this on it, as the legend shows it.
    pub(super) fn sample(&mut self, tile: Rect, span: &Span) {
        if let Look::Floor(_) = span.look {
            self.tile(tile, &Tile { under: Some(span.clone()), ..default() });
        } else {
            self.token(tile, span, self.theme.background);
        }
    }

    pub(super) fn token(&mut self, tile: Rect, span: &Span, ground: Ink) {
        let (text, ink) = (self.theme.text_of(span), self.ink(span.role));
        let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
        match span.look {
            Look::Gap => {}
            _ if text.trim().is_empty() => {}
            Look::StripedAcross => self.striped(tile, first, ink, ground, Vec2::X),
            Look::StripedDown => self.striped(tile, first, ink, ground, Vec2::Y),
            Look::Wrapped => {
                // Two thin lines, so that it is not taken for the cursor.
                for inset in [0.07, 0.15] {
                    self.outline(
                        tile.inflate((-inset * tile.height()).round()),
                        tile.height() * 0.035,
                        ink,
                        Depth::Detail,
                    );
                }
                self.piece(tile, 0.7, first, ink);
            }
            Look::Solid => {
                // What lies beneath shows through a little.
                let share = if ground == self.theme.tile() { 0.06 } else { 0.25 };
                self.fill(tile, ink.mix(ground, share), Depth::Block);
                self.piece(
                    tile,
                    0.72,
                    if rest.is_empty() { first } else { rest },
                    self.theme.background,
                );
                if !rest.is_empty() && tile.height() >= 30.0 {
                    self.badge(tile, first, self.theme.background);
                }
            }
            Look::Caged => {
                self.piece(tile, 0.78, first, ink);
                let bars = self.ink(Role::Dim);
                self.outline(
                    part(tile, 0.05, 0.05, 0.95, 0.95),
                    tile.height() * 0.05,
                    bars,
                    Depth::Badge,
                );
                // Bars in its own colour would hide a shape, and any would hide a letter.
                let is_aside = first.is_ascii() || bars == ink;
                for across in if is_aside { [0.18, 0.82] } else { [0.35, 0.65] } {
                    self.fill(
                        part(tile, across - 0.03, 0.05, across + 0.03, 0.95),
                        bars,
                        Depth::Badge,
                    );
                }
            }
            Look::Finned => {
                self.piece(part(tile, 0.24, 0.0, 1.0, 1.0), 0.85, first, ink);
                self.glyphs(point(tile, 0.2, 0.5), tile.height() * 0.8, "▸", ink, Depth::Detail);
            }
            Look::Fruit if self.theme.symbols => {
                self.glyphs(
                    point(tile, 0.5, 0.33),
                    tile.height() * 0.62,
                    "Λ",
                    self.ink(Role::Green),
                    Depth::Piece,
                );
                for across in [0.3, 0.7] {
                    self.glyphs(
                        point(tile, across, 0.66),
                        tile.height() * 0.66,
                        "●",
                        ink,
                        Depth::Detail,
                    );
                }
            }
            Look::Parcel => self.parcel(tile, ink, ground),
            Look::Shut | Look::Ajar => self.door(tile, rest, ink, span.look == Look::Ajar),
            _ if span.symbol.is_some() && !rest.is_empty() => {
                self.piece(part(tile, 0.0, 0.1, 0.86, 1.0), 0.95, first, ink);
                let (middle, size) = (point(tile, 0.76, 0.25), tile.height());
                self.glyphs(middle, size * 0.78, "●", self.ink(Role::Strong), Depth::Detail);
                self.glyphs(
                    middle,
                    size * 0.42 / rest.width().max(1) as f32,
                    rest.to_owned(),
                    self.theme.background,
                    Depth::Badge,
                );
            }
            _ => self.piece(tile, 1.0, text.trim(), ink),
        }
    }

    /// At a `share` of 1 it fills most of the tile.
    fn piece(&mut self, tile: Rect, share: f32, text: &str, ink: Ink) {
        let height = match text {
            // A square looks larger than other shapes of its width.
            "■" => 1.02,
            _ if text.is_ascii() => 0.86,
            _ => 1.2,
        };
        let size =
            (tile.height() * height).min(tile.width() * 0.88 / (text.width() as f32 * ADVANCE));
        self.glyphs(tile.center(), size * share, text.to_owned(), ink, Depth::Piece);
    }

    fn badge(&mut self, tile: Rect, text: &str, ink: Ink) {
        let size = (tile.height() * 0.34).max(9.0);
        let inset = Vec2::new(-(text.width() as f32 * ADVANCE / 2.0 + 0.16), 0.55) * size;
        self.glyphs(point(tile, 1.0, 0.0) + inset, size, text.to_owned(), ink, Depth::Badge);
    }

    /// A shape is cut by its stripes, and a letter stands between them. Arrowheads show the way.
    fn striped(&mut self, tile: Rect, text: &str, ink: Ink, ground: Ink, along: Vec2) {
        let (middle, side, across) = (tile.center(), tile.height(), Vec2::ONE - along);
        let (share, apart, stripe) =
            if text.is_ascii() { (0.74, 0.36, ink) } else { (0.92, 0.12, ground) };
        self.piece(tile, share, text, ink);
        let heads = if along == Vec2::X { ["◂", "▸"] } else { ["▴", "▾"] };
        for (sign, head) in [-1.0, 1.0].into_iter().zip(heads) {
            let size = (along * 0.72 + across * 0.08) * side;
            self.fill(
                Rect::from_center_size(middle + across * sign * apart * side, size),
                stripe,
                Depth::Detail,
            );
            self.glyphs(
                middle + along * sign * 0.42 * side,
                side * 0.36,
                head,
                self.ink(Role::Strong),
                Depth::Badge,
            );
        }
    }

    fn parcel(&mut self, tile: Rect, ink: Ink, ground: Ink) {
        let paper = self.ink(Role::Blue).mix(ground, 0.45);
        self.fill(part(tile, 0.24, 0.46, 0.76, 0.82), paper, Depth::Block);
        self.fill(part(tile, 0.19, 0.31, 0.81, 0.43), paper, Depth::Block);
        self.fill(part(tile, 0.46, 0.31, 0.54, 0.82), ink, Depth::Piece);
        for (across, bow) in [(0.42, "▸"), (0.58, "◂")] {
            self.glyphs(point(tile, across, 0.22), tile.height() * 0.42, bow, ink, Depth::Piece);
        }
    }

    /// An open door is a lit doorway, with its leaf swung aside.
    fn door(&mut self, tile: Rect, number: &str, ink: Ink, is_open: bool) {
        let (doorway, plate) =
            (part(tile, 0.08, 0.06, 0.92, 1.0), part(tile, 0.1, 0.12, 0.9, 0.62));
        let leaf = self.tint(Role::Orange, 0.9);
        if is_open {
            self.fill(doorway, ink, Depth::Block);
            self.fill(part(tile, 0.08, 0.06, 0.17, 1.0), leaf, Depth::Detail);
            self.piece(
                Rect { min: point(tile, 0.17, 0.12), ..plate },
                0.95,
                number,
                self.theme.background,
            );
        } else {
            self.fill(doorway, leaf, Depth::Block);
            self.glyphs(point(tile, 0.78, 0.72), tile.height() * 0.18, "●", ink, Depth::Detail);
            self.piece(plate, 0.9, number, self.ink(Role::Text));
        }
    }

    /// The cursor is a frame, with arrowheads once it has picked up. A hint has corners only.
    pub(super) fn mark(&mut self, tile: Rect, mark: Mark) {
        let thick = (tile.height() * 0.075).round().max(3.0);
        let (frame, ink) = (tile.inflate((thick * 0.6).round()), self.ink(Role::Strong));
        if mark == Mark::Pointed {
            let (arm, ink) = (frame.height() * 0.32, self.ink(Role::Yellow));
            for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                let (from, inward) = (frame.min + frame.size() * corner, Vec2::ONE - 2.0 * corner);
                for size in [Vec2::new(arm, thick + 1.0), Vec2::new(thick + 1.0, arm)] {
                    self.fill(
                        Rect::from_corners(from, from + size.round() * inward),
                        ink,
                        Depth::Mark,
                    );
                }
            }
            return;
        }
        self.outline(frame, thick, ink, Depth::Mark);
        if mark == Mark::Picked {
            for (way, head) in
                [(Vec2::NEG_X, "◂"), (Vec2::X, "▸"), (Vec2::NEG_Y, "▴"), (Vec2::Y, "▾")]
            {
                self.glyphs(
                    frame.center() + way * frame.size() * 0.6,
                    tile.height() * 0.6,
                    head,
                    ink,
                    Depth::Effect,
                );
            }
        }
    }
}
