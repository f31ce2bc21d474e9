//! `Step::Judge`: winning and losing.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{LastMove, Moves, Score};
use crate::{
    arcade::{registry::Status, text::printable},
    games::candy::{board::Goals, level::Level},
};

/// Lets a plugin win, lose or pause the game for a reason of its own. It also gives the [`Status`],
/// since a system cannot take both this and that resource.
#[derive(SystemParam)]
pub struct Verdict<'w> {
    status: ResMut<'w, Status>,
    last_move: ResMut<'w, LastMove>,
}

impl Verdict<'_> {
    /// How the game stands. A win by goals shows here after `Core` in
    /// [`Step::Judge`](super::Step::Judge).
    pub fn status(&self) -> Status {
        *self.status
    }

    /// Whether the game waits for a plugin's command. Inside a command, it tells whether the move
    /// before left the game paused.
    pub fn is_paused(&self) -> bool {
        self.last_move.pause.is_some()
    }

    /// Wins the game, even with goals unmet or no moves left. If several calls are made to this,
    /// [`lose`](Self::lose) and [`pause`](Self::pause), the last one decides.
    pub fn win(&mut self) {
        *self.status = Status::Won;
        self.last_move.reason = None;
        self.last_move.pause = None;
    }

    /// Loses the game, even if the move goes on to meet every goal. The screen and JSON give the
    /// `reason`, a whole sentence.
    pub fn lose(&mut self, reason: impl AsRef<str>) {
        *self.status = Status::Lost;
        self.last_move.reason = Some(printable(reason.as_ref()));
        self.last_move.pause = None;
    }

    /// Keeps the game going, even if it was won or lost, but with no legal swap until a plugin's
    /// command is played. The `prompt` is a whole sentence that tells the player what to do. Call
    /// it in `Judge`. That step runs again after the command, so you can pause again there.
    pub fn pause(&mut self, prompt: impl AsRef<str>) {
        *self.status = Status::Playing;
        self.last_move.reason = None;
        self.last_move.pause = Some(printable(prompt.as_ref()));
    }
}

/// How the game stands by its goals and moves alone. An endless game is neither won nor lost, and
/// is over only when it reaches the limit of moves.
pub(super) fn standing(level: &Level, score: &Score, goals: &Goals, moves: &Moves) -> Status {
    let has_points = level.target().is_none_or(|target| score.points() >= target);
    if level.is_endless {
        if moves.left() == 0 { Status::Over } else { Status::Playing }
    } else if has_points && goals.iter().all(|goal| goal.left() == 0) {
        Status::Won
    } else if moves.left() == 0 {
        Status::Lost
    } else {
        Status::Playing
    }
}

/// Ends the game if its goals are met or its moves have run out, unless a plugin has already won,
/// lost or paused it.
pub(super) fn judge(
    level: Res<Level>,
    score: Res<Score>,
    goals: Res<Goals>,
    moves: Res<Moves>,
    mut verdict: Verdict,
) {
    let standing = standing(&level, &score, &goals, &moves);
    // A plugin that loses the game gives a `reason`, and one that pauses it sets `pause`.
    let is_decided = verdict.status() == Status::Won
        || verdict.last_move.reason.is_some()
        || verdict.last_move.pause.is_some();
    if standing != Status::Playing && !is_decided {
        *verdict.status = standing;
    }
}
