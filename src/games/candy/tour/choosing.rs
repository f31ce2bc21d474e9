//! The choice between two stops.

use std::fmt;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Charms, Route, STOPS, Tour,
    state::{Held, MOST_HELD, MOVES_FOR_SKIPPING},
};
use crate::{
    arcade::{
        number::parse_number,
        refusal::Refusal,
        registry::{Reply, Setup, Status},
        text::{counted, grouped},
    },
    games::candy::rules::{Moves, NextLevel, Verdict},
};

const PROMPT: &str = "Choose a charm first: type `take 1`, `skip` or `reroll`.";

/// A way to go on to the next stop. It displays as its command.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Pick {
    /// Takes the charm at this index of the offer, in place of any at `dropped` among the held.
    Take {
        offered: usize,
        dropped: Option<usize>,
    },
    Skip,
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Skip => write!(f, "skip"),
            Self::Take { offered, dropped: None } => write!(f, "take {}", offered + 1),
            Self::Take { offered, dropped: Some(held) } => {
                write!(f, "take {} drop {}", offered + 1, held + 1)
            }
        }
    }
}

impl Tour {
    /// Every way to go on from this choice. Skipping comes last.
    pub fn picks(&self) -> Vec<Pick> {
        let mut picks = Vec::new();
        for offered in 0..self.offer.len() {
            if self.held.len() < MOST_HELD {
                picks.push(Pick::Take { offered, dropped: None });
            } else {
                picks
                    .extend((0..MOST_HELD).map(|held| Pick::Take { offered, dropped: Some(held) }));
            }
        }
        picks.push(Pick::Skip);
        picks
    }

    /// Makes the choice, and gets ready for the next stop.
    pub fn go_on(&mut self, pick: Pick, route: &Route) {
        match pick {
            Pick::Skip => self.carried += MOVES_FOR_SKIPPING,
            Pick::Take { offered, dropped } => {
                let new = Held { name: self.offer[offered].clone(), ..default() };
                match dropped {
                    Some(held) => self.held[held] = new,
                    None => self.held.push(new),
                }
            }
        }
        self.offer.clear();
        self.rerolls = 0;
        self.handicap = route.stops[self.stops_won].handicap.map(|handicap| handicap.name.into());
        for held in &mut self.held {
            held.times_here = 0;
        }
    }
}

/// What making an offer, or answering one, needs.
#[derive(SystemParam)]
pub(super) struct Chooser<'w> {
    tour: ResMut<'w, Tour>,
    setup: Res<'w, Setup>,
    charms: Res<'w, Charms>,
    next_level: ResMut<'w, NextLevel>,
}

impl Chooser<'_> {
    fn route(&self) -> Route {
        Route::of(&self.setup, &self.charms)
    }

    fn require_choice(&self) -> Result<(), Refusal> {
        if self.tour.is_at_choice() {
            return Ok(());
        }
        Err(Refusal::new("no_choice", "Charms are offered only after a stop is won."))
    }

    fn make_offer(&mut self) {
        let offer = self.route().offer(&self.tour, &self.charms);
        for name in &offer {
            if !self.tour.met.contains(name) {
                self.tour.met.push(name.clone());
            }
        }
        self.tour.offer = offer;
    }

    fn go_on(&mut self, pick: Pick) -> Reply {
        let route = self.route();
        self.tour.go_on(pick, &route);
        self.next_level.deal(route.level_file(&self.tour, &self.charms));
        Reply::moved(pick).saying(format!(
            "Stop {}: reach {} in {}.",
            self.tour.stop(),
            grouped(route.stops[self.tour.stops_won].target),
            counted(route.moves(&self.tour, &self.charms).into(), "move"),
        ))
    }
}

/// Turns the win of any stop but the last into a choice. It runs again after each command there.
pub(super) fn pause_at_a_win(mut chooser: Chooser, moves: Res<Moves>, mut verdict: Verdict) {
    if verdict.status() != Status::Won || chooser.tour.stops_won == STOPS {
        return;
    }
    let is_newly_won = !chooser.tour.is_at_choice() && !chooser.next_level.is_asked_for();
    if is_newly_won {
        chooser.tour.stops_won += 1;
        if chooser.tour.stops_won == STOPS {
            return;
        }
        chooser.tour.carried = moves.left().min(chooser.route().most_carried());
        chooser.make_offer();
    }
    verdict.pause(PROMPT);
}

/// `take 2`, or `take 2 drop 4`.
pub(super) fn take(In(words): In<String>, mut chooser: Chooser) -> Result<Reply, Refusal> {
    chooser.require_choice()?;
    let index = |word, count: usize| parse_number(word, 1..=count as u64).map(|n| n as usize - 1);
    let (offer, held) = (chooser.tour.offer.len(), chooser.tour.held.len());
    // The answer to "Drop which?" comes without the word.
    let numbers: Vec<&str> = words.split_whitespace().filter(|word| *word != "drop").collect();
    let pick = match numbers[..] {
        [] => return Ok(Reply::asks(format!("Take which charm, 1 to {offer}?"))),
        [offered] if held == MOST_HELD => {
            index(offered, offer)?;
            return Ok(Reply::asks(format!("You hold {held} charms. Drop which, 1 to {held}?")));
        }
        [offered] => Pick::Take { offered: index(offered, offer)?, dropped: None },
        [offered, dropped] if held == MOST_HELD => {
            Pick::Take { offered: index(offered, offer)?, dropped: Some(index(dropped, held)?) }
        }
        [_, _] => {
            return Err(Refusal::new("no_choice", "You have room for it, so drop nothing."));
        }
        _ => return Err(Refusal::unknown_command(&format!("take {words}"), "take 2")),
    };
    Ok(chooser.go_on(pick))
}

pub(super) fn skip(In(words): In<String>, mut chooser: Chooser) -> Result<Reply, Refusal> {
    require_alone("skip", &words)?;
    chooser.require_choice()?;
    Ok(chooser.go_on(Pick::Skip))
}

pub(super) fn reroll(In(words): In<String>, mut chooser: Chooser) -> Result<Reply, Refusal> {
    require_alone("reroll", &words)?;
    chooser.require_choice()?;
    if chooser.tour.carried == 0 {
        return Err(Refusal::new("no_choice", "A reroll costs a carried move, and you have none."));
    }
    chooser.tour.carried -= 1;
    chooser.tour.rerolls += 1;
    chooser.make_offer();
    Ok(Reply::moved("reroll"))
}

/// Refuses a line such as `skip 2`, which may have been meant as something else.
fn require_alone(command: &str, words: &str) -> Result<(), Refusal> {
    match words {
        "" => Ok(()),
        _ => Err(Refusal::unknown_command(&format!("{command} {words}"), command)),
    }
}
