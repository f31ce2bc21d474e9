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
//! [`CandyApp`] registers mechanics, pieces, match shapes, level keys, levels and bots.

// Each group of modules imports only from the groups below it.
mod app;
mod campaign;
mod commands;
mod options;

mod records;

mod built_in;
mod daily;
mod help;

mod editor;

mod tools;

mod tour;

mod bots;
mod mechanics;
mod view;

mod rules;

mod level;

mod board;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

pub use app::CandyApp;
pub use board::{
    Blast, Board, BoardMut, CANDY, Colour, Goal, Goals, Gravity, Kind, LegalSwaps, Piece, Run,
    Shape, Swap,
};
pub use bots::{Bot, Position, Turn, ask_bot};
pub use level::{Level, LevelKey, LevelValue, LevelWarnings};
pub use rules::{
    MoveNews, Moves, NextLevel, Score, Step, Verdict, Veto, Watch, Wave, WaveCrushed, WaveShown,
};
pub(crate) use tools::simulate_game;
pub use tour::{Charm, CharmRules, Pay, Sort, TourApp};

use crate::arcade::registry::{ArcadeApp, Claim, Controls, Game, NameOf, Registry, registry};

/// The game, with its built-in mechanics, bots and campaign.
pub(crate) struct CandyPlugin;

impl Plugin for CandyPlugin {
    fn build(&self, app: &mut App) {
        let game = Game::new(CANDY, "Candy", "match three to reach the target")
            .on_start(rules::start)
            .on_command(commands::carry_out)
            .steps(Step::ALL.iter().map(|step| step.intern()).chain([Veto.intern()]))
            .view(view::systems())
            .report(view::report)
            .summary(view::summary)
            .controls(Controls::Push(|cell, side| format!("{cell} {}", side.name())))
            .with_help(help::sections)
            .with_undo();
        app.add_game(self, options::declare(game))
            .add_key(self, CANDY, "H", "hint")
            .init_resource::<level::Catalogue>()
            .init_resource::<bots::Bots>()
            .register_type::<Piece>()
            .register_type::<Score>()
            .register_type::<Moves>();
        // No other plugin may take this game's name, since the editor and the tools need the game.
        registry(app).owners.reserve(&Claim::everywhere(NameOf::Game, CANDY.name()));
        for key in level::KEYS {
            app::add_own_key(app, self, key);
        }
        for kind in
            [&Kind::PLAIN, &Kind::STRIPED_ACROSS, &Kind::STRIPED_DOWN, &Kind::WRAPPED, &Kind::BOMB]
        {
            app.add_piece(self, kind);
        }
        app.save_state::<level::Stage>(self, CANDY, "later_level")
            .save_state::<board::Picture>(self, CANDY, "board")
            .save_resource::<Score>(self, CANDY, "score")
            .save_resource::<Moves>(self, CANDY, "moves")
            .save_resource::<Goals>(self, CANDY, "goals")
            .save_resource::<rules::LastMove>(self, CANDY, "last_move")
            .save_resource::<rules::PuzzleLine>(self, CANDY, "puzzle_line")
            .save_resource::<rules::DropsUsed>(self, CANDY, "drops_used");
        app.add_bot(self, "random", bots::Random);
        app.add_bot(self, "casual", bots::Casual);
        app.add_bot(self, "greedy", bots::Greedy);
        app.add_bot(self, "lookahead", bots::Lookahead);
        app.add_plugins((PuzzlesPlugin, AuthorsPlugin));
        app.add_plugins((rules::plugin, mechanics::before_mods, view::plugin));
        app.add_plugins((campaign::CampaignPlugin, tools::plugin, editor::plugin, tour::prepare));
    }
}

/// Owns the key that makes a level a puzzle. It is a plugin of its own so that an outside plugin
/// can take the key over without displacing all of Candy.
struct PuzzlesPlugin;

impl Plugin for PuzzlesPlugin {
    fn build(&self, app: &mut App) {
        app::add_own_key(app, self, level::REFILL);
    }
}

/// Owns the key that names a level's author, for the same reason.
struct AuthorsPlugin;

impl Plugin for AuthorsPlugin {
    fn build(&self, app: &mut App) {
        app::add_own_key(app, self, level::AUTHOR);
    }
}

/// Call this after the outside plugins. It adds the other mechanics and the tour, and drops the
/// pieces, shapes and level keys of each built-in plugin that an outside one has replaced.
pub(crate) fn complete_rules(app: &mut App) {
    app.add_plugins((mechanics::after_mods, tour::TourPlugin));
    app.world_mut().resource_scope(|world, mut catalogue: Mut<level::Catalogue>| {
        catalogue.remove_those_left_out(&world.resource::<Registry>().owners);
    });
}
