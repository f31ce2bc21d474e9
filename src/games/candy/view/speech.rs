//! The goals, and what a move changed, in sentences for a player who cannot see the board.

use bevy::prelude::*;

use super::{standing::Standing, words::points_and_waves};
use crate::{
    arcade::{
        grid::Cell,
        text::{counted, grouped, listed},
    },
    games::candy::{
        board::{Board, Picture},
        rules::LastMove,
    },
};

/// The answer to the `goals` command: a sentence with the score, and the goals and moves left.
pub(crate) fn goals_in_words(game: Standing) -> String {
    let mut score = format!("Score {}", grouped(game.score.points()));
    if let Some(target) = game.level.target() {
        score += &format!(" of {}", grouped(target));
    }
    let mut facts = vec![score];
    for goal in game.goals.iter() {
        facts.push(format!("{} {} left", grouped(goal.left()), goal.name()));
    }
    if !game.level.is_endless {
        facts.push(format!("{} left", counted(game.moves.left().into(), "move")));
    }
    format!("{}.", facts.join(", "))
}

/// The board before a move, for [`changes_in_words`] to compare with.
pub(crate) struct BoardBefore {
    picture: Picture,
    specials: Vec<Entity>,
}

impl BoardBefore {
    /// Notes the board as it is now, and which entities are specials. Run it before the move.
    pub fn note(board: Board) -> Self {
        let specials = board.pieces().filter(|(_, piece)| piece.is_special());
        let specials = specials.filter_map(|(cell, _)| board.entity(cell)).collect();
        Self { picture: Picture::of(&board), specials }
    }
}

/// What the move scored, how the goals stand, and what is new on the board.
pub(crate) fn changes_in_words(
    In(before): In<BoardBefore>,
    game: Standing,
    board: Board,
    last_move: Res<LastMove>,
) -> String {
    let mut told = format!("{}. {}", points_and_waves(&last_move), goals_in_words(game));
    let specials = new_specials(&before, &board);
    if !specials.is_empty() {
        told += &format!(" New: {}.", specials.join("; "));
    }
    let columns = changed_columns(&before.picture, &Picture::of(&board));
    told += &match columns.len() {
        0 => " No column changed.".to_owned(),
        1 => format!(" Column {} changed.", columns[0]),
        all if all == board.size().columns() => " Every column changed.".to_owned(),
        _ => format!(" Columns {} changed.", listed(columns)),
    };
    told
}

/// Names each special that the move made, with its cell. One that has only fallen is still the same
/// entity, and is left out.
fn new_specials(before: &BoardBefore, board: &Board) -> Vec<String> {
    let mut named = Vec::new();
    for (cell, piece) in board.pieces() {
        if piece.is_special()
            && let Some(entity) = board.entity(cell)
            && !before.specials.contains(&entity)
        {
            named.push(format!("{} at {cell}", piece.name()));
        }
    }
    named
}

/// The letters of the columns in which any piece differs.
fn changed_columns(before: &Picture, after: &Picture) -> Vec<char> {
    let size = after.size();
    let mut letters = Vec::new();
    for column in 0..size.columns() {
        let mut cells = (0..size.rows()).map(|row| Cell::new(row, column));
        if cells.any(|cell| before.piece(cell) != after.piece(cell)) {
            letters.push(Cell::new(0, column).letter());
        }
    }
    letters
}
