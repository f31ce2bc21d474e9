//! What can stand on a cell.

use std::fmt;

use bevy::prelude::*;

use super::{Colour, Kind};
use crate::arcade::screen::{Look, Span};

/// The component of every candy and blocker on the board. It displays as its token.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(opaque, Component, Debug, Clone, PartialEq)]
pub struct Piece {
    pub(crate) kind: &'static Kind,
    colour: Option<Colour>,
    /// Whether it is a candy that just swaps and falls, so that hot loops need not ask its kind.
    ordinary: bool,
}

impl Piece {
    /// A piece of this kind and colour. A colourless kind ignores the colour.
    pub const fn new(kind: &'static Kind, colour: Colour) -> Self {
        let ordinary = kind.candy && kind.swaps && kind.falls && kind.blast.is_none();
        Self { kind, colour: if kind.coloured { Some(colour) } else { None }, ordinary }
    }

    /// An ordinary candy.
    pub const fn plain(colour: Colour) -> Self {
        Self::new(&Kind::PLAIN, colour)
    }

    /// A piece of a colourless kind, such as a blocker. If the kind has colours, the piece is red.
    pub const fn colourless(kind: &'static Kind) -> Self {
        Self::new(kind, Colour::Red)
    }

    /// Its kind.
    pub const fn kind(self) -> &'static Kind {
        self.kind
    }

    /// Its colour, if its kind has one.
    pub const fn colour(self) -> Option<Colour> {
        self.colour
    }

    /// Whether it is of this kind.
    pub fn is(self, kind: &Kind) -> bool {
        self.kind == kind
    }

    /// Whether it is a candy, plain or special, and not a blocker.
    pub const fn is_candy(self) -> bool {
        self.kind.candy
    }

    /// Whether it fires when it is hit.
    pub const fn is_special(self) -> bool {
        self.kind.blast.is_some()
    }

    /// Whether gravity moves it.
    pub const fn falls(self) -> bool {
        self.kind.falls
    }

    /// In words: "red, striped across".
    pub fn name(self) -> String {
        match self.colour {
            Some(colour) if self.is(&Kind::PLAIN) => colour.name().to_owned(),
            Some(colour) => format!("{}, {}", colour.name(), self.kind.name),
            None => self.kind.name.to_owned(),
        }
    }

    /// Its token as the board shows it.
    pub fn span(self) -> Span {
        // A fixed blocker with no look of its own is drawn as a solid block.
        let is_block = !self.kind.candy && !self.kind.falls && self.kind.drawn == Look::Plain;
        let span = match (self.colour, self.kind.symbol) {
            (Some(colour), _) if self.kind.mark.is_empty() => {
                Span::new(colour.letter(), colour.role()).symbol(colour.symbol())
            }
            (Some(colour), _) => Span::new(self.to_string(), colour.role()).symbol(colour.symbol()),
            (None, Some(symbol)) => Span::new(self.kind.mark, self.kind.role).symbol(symbol),
            (None, None) => Span::new(self.kind.mark, self.kind.role),
        };
        span.look(if is_block { Look::Solid } else { self.kind.drawn })
    }

    /// Whether it is a candy that swaps and falls, and has no blast.
    pub(crate) const fn is_ordinary(self) -> bool {
        self.ordinary
    }

    /// Whether `token` is this piece's token, in upper or lower case.
    pub(crate) fn is_written(self, token: &str) -> bool {
        let letter = self.colour.map_or("", Colour::letter);
        let Some((head, mark)) = token.split_at_checked(letter.len()) else { return false };
        head.eq_ignore_ascii_case(letter) && mark.eq_ignore_ascii_case(self.kind.mark)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.colour.map_or("", Colour::letter), self.kind.mark)
    }
}
