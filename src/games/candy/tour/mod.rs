//! The tour: one game of Candy over eight stops, with charms gathered on the way.
//!
//! It is a mechanic of Candy, and a game that is based on Candy. Each stop is a level, which
//! [`NextLevel`](super::NextLevel) deals, and the resource [`Tour`] is carried from one to the next.

mod boards;
mod charm;
mod charms;
mod choosing;
mod pay;
mod route;
mod state;
mod view;

use bevy::prelude::*;
use glyphcade::candy::CandyApp;

pub(super) use charm::Charms;
pub use charm::{Charm, CharmRules, Sort, TourApp};
pub(super) use choosing::Pick;
pub use pay::Pay;
pub(super) use route::{Route, STOPS, TIERS};
pub(super) use state::Tour;

use super::{
    board::{CANDY, Goals},
    rules::{NextLevel, Step},
};
use crate::arcade::{
    labels::{Core, GameId},
    refusal::Refusal,
    registry::{
        ArcadeApp, Claim, Game, GameOption, Mechanic, MenuEntry, NameOf, Setup, Summary, Win,
        registry,
    },
    screen::{Draw, Report, Role, Span},
    text::quoted,
};

pub(super) const TOUR: GameId = GameId::new("tour");
/// The edition of the tour's rules. Saves and links name it.
const EDITION: &str = "1";
const HELP: &str = include_str!("../../../../assets/help/tour.txt");

/// Adds what other crates' charms need. It comes before their plugins, and [`TourPlugin`] after.
pub(super) fn prepare(app: &mut App) {
    app.init_resource::<Charms>().init_resource::<Tour>().init_resource::<pay::Account>();
}

pub(super) struct TourPlugin;

impl Plugin for TourPlugin {
    fn build(&self, app: &mut App) {
        // An outside plugin's names win, and the tour cannot do without these two.
        let needed = [
            Claim::everywhere(NameOf::Game, TOUR.name()),
            Claim::in_game(CANDY, NameOf::SavedState, "tour"),
        ];
        if needed.iter().any(|name| registry(app).owners.is_claimed(name)) {
            return;
        }
        let tour = app.add_mechanic(self, HELP);
        app.add_game(self, game())
            .carry_resource::<Tour>(self, "tour")
            .on_load(CANDY, tour.is_on().pipe(state::check_loaded))
            .add_command(self, CANDY, "take", choosing::take)
            .add_command(self, CANDY, "skip", choosing::skip)
            .add_command(self, CANDY, "reroll", choosing::reroll)
            .add_command(self, CANDY, "charms", view::tell_charms)
            .add_command(self, CANDY, "route", view::tell_route)
            .add_key(self, CANDY, "o", "route")
            .add_systems(Draw(CANDY), view::systems().after(Core).in_set(tour))
            .add_systems(Report(CANDY), view::report.after(Core).in_set(tour));
        add_rules(app, tour, Step::Start, leave_only_the_target);
        add_rules(app, tour, Step::Shuffle, choosing::pause_at_a_win.after(Core));
        pay::add_systems(app, tour);
        charms::add_all(app, self);
        let charms = app.world().resource::<Charms>().offered.clone();
        registry(app).additions_mut(TOUR).collection =
            charms.iter().map(|charm| (charm.span(), charm.name, charm.about)).collect();
    }
}

/// Adds systems that run only in a tour. Their order among other mechanics makes no difference.
fn add_rules<M>(
    app: &mut App,
    tour: Mechanic,
    step: Step,
    systems: impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, M>,
) {
    app.add_systems(step, systems.in_set(tour).ambiguous_with_all());
}

fn game() -> Game {
    let tier = GameOption::number("tier", "How hard the tour is; default 1", TIERS)
        .default_value(|_| Some("1".to_owned()));
    let edition = GameOption::text("edition", "The edition of its rules; default 1", check_edition)
        .default_value(|_| Some(EDITION.to_owned()));
    Game::new(TOUR, "Tour", "eight stops of Candy, with charms")
        .based_on(CANDY)
        .on_start(deal_first_stop)
        .summary(summary)
        .option(tier)
        .option(edition)
        .menu_entry(menu_entry())
        .listed_last()
        .ranking_losses()
        .offering_another()
        .with_free_commands(&["take", "skip", "reroll"])
}

/// Accepts the one edition of the rules that this program has.
fn check_edition(edition: &str) -> Result<String, Refusal> {
    if edition == EDITION {
        return Ok(edition.to_owned());
    }
    let cause = format!("this program has edition {EDITION} of the tour, not {}.", quoted(edition));
    Err(Refusal::new("newer_version", cause))
}

fn menu_entry() -> MenuEntry {
    let tiers = TIERS.zip(route::HARDSHIPS).map(|(tier, hardship)| {
        MenuEntry::new(format!("Tier {tier}"), hardship).with("tier", tier.to_string())
    });
    let mut entry = MenuEntry::new("Tour", "eight stops, and charms to gather")
        .with_icon(Span::new("☾", Role::Violet))
        .choices(tiers);
    entry.opens_in_turn = true;
    entry.remark = Some(|_, _, results| best_so_far(results));
    entry
}

/// The highest tier that has been played, and the most stops won on it.
fn best_so_far(results: &[Win]) -> Option<String> {
    let tier_of = |result: &Win| {
        let mut words = result.table.strip_prefix("tour ")?.split(' ');
        words.find_map(|word| word.strip_prefix("tier=")?.parse::<u64>().ok())
    };
    let (tier, stops) = results.iter().filter_map(|it| Some((tier_of(it)?, it.score))).max()?;
    Some(format!("tier {tier}: {stops} of {STOPS} stops won"))
}

/// Has Candy deal the first stop's level in place of its own.
fn deal_first_stop(
    setup: Res<Setup>,
    tour: Res<Tour>,
    charms: Res<Charms>,
    mut next_level: ResMut<NextLevel>,
) -> Result<(), Refusal> {
    next_level.deal(Route::of(&setup, &charms).level_file(&tour, &charms));
    Ok(())
}

/// Jelly and cherries make goals of their own, but a stop is won by its target alone.
fn leave_only_the_target(mut goals: ResMut<Goals>) {
    goals.waive_all();
}

fn summary(setup: Res<Setup>, tour: Res<Tour>) -> Summary {
    // Every tier of a seed counts as one deal.
    let mut summary = Summary::new(tour.stops_won as u64)
        .ranked_by_score()
        .dealt_as("")
        .named(format!("Tour, tier {}", route::tier_of(&setup)));
    summary.counts = Some("stop");
    summary.met = tour.met.iter().map(ToString::to_string).collect();
    summary.held = tour.held.iter().map(|held| held.name.to_string()).collect();
    summary
}
