//! `Step::Crush`: hit candies score and leave the board.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Wave;
use crate::{
    arcade::{
        grid::Cell,
        session::{Announcer, Recording},
    },
    games::candy::board::{BoardMut, Colour, Piece},
};

/// The player's points. Other plugins' multipliers do not apply to what you add here. To have them
/// apply, use [`Wave::add_points`].
#[derive(Resource, Reflect, Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource)]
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

/// Takes the hit candies off the board and scores them. It leaves blockers to their mechanics, and
/// spares a piece that has absorbed its hit, as a locked candy does.
pub(super) fn crush_hit_candies(wave: ResMut<Wave>, mut board: BoardMut, mut score: ResMut<Score>) {
    let wave = wave.into_inner();
    for cell in (wave.hit - wave.absorbed).iter() {
        if let Some(candy) = board.remove_if(cell, Piece::is_candy) {
            wave.points += candy.colour().map_or(0, Colour::points);
            wave.crushed.push((cell, candy));
        }
    }
    score.add(wave.points);
    // Note which kinds of blocker were touched, for `Wave::has_touched`.
    if !wave.blockers.is_empty() {
        for blocker in wave.touched_blockers().iter().filter_map(|cell| board.piece(cell)) {
            wave.note_touched(blocker.kind());
        }
    }
}

/// Sent when a wave of the player's move crushes candies, but not for hints, undo or replays.
#[derive(Event, Debug, Clone)]
#[non_exhaustive]
pub struct WaveCrushed {
    /// Which wave of the move it was, from 1.
    pub number: u32,
    /// The candies, and where they were, in reading order.
    pub crushed: Vec<(Cell, Piece)>,
}

/// Sent when the window begins to show a wave's candies popping: the moment to start a sound.
///
/// If a key skips the animation, or there is none, the events of all the waves come at once. It is
/// sent for a replay's waves too.
#[derive(Event, Debug, Clone, Deref)]
pub struct WaveShown(WaveCrushed);

/// Sends `WaveCrushed` now. `WaveShown` waits for the wave's animation, if one is being recorded.
pub(super) fn announce_wave(
    wave: Res<Wave>,
    mut announcer: ResMut<Announcer>,
    mut recording: ResMut<Recording>,
) {
    if wave.crushed.is_empty() {
        return;
    }
    let crushed = WaveCrushed { number: wave.number(), crushed: wave.crushed.clone() };
    announcer.announce(crushed.clone());
    if recording.is_on() {
        recording.announce_when_shown(WaveShown(crushed));
    } else {
        announcer.announce(WaveShown(crushed));
    }
}
