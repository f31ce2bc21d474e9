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
        // Each has one bit for each row of this column.
        let mut gaps = board.grid.empty.rows_in(column, board.grid.size);
        let above_a_gap = (1 << gaps.ilog2()) - 1;
        for row in upwards(above_a_gap & !gaps) {
            let lowest = gaps.ilog2() as usize;
            if board.drop_into(Cell::new(row, column), Cell::new(lowest, column)) {
                gaps ^= 1 << lowest | 1 << row;
            }
        }
    }
}

/// The positions of the bits that are set, highest first: up a column from its foot.
fn upwards(mut rows: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = rows.checked_ilog2()?;
        rows ^= 1 << lowest;
        Some(lowest as usize)
    })
}

/// The order of the cells decides the game that a seed deals: left to right, lowest first.
pub(super) fn refill(
    mut board: BoardMut,
    level: Res<Level>,
    mut used: ResMut<DropsUsed>,
    mut rng: ResMut<GameRng>,
) {
    for column in ones(board.grid.empty.columns()) {
        for row in upwards(board.grid.empty.rows_in(column, board.grid.size)) {
            let scripted = level.drops().get(used.0).copied().inspect(|_| used.0 += 1);
            let colour =
                scripted.unwrap_or_else(|| level.colours()[rng.below(level.colours().len())]);
            board.put(Cell::new(row, column), Piece::plain(colour));
        }
    }
}
