//! The win rates of a pack's levels, in order, so that its maker can see a spike.

use bevy::{prelude::*, tasks::futures_lite::future::Boxed};

use super::{Choice, Menu, OwnPlace, setups::setup_of};
use crate::arcade::{
    background::{Background, wait_for},
    factory::Factory,
    refusal::Refusal,
    registry::Reply,
    screen::{Line, Medium},
    session::Mode,
};

/// Only so many of a pack's first levels are rated.
const MOST_LEVELS: usize = 80;
/// The width of the console's bar for a level that is always won.
const BAR_WIDTH: f64 = 20.0;

#[derive(Default)]
pub(crate) struct WinRates {
    /// The rate of each level that has been played so far, if it has one.
    pub known: Vec<Option<f64>>,
    /// The work on the next level, in the window.
    work: Option<Background<Option<f64>>>,
}

impl WinRates {
    pub fn is_working(&self) -> bool {
        self.work.is_some()
    }
}

impl Menu {
    /// Whether it lists one of the player's packs.
    pub fn is_own_pack(&self) -> bool {
        self.own_list.as_ref().is_some_and(|list| matches!(list.place, OwnPlace::Pack(_)))
    }

    /// Starts to rate the first level that has not been rated. Returns `None` if none is left.
    fn next_rating(&self, world: &World) -> Option<Boxed<Option<f64>>> {
        let item = self.items.iter().take(MOST_LEVELS).nth(self.win_rates.known.len())?;
        let Choice::Entry(game, entry) = &item.choice else { return None };
        Some(match (game.win_rate, setup_of(world, game.clone(), entry)) {
            (Some(rate), Ok(setup)) => rate(world.resource::<Factory>().clone(), setup),
            _ => Box::pin(async { None }),
        })
    }

    /// Answers `rates`: waits for them all, and gives a line with a bar for each level.
    pub(super) fn tell_win_rates(&mut self, world: &World) -> Result<Reply, Refusal> {
        self.win_rates.work = None;
        while let Some(rating) = self.next_rating(world) {
            let rate = wait_for("Rating the pack", async { Ok(rating.await) })?;
            self.win_rates.known.push(rate);
        }
        let medium = *world.resource::<Medium>();
        let mut lines: Vec<Line> = Vec::new();
        for (number, (item, rate)) in (1..).zip(self.items.iter().zip(&self.win_rates.known)) {
            let percent = rate.map_or("none".to_owned(), |rate| format!("{:.0}%", rate * 100.0));
            let length =
                if medium == Medium::Speech { 0.0 } else { rate.unwrap_or(0.0) * BAR_WIDTH };
            let bar = "#".repeat(length.round() as usize);
            lines.push(format!("{number:>2}. {percent:>4} {bar:<20} {}", item.label).into());
        }
        Ok(Reply::page("Win rates", lines).with_field("win_rates", &self.win_rates.known))
    }
}

/// While the window shows one of the player's packs, rates its levels in the background, in order.
pub(crate) fn rate_shown_pack(world: &mut World) {
    let is_pack = matches!(world.resource::<Mode>(), Mode::Menu(menu) if menu.is_own_pack());
    if !is_pack || *world.resource::<Medium>() != Medium::Window {
        return;
    }
    Mode::scope(world, |mode, world| {
        let Mode::Menu(menu) = mode else { return };
        if let Some(work) = &mut menu.win_rates.work {
            let Some(rate) = work.poll() else { return };
            menu.win_rates.known.push(rate);
        }
        menu.win_rates.work = menu.next_rating(world).map(Background::start);
    });
}
