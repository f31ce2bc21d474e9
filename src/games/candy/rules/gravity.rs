//! `Step::Fall` and `Step::Refill`.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Wave;
use crate::{
    arcade::random::GameRng,
    games::candy::{
        board::{BoardMut, Colour, Piece},
        level::Level,
    },
};

/// How many of the level's scripted refills have fallen.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DropsUsed(pub usize);

impl DropsUsed {
    /// Takes the next scripted refill, if any is left.
    fn next_drop(&mut self, level: &Level) -> Option<Colour> {
        let colour = *level.drops().get(self.0)?;
        self.0 += 1;
        Some(colour)
    }
}

/// Pieces fall straight down and keep their order. They pass over holes and fixed pieces.
pub(super) fn fall(mut board: BoardMut) {
    for column in board.gaps().columns() {
        let mut gaps = board.gaps().column(column, board.size());
        for cell in gaps.others_above() {
            if let Some(gap) = gaps.lowest()
                && board.drop_into(cell, gap)
            {
                gaps.remove(gap);
                gaps.insert(cell);
            }
        }
    }
}

/// Columns fill from left to right, the lowest cell first. That order decides what a seed deals.
pub(super) fn refill(
    mut board: BoardMut,
    level: Res<Level>,
    mut wave: ResMut<Wave>,
    mut used: ResMut<DropsUsed>,
    mut rng: ResMut<GameRng>,
) {
    let gaps = if level.is_puzzle { default() } else { board.gaps() };
    for column in gaps.columns() {
        for cell in gaps.column(column, board.size()) {
            let scripted = used.next_drop(&level);
            let colour =
                scripted.unwrap_or_else(|| level.colours()[rng.below(level.colours().len())]);
            board.put(cell, Piece::plain(colour));
        }
    }
    wave.refilled = gaps;
}
