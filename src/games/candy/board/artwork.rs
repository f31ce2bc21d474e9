//! How the window draws the striped and the wrapped candies.

use crate::arcade::screen::{Layer, Layers, Paint, Role};

/// Draws a candy with two level stripes, and arrowheads to the left and right. Positions are
/// fractions of the tile, and each stripe is `apart` from the middle.
pub(super) fn striped_across(layers: &mut Layers) {
    let (apart, paint) = add_striped_candy(layers);
    for down in [0.5 - apart, 0.5 + apart] {
        layers.add(Layer::block(paint).within(0.14, down - 0.04, 0.86, down + 0.04));
    }
    layers.add(arrowhead("◂").at(0.08, 0.5));
    layers.add(arrowhead("▸").at(0.92, 0.5));
}

/// Draws a candy with two upright stripes, and arrowheads above and below. Positions are fractions
/// of the tile, and each stripe is `apart` from the middle.
pub(super) fn striped_down(layers: &mut Layers) {
    let (apart, paint) = add_striped_candy(layers);
    for across in [0.5 - apart, 0.5 + apart] {
        layers.add(Layer::block(paint).within(across - 0.04, 0.14, across + 0.04, 0.86));
    }
    layers.add(arrowhead("▴").at(0.5, 0.08));
    layers.add(arrowhead("▾").at(0.5, 0.92));
}

/// Draws the candy without its stripes. Returns each stripe's distance from the middle, and the
/// stripes' paint. Stripes cut through a symbol, but pass on either side of a letter.
fn add_striped_candy(layers: &mut Layers) -> (f32, Paint) {
    let candy = Layer::glyph(layers.first(), layers.role());
    if layers.shows_symbols() {
        layers.add(candy.scaled(0.92));
        (0.12, Paint::Ground)
    } else {
        layers.add(candy.scaled(0.74));
        (0.36, layers.role().into())
    }
}

fn arrowhead(glyph: &'static str) -> Layer {
    Layer::glyph(glyph, Role::Strong).scaled(0.3)
}

/// Draws a candy as a sweet in its wrapper: on a disc, with a twist of paper at each side.
pub(super) fn wrapped(layers: &mut Layers) {
    layers.add(Layer::stretched("▶", layers.role()).within(0.0, 0.28, 0.26, 0.72));
    layers.add(Layer::stretched("◀", layers.role()).within(0.74, 0.28, 1.0, 0.72));
    layers.add(Layer::stretched("●", layers.role()).scaled(0.72));
    let size = if layers.shows_symbols() { 0.52 } else { 0.68 };
    layers.add(Layer::glyph(layers.first(), Paint::Background).scaled(size));
}
