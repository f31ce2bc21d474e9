//! How the window draws a token. The console prints its text alone.

use super::{Layer, Layers, Paint, Role, Span};

/// How the window draws a token: on a tile, in the legend and in the help.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub enum Look {
    /// Large, on a tile. If it has a [symbol](Span::symbol), the characters after the first go in a
    /// corner.
    #[default]
    Plain,
    /// A block that fills the tile. It shows the characters after the first, if there are any.
    Solid,
    /// For [`Tile::add_floor`](super::Tile::add_floor): it tints the tile, and its text
    /// goes in a corner. The number is the depth of the tint: 1 is light, and 2 or more is deep.
    Floor(u8),
    /// No tile at all.
    Gap,
    /// Artwork of its own, which this function puts together from [`Layer`]s.
    Drawn(fn(&mut Layers)),
}

impl PartialEq for Look {
    /// Two `Drawn` looks are equal if their functions have the same address. This is not derived,
    /// because the compiler warns against `==` on function pointers.
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Drawn(one), Self::Drawn(other)) => std::ptr::fn_addr_eq(*one, *other),
            (Self::Floor(one), Self::Floor(other)) => one == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl Span {
    /// Its text. With `shows_symbols`, its symbol, if it has one, replaces the first character.
    pub(crate) fn shown(&self, shows_symbols: bool) -> String {
        match self.symbol {
            Some(symbol) if shows_symbols => {
                [symbol].into_iter().chain(self.text.chars().skip(1)).collect()
            }
            _ => self.text.to_string(),
        }
    }

    /// The layers with which the window draws it as a token, lowest first. With `shows_symbols`,
    /// its symbol replaces its first character.
    pub(crate) fn layers(&self, shows_symbols: bool) -> Vec<Layer> {
        let text = self.shown(shows_symbols).trim().to_owned();
        let mut layers = Layers { text, role: self.role, shows_symbols, list: Vec::new() };
        match self.look {
            Look::Drawn(draw) => draw(&mut layers),
            Look::Gap => {}
            // The other looks draw the text, so a blank token has no layers.
            _ if layers.text.is_empty() => {}
            Look::Solid => draw_block(&mut layers),
            Look::Floor(_) => layers.add(Layer::corner(layers.text.clone(), Role::Strong)),
            Look::Plain if self.symbol.is_some() && !layers.rest().is_empty() => {
                draw_badged(&mut layers)
            }
            Look::Plain => layers.add(Layer::glyph(layers.text.clone(), self.role)),
        }
        layers.list
    }
}

/// Draws a block with the token on it. Of several characters, the first goes small in the top right
/// corner, and the rest go in the middle.
fn draw_block(layers: &mut Layers) {
    let (first, rest) = (layers.first(), layers.rest());
    // What lies beneath shows through a little.
    layers.add(Layer::block(Paint::Faded(layers.role(), 0.15)));
    if rest.is_empty() {
        layers.add(Layer::glyph(first, Paint::Background).scaled(0.72));
    } else {
        layers.add(Layer::glyph(rest, Paint::Background).scaled(0.72));
        layers.add(Layer::glyph(first, Paint::Background).scaled(0.3).at(0.84, 0.18));
    }
}

/// Draws the first character large, and the rest on a round badge at the top right.
fn draw_badged(layers: &mut Layers) {
    layers.add(Layer::glyph(layers.first(), layers.role()).scaled(0.86).at(0.43, 0.55));
    layers.add(Layer::glyph("●", Role::Strong).scaled(0.65).at(0.76, 0.25));
    layers.add(Layer::glyph(layers.rest(), Paint::Background).scaled(0.48).at(0.76, 0.25));
}
