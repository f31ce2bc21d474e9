//! What a tour adds to Candy's screen and JSON.

mod choice;
mod playing;

use bevy::{
    ecs::{
        schedule::ScheduleConfigs,
        system::{ScheduleSystem, SystemParam},
    },
    prelude::*,
};
use serde_json::json;

use super::{Charm, Charms, Route, Tour, route::tier_of, state::Held};
use crate::arcade::{
    refusal::Refusal,
    registry::{Reply, Setup},
    screen::Json,
    text::{counted, grouped},
};

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (playing::draw_stop, playing::draw_wave, playing::draw_ending, choice::draw).chain()
}

/// The tour in play, to read.
#[derive(SystemParam)]
pub(super) struct TourView<'w> {
    tour: Res<'w, Tour>,
    charms: Res<'w, Charms>,
    setup: Res<'w, Setup>,
}

impl TourView<'_> {
    fn route(&self) -> Route {
        Route::of(&self.setup, &self.charms)
    }

    fn held(&self) -> impl Iterator<Item = (&'static Charm, &Held)> {
        self.tour.held.iter().map(|held| (self.charms.named(&held.name), held))
    }

    fn offer(&self) -> impl Iterator<Item = &'static Charm> {
        self.tour.offer.iter().map(|name| self.charms.named(name))
    }
}

/// What a charm has done, such as "+1,820" or "3 times".
fn earnings(held: &Held) -> String {
    match held.times {
        0 => format!("+{}", grouped(held.earned)),
        times => counted(times.into(), "time"),
    }
}

/// A charm's rule, and how far it has grown.
fn rule(charm: &Charm, held: &Held) -> String {
    // A charm whose rule speaks of a percentage grows in those, and any other in points.
    match held.growth {
        0 => charm.about.to_owned(),
        growth if charm.about.contains('%') => format!("{} So far +{growth}%.", charm.about),
        growth => format!("{} So far +{growth}.", charm.about),
    }
}

/// A numbered sentence for each charm that is held.
fn held_in_words(game: &TourView) -> Vec<String> {
    let words = |(number, (charm, held)): (usize, (&Charm, &Held))| {
        format!("{number}. {} ({}): {}", charm.name, earnings(held), rule(charm, held))
    };
    (1..).zip(game.held()).map(words).collect()
}

/// Answers `charms`.
pub(super) fn tell_charms(_: In<String>, game: TourView) -> Result<Reply, Refusal> {
    Ok(Reply::says(match held_in_words(&game).join("\n") {
        none if none.is_empty() => "You hold no charm yet.".to_owned(),
        charms => charms,
    }))
}

/// Answers `route`.
pub(super) fn tell_route(_: In<String>, game: TourView) -> Result<Reply, Refusal> {
    let mut lines = Vec::new();
    for (number, stop) in (1..).zip(game.route().stops) {
        let mut line = format!("{number}. {}, {}", stop.board.name, grouped(stop.target));
        line += if number <= game.tour.stops_won { ", won." } else { "." };
        if let Some(handicap) = stop.handicap {
            line += &format!(" {}: {}", handicap.name, handicap.about);
        }
        lines.push(line);
    }
    Ok(Reply::says(lines.join("\n")))
}

pub(super) fn report(game: TourView, mut json: ResMut<Json>) {
    json.set("stop", game.tour.stop());
    json.set("tier", tier_of(&game.setup));
    json.set("charms", game.held().map(|(charm, _)| charm.name).collect::<Vec<_>>());
    json.set("handicap", &game.tour.handicap);
    if game.tour.is_at_choice() {
        let offer = game.offer().map(|charm| json!({"name": charm.name, "about": charm.about}));
        json.set("offer", offer.collect::<Vec<_>>());
        json.set("carried", game.tour.carried);
    }
}
