//! Having a bot play the draft once, for the designer to watch.

use bevy::{prelude::*, tasks::futures_lite::future::yield_now};

use super::{draft::Draft, review::require_sound, reviewer::Reviewer};
use crate::{
    arcade::{
        background::wait_for,
        refusal::Refusal,
        registry::{Edited, Status},
    },
    games::candy::{
        bots::{Move, Player},
        rules::{Trial, play_move},
    },
};

/// A longer game is shown only this far, to keep the wait short.
const MOST_MOVES: usize = 200;

/// Plays a game of the draft with this bot, from the level's own seed or else a new one.
pub(super) fn watch(world: &World, bot: &str) -> Result<Edited, Refusal> {
    require_sound(world)?;
    let mut setup = world.resource::<Reviewer>().blank.with_text(world.resource::<Draft>().text());
    setup.complete()?;
    let mut player = Player::named(world, bot)?;
    let mut trial = Trial::new(world.resource(), &setup)?;
    let moves = wait_for("Playing a game", async {
        let mut moves = Vec::new();
        while *trial.world.resource::<Status>() == Status::Playing && moves.len() < MOST_MOVES {
            // This gives Ctrl+C its chance.
            yield_now().await;
            let chosen = player.choose(&mut trial.world)?;
            match &chosen {
                Move::Swap(swap) => play_move(&mut trial.world, *swap),
                Move::Command(line) => trial.play_command(line)?,
            }
            trial.go_on_if_asked()?;
            moves.push(chosen.into_line());
        }
        Ok(moves)
    })?;
    Ok(Edited::Watch { setup, bot: bot.to_owned(), moves })
}
