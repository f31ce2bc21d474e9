//! Bots, which try moves out on a scratch world that runs the same systems as the game.

mod adviser;
mod casual;
mod greedy;
mod hint;
mod lookahead;
mod position;
mod scratch;
mod solver;
mod trying;
mod turn;

use std::sync::Arc;

use bevy::prelude::*;

pub use adviser::ask_bot;
pub(super) use casual::Casual;
pub(super) use greedy::Greedy;
pub(super) use hint::hint;
pub(super) use lookahead::Lookahead;
pub use position::Position;
use scratch::Scratch;
pub(super) use solver::{Solution, Solver, settle_stars, settle_stars_as_task};
pub(super) use trying::{Try, try_out};
pub use turn::Turn;

use super::board::{LegalSwaps, Swap};
use crate::arcade::{
    refusal::Refusal,
    text::{quoted, suggestion},
};

/// A way to choose moves. Register yours with [`add_bot`](crate::candy::CandyApp::add_bot), and
/// `glyphcade sim --bot NAME` plays it.
///
/// ```
/// use glyphcade::prelude::*;
///
/// /// Plays as low on the board as it can.
/// struct Digger;
///
/// impl Bot for Digger {
///     fn choose(&self, turn: &mut Turn) -> Swap {
///         *turn.legal().last().expect("a bot is only asked on a ready board")
///     }
/// }
/// ```
///
/// A bot keeps no state between moves, so results do not depend on which thread played which game.
pub trait Bot: Send + Sync + 'static {
    /// Returns the swap to play, which must be one of [`Turn::legal`].
    fn choose(&self, turn: &mut Turn) -> Swap;

    /// A plugin's command to play instead of a swap, such as `"hammer e4"`. This is asked first, and
    /// also while the game is [paused](crate::candy::Verdict::pause).
    fn command(&self, _turn: &mut Turn) -> Option<String> {
        None
    }
}

/// What a bot has chosen to do.
#[derive(Debug, Clone)]
pub(crate) enum Move {
    Swap(Swap),
    Command(String),
}

impl Move {
    /// The move as a player would type it.
    pub fn into_line(self) -> String {
        match self {
            Self::Swap(swap) => swap.to_string(),
            Self::Command(line) => line,
        }
    }
}

/// The bot that plays any legal swap.
pub(super) struct Random;

impl Bot for Random {
    fn choose(&self, turn: &mut Turn) -> Swap {
        let count = turn.legal().len();
        let chosen = turn.rng().below(count);
        turn.legal()[chosen]
    }
}

/// Every bot, by name.
#[derive(Resource, Default)]
pub(super) struct Bots(pub Vec<(&'static str, Arc<dyn Bot>)>);

/// A bot, with the scratch world in which it tries moves. That world is reused from move to move.
pub(crate) struct Player {
    name: &'static str,
    bot: Arc<dyn Bot>,
    /// The legal swaps. The list is a field only so that it is not allocated again for each move.
    legal: Vec<Swap>,
    scratch: Scratch,
}

impl Player {
    /// A player for the bot of this name, in either letter case. An unknown name is refused.
    pub fn named(world: &World, wanted: &str) -> Result<Self, Refusal> {
        let bots = &world.resource::<Bots>().0;
        let found = bots.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        let Some((name, bot)) = found.cloned() else {
            let fix = suggestion(wanted, bots.iter().map(|(name, _)| *name));
            return Err(Refusal::new(
                "bad_option",
                format!("there is no bot {}. {fix}", quoted(wanted)),
            ));
        };
        Ok(Self { name, bot, legal: Vec::new(), scratch: Scratch::default() })
    }

    /// The bot's move in the game that the world holds, which must not be over.
    pub fn choose(&mut self, world: &mut World) -> Result<Move, Refusal> {
        self.legal.clear();
        world.resource::<LegalSwaps>().list_into(&mut self.legal);
        let mut turn = Turn::new(world, &self.legal, &mut self.scratch);
        if let Some(line) = self.bot.command(&mut turn) {
            return Ok(Move::Command(line));
        }
        // A game in play has no legal swap only while a plugin has paused it.
        if self.legal.is_empty() {
            return Err(self.mistake("has no command to play, and the game waits for one"));
        }
        let swap = self.bot.choose(&mut turn);
        // The list has most swaps only one way round, and either way is legal.
        let is_listed = |swap| self.legal.contains(&swap);
        if !is_listed(swap) && !is_listed(Swap { from: swap.to, to: swap.from }) {
            return Err(self.mistake(&format!("chose {swap}, which is not legal")));
        }
        Ok(Move::Swap(swap))
    }

    /// A refusal that blames the bot. `what` ends the sentence "the bot `name` ...".
    fn mistake(&self, what: &str) -> Refusal {
        Refusal::new("bad_plugin", format!("the bot `{}` {what}.", self.name))
    }
}
