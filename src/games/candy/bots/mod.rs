//! Bots, which try moves out on a scratch world that runs the same systems as the game.

mod greedy;
mod hint;
mod lookahead;
mod turn;

use std::sync::Arc;

use bevy::prelude::*;

pub(super) use hint::hint;
use turn::Scratch;
pub use turn::{Position, Turn};

use super::{catalogue::Catalogue, rules::LegalSwaps};
use crate::{
    arcade::text::{quoted, suggestion},
    prelude::*,
};

/// A way to choose moves. Register yours with [`add_bot`](CandyApp::add_bot), and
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
/// It keeps no state between moves, so results do not depend on which thread played which game.
pub trait Bot: Send + Sync + 'static {
    /// One of [`Turn::legal`].
    fn choose(&self, turn: &mut Turn) -> Swap;
}

struct Random;

impl Bot for Random {
    fn choose(&self, turn: &mut Turn) -> Swap {
        let count = turn.legal().len();
        let chosen = turn.rng().below(count);
        turn.legal()[chosen]
    }
}

pub(super) struct BotsPlugin;

impl Plugin for BotsPlugin {
    fn build(&self, app: &mut App) {
        app.add_bot(self, "random", Random).add_bot(self, "greedy", greedy::Greedy).add_bot(
            self,
            "lookahead",
            lookahead::Lookahead,
        );
    }
}

fn bot_names(world: &World) -> Vec<&'static str> {
    world.resource::<Catalogue>().bots.iter().map(|(name, _)| *name).collect()
}

/// A bot, with the scratch space that it keeps from move to move.
pub(crate) struct Player {
    name: &'static str,
    bot: Arc<dyn Bot>,
    legal: Vec<Swap>,
    scratch: Scratch,
}

impl Player {
    pub fn named(world: &World, wanted: &str) -> Result<Self, Refusal> {
        let bots = &world.resource::<Catalogue>().bots;
        let (name, bot) =
            bots.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).cloned().ok_or_else(
                || {
                    Refusal::new(
                        "bad_option",
                        format!(
                            "there is no bot {}. {}",
                            quoted(wanted),
                            suggestion(wanted, bot_names(world))
                        ),
                    )
                },
            )?;
        Ok(Self { name, bot, legal: Vec::new(), scratch: Scratch::default() })
    }

    /// The bot's move in the game that the world holds, which must not be over.
    pub fn choose(&mut self, world: &mut World) -> Result<Swap, Refusal> {
        self.legal.clear();
        world.resource::<LegalSwaps>().list_into(&mut self.legal);
        let swap = self.bot.choose(&mut Turn::new(world, &self.legal, &mut self.scratch));
        if !world.resource::<LegalSwaps>().contains(swap) {
            return Err(Refusal::new(
                "bad_plugin",
                format!("the bot `{}` chose {swap}, which is not legal.", self.name),
            ));
        }
        Ok(swap)
    }
}
