//! `Step::Crush`: hit candies score and leave the board.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::prelude::*;

/// The player's points. To change scoring, add to it after [`Core`] in [`Step::Crush`].
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Score(u64);

impl Score {
    /// The points so far.
    pub fn points(&self) -> u64 {
        self.0
    }

    /// Adds points.
    pub fn add(&mut self, points: u64) {
        self.0 = self.0.saturating_add(points);
    }

    /// Takes points away, down to 0.
    pub fn subtract(&mut self, points: u64) {
        self.0 = self.0.saturating_sub(points);
    }
}

pub(super) fn crush_hit_candies(wave: ResMut<Wave>, mut board: BoardMut, mut score: ResMut<Score>) {
    let wave = wave.into_inner();
    for cell in wave.hit.iter() {
        if let Some(candy) = board.piece(cell).filter(|piece| piece.is_candy()) {
            wave.points += candy.colour().map_or(0, Colour::points);
            wave.crushed.push((cell, candy));
            board.remove(cell);
        }
    }
    score.add(wave.points);
}
