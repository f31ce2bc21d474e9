//! Finding the pieces that make no difference to a puzzle.

use super::level_file::{BOARD, LevelFile};
use crate::{
    arcade::{factory::Factory, grid::CellSet, refusal::Refusal, registry::Setup},
    games::candy::{
        board::{Kind, Piece},
        bots::{Solution, Solver},
    },
};

/// At most so many pieces are tried, since each takes a whole search.
const MOST_TRIED: usize = 24;

/// The cells whose pieces the puzzle can do without: it has the same shortest wins if a special, a
/// lock or the like is a plain candy instead, or if a blocker is gone. Plain candies are not tried.
pub(super) async fn find(
    factory: &Factory,
    setup: &Setup,
    solution: &Solution,
) -> Result<CellSet, Refusal> {
    let mut idle = CellSet::default();
    let Some(level) = setup.document() else { return Ok(idle) };
    if solution.line.is_none() || !solution.is_complete {
        return Ok(idle);
    }
    let file = LevelFile::parse(level.text())?;
    let drawn = Solver::of_setup(factory, setup)?.level().board().clone();
    let unusual = drawn.pieces().filter(|(_, piece)| !piece.is(&Kind::PLAIN));
    for (cell, piece) in unusual.take(MOST_TRIED) {
        let mut board = file.board();
        board[cell] = match piece.colour() {
            Some(colour) => Piece::plain(colour).to_string(),
            None => file.blank_token().to_owned(),
        };
        let mut without = file.clone();
        without.redraw(BOARD, &board, file.blank_token())?;
        // If the rules refuse the puzzle without it, as when candies would fall, the piece is needed.
        let Ok(mut solver) = Solver::of_setup(factory, &setup.with_text(&without.text())) else {
            continue;
        };
        if solver.solve_as_task(&[]).await? == *solution {
            idle.insert(cell);
        }
    }
    Ok(idle)
}
