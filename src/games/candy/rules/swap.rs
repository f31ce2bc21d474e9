//! The swap that starts a move.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Wave;
use crate::{
    arcade::{refusal::Refusal, registry::Status},
    games::candy::{
        board::{Board, BoardMut, LegalSwaps, Swap},
        level::MOVES_RANGE,
    },
};

/// How many moves have been made, and how many are left.
#[derive(Resource, Reflect, Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource)]
pub struct Moves {
    made: u32,
    left: u32,
    granted: u32,
}

impl Moves {
    pub(crate) fn new(limit: u32) -> Self {
        Self { left: limit, ..default() }
    }

    /// How many the player has made.
    pub fn made(&self) -> u32 {
        self.made
    }

    /// How many the player has left.
    pub fn left(&self) -> u32 {
        self.left
    }

    /// Takes one move, if any is left. A plugin's command that calls this counts as a move, so
    /// [`Step::End`](super::Step::End) follows it.
    pub fn spend(&mut self) {
        if self.left > 0 {
            self.made += 1;
            self.left -= 1;
        }
    }

    /// Gives the player more moves. Moves made and left never total over 10,000, so every game
    /// ends.
    pub fn grant(&mut self, moves: u32) {
        let moves = moves.min(*MOVES_RANGE.end() as u32 - self.made - self.left);
        self.left += moves;
        self.granted += moves;
    }

    /// Whether the moves made and left come to the level's `limit` plus those granted, and that
    /// total is within [`MOVES_RANGE`]. This checks a loaded game, whose numbers may be anything,
    /// so the sums are in `u64`, where they cannot overflow.
    pub(super) fn add_up_to(&self, limit: u32) -> bool {
        let all = u64::from(self.made) + u64::from(self.left);
        MOVES_RANGE.contains(&all) && all == u64::from(limit) + u64::from(self.granted)
    }
}

/// What the last move did, for the screen.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LastMove {
    pub swap: Option<Swap>,
    pub gained: u64,
    pub waves: u32,
    pub shuffled: bool,
    /// Whether the game was lost because no legal swap was left, and no shuffle could make one.
    pub stuck: bool,
    /// The plugin's command that was played, if the move was not a swap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The reason given for losing the game, by a plugin or by a puzzle with no swap left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What a plugin has asked the player to do before the next swap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pause: Option<String>,
}

impl LastMove {
    /// Refuses while a plugin has paused the game. The refusal is that plugin's prompt.
    pub fn require_unpaused(&self) -> Result<(), Refusal> {
        match &self.pause {
            Some(prompt) => Err(Refusal::new("paused", prompt)),
            None => Ok(()),
        }
    }

    /// Why the game was lost. It is `None` if it was not, or if the moves simply ran out.
    pub fn why_lost(&self, status: Status, moves: &Moves) -> Option<&str> {
        if status != Status::Lost {
            return None;
        }
        match &self.reason {
            Some(reason) => Some(reason),
            None if self.stuck => Some("No legal swap is left, and no shuffle could make one."),
            None if moves.left() > 0 => Some("A plugin ended the game."),
            None => None,
        }
    }
}

/// Refuses a swap that is not legal, with the reason.
pub(crate) fn check_swap(
    In(swap): In<Swap>,
    board: Board,
    legal: Res<LegalSwaps>,
    status: Res<Status>,
    last_move: Res<LastMove>,
) -> Result<(), Refusal> {
    status.require_playing()?;
    last_move.require_unpaused()?;
    let Swap { from, to } = swap;
    board.size().check(from)?;
    board.size().check(to)?;
    if from.neighbours().all(|neighbour| neighbour != to) {
        return Err(Refusal::new("not_adjacent", format!("{from} and {to} do not share a side.")));
    }
    for cell in [from, to] {
        let what = match board.piece(cell) {
            Some(piece) if piece.kind.swaps => continue,
            Some(piece) => piece.name(),
            None if board.cells().contains(cell) => "empty".to_owned(),
            None => "a hole".to_owned(),
        };
        return Err(Refusal::new(
            "not_swappable",
            format!("{cell} cannot be swapped: it is {what}."),
        ));
    }
    if let Some(reason) = legal.why_vetoed(swap) {
        return Err(Refusal::new("vetoed", reason));
    }
    if !legal.contains(swap) {
        return Err(Refusal::new(
            "no_match",
            format!("Swapping {from} and {to} makes no run of three."),
        ));
    }
    Ok(())
}

/// Begins a move: exchanges the two pieces, spends a move, and starts a fresh `LastMove`.
pub(super) fn swap_candies(
    wave: Res<Wave>,
    mut board: BoardMut,
    mut moves: ResMut<Moves>,
    mut last_move: ResMut<LastMove>,
) {
    let swap = wave.swap();
    board.exchange(swap.from, swap.to);
    moves.spend();
    *last_move = LastMove { swap: Some(swap), ..default() };
}
