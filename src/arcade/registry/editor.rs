//! What the middle layer knows of a level editor.

use std::ffi::OsStr;

use bevy::prelude::*;

use super::{Reply, Setup};
use crate::arcade::{labels::GameId, refusal::Refusal};

/// The window paints with the commands `paint a1 c3` and `brush 2`, and edits the
/// [`Field`](crate::arcade::screen::Field)s of the status.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Editor {
    /// Names its [`Draw`](crate::Draw) and [`Report`](crate::Report) schedules.
    pub id: GameId,
    pub help: &'static str,
    /// Opens a level by its name or file, or with none, goes on where it was.
    pub open: fn(&mut World, Option<&OsStr>) -> Result<(), Refusal>,
    /// Gets each line as it was typed, since names and paths have capitals.
    pub command: fn(&mut World, &str) -> Result<Edited, Refusal>,
}

pub(crate) enum Edited {
    Reply(Reply),
    /// The player wants to try the level out.
    Test(Box<Setup>),
}
