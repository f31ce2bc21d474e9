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

pub(super) use animation::Moment;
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

/// Gives the screen a tile for each cell: a piece, an empty cell, or a hole in the board's shape.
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
    // A puzzle is the same whatever its seed.
    screen.hides_seed = level.is_puzzle;
}

/// Lists the candies that are on the board, and the sign for a hole.
fn draw_legend(board: Board, level: Res<Level>, medium: Res<Medium>, mut screen: ResMut<Screen>) {
    for &colour in level.colours() {
        if board.pieces().any(|(_, piece)| piece.colour() == Some(colour)) {
            let meaning = format!("{}, {} points", colour.name(), colour.points());
            screen.legend.push(Line::legend(Piece::plain(colour).span(), meaning));
        }
    }
    for &kind in &level.kinds {
        // A listed kind also stands for the unlisted ones of its group, as one fuse does for all.
        let is_example = |piece: &Piece| {
            let is_of_group = kind.group().is_some() && piece.kind().group() == kind.group();
            piece.is(kind) || (is_of_group && !piece.kind().is_listed)
        };
        if kind.candy
            && kind.is_listed
            && *kind != Kind::PLAIN
            && let Some(example) = board.pieces().map(|(_, piece)| piece).find(is_example)
        {
            screen.legend.push(Line::legend(example.span(), example.kind().name));
        }
    }
    let has_holes = level.board().cells().len() < level.size().cells().count();
    if has_holes && *medium != Medium::Window {
        screen.legend.push(Line::legend(Span::new(".", Role::Dim), "hole"));
    }
}
