//! What the middle layer knows of a level editor.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Reply, Setup};
use crate::arcade::{labels::GameId, refusal::Refusal};

/// A level editor, which is driven by typed commands.
///
/// The window expects it to take commands such as `paint a1 c3` and `brush 2`, and to show what
/// else can be edited as [`Field`](crate::arcade::screen::Field)s in the status.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Editor {
    /// Names its [`Draw`](crate::Draw) and [`Report`](crate::Report) schedules.
    pub id: GameId,
    /// The subcommand that opens it. `None` if a plugin's game has taken that name.
    pub subcommand: Option<&'static str>,
    pub help: &'static str,
    pub open: fn(&mut World, &ToEdit) -> Result<(), Refusal>,
    /// Gets each line as it was typed, since names and paths have capitals.
    pub command: fn(&mut World, &str) -> Result<Edited, Refusal>,
    /// Closes the level being edited, because its file or draft is about to be renamed or deleted.
    pub put_down: fn(&mut World),
}

/// What the editor is opened on.
#[derive(Debug, Clone)]
pub(crate) enum ToEdit {
    /// The level that is being edited, or else the newest unsaved work.
    Latest,
    /// A level by its name or its file.
    Named(PathBuf),
    /// Unsaved work, by the name of its file.
    Draft(String),
    /// The text that [`EditorPlace`] held before the web page was reloaded.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page is reloaded"))]
    Place(String),
}

/// The editor's present state as text, with which a reloaded web page opens the editor again.
#[derive(Resource, Default)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page is reloaded"))]
pub(crate) struct EditorPlace(pub String);

/// What comes of a command to the editor.
pub(crate) enum Edited {
    Reply(Reply),
    /// The player wants to try the level out.
    Test(Setup),
    /// The player wants to watch these moves, which a bot has played.
    Watch {
        setup: Setup,
        bot: String,
        moves: Vec<String>,
    },
}
