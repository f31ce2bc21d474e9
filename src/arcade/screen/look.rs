//! How the window dresses spans and lines. The console prints their text alone.

use super::Span;

/// How the window draws a token on a tile, in the legend and in the help.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// Large, on a tile. If it has a [symbol](Span::symbol), the characters after the first go in a
    /// corner.
    #[default]
    Plain,
    /// Its first character, with stripes along the row.
    StripedAcross,
    /// Its first character, with stripes along the column.
    StripedDown,
    /// Its first character in a frame.
    Wrapped,
    /// Its first character behind bars.
    Caged,
    /// Its first character with a tail.
    Finned,
    /// Two berries on a stalk, in themes that show symbols.
    Fruit,
    /// A block that fills the tile. It shows the characters after the first, if there are any.
    Solid,
    /// A box with a ribbon, and no characters.
    Parcel,
    /// A closed door, with the characters after the first on it.
    Shut,
    /// The same door, standing open.
    Ajar,
    /// For [`Tile::under`](super::Tile::under): it tints the tile, more deeply from 1 to 2, and sits
    /// in a corner.
    Floor(u8),
    /// No tile at all.
    Gap,
}

/// What a line is, beyond its text.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum Form {
    #[default]
    Text,
    /// A fact that is too slight for the title bar.
    Aside,
    /// Its first span is something from the board.
    Legend,
    Counter {
        label: &'static str,
        number: u64,
        is_low: bool,
    },
    Meter(Box<Meter>),
    Field(Box<Field>),
}

/// A line of an editor's status that can be changed.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Field {
    /// The start of the command that sets it, for the player to finish.
    pub typed: Option<String>,
    /// The commands that step it down and up.
    pub steps: Option<[String; 2]>,
}

/// How far a goal has got.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Meter {
    /// With none, it takes that of the legend's line for the label.
    pub symbol: Option<Span>,
    pub label: String,
    /// Such as "13 to go".
    pub reading: String,
    pub left: u64,
    pub total: u64,
}
