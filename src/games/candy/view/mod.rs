//! Candy's screen and JSON.

mod animation;
mod ending;
mod news;
mod occasion;
mod report;
mod speech;
mod standing;
mod status;
mod words;

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};

pub(super) use occasion::day_named;
pub(super) use report::{report, summary};
pub(super) use speech::{BoardBefore, changes_in_words, goals_in_words};
pub(super) use words::capitalised;

use super::{
    board::{Board, Kind, Piece},
    level::Level,
};
use crate::arcade::screen::{Line, Look, Medium, Role, Screen, Span, Tiles};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(animation::plugin);
}

/// The systems that draw Candy's screen, in order.
pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (
        draw_board,
        status::draw,
        draw_legend,
        news::draw,
        ending::draw,
        occasion::draw,
        animation::draw_moment,
    )
        .chain()
}

fn draw_board(board: Board, level: Res<Level>, medium: Res<Medium>, mut screen: ResMut<Screen>) {
    // A puzzle has cells that stay empty. Outside the window they get a mark, so they can be seen.
    let gap = if level.is_puzzle && *medium != Medium::Window { "_" } else { " " };
    let cells = board.cells();
    let mut tiles = Tiles::new(board.size());
    for cell in board.size().cells() {
        match board.piece(cell) {
            Some(piece) => tiles.put(cell, piece.span(), piece.name()),
            None if cells.contains(cell) => tiles.put(cell, gap, "empty"),
            None => tiles.put(cell, Span::new(".", Role::Dim).look(Look::Gap), "hole"),
        }
    }
    screen.board = Some(tiles);
}

/// Lists the level's colours with their points, its other kinds of candy, and the sign for a hole.
fn draw_legend(level: Res<Level>, medium: Res<Medium>, mut screen: ResMut<Screen>) {
    for colour in level.colours() {
        let meaning = format!("{} {}", colour.candy_name(), colour.points());
        screen.legend.push(Line::legend(Piece::plain(*colour).span(), meaning));
    }
    for &kind in &level.kinds {
        if kind.candy && kind.is_listed && *kind != Kind::PLAIN {
            let example = Piece::new(kind, level.colours()[0]);
            screen.legend.push(Line::legend(example.span(), kind.name));
        }
    }
    let has_holes = level.board().cells().len() < level.size().cells().count();
    if has_holes && *medium != Medium::Window {
        screen.legend.push(Line::legend(Span::new(".", Role::Dim), "hole"));
    }
}
