//! Subcommands that print something instead of starting a game.

use std::{collections::BTreeMap, io::Write};

use bevy::prelude::*;

use super::{GameOption, Setup};
use crate::arcade::labels::GameId;

pub(crate) struct Subcommand {
    pub name: &'static str,
    pub about: &'static str,
    /// If set, the subcommand also takes this game's flags.
    pub game: Option<GameId>,
    pub options: Vec<GameOption>,
    pub run: RunSubcommand,
}

/// Runs a subcommand. The error is a `Refusal` for bad input, or an `io::Error` if printing fails.
pub(crate) type RunSubcommand =
    fn(&mut World, Invocation) -> Result<(), Box<dyn std::error::Error>>;

/// What a subcommand is given when it runs.
pub(crate) struct Invocation<'a> {
    /// The set-up from the game's flags, if the subcommand takes those.
    pub setup: Option<Setup>,
    /// The subcommand's own options, already checked.
    pub values: BTreeMap<&'static str, String>,
    /// Whether `--json` was given.
    pub json: bool,
    pub out: &'a mut dyn Write,
}
