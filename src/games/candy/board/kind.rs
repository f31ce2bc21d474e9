//! The kinds of piece.

use super::{Blast, Colour, Piece};
use crate::arcade::{
    grid::Cell,
    screen::{Look, Role},
};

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
    pub(super) mark: &'static str,
    /// The bytes of the mark as one number, which is quicker to compare than a string.
    mark_number: u64,
    pub(crate) name: &'static str,
    pub(crate) coloured: bool,
    pub(crate) swaps: bool,
    pub(crate) falls: bool,
    /// Whether it is a candy, which a hit crushes, and not a blocker.
    pub(crate) candy: bool,
    pub(crate) blast: Option<fn(&mut Blast)>,
    pub(crate) fires_last: bool,
    /// Whether it can appear on cells where the level did not draw it.
    pub(crate) spreads: bool,
    pub(super) role: Role,
    pub(super) symbol: Option<char>,
    pub(super) drawn: Look,
    group: Option<&'static str>,
    /// Whether the legend lists it.
    pub(crate) is_listed: bool,
    pub(crate) worry: Option<Worry>,
    /// Whether the editor can paint it.
    pub(crate) has_brush: bool,
    pub(crate) why_not_in_puzzles: Option<&'static str>,
}

/// How much bots want to be rid of a kind of piece, and what a hint calls that.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Worry {
    /// What a hint calls getting rid of it, such as "opens a lock".
    pub relief: &'static str,
    /// What removing one from this cell is worth, where a whole goal is worth 1.
    pub weight: fn(Cell) -> f64,
}

impl Kind {
    /// `R`: an ordinary candy.
    pub const PLAIN: Self = Self {
        mark: "",
        mark_number: 0,
        name: "plain",
        coloured: true,
        swaps: true,
        falls: true,
        candy: true,
        blast: None,
        fires_last: false,
        spreads: false,
        role: Role::Text,
        symbol: None,
        drawn: Look::Plain,
        group: None,
        is_listed: true,
        worry: None,
        has_brush: true,
        why_not_in_puzzles: None,
    };
    /// `R-`: hits its row.
    pub const STRIPED_ACROSS: Self =
        Self::special("-", "striped across", |blast| blast.hit_rows(0))
            .drawn(Look::Drawn(super::artwork::striped_across))
            .in_group("striped");
    /// `R|`: hits its column.
    pub const STRIPED_DOWN: Self = Self::special("|", "striped down", |blast| blast.hit_columns(0))
        .drawn(Look::Drawn(super::artwork::striped_down))
        .in_group("striped");
    /// `R+`: hits the 3x3 square around it.
    pub const WRAPPED: Self = Self::special("+", "wrapped", |blast| blast.hit_square(1))
        .drawn(Look::Drawn(super::artwork::wrapped))
        .in_group("wrapped");
    /// `@`: hits every candy of the commonest colour.
    pub const BOMB: Self = Self::special("@", "colour bomb", |blast| blast.hit_commonest_colour())
        .colourless()
        .look(Role::Strong, '✸')
        .in_group("bomb");

    /// A candy with a colour that is not a special, written as the colour's letter and then `mark`.
    /// It matches and scores as a plain one does, but a colour bomb never makes it special.
    pub const fn candy(mark: &'static str, name: &'static str) -> Self {
        // Packs the mark's bytes into one number, by which kinds are compared quickly. A token has
        // two characters at most, which fit in eight bytes.
        let mut mark_number = 0;
        let mut at = 0;
        while at < mark.len() {
            mark_number = mark_number << 8 | mark.as_bytes()[at] as u64;
            at += 1;
        }
        Self { mark, mark_number, name, ..Self::PLAIN }
    }

    /// A special candy, written as a colour's letter and then `mark`. It fires `blast` when hit.
    pub const fn special(mark: &'static str, name: &'static str, blast: fn(&mut Blast)) -> Self {
        Self { blast: Some(blast), ..Self::candy(mark, name) }
    }

    /// A piece with no colour that stays where it is, breaks runs and survives hits. Your systems
    /// decide when it goes.
    pub const fn blocker(token: &'static str, name: &'static str) -> Self {
        Self { candy: false, ..Self::candy(token, name) }.colourless().fixed()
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

    /// Declares that this fixed blocker can appear on cells where the level did not draw one. Your
    /// own systems do the spreading. Without this, a save is refused if it has this blocker on a
    /// cell where the level draws no blocker. Only games without mods are checked in that way.
    pub const fn spreading(self) -> Self {
        Self { spreads: true, ..self }
    }

    /// The player can swap it, where that makes a run.
    pub const fn swappable(self) -> Self {
        Self { swaps: true, ..self }
    }

    /// A special that waits for all others to fire, so that it can aim at what they left. Such
    /// specials then fire one at a time, in reading order.
    pub const fn firing_last(self) -> Self {
        Self { fires_last: true, ..self }
    }

    /// How a colourless kind looks in the themes that have colours and symbols.
    pub const fn look(self, role: Role, symbol: char) -> Self {
        Self { role, symbol: Some(symbol), ..self }
    }

    /// Says how the window draws it. Without this, a fixed blocker is a block.
    pub const fn drawn(self, drawn: Look) -> Self {
        Self { drawn, ..self }
    }

    /// Puts it in a named group of kinds, such as "striped". A level's orders ask for pieces by
    /// their group.
    pub const fn in_group(self, group: &'static str) -> Self {
        Self { group: Some(group), ..self }
    }

    /// The name of its [group](Self::in_group), by which a level's orders and supply count it.
    pub const fn group(&self) -> Option<&'static str> {
        self.group
    }

    /// Leaves it out of the legend. Use it if another kind's entry explains this one too.
    pub const fn unlisted(self) -> Self {
        Self { is_listed: false, ..self }
    }

    /// Gives it no brush in the editor. Use it for a kind that should only appear during play.
    pub const fn without_brush(self) -> Self {
        Self { has_brush: false, ..self }
    }

    /// Refuses any puzzle that draws this kind. Give a `reason` such as "it spreads by chance".
    pub const fn not_in_puzzles(self, reason: &'static str) -> Self {
        Self { why_not_in_puzzles: Some(reason), ..self }
    }

    /// Makes bots want to remove such pieces. `weight` gives the worth of removing the one at a
    /// cell, where a whole goal is worth 1. A hint for such a move says `relief`, such as "opens a
    /// lock".
    pub const fn worrying(self, relief: &'static str, weight: fn(Cell) -> f64) -> Self {
        Self { worry: Some(Worry { relief, weight }), ..self }
    }

    /// One piece of this kind in each colour, or a single piece if the kind is colourless.
    pub(crate) fn pieces(&'static self) -> impl Iterator<Item = Piece> {
        // A colourless kind has one piece, and ignores the colour that it is given.
        let colours = if self.coloured { &Colour::ALL[..] } else { &Colour::ALL[..1] };
        colours.iter().map(move |colour| Piece::new(self, *colour))
    }
}

/// Two kinds are equal if their tokens are, since no two plugins may claim the same token.
impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.mark_number == other.mark_number && self.coloured == other.coloured
    }
}
