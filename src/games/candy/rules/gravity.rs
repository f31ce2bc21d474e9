//! `Step::Fall` and `Step::Refill`.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Wave;
use crate::{
    arcade::random::GameRng,
    games::candy::{
        board::{BoardMut, Colour, Gravity, Piece},
        level::Level,
    },
};

/// How many refills have been taken from the level's `drops`, its list of colours for new candies.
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

/// Pieces fall along their lanes and keep their order. They pass over fixed pieces.
pub(super) fn fall(mut board: BoardMut, gravity: Res<Gravity>) {
    for lane in gravity.lanes_near(board.gaps()) {
        // A lane lists its cells from the bottom up. `gap` is the index of the lowest empty one.
        let Some(mut gap) = lane.iter().position(|cell| board.is_gap(*cell)) else { continue };
        for &cell in &lane[gap + 1..] {
            if board.drop_into(cell, lane[gap]) {
                gap += 1;
                // Skip fixed pieces. This cannot pass `cell`, which has just been emptied.
                while !board.is_gap(lane[gap]) {
                    gap += 1;
                }
            }
        }
    }
}

/// Fills each empty cell with a new candy, except in a puzzle. Columns fill from left to right, the
/// lowest cell first. Another order would change the game that a seed gives.
pub(super) fn refill(
    mut board: BoardMut,
    level: Res<Level>,
    wave: ResMut<Wave>,
    mut used: ResMut<DropsUsed>,
    rng: ResMut<GameRng>,
) {
    if level.is_puzzle {
        return;
    }
    let (wave, rng) = (wave.into_inner(), rng.into_inner());
    let gaps = board.gaps();
    for column in gaps.columns() {
        for cell in gaps.column(column, board.size()) {
            let scripted = used.next_drop(&level);
            let colour =
                scripted.unwrap_or_else(|| level.colours()[rng.below(level.colours().len())]);
            wave.note_new(board.fill_gap(cell, Piece::plain(colour)));
        }
    }
    wave.note_refilled(gaps);
}
