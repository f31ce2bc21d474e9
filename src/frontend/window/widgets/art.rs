//! Glyphs at given places within a node: a tile's ground, a piece, an icon.

use bevy::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::glyph::Glyph;
use crate::{
    arcade::{
        player::Ink,
        screen::{Depth, Layer, LayerShape},
    },
    frontend::window::state::{font::ADVANCE, inks::Inks, sets::Showing, style::Style},
};

/// One glyph of an [`Art`], with its place and colour.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Part {
    pub glyph: Glyph,
    /// In physical pixels from the node's top left corner.
    pub place: Rect,
    pub ink: Ink,
    pub depth: Depth,
}

impl Part {
    /// A solid rectangle.
    pub fn block(place: Rect, ink: Ink, depth: Depth) -> Self {
        // No edge lies past a middle of `f32::MAX`, so a thin block is aligned by its top left.
        Self { glyph: Glyph::Block, place: on_whole_pixels(place, f32::MAX), ink, depth }
    }

    /// The part that draws a layer, on a tile of size `tile` whose background is `ground`.
    pub fn of_layer(layer: &Layer, tile: Vec2, ground: Ink, inks: &Inks) -> Self {
        let place = Rect { min: layer.area.min * tile, max: layer.area.max * tile };
        let glyph = match &layer.shape {
            LayerShape::Block => Glyph::Block,
            LayerShape::Stretched(text) => Glyph::Stretched(text),
            LayerShape::Text(text, share_of_height) => {
                // The largest font size at which the text fits across its place, with a margin.
                let largest_size = place.width() * 0.88 / (text.width().max(1) as f32 * ADVANCE);
                let is_bold = inks.theme.bold && text.is_ascii();
                Glyph::Centred {
                    text: text.clone(),
                    size: (place.height() * share_of_height).min(largest_size),
                    is_bold,
                }
            }
        };
        // A thin part past the tile's middle is aligned by its far edge, so a frame's sides meet.
        let place = on_whole_pixels(place, tile.min_element() / 2.0);
        Self { glyph, place, ink: inks.paint(layer.paint, ground), depth: layer.depth }
    }
}

/// Rounds a rectangle to whole pixels. A thin one has its thickness rounded, so that it looks the
/// same wherever it lies. If it starts past `middle` it is aligned by its far edge, so that the
/// sides of a frame meet at the corners.
fn on_whole_pixels(place: Rect, middle: f32) -> Rect {
    const THICKEST_THIN: f32 = 8.0;
    let round_edges = |near: f32, far: f32| {
        let thickness = (far - near).round().max(1.0);
        if thickness > THICKEST_THIN {
            (near.round(), far.round())
        } else if near > middle {
            (far.round() - thickness, far.round())
        } else {
            (near.round(), near.round() + thickness)
        }
    };
    let (left, right) = round_edges(place.min.x, place.max.x);
    let (top, bottom) = round_edges(place.min.y, place.max.y);
    Rect::new(left, top, right, bottom)
}

/// A picture made of glyphs. Each part is drawn by a child entity, which is reused where possible.
#[derive(Component, Clone, PartialEq)]
#[require(Node, PartEntities)]
pub(crate) struct Art {
    pub parts: Vec<Part>,
    pub opacity: f32,
}

impl Default for Art {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}

impl Art {
    pub fn of(parts: Vec<Part>) -> Self {
        Self { parts, opacity: 1.0 }
    }
}

/// The child entity that draws each part, and the depth that it was spawned with.
#[derive(Component, Default)]
struct PartEntities(Vec<(Entity, Depth)>);

/// An absolutely positioned node. `place` is in physical pixels from the parent's top left corner.
pub(crate) fn node_at(place: Rect, style: &Style) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(place.min.x / style.scale),
        top: px(place.min.y / style.scale),
        width: px(place.width() / style.scale),
        height: px(place.height() / style.scale),
        ..default()
    }
}

impl From<Depth> for GlobalZIndex {
    fn from(depth: Depth) -> Self {
        Self(depth as i32)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, show_parts.in_set(Showing::Parts));
}

/// Gives each changed [`Art`] one child glyph for each of its parts.
fn show_parts(
    mut arts: Query<(Entity, &Art, &mut PartEntities), Changed<Art>>,
    mut glyphs: Query<(&mut Glyph, &mut Node, &mut TextColor)>,
    style: Res<Style>,
    mut commands: Commands,
) {
    for (entity, art, mut shown) in &mut arts {
        // Children are reused up to the first part whose depth has changed. The rest are respawned,
        // so that the children stay in the order of the parts.
        let pairs = shown.0.iter().zip(&art.parts);
        let kept = pairs.take_while(|((_, depth), part)| *depth == part.depth).count();
        for (old, _) in shown.0.drain(kept..) {
            commands.entity(old).despawn();
        }
        for (at, part) in art.parts.iter().enumerate() {
            let colour = TextColor(Color::from(part.ink).with_alpha(art.opacity));
            let node = node_at(part.place, &style);
            if let Some((child, _)) = shown.0.get(at)
                && let Ok((mut old_glyph, mut old_node, mut old_colour)) = glyphs.get_mut(*child)
            {
                old_glyph.set_if_neq(part.glyph.clone());
                old_node.set_if_neq(node);
                old_colour.set_if_neq(colour);
                continue;
            }
            let mut child = commands.spawn((part.glyph.clone(), node, colour, ChildOf(entity)));
            // Ground parts are stacked with their parent. The others are stacked across the whole
            // board, so that a moving token passes over its neighbours' grounds.
            if part.depth != Depth::Ground {
                // Among parts of one depth, the later ones lie on top.
                child.insert((GlobalZIndex::from(part.depth), ZIndex(at as i32)));
            }
            shown.0.push((child.id(), part.depth));
        }
    }
}
