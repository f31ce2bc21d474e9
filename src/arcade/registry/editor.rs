//! What the middle layer knows of a level editor.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Reply, Setup};
use crate::arcade::{labels::GameId, refusal::Refusal};

/// The window paints with the commands `paint a1 c3` and `brush 2`, and edits the
/// [`Field`](crate::arcade::screen::Field)s of the status.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Editor {
    /// Names its [`Draw`](crate::Draw) and [`Report`](crate::Report) schedules.
    pub id: GameId,
    /// What opens it from the command line, unless a plugin's game has that name.
    pub subcommand: Option<&'static str>,
    pub help: &'static str,
    pub open: fn(&mut World, &ToEdit) -> Result<(), Refusal>,
    /// Gets each line as it was typed, since names and paths have capitals.
    pub command: fn(&mut World, &str) -> Result<Edited, Refusal>,
    /// Lets go of the level in hand, whose file or draft is about to be renamed or deleted.
    pub put_down: fn(&mut World),
}

/// What the editor is opened on.
#[derive(Debug, Clone)]
pub(crate) enum ToEdit {
    /// The level in hand, or else the newest unsaved work.
    Latest,
    /// A level by its name or its file.
    Named(PathBuf),
    /// Unsaved work, by the name of its file.
    Draft(String),
    /// What [`EditorPlace`] said before a page was reloaded.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page is reloaded"))]
    Place(String),
}

/// All that it takes to open the editor again as it is now.
#[derive(Resource, Default)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page is reloaded"))]
pub(crate) struct EditorPlace(pub String);

pub(crate) enum Edited {
    Reply(Reply),
    /// The player wants to try the level out.
    Test(Setup),
}
