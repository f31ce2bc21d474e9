//! The `try` command, which lets a player or a script play a swap out in a trial world, as bots do.

use std::str::FromStr;

use bevy::prelude::*;
use serde::Serialize;

use super::{Position, Turn, adviser::with_scratch};
use crate::{
    arcade::{
        number::parse_number,
        refusal::Refusal,
        registry::{Reply, Status},
        text::{counted, grouped},
    },
    games::candy::{
        board::{Goals, LegalSwaps, Picture, Swap},
        rules::{LastMove, check_swap},
    },
};

const MOST_TIMES: u64 = 1000;

/// What follows `try`: a swap and perhaps how often to play it, as in `e4 e5` or `e4 e5 32`.
pub(crate) struct Try {
    swap: Swap,
    times: u64,
}

impl FromStr for Try {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        // The last word is a count only if what comes before it is a whole swap.
        if let Some((swap, times)) = text.rsplit_once(' ')
            && let Ok(swap) = swap.parse()
        {
            return Ok(Self { swap, times: parse_number(times, 1..=MOST_TIMES)? });
        }
        match text.parse() {
            Ok(swap) => Ok(Self { swap, times: 1 }),
            // A cell off the board keeps its own refusal. Any other fault gets an example.
            Err(refusal) if refusal.code() == "off_board" => Err(refusal),
            Err(_) => Err(Refusal::unknown_command(&format!("try {text}"), "try e4 e5 32")),
        }
    }
}

/// One way that the move could end, as JSON's `tried` lists it.
#[derive(Serialize)]
struct Outcome {
    board: Vec<String>,
    score: u64,
    gained: u64,
    status: Status,
    goals: Goals,
    legal: Vec<Swap>,
}

impl Outcome {
    fn of(after: Position) -> Self {
        let world = after.0;
        Self {
            board: Picture::of_world(world).rows(),
            score: after.score(),
            gained: world.resource::<LastMove>().gained,
            status: after.status(),
            goals: world.resource::<Goals>().clone(),
            legal: world.resource::<LegalSwaps>().list(),
        }
    }
}

/// Answers `try`: plays a legal swap out `times` times in a trial world, each time with other
/// refills, and reports the outcomes. The real game does not change.
pub(crate) fn try_out(world: &mut World, Try { swap, times }: Try) -> Result<Reply, Refusal> {
    world.run_system_cached_with(check_swap, swap).expect("a level is in play")?;
    let outcomes: Vec<Outcome> = with_scratch(world, |scratch, world| {
        // No bot chooses here, so the turn needs no list of legal swaps.
        let mut turn = Turn::new(world, &[], scratch);
        Ok((0..times).map(|_| Outcome::of(turn.play_out(swap))).collect())
    })?;
    Ok(Reply::hint(sum_up(swap, &outcomes), [swap.from, swap.to]).with_field("tried", outcomes))
}

/// A sentence on the points that the swap gained in these outcomes, and how often it won or lost.
fn sum_up(swap: Swap, outcomes: &[Outcome]) -> String {
    let times = outcomes.len() as u64;
    let gains = || outcomes.iter().map(|outcome| outcome.gained);
    let least = gains().min().unwrap_or(0);
    let most = gains().max().unwrap_or(0);
    let mut text = format!("Tried {swap} {}: ", counted(times, "time"));
    if least == most {
        text += &counted(most, "point");
    } else {
        let mean = gains().map(u128::from).sum::<u128>() / u128::from(times);
        let [least, most, mean] = [least, most, mean as u64].map(grouped);
        text += &format!("{least} to {most} points, {mean} on average");
    }
    for (status, word) in [(Status::Won, "won"), (Status::Lost, "lost")] {
        let count = outcomes.iter().filter(|outcome| outcome.status == status).count();
        if count > 0 {
            text += &format!("; {} {word}", grouped(count as u64));
        }
    }
    text + "."
}
