//! The names that a plugin can claim, and how firmly it holds them.

use std::fmt;

use crate::arcade::labels::GameId;

/// What a claimed name is the name of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum NameOf {
    /// A game, which is also a subcommand.
    Game,
    Bot,
    Option,
    SavedState,
    Command,
    Key,
    Level,
    LevelKey,
    Token,
}

impl NameOf {
    /// Whether levels and saves hold such names, so that a plugin's rules cannot do without one.
    pub fn is_part_of_rules(self) -> bool {
        matches!(self, Self::Option | Self::SavedState | Self::LevelKey | Self::Token)
    }
}

/// A name that only one plugin can use.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Claim {
    pub of: NameOf,
    name: String,
    /// The game within which the name is claimed. `None` claims it in every game.
    pub game: Option<GameId>,
}

impl Claim {
    /// A claim to this name in every game. `of` says what it is the name of, such as a key.
    pub fn everywhere(of: NameOf, name: impl ToString) -> Self {
        // Level files and `--level` take these in either letter case.
        let name = match of {
            NameOf::Token => name.to_string().to_uppercase(),
            NameOf::Level | NameOf::LevelKey => name.to_string().to_lowercase(),
            _ => name.to_string(),
        };
        Self { of, name, game: None }
    }

    /// A claim to this name in one game only, so that other games may use the name too.
    pub fn in_game(game: GameId, of: NameOf, name: impl ToString) -> Self {
        Self { game: Some(game), ..Self::everywhere(of, name) }
    }

    /// Whether both claim the same name, for the same purpose, in at least one game.
    pub fn overlaps(&self, other: &Self) -> bool {
        let share_a_game = self.game.is_none() || other.game.is_none() || self.game == other.game;
        self.of == other.of && share_a_game && self.name == other.name
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let noun = match self.of {
            NameOf::Game => "game name",
            NameOf::Bot => "bot name",
            NameOf::Option => "option",
            NameOf::SavedState => "saved name",
            NameOf::Command => "command",
            NameOf::Key => "key",
            NameOf::Level => "level name",
            NameOf::LevelKey => "level key",
            NameOf::Token => "token",
        };
        write!(f, "the {noun} `{}`", self.name)
    }
}

/// How firmly a name or a key is held, from the firmest down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// The program cannot work without it, so no one else may have it.
    Reserved,
    /// An outside plugin has it.
    Outside,
    /// A built-in has it for as long as no outside plugin or player wants it.
    BuiltIn,
}

impl Standing {
    /// Whether two claims to one name are allowed. They are if one is a built-in's and the other an
    /// outside plugin's, since the built-in then gives way.
    pub fn can_share_with(self, other: Self) -> bool {
        matches!((self, other), (Self::Outside, Self::BuiltIn) | (Self::BuiltIn, Self::Outside))
    }
}
