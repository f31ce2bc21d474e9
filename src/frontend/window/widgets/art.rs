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

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Part {
    pub glyph: Glyph,
    /// In physical pixels from the node's top left corner.
    pub place: Rect,
    pub ink: Ink,
    pub depth: Depth,
}

impl Part {
    pub fn block(place: Rect, ink: Ink, depth: Depth) -> Self {
        Self { glyph: Glyph::Block, place: on_whole_pixels(place, f32::MAX), ink, depth }
    }

    /// A layer on a tile of this size and ground.
    pub fn of_layer(layer: &Layer, tile: Vec2, ground: Ink, inks: &Inks) -> Self {
        let place = Rect { min: layer.area.min * tile, max: layer.area.max * tile };
        let glyph = match &layer.shape {
            LayerShape::Block => Glyph::Block,
            LayerShape::Stretched(text) => Glyph::Stretched(text),
            LayerShape::Text(text, share) => {
                let widest = place.width() * 0.88 / (text.width().max(1) as f32 * ADVANCE);
                let is_bold = inks.theme.bold && text.is_ascii();
                Glyph::Centred {
                    text: text.clone(),
                    size: (place.height() * share).min(widest),
                    is_bold,
                }
            }
        };
        let place = on_whole_pixels(place, tile.min_element() / 2.0);
        Self { glyph, place, ink: inks.paint(layer.paint, ground), depth: layer.depth }
    }
}

/// A thin line keeps its thickness wherever it lies. Past the `middle` its far edge is the one that
/// stays put, so that the sides of a frame meet.
fn on_whole_pixels(place: Rect, middle: f32) -> Rect {
    let [x, y] = [0, 1].map(|axis| {
        let (near, far) = (place.min[axis], place.max[axis]);
        let thickness = (far - near).round().max(1.0);
        match near > middle {
            _ if thickness > 8.0 => (near.round(), far.round()),
            true => (far.round() - thickness, far.round()),
            false => (near.round(), near.round() + thickness),
        }
    });
    Rect::new(x.0, y.0, x.1, y.1)
}

/// Each part is a child entity. Those that have not changed are left alone.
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

#[derive(Component, Default)]
struct PartEntities(Vec<(Entity, Depth)>);

/// A node at this place in its parent, which is given in physical pixels.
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

fn show_parts(
    mut arts: Query<(Entity, &Art, &mut PartEntities), Changed<Art>>,
    mut glyphs: Query<(&mut Glyph, &mut Node, &mut TextColor)>,
    style: Res<Style>,
    mut commands: Commands,
) {
    for (entity, art, mut shown) in &mut arts {
        // A part at another depth has another place among its siblings, so all after it are new.
        let pairs = shown.0.iter().zip(&art.parts);
        let kept = pairs.take_while(|((_, depth), part)| *depth == part.depth).count();
        for (old, _) in shown.0.drain(kept..) {
            commands.entity(old).despawn();
        }
        for (at, part) in art.parts.iter().enumerate() {
            let colour = TextColor(Color::from(part.ink).with_alpha(art.opacity));
            let node = node_at(part.place, &style);
            if let Some(Ok(mut old)) = shown.0.get(at).map(|(old, _)| glyphs.get_mut(*old)) {
                old.0.set_if_neq(part.glyph.clone());
                old.1.set_if_neq(node);
                old.2.set_if_neq(colour);
                continue;
            }
            let mut child = commands.spawn((part.glyph.clone(), node, colour, ChildOf(entity)));
            if part.depth != Depth::Ground {
                child.insert(GlobalZIndex::from(part.depth));
            }
            shown.0.push((child.id(), part.depth));
        }
    }
}
