//! Subcommands that print something instead of starting a game.

use std::{collections::BTreeMap, io::Write};

use bevy::prelude::*;

use super::{GameOption, Setup};
use crate::arcade::labels::GameId;

pub(crate) struct Subcommand {
    pub name: &'static str,
    pub about: &'static str,
    /// The game whose set-up flags it takes too.
    pub game: Option<GameId>,
    pub options: Vec<GameOption>,
    pub run: RunSubcommand,
}

/// Fails with a `Refusal` for bad input, and an `io::Error` for the output.
pub(crate) type RunSubcommand =
    fn(&mut World, Invocation) -> Result<(), Box<dyn std::error::Error>>;

pub(crate) struct Invocation<'a> {
    pub setup: Option<Setup>,
    /// The subcommand's own options, already checked.
    pub values: BTreeMap<&'static str, String>,
    pub json: bool,
    pub out: &'a mut dyn Write,
}
