//! Candy, the match-three game, and the means to extend it.
//!
//! A mechanic is a plugin that adds systems to the [`Step`]s of a move. This one pays for every
//! special that fires:
//!
//! ```
//! use bevy::prelude::*;
//! use glyphcade::prelude::*;
//!
//! fn pay_for_blasts(wave: Res<Wave>, mut score: ResMut<Score>) {
//!     score.add(100 * wave.fired().len() as u64);
//! }
//!
//! let mut game = Testbed::new(|app| {
//!     app.add_systems(Step::Crush, pay_for_blasts.after(Core));
//! })?;
//! game.start("candy --seed 7 --target 5000 --moves 20")?;
//! assert_eq!(game.json()["moves_left"], 20);
//! # Ok::<(), Refusal>(())
//! ```
//!
//! [`CandyApp`] registers pieces, match shapes, level keys and bots.

mod board;
mod bots;
mod campaign;
mod catalogue;
mod commands;
mod level;
mod mechanics;
mod options;
mod rules;
mod start;
mod view;

use bevy::prelude::*;

pub use board::{Board, BoardMut, Colour, Kind, Piece};
pub(crate) use bots::Player;
pub use bots::{Bot, Position, Turn};
pub use catalogue::CandyApp;
pub use level::{Level, LevelValue};
pub(crate) use options::MOVES_RANGE;
pub use rules::{Blast, Goal, Goals, Moves, Run, Score, Shape, Step, Swap, Wave};
pub(crate) use rules::{LastMove, play_move};
pub(crate) use start::restart;

use crate::prelude::*;

/// Names Candy where the API asks for a game.
pub const CANDY: GameId = GameId::new("candy");

/// The game, with its built-in mechanics, bots and campaign.
pub(crate) struct CandyPlugin;

impl Plugin for CandyPlugin {
    fn build(&self, app: &mut App) {
        let game = Game::new(CANDY, "Candy", "match three to reach the target")
            .on_start(start::start)
            .on_command(commands::obey)
            .view(view::systems())
            .report(view::report)
            .summary(view::summary)
            .controls(Controls::Push(|cell, side| format!("{cell} {}", side.name())))
            .paint_help(view::paint_token)
            .with_undo();
        app.add_game(self, options::declare(game))
            .add_key(self, CANDY, "H", "hint")
            .add_help(CANDY, include_str!("../../../assets/help/candy.txt"))
            .init_resource::<catalogue::Catalogue>()
            .init_resource::<view::Moment>();

        for kind in
            [&Kind::PLAIN, &Kind::STRIPED_ACROSS, &Kind::STRIPED_DOWN, &Kind::WRAPPED, &Kind::BOMB]
        {
            app.add_piece(self, kind);
        }
        app.save_state::<board::Picture>(self, CANDY, "board")
            .save_resource::<Score>(self, CANDY, "score")
            .save_resource::<Moves>(self, CANDY, "moves")
            .save_resource::<Goals>(self, CANDY, "goals")
            .save_resource::<LastMove>(self, CANDY, "last_move")
            .save_resource::<rules::DropsUsed>(self, CANDY, "drops_used");

        app.add_plugins((rules::RulesPlugin, bots::BotsPlugin, campaign::CampaignPlugin));
    }
}
