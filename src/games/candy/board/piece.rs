//! What can stand on a cell.

use std::fmt;

use bevy::prelude::*;

use super::Colour;
use crate::{Role, Span, candy::Blast};

/// A kind of piece: its token, whether it swaps and falls, and its blast. Declare yours as a
/// `static`, and register it with [`add_piece`](crate::candy::CandyApp::add_piece).
///
/// ```
/// use glyphcade::prelude::*;
///
/// /// `R^`: hits the cell above it.
/// static ROCKET: Kind = Kind::special("^", "rocket", |blast| {
///     if let Some(above) = blast.centre().beside(Side::Up) {
///         blast.hit(above);
///     }
/// });
/// /// `S`: in the way, but it sinks.
/// static STONE: Kind = Kind::blocker("S", "stone").falling();
///
/// assert_eq!(Piece::new(&ROCKET, Colour::Red).to_string(), "R^");
/// assert_eq!(Piece::colourless(&STONE).to_string(), "S");
/// ```
#[derive(Debug)]
pub struct Kind {
    /// The whole token, or what follows the colour's letter.
    mark: &'static str,
    pub(crate) name: &'static str,
    pub(crate) coloured: bool,
    pub(crate) swaps: bool,
    pub(crate) falls: bool,
    /// Whether a hit crushes it.
    pub(crate) candy: bool,
    pub(crate) blast: Option<fn(&mut Blast)>,
    role: Role,
    symbol: Option<char>,
}

impl Kind {
    /// `R`: an ordinary candy.
    pub const PLAIN: Self = Self {
        mark: "",
        name: "plain",
        coloured: true,
        swaps: true,
        falls: true,
        candy: true,
        blast: None,
        role: Role::Text,
        symbol: None,
    };
    /// `R-`: hits its row.
    pub const STRIPED_ACROSS: Self =
        Self::special("-", "striped across", |blast| blast.hit_rows(0));
    /// `R|`: hits its column.
    pub const STRIPED_DOWN: Self = Self::special("|", "striped down", |blast| blast.hit_columns(0));
    /// `R+`: hits the 3x3 square around it.
    pub const WRAPPED: Self = Self::special("+", "wrapped", |blast| blast.hit_square(1));
    /// `@`: hits every candy of the commonest colour.
    pub const BOMB: Self = Self::special("@", "colour bomb", |blast| blast.hit_commonest_colour())
        .colourless()
        .look(Role::Violet, '★');

    /// A special candy, written as a colour's letter and then `mark`. It fires `blast` when hit.
    pub const fn special(mark: &'static str, name: &'static str, blast: fn(&mut Blast)) -> Self {
        Self { mark, name, blast: Some(blast), ..Self::PLAIN }
    }

    /// A piece with no colour that stays where it is, breaks runs and survives hits. Your systems
    /// decide when it goes.
    pub const fn blocker(token: &'static str, name: &'static str) -> Self {
        Self { mark: token, name, candy: false, ..Self::PLAIN }.colourless().fixed()
    }

    /// Without a colour: its mark is its whole token, and it is in no run.
    pub const fn colourless(self) -> Self {
        Self { coloured: false, ..self }
    }

    /// It neither swaps nor falls, and falling candies pass over it.
    pub const fn fixed(self) -> Self {
        Self { swaps: false, falls: false, ..self }
    }

    /// It falls as candies do.
    pub const fn falling(self) -> Self {
        Self { falls: true, ..self }
    }

    /// The player can swap it, where that makes a run.
    pub const fn swappable(self) -> Self {
        Self { swaps: true, ..self }
    }

    /// How a colourless kind looks in the themes that have colours and symbols.
    pub const fn look(self, role: Role, symbol: char) -> Self {
        Self { role, symbol: Some(symbol), ..self }
    }

    /// Every piece of this kind.
    pub(crate) fn pieces(&'static self) -> impl Iterator<Item = Piece> {
        let colours = if self.coloured { &Colour::ALL[..] } else { &Colour::ALL[..1] };
        colours.iter().map(move |colour| Piece::new(self, *colour))
    }
}

/// Two kinds are one if their tokens are, since no two plugins may claim a token.
impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.coloured == other.coloured && self.mark.bytes().eq(other.mark.bytes())
    }
}

/// The component of every candy and blocker on the board. It displays as its token.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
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

    /// A piece of a colourless kind, such as a blocker. Any other kind comes out red.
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
        match (self.colour, self.kind.symbol) {
            (Some(colour), _) if self.kind.mark.is_empty() => {
                Span::new(colour.letter(), colour.role()).symbol(colour.symbol())
            }
            (Some(colour), _) => Span::new(self.to_string(), colour.role()).symbol(colour.symbol()),
            (None, Some(symbol)) => Span::new(self.kind.mark, self.kind.role).symbol(symbol),
            (None, None) => Span::new(self.kind.mark, self.kind.role),
        }
    }

    pub(crate) const fn is_ordinary(self) -> bool {
        self.ordinary
    }

    pub(crate) fn is_written(self, token: &str) -> bool {
        let letter = self.colour.map_or("", Colour::letter);
        let matches = |(head, mark): (&str, &str)| {
            head.eq_ignore_ascii_case(letter) && mark.eq_ignore_ascii_case(self.kind.mark)
        };
        token.split_at_checked(letter.len()).is_some_and(matches)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.colour.map_or("", Colour::letter), self.kind.mark)
    }
}
