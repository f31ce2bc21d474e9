//! What a tour carries from one stop to the next.

use std::borrow::Cow;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Charms, STOPS};
use crate::{
    arcade::{refusal::Refusal, registry::Status, text::quoted},
    games::candy::rules::LastMove,
};

pub(super) const MOST_HELD: usize = 5;
pub(super) const MOST_CARRIED: u32 = 5;
/// The moves that taking no charm adds to the next stop.
pub(super) const MOVES_FOR_SKIPPING: u32 = 2;

pub(super) type CharmName = Cow<'static, str>;

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tour {
    pub stops_won: usize,
    pub held: Vec<Held>,
    /// The charms to choose from. It is empty except at a choice.
    pub offer: Vec<CharmName>,
    /// How often this choice has been rerolled.
    pub(super) rerolls: usize,
    /// The extra moves of the stop in play, or at a choice, those of the next.
    pub(super) carried: u32,
    /// The handicap of the stop in play.
    pub(super) handicap: Option<CharmName>,
    /// Every charm that has been on offer.
    pub(super) met: Vec<CharmName>,
    pub(super) best_move: BestMove,
}

/// A charm that the player holds, and what it has done.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Held {
    pub name: CharmName,
    /// The points that waves would have lacked without it.
    pub(super) earned: u64,
    /// How often it has changed a rule, in the whole tour and at this stop.
    pub(super) times: u32,
    pub(super) times_here: u32,
    pub(super) growth: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct BestMove {
    pub points: u64,
    pub waves: u32,
    /// The stop that it was made at, from 1.
    pub stop: usize,
}

impl Tour {
    pub fn is_at_choice(&self) -> bool {
        !self.offer.is_empty()
    }

    /// The stop whose board is on show, from 1.
    pub(super) fn stop(&self) -> usize {
        if self.is_at_choice() { self.stops_won } else { STOPS.min(self.stops_won + 1) }
    }

    pub(super) fn held(&self, name: &str) -> Option<&Held> {
        self.held.iter().find(|held| held.name == name)
    }

    pub(super) fn held_mut(&mut self, name: &str) -> Option<&mut Held> {
        self.held.iter_mut().find(|held| held.name == name)
    }

    /// Whether this charm is held, or is the stop's handicap.
    pub(super) fn has_in_force(&self, name: &str) -> bool {
        self.held(name).is_some() || self.handicap.as_deref() == Some(name)
    }
}

/// Refuses a loaded tour that has a charm which this program lacks, or that no play could reach.
pub(super) fn check_loaded(
    In(is_on): In<bool>,
    tour: Res<Tour>,
    charms: Res<Charms>,
    status: Res<Status>,
    last_move: Res<LastMove>,
) -> Result<(), Refusal> {
    if !is_on {
        return Ok(());
    }
    let held = tour.held.iter().map(|held| &held.name);
    for name in held.chain(&tour.offer).chain(&tour.met).chain(&tour.handicap) {
        if charms.find(name).is_none() {
            let cause = format!("it has the charm {}, which this program lacks.", quoted(name));
            return Err(Refusal::new("missing_plugin", cause));
        }
    }
    let stops_fit = match *status {
        Status::Won => tour.stops_won == STOPS,
        _ if tour.is_at_choice() => {
            (1..STOPS).contains(&tour.stops_won) && last_move.pause.is_some()
        }
        _ => tour.stops_won < STOPS,
    };
    let counts_fit = tour.held.len() <= MOST_HELD
        && tour.offer.len() <= super::route::OFFERED
        && tour.carried <= MOST_CARRIED + MOVES_FOR_SKIPPING
        && tour.rerolls <= MOST_CARRIED as usize;
    if stops_fit && counts_fit {
        Ok(())
    } else {
        Err(Refusal::bad_save("no tour can have these stops, charms and moves."))
    }
}
