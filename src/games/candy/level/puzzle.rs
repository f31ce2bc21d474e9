//! What a level with `refill = false` may not have.

use super::{Catalogue, Level, LevelValue};
use crate::{
    arcade::{grid::Cell, refusal::Refusal},
    games::candy::board::{BoardMasks, Picture},
};

/// Refuses a puzzle with a key or a piece that puzzles may not have, a piece that would fall, or no
/// legal swap. `refill` is the key that makes the level a puzzle.
pub(super) fn check(
    level: &Level,
    keys: &[LevelValue],
    refill: &LevelValue,
    catalogue: &Catalogue,
) -> Result<(), Refusal> {
    if let Some(value) = keys.iter().find(|value| is_barred(value.key(), catalogue)) {
        return Err(value.refuse(format!(
            "a puzzle cannot have `{}`. Leave it out, or leave `refill` out.",
            value.key()
        )));
    }
    let Some(drawing) = &level.drawing else {
        return Err(refill.refuse("a puzzle needs a `board` with every candy drawn."));
    };
    let board = &level.board;
    for (cell, piece) in board.pieces() {
        if let Some(reason) = piece.kind().why_not_in_puzzles {
            let name = piece.kind().name;
            let cause = format!("a puzzle cannot have {name}, as at {cell}, since {reason}.");
            return Err(drawing.refuse(cause).with_cells([cell]));
        }
        if piece.falls()
            && let Some(gap) = gap_below(cell, board)
        {
            let cause = format!("the piece at {cell} would fall to {gap}. Draw a puzzle at rest.");
            return Err(drawing.refuse(cause).with_cells([cell, gap]));
        }
    }
    if BoardMasks::new(board.size(), &level.shapes, board.pieces()).if_ready().is_none() {
        return Err(drawing.refuse("this puzzle has no legal swap."));
    }
    Ok(())
}

/// Whether a puzzle may not have the key of this name. That is so of `drops`, since a puzzle has no
/// refills, and of each key that its plugin has declared `not_in_puzzles`.
fn is_barred(name: &str, catalogue: &Catalogue) -> bool {
    let mut barred = catalogue.declared_keys().filter(|key| !key.suits_puzzles);
    name.eq_ignore_ascii_case("drops") || barred.any(|key| key.name.eq_ignore_ascii_case(name))
}

/// The first empty cell under this one.
fn gap_below(cell: Cell, board: &Picture) -> Option<Cell> {
    let mut below = (cell.row()..board.size().rows()).map(|row| Cell::new(row, cell.column()));
    below.find(|lower| board.cells().contains(*lower) && board.piece(*lower).is_none())
}
