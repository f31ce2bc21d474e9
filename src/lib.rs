//! Three grid games in nothing but text, on Bevy's ECS, and the means to add to them.
//!
//! This is the whole program, with one more rule:
//!
//! ```no_run
//! use bevy::prelude::*;
//! use glyphcade::prelude::*;
//!
//! fn pay_for_cascades(wave: Res<Wave>, mut score: ResMut<Score>) {
//!     score.add(wave.points() * u64::from(wave.number() - 1));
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
//! | add a game | [`Game`] |
//! | keep state through saves and undo | [`ArcadeApp`] |
//! | add to a screen or to the JSON | [`Draw`], [`Report`] |
//! | test any of it with no window | [`Testbed`] |

// Lets the built-in mechanics be written exactly as an outside crate would write them.
extern crate self as glyphcade;

mod arcade;
mod cli;
mod frontend;
mod games;
mod sim;
mod storage;
mod testbed;

use std::process::ExitCode;

use bevy::prelude::*;

pub use arcade::{
    grid::{Cell, CellSet, Side, Size},
    labels::{Core, GameId},
    random::GameRng,
    refusal::Refusal,
    registry::{
        ArcadeApp, Controls, Document, Game, GameOption, MenuEntry, Reply, Setup, Status, Stored,
        Summary,
    },
    screen::{Draw, Json, Line, Mark, Medium, Report, Role, Screen, Span, Tile, Tiles},
    session::{InGame, Recording},
    text::{grouped, parse_number},
};
pub use games::candy;
pub use testbed::Testbed;

/// What most plugins need. It can be imported beside `bevy::prelude::*`.
pub mod prelude {
    pub use crate::{
        ArcadeApp, Cell, CellSet, Controls, Core, Draw, Game, GameId, GameOption, GameRng, Json,
        Line, Mark, Medium, MenuEntry, Refusal, Reply, Report, Role, Screen, Setup, Side, Size,
        Span, Status, Summary, Testbed, Tile, Tiles,
        candy::{
            Blast, Board, BoardMut, Bot, CANDY, CandyApp, Colour, Goal, Goals, Kind, Level,
            LevelValue, Moves, Piece, Position, Run, Score, Shape, Step, Swap, Turn, Wave,
        },
        grouped, parse_number,
    };
}

/// Runs the whole program, as its command line asks, with whatever `add_plugins` adds.
///
/// The closure is called once for each world that needs the rules: the played one, the bots'
/// scratch world, and each simulator thread's. So it should do no I/O and need no renderer.
/// Bevy's `Startup` and `Update` run in the window only; rules belong in a game's own schedules.
pub fn run(add_plugins: impl Fn(&mut App) + Send + Sync + 'static) -> ExitCode {
    cli::run(&factory(add_plugins))
}

fn factory(add_plugins: impl Fn(&mut App) + Send + Sync + 'static) -> arcade::factory::Factory {
    arcade::factory::Factory::new(move |app| {
        app.add_plugins((
            arcade::ArcadePlugin,
            storage::StoragePlugin,
            games::candy::CandyPlugin,
            games::prizes::PrizesPlugin,
            games::doors::DoorsPlugin,
            sim::SimPlugin,
        ));
        arcade::registry::registry(app).owners.mark_built_in();
        add_plugins(app);
    })
}

/// Compiles and runs the code in the guide.
#[cfg(doctest)]
#[doc = include_str!("../docs/guide.md")]
struct Guide;

/// And that in the README.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
