//! What a level with `refill = false` may not have.

use super::{Level, LevelValue};
use crate::{
    arcade::{grid::Cell, refusal::Refusal},
    games::candy::board::BoardMasks,
};

/// Each of these brings chance into a level, or candies.
const REFUSED_KEYS: [&str; 3] = ["drops", "supply", "belts"];

/// Takes the level's keys, and the one that makes it a puzzle.
pub(super) fn check(
    level: &Level,
    keys: &[LevelValue],
    refill: &LevelValue,
) -> Result<(), Refusal> {
    if let Some(key) =
        keys.iter().find(|value| REFUSED_KEYS.contains(&&*value.key().to_lowercase()))
    {
        return Err(key.refuse(format!(
            "a puzzle cannot have `{}`. Leave it out, or leave `refill` out.",
            key.key()
        )));
    }
    if level.drawing.is_none() {
        return Err(refill.refuse("a puzzle needs a `board` with every candy drawn."));
    }
    let board = &level.board;
    let is_gap = |cell: &Cell| board.cells().contains(*cell) && board.piece(*cell).is_none();
    for (cell, piece) in board.pieces() {
        if piece.kind().group() == Some("chocolate") {
            return Err(level.refuse_board(&format!(
                "a puzzle cannot have chocolate, as at {cell}, since it spreads by chance."
            )));
        }
        let mut below = (cell.row()..board.size().rows()).map(|row| Cell::new(row, cell.column()));
        if piece.falls()
            && let Some(gap) = below.find(is_gap)
        {
            return Err(level.refuse_board(&format!(
                "the piece at {cell} would fall to {gap}. Draw a puzzle at rest."
            )));
        }
    }
    match BoardMasks::new(board.size(), &level.shapes, board.pieces()).if_ready() {
        Some(_) => Ok(()),
        None => Err(level.refuse_board("this puzzle has no legal swap.")),
    }
}
