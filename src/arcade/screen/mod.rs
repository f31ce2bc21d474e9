//! How a game describes what to show: lines of characters with roles, or JSON fields.

mod help;
mod json;
mod line;
mod recording;
mod tiles;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

pub(crate) use help::help_page;
pub use json::{Json, Report};
pub use line::{Line, Role, Span};
pub(crate) use recording::Frame;
pub use recording::Recording;
pub use tiles::{Mark, Tile, Tiles};

use super::registry::{GameId, Setup};

/// The schedule that fills in a game's [`Screen`]. Add to another plugin's game with
/// `app.add_systems(Draw(CANDY), my_view.after(Core))`.
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Draw(pub GameId);

/// Where the screen will be shown, for views that word things differently there. Rules must not
/// read it.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// The window, which has a cursor and a font with symbols.
    Window,
    /// Plain lines on a terminal.
    #[default]
    Console,
    /// A screen reader, which skips most signs: use words.
    Speech,
    /// A script.
    Json,
}

/// What a game shows. It is blank when [`Draw`] starts; each front end lays it out in its own way.
#[derive(Resource, Debug, Clone, Default)]
#[non_exhaustive]
pub struct Screen {
    /// The heading. It starts as the game's title.
    pub title: String,
    /// Short facts, such as the score. About 22 characters fit beside the board.
    pub status: Vec<Line>,
    /// The board.
    pub board: Option<Tiles>,
    /// What the board's characters mean, one short line each.
    pub legend: Vec<Line>,
    /// How the game ended, in a few words that the window shows large.
    pub banner: Option<Line>,
    /// Sentences under the board.
    pub notes: Vec<Line>,
    /// What the console asks, in place of `>`.
    pub prompt: Option<String>,
}

impl Screen {
    /// The board's tile at this cell, to read or draw over.
    pub fn tile(&mut self, cell: super::grid::Cell) -> Option<&mut Tile> {
        self.board.as_mut()?.get_mut(cell)
    }

    /// Runs the view systems of the game in play.
    pub(crate) fn of_game(world: &mut World) -> Self {
        let setup = world.resource::<Setup>();
        let (game, seed) = (setup.game.clone(), setup.seed());
        *world.resource_mut::<Self>() = Self { title: game.title.to_owned(), ..default() };
        world.run_schedule(Draw(game.id));
        let mut screen = std::mem::take(&mut *world.resource_mut::<Self>());
        if game.has_moves() {
            screen.status.push(Span::new(format!("Seed {seed}"), Role::Dim).into());
        }
        screen
    }
}
