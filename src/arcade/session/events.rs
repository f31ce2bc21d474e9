//! Events for what the player does. Moves that a hint tries or undo replays trigger none.

use bevy::prelude::*;

use super::{Cue, Frame};
use crate::arcade::{
    labels::GameId,
    refusal::Refusal,
    registry::{Reply, Status},
};

/// A new game was dealt to the player. Continuing a save or opening a replay does not trigger it.
#[derive(Event, Debug, Clone)]
#[non_exhaustive]
pub struct GameStarted {
    /// Which game it is.
    pub game: GameId,
    /// The seed that dealt it.
    pub seed: u64,
}

/// A saved game was opened, to be played on.
#[derive(Event, Debug, Clone)]
#[non_exhaustive]
pub struct GameResumed {
    /// Which game it is.
    pub game: GameId,
    /// How many moves have been made in it.
    pub moves: usize,
}

/// The player made a move. Undo, redo and replays do not trigger it.
#[derive(Event, Debug, Clone)]
#[non_exhaustive]
pub struct MovePlayed {
    /// The game that it was made in.
    pub game: GameId,
    /// The move as the save logs it, such as `e4 e5`.
    pub command: String,
}

/// The player's move ended the game. A dialogue, such as Doors, ends as soon as it starts.
#[derive(Event, Debug, Clone)]
#[non_exhaustive]
pub struct GameEnded {
    /// Which game it was.
    pub game: GameId,
    /// How it ended.
    pub status: Status,
    /// Its final score.
    pub score: u64,
    /// How many moves it took.
    pub moves: usize,
}

/// A line was carried out or refused, whether the player typed it or a system sent it.
#[derive(Event)]
pub struct Answered {
    pub(crate) outcome: Result<Reply, Refusal>,
    /// The screens that were recorded during the command, for the window to animate.
    pub(crate) frames: Vec<Frame>,
}

impl Answered {
    /// The words of the reply, which are often none, or why the line was refused.
    pub fn result(&self) -> Result<String, Refusal> {
        self.outcome.as_ref().map(Reply::words).map_err(Clone::clone)
    }
}

/// Lets a rule system tell the rest of the app that something really happened.
///
/// Rule systems also run for hints, the simulator, undo and replays, so a sound or an achievement
/// does not belong in one. Announce an event there instead, and observe it.
#[derive(Resource, Default)]
pub struct Announcer {
    /// True only while the rules run for a line of the player's.
    is_on: bool,
    /// The events and other work that wait for the command to end.
    waiting: Vec<Cue>,
}

impl Announcer {
    /// Triggers the event once the player's move is over and saved. In any other run of the rules
    /// it does nothing.
    pub fn announce<E: for<'a> Event<Trigger<'a>: Default>>(&mut self, event: E) {
        self.afterwards(move |world| world.trigger(event));
    }

    /// Queues `work` to run once the player's move is over. It is dropped if the rules are only
    /// running for a hint, the simulator, undo or a replay.
    pub(super) fn afterwards(&mut self, work: impl FnOnce(&mut World) + Send + Sync + 'static) {
        if self.is_on {
            self.waiting.push(Box::new(work));
        }
    }

    /// Runs `work` as a real move of the player's, so that the events which it announces are
    /// queued. If `work` is refused, all that is queued is dropped.
    pub(super) fn for_real<T>(
        world: &mut World,
        work: impl FnOnce(&mut World) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        world.resource_mut::<Self>().is_on = true;
        let result = work(world);
        let mut announcer = world.resource_mut::<Self>();
        announcer.is_on = false;
        if result.is_err() {
            announcer.waiting.clear();
        }
        result
    }

    /// Queues one of the session's own events, even while announcing is switched off.
    pub(super) fn tell<E: for<'a> Event<Trigger<'a>: Default>>(&mut self, event: E) {
        self.waiting.push(Box::new(move |world| world.trigger(event)));
    }

    /// Triggers the waiting events and runs the waiting work, in the order in which they were
    /// queued.
    pub(crate) fn release(world: &mut World) {
        for work in std::mem::take(&mut world.resource_mut::<Self>().waiting) {
            work(world);
        }
        // Lines that observers have sent are carried out only now, so the events above stay in
        // order.
        world.flush();
    }
}
