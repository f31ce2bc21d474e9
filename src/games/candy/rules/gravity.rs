//! `Step::Fall` and `Step::Refill`.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{arcade::grid::ones, prelude::*};

/// How many of the level's scripted refills have fallen.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DropsUsed(pub usize);

/// Pieces keep their order, and pass over holes and fixed pieces.
pub(super) fn fall(mut board: BoardMut) {
    for column in ones(board.grid.empty.columns()) {
        // One bit for each row with a gap below the cell in hand.
        let mut gaps = 0u32;
        for cell in (0..board.grid.size.rows()).rev().map(|row| Cell::new(row, column)) {
            if board.grid.empty.contains(cell) {
                gaps |= 1 << cell.row();
            } else if gaps != 0 && board.piece(cell).is_some_and(|piece| piece.kind.falls) {
                let lowest = gaps.ilog2() as usize;
                board.exchange(cell, Cell::new(lowest, column));
                gaps ^= 1 << lowest | 1 << cell.row();
            }
        }
    }
}

/// The order of the cells decides the game that a seed deals: left to right, lowest first.
pub(super) fn refill(
    mut board: BoardMut,
    level: Res<Level>,
    mut used: ResMut<DropsUsed>,
    mut rng: ResMut<GameRng>,
) {
    let empty = board.grid.empty;
    for column in ones(empty.columns()) {
        let cells = (0..board.grid.size.rows()).rev().map(|row| Cell::new(row, column));
        for cell in cells.filter(|cell| empty.contains(*cell)) {
            let scripted = level.drops().get(used.0).copied().inspect(|_| used.0 += 1);
            let colour =
                scripted.unwrap_or_else(|| level.colours()[rng.below(level.colours().len())]);
            board.put(cell, Piece::plain(colour));
        }
    }
}
