//! The five colours of candy.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::arcade::{refusal::Refusal, screen::Role, text::quoted};

/// A candy's colour. When a colour bomb finds two colours equally common, it hits the one that is
/// listed first here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Colour {
    /// `R`, the Jelly Bean.
    Red,
    /// `Y`, the Lemon Drop.
    Yellow,
    /// `G`, the Gum Square.
    Green,
    /// `B`, the Lollipop Head.
    Blue,
    /// `O`, the Lozenge.
    Orange,
}

impl Colour {
    /// All five, in order.
    pub const ALL: [Self; 5] = [Self::Red, Self::Yellow, Self::Green, Self::Blue, Self::Orange];

    /// Its letter in tokens.
    pub const fn letter(self) -> &'static str {
        ["R", "Y", "G", "B", "O"][self as usize]
    }

    /// The colour in a word.
    pub const fn name(self) -> &'static str {
        ["red", "yellow", "green", "blue", "orange"][self as usize]
    }

    /// What a candy of this colour scores when it is crushed.
    pub const fn points(self) -> u64 {
        [30, 30, 40, 50, 60][self as usize]
    }

    pub(crate) const fn role(self) -> Role {
        [Role::Red, Role::Yellow, Role::Green, Role::Blue, Role::Orange][self as usize]
    }

    /// The shape that stands for this colour in the themes that show symbols instead of letters.
    pub(crate) const fn symbol(self) -> char {
        ['♥', '▼', '■', '●', '◆'][self as usize]
    }
}

/// Reads a letter or a name, in either case.
impl FromStr for Colour {
    type Err = Refusal;

    fn from_str(word: &str) -> Result<Self, Refusal> {
        let is_named = |colour: &Self| {
            [colour.letter(), colour.name()].iter().any(|name| name.eq_ignore_ascii_case(word))
        };
        let refusal = || {
            Refusal::new(
                "bad_colour",
                format!("{} is not a colour. Use R, Y, G, B or O.", quoted(word)),
            )
        };
        Self::ALL.into_iter().find(is_named).ok_or_else(refusal)
    }
}
