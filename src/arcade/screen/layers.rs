//! The artwork of a piece or a floor, as layers of glyphs.

use std::borrow::Cow;

use bevy::math::{Rect, Vec2};

use super::Role;
use crate::arcade::grid::Side;

/// A colour, which the theme decides. A [`Role`] converts into a `Paint`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Paint {
    /// The colour of text in this role.
    Role(Role),
    /// The tile's colour, tinted with this role's hue at a strength from 0 to 1. Every piece stays
    /// legible on it.
    Tint(Role, f32),
    /// A role's colour, with this share of the ground mixed in.
    Faded(Role, f32),
    /// The colour of the tile that it lies on, to cut a line out of a piece.
    Ground,
    /// The colour behind the board, for writing on something bright.
    Background,
}

impl From<Role> for Paint {
    fn from(role: Role) -> Self {
        Self::Role(role)
    }
}

/// The order of drawing, across the whole board. Later variants are drawn over earlier ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Ground,
    Piece,
    Corner,
    Edge,
    Effect,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum LayerShape {
    Block,
    /// A glyph that is stretched to fill the layer's area.
    Stretched(&'static str),
    /// Characters in the middle of the area. The size is a share of the area's height.
    Text(Cow<'static, str>, f32),
}

/// One glyph, or one block of colour, on a tile. Places and sizes are fractions of the tile, from
/// its top left corner.
///
/// ```
/// use glyphcade::{Layers, Look, prelude::*};
///
/// static PEARL: Kind = Kind::candy("o", "pearl").drawn(Look::Drawn(draw_pearl));
///
/// fn draw_pearl(layers: &mut Layers) {
///     layers.add(Layer::glyph(layers.first(), layers.role()).scaled(0.8));
///     layers.add(Layer::glyph("●", Role::Strong).scaled(0.3).at(0.8, 0.2));
/// }
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Layer {
    pub(crate) shape: LayerShape,
    pub(crate) area: Rect,
    pub(crate) paint: Paint,
    pub(crate) depth: Depth,
}

impl Layer {
    /// A layer that covers the whole tile, at the lowest depth.
    fn new(shape: LayerShape, paint: impl Into<Paint>) -> Self {
        let area = Rect::new(0.0, 0.0, 1.0, 1.0);
        Self { shape, area, paint: paint.into(), depth: Depth::Ground }
    }

    /// A few characters, drawn as large as a piece. The font DejaVu Sans Mono must have them.
    pub fn glyph(text: impl Into<Cow<'static, str>>, paint: impl Into<Paint>) -> Self {
        let text = text.into();
        // The size of the font, as a share of the layer's height.
        let size = match &*text {
            // A square looks larger than other shapes of its width.
            "■" => 1.02,
            letters if letters.is_ascii() => 0.86,
            _ => 1.2,
        };
        Self::new(LayerShape::Text(text, size), paint)
    }

    /// A block of colour that fills the tile, until [`within`](Self::within) makes it smaller.
    pub fn block(paint: impl Into<Paint>) -> Self {
        Self::new(LayerShape::Block, paint)
    }

    /// A bar on the line between this tile and its neighbour, over both.
    pub fn edge(side: Side, paint: impl Into<Paint>) -> Self {
        // The bar reaches a little outside the tile, which runs from 0 to 1, to cover the gap
        // between tiles and to meet the bars at its ends.
        let bar = Self { depth: Depth::Edge, ..Self::block(paint) };
        match side {
            Side::Up => bar.within(-0.05, -0.1, 1.05, 0.05),
            Side::Down => bar.within(-0.05, 0.95, 1.05, 1.1),
            Side::Left => bar.within(-0.1, -0.05, 0.05, 1.05),
            Side::Right => bar.within(0.95, -0.05, 1.1, 1.05),
        }
    }

    /// A small sign astride the line between this tile and its neighbour, over both.
    pub fn sign_on_edge(side: Side, text: &'static str, paint: impl Into<Paint>) -> Self {
        let sign = Self { depth: Depth::Edge, ..Self::glyph(text, paint) }.scaled(0.5);
        match side {
            Side::Up => sign.at(0.5, -0.02),
            Side::Down => sign.at(0.5, 1.02),
            Side::Left => sign.at(-0.02, 0.5),
            Side::Right => sign.at(1.02, 0.5),
        }
    }

    /// A small sign in a corner, over the piece. Each of a tile's signs gets a corner of its own.
    pub fn corner(text: impl Into<Cow<'static, str>>, paint: impl Into<Paint>) -> Self {
        // The size of the font, as a share of the layer's height.
        let size = 0.34;
        Self { depth: Depth::Corner, ..Self::new(LayerShape::Text(text.into(), size), paint) }
    }

    /// A glyph that is stretched to fill the layer's area, whatever its own proportions.
    pub(crate) fn stretched(glyph: &'static str, paint: impl Into<Paint>) -> Self {
        Self::new(LayerShape::Stretched(glyph), paint)
    }

    /// Keeps it to this part of the tile.
    pub fn within(self, left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self { area: Rect::new(left, top, right, bottom), ..self }
    }

    /// Moves its middle to this point of the tile.
    pub fn at(self, across: f32, down: f32) -> Self {
        Self { area: Rect::from_center_size(Vec2::new(across, down), self.area.size()), ..self }
    }

    /// Makes it so many times as large, about its middle.
    pub fn scaled(self, factor: f32) -> Self {
        Self { area: Rect::from_center_size(self.area.center(), self.area.size() * factor), ..self }
    }
}

/// What a [`Look::Drawn`](super::Look::Drawn) function draws on. Later layers lie over earlier
/// ones.
pub struct Layers {
    /// The token as the theme shows it.
    pub(crate) text: String,
    pub(crate) role: Role,
    pub(crate) shows_symbols: bool,
    pub(crate) list: Vec<Layer>,
}

impl Layers {
    /// The token's first character, or its symbol in a theme that shows those.
    pub fn first(&self) -> String {
        self.text.chars().take(1).collect()
    }

    /// The token's characters after the first.
    pub fn rest(&self) -> String {
        self.text.chars().skip(1).collect()
    }

    /// The token's role, which for a candy is its colour.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Whether the theme shows shapes, and not letters.
    pub fn shows_symbols(&self) -> bool {
        self.shows_symbols
    }

    /// Lays one more layer on top.
    pub fn add(&mut self, layer: Layer) {
        self.list.push(layer);
    }

    /// Adds the outline of a square, as four thin blocks, `inset` from the tile's edges.
    pub fn add_frame(&mut self, inset: f32, thickness: f32, paint: impl Into<Paint>) {
        let (near, far) = (inset, 1.0 - inset);
        let side = Layer::block(paint);
        // These are the top, bottom, left and right sides.
        self.add(side.clone().within(near, near, far, near + thickness));
        self.add(side.clone().within(near, far - thickness, far, far));
        self.add(side.clone().within(near, near, near + thickness, far));
        self.add(side.within(far - thickness, near, far, far));
    }
}
