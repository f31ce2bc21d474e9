//! How a game describes what to show: lines of characters with roles, or JSON fields.

mod choice;
mod json;
mod layers;
mod line;
mod line_kind;
mod look;
mod motion;
mod tiles;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

pub(crate) use choice::{Choice, ChoiceCard, Milepost};
pub use json::{Json, Report};
pub(crate) use layers::{Depth, LayerShape};
pub use layers::{Layer, Layers, Paint};
pub use line::{Line, Role, Span};
pub(crate) use line_kind::{Field, LineKind, Meter};
pub use look::Look;
pub(crate) use motion::{Effect, Motion};
pub use tiles::{Mark, Tile, Tiles};

use super::{
    grid::{Cell, Side},
    labels::GameId,
};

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

/// Whether the window is upright, as a phone is, so that a view can fold a wide board. Rules must not
/// read it.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct IsUpright(pub bool);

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
    /// How the game ended, in a few words. The window shows them on a card with the notes. Any `★`
    /// and `☆` at the end of the words are shown as the stars earned, one after another.
    pub banner: Option<Line>,
    /// Sentences under the board.
    pub notes: Vec<Line>,
    /// What the console asks, in place of `>`.
    pub prompt: Option<String>,
    /// Whether a [dialogue](crate::Game::dialogue) shows a step before its last. The window then
    /// holds the closing question back.
    pub is_midway: bool,
    /// Whether `skip` leaves the game for whatever a win would lead to, as in a lesson.
    pub can_be_skipped: bool,
    /// The move that a lesson asks for: a cell, and the way to push it.
    pub(crate) guided: Option<(Cell, Side)>,
    /// A choice that the window shows in place of all the rest.
    pub(crate) choice: Option<Choice>,
    /// Whether every seed deals this same game, so that the status leaves the seed out.
    pub hides_seed: bool,
    /// Whether work in the background will change it, so that the window must keep redrawing.
    pub(crate) is_waiting: bool,
}

impl Screen {
    /// The board's tile at this cell, to read or draw over.
    pub fn tile(&mut self, cell: Cell) -> Option<&mut Tile> {
        self.board.as_mut()?.get_mut(cell)
    }

    /// Marks the move that a lesson asks for: to push the piece on `cell` towards `side`. Each front
    /// end adds how to do that with the player's keys, finger or typed line.
    pub fn guide(&mut self, cell: Cell, side: Side) {
        self.guided = Some((cell, side));
        let Some(board) = &mut self.board else { return };
        for marked in [Some(cell), cell.beside(side)].into_iter().flatten() {
            board.mark(marked, Mark::Pointed);
        }
        let arrow = match side {
            Side::Up => "▲",
            Side::Down => "▼",
            Side::Left => "◀",
            Side::Right => "▶",
        };
        if let Some(tile) = board.get_mut(cell) {
            let badge = Layer::sign_on_edge(side, "●", Role::Yellow).scaled(1.3);
            let arrow = Layer::sign_on_edge(side, arrow, Paint::Background).scaled(0.6);
            // The badge lies over the cursor's frame too.
            tile.layers.extend([badge, arrow].map(|layer| Layer { depth: Depth::Effect, ..layer }));
        }
    }

    /// Changes all its words, as a translation would. See [`Line::change_text`].
    pub fn change_text(&mut self, mut change: impl FnMut(&str) -> String) {
        self.title = change(&self.title);
        let lines = self.status.iter_mut().chain(&mut self.legend).chain(&mut self.notes);
        for line in lines.chain(&mut self.banner) {
            line.change_text(&mut change);
        }
    }

    /// Gives a goal's meter its icon. A goal that is named after a group of pieces has an icon
    /// already.
    pub fn set_goal_icon(&mut self, goal: &str, icon: Span) {
        for line in &mut self.status {
            if let LineKind::Meter(meter) = &mut line.kind
                && meter.goal == goal
            {
                meter.icon = Some(icon.clone());
            }
        }
    }
}
