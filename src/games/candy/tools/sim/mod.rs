//! `glyphcade sim`: a bot plays one level many times, on the real rules, and a report sums it up.

mod report;
mod runner;
mod tally;

use std::{error::Error, num::NonZero, time::Instant};

use bevy::prelude::*;

use crate::{
    arcade::{
        factory::Factory,
        refusal::Refusal,
        registry::{GameOption, Invocation, Subcommand, registry},
        session::open,
        text::warn,
    },
    games::candy::{
        board::CANDY,
        bots::Player,
        level::{Level, MOVES_RANGE},
    },
};
use report::Findings;
use runner::Batch;
pub(crate) use runner::simulate_game;
use tally::Tally;

pub(crate) struct SimPlugin;

impl Plugin for SimPlugin {
    fn build(&self, app: &mut App) {
        let options = vec![
            GameOption::text(
                "bot",
                "random, greedy, lookahead, or one that a plugin adds; default greedy",
                |name| Ok(name.to_lowercase()),
            ),
            GameOption::number("games", "How many games to play; default 1,000", 1..=1_000_000_000),
            GameOption::number(
                "threads",
                "How many threads to use; default one for each core",
                1..=256,
            ),
            GameOption::number(
                "suggest",
                "Find the move limit at which the bot wins this percentage",
                1..=100,
            ),
        ];
        let about =
            "Let a bot play a Candy level many times, from seed 0 on, and report how it went";
        registry(app).subcommands.push(Subcommand {
            name: "sim",
            about,
            game: Some(CANDY),
            options,
            run: simulate,
        });
    }
}

fn simulate(world: &mut World, call: Invocation) -> Result<(), Box<dyn Error>> {
    let number = |name| call.values.get(name).and_then(|value| value.parse::<u64>().ok());
    let mut setup = call.setup.clone().expect("the subcommand declares its game");
    setup.seed = Some(setup.seed());
    setup.complete()?;
    let bot = call.values.get("bot").map_or("greedy", String::as_str);
    // Bad input is refused here, once, and not by every thread.
    Player::named(world, bot)?;
    open(world, &setup, None)?;

    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let batch = Batch {
        factory: world.resource::<Factory>().clone(),
        setup,
        bot,
        games: number("games").unwrap_or(1000),
        threads: number("threads").map_or(cores, |threads| threads as usize),
    };
    let started = Instant::now();
    let tally = batch.play(u64::MAX)?;
    let seconds = started.elapsed().as_secs_f64();
    let level = world.resource::<Level>();
    if !level.drops().is_empty() {
        warn(
            "Bots do not see `drops`, so they may lose a level that is built on them. Try `solve`.",
        );
    }
    let suggestion = number("suggest").map(|percent| {
        suggest(&batch, &tally, level.moves(), percent).map(|moves| (percent, moves))
    });
    let findings = Findings {
        level,
        bot,
        first_seed: batch.setup.seed(),
        tally,
        seconds,
        suggestion: suggestion.transpose()?,
    };
    if call.json {
        writeln!(call.out, "{}", findings.json())?
    } else {
        findings.write(call.out)?
    }
    Ok(())
}

/// The fewest moves with which the bot wins `percent` of the games, if the limit allows any.
///
/// A game that is won in so many moves is won under any limit from there up, so one batch answers
/// for every limit below its own. Only if that is too few is the limit raised.
fn suggest(
    batch: &Batch,
    played: &Tally,
    moves: u32,
    percent: u64,
) -> Result<Option<u64>, Refusal> {
    let wins_needed = (batch.games * percent).div_ceil(100);
    let (mut limit, mut found) = (u64::from(moves), played.moves_for_wins(wins_needed));
    while found.is_none() && limit < *MOVES_RANGE.end() {
        limit = (limit * 4).min(*MOVES_RANGE.end());
        let mut longer = batch.clone();
        longer.setup.set("moves", &limit.to_string())?;
        found = longer.play(batch.games - wins_needed)?.moves_for_wins(wins_needed);
    }
    Ok(found)
}
