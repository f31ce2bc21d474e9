//! Three grid games in nothing but text, on Bevy's ECS, and the means to add to them.
//!
//! This is the whole program, with one more rule:
//!
//! ```no_run
//! use bevy::prelude::*;
//! use glyphcade::prelude::*;
//!
//! fn pay_for_cascades(mut wave: ResMut<Wave>) {
//!     let percent = 100 * wave.number();
//!     wave.multiply_points(percent);
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     glyphcade::run(|app| {
//!         app.add_systems(Step::Crush, pay_for_cascades.after(Core));
//!     })
//! }
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | add a mechanic, piece, goal or bot to Candy | [`candy`] |
//! | change the other games | [`prizes`], [`doors`] |
//! | add a game | [`Game`] |
//! | put it all into your own `App` | [`GlyphcadePlugins`] |
//! | react to what happens | [`GameEnded`], [`Announcer`], [`ScreenState`] |
//! | keep state through saves and undo | [`ArcadeApp`] |
//! | add to a screen or to the JSON | [`Draw`], [`Report`] |
//! | draw a piece, a floor or an edge | [`Layer`] |
//! | add a screen, a panel or a button to the window | `window` |
//! | test any of it with no window | [`Testbed`] |

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a page has no console or command line")
)]
#![cfg_attr(
    not(feature = "window"),
    allow(dead_code, unused_imports, reason = "much of the middle layer serves the window")
)]

// Lets the built-in mechanics be written exactly as an outside crate would write them.
extern crate self as glyphcade;

mod arcade;
mod cli;
mod frontend;
mod games;
mod storage;

use std::process::ExitCode;

use bevy::prelude::*;

pub use arcade::{
    grid::{Cell, CellSet, OnFloor, Side, Size},
    labels::{Core, GameId},
    number::parse_number,
    random::GameRng,
    refusal::Refusal,
    registry::{
        Action, ArcadeApp, Controls, Document, Drag, Game, GameOption, Mechanic, MenuEntry, Reply,
        Setup, Status, Stored, Summary,
    },
    screen::{
        Draw, IsUpright, Json, Layer, Layers, Line, Look, Mark, Medium, Paint, Report, Role,
        Screen, Span, Tile, Tiles,
    },
    session::{
        Announcer, Answered, GameEnded, GameResumed, GameStarted, InGame, MovePlayed, Recording,
        ScreenState,
    },
    text::{counted, grouped, listed, star_signs},
};
pub use cli::{GlyphcadeCommands, GlyphcadePlugins, Testbed};
pub use frontend::TextWindowPlugin;
#[cfg(feature = "window")]
pub use frontend::window;
pub use games::{candy, doors, prizes};
pub use storage::SavedFilesPlugin;

/// What most plugins need. It can be imported beside `bevy::prelude::*`.
pub mod prelude {
    pub use crate::{
        Announcer, ArcadeApp, Cell, CellSet, Controls, Core, Draw, Game, GameEnded, GameId,
        GameOption, GameRng, GameStarted, GlyphcadeCommands, GlyphcadePlugins, Json, Layer, Line,
        Mark, Medium, MenuEntry, MovePlayed, OnFloor, Refusal, Reply, Report, Role, Screen,
        ScreenState, Setup, Side, Size, Span, Status, Summary, Testbed, Tile, Tiles,
        candy::{
            Blast, Board, BoardMut, Bot, CANDY, CandyApp, Colour, Goal, Goals, Kind, Level,
            LevelValue, Moves, Piece, Position, Run, Score, Shape, Step, Swap, Turn, Verdict, Wave,
            WaveCrushed,
        },
        grouped, parse_number,
    };
}

/// Runs the whole program, as its command line asks, with whatever `add_plugins` adds.
///
/// It is a thin wrapper over [`GlyphcadePlugins::with_rules`], whose documentation says what the
/// closure may do. This function adds the console and the other subcommands, and a window that
/// sleeps while nothing happens. So Bevy's `Startup` and `Update` run in the window only, and
/// `Update` only when it is awake.
pub fn run(add_plugins: impl Fn(&mut App) + Send + Sync + 'static) -> ExitCode {
    cli::run(&GlyphcadePlugins::with_rules(add_plugins))
}

/// Compiles and runs the code in the guide.
#[cfg(all(doctest, feature = "window"))]
#[doc = include_str!("../docs/guide.md")]
struct Guide;
