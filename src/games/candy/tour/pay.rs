//! How charms add to a wave's points, and the account of what each has earned.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Charm, Tour, add_rules, charm::CharmSystems, state::BestMove};
use crate::{
    arcade::{labels::Core, registry::Mechanic},
    games::candy::{
        board::{Colour, Goals, Piece},
        mechanics::icing_layers,
        rules::{Step, Wave},
    },
};

const POINTS_FOR_AN_OBSTACLE: i64 = 100;
const MOST_GROWTH: u32 = 10_000;

/// What a charm did to a wave.
#[derive(Clone, Copy)]
pub(super) enum Act {
    Added(i64),
    /// By a percentage.
    Multiplied(u32),
    ChangedRule,
}

/// The wave in play, as the tour counts it. It is not saved, since each wave starts it afresh.
#[derive(Resource, Default)]
pub(super) struct Account {
    pub acts: Vec<(&'static Charm, Act)>,
    obstacles_before: u64,
    obstacles_cleared: u64,
    /// What the move's waves have paid so far.
    points_of_move: u64,
}

/// What a charm's system pays with. It does as [`Wave`] would, and also lights the charm up and
/// counts what it has earned.
#[derive(SystemParam)]
pub struct Pay<'w> {
    /// The wave in play. A system cannot take that resource beside this parameter.
    pub wave: ResMut<'w, Wave>,
    tour: ResMut<'w, Tour>,
    account: ResMut<'w, Account>,
}

impl Pay<'_> {
    /// Adds points to the wave before they are multiplied, or takes some away.
    pub fn add(&mut self, charm: &'static Charm, points: i64) {
        if points != 0 {
            self.wave.add_points(points);
            self.account.acts.push((charm, Act::Added(points)));
        }
    }

    /// Multiplies the wave's points by a percentage: 200 doubles them.
    pub fn multiply(&mut self, charm: &'static Charm, percent: u32) {
        if percent != 100 {
            self.wave.multiply_points(percent);
            self.account.acts.push((charm, Act::Multiplied(percent)));
        }
    }

    /// Notes that the charm has just changed a rule.
    pub fn note(&mut self, charm: &'static Charm) {
        self.account.acts.push((charm, Act::ChangedRule));
        if let Some(held) = self.tour.held_mut(charm.name) {
            held.times = held.times.saturating_add(1);
            held.times_here = held.times_here.saturating_add(1);
        }
    }

    /// How often [`note`](Self::note) has been called for the charm at this stop.
    pub fn times_here(&self, charm: &Charm) -> u32 {
        self.tour.held(charm.name).map_or(0, |held| held.times_here)
    }

    /// A number that the charm keeps while it is held. It starts at 0.
    pub fn growth(&self, charm: &Charm) -> u32 {
        self.tour.held(charm.name).map_or(0, |held| held.growth)
    }

    /// Adds to the charm's [`growth`](Self::growth), which stops at 10,000.
    pub fn grow(&mut self, charm: &Charm, amount: u32) {
        if let Some(held) = self.tour.held_mut(charm.name) {
            held.growth = held.growth.saturating_add(amount).min(MOST_GROWTH);
        }
    }

    /// Sets the charm's [`growth`](Self::growth) back to 0.
    pub fn forget_growth(&mut self, charm: &Charm) {
        if let Some(held) = self.tour.held_mut(charm.name) {
            held.growth = 0;
        }
    }

    /// How many candies of a colour the wave has crushed.
    pub fn crushed(&self, colour: Colour) -> i64 {
        self.wave.crushed().iter().filter(|(_, candy)| candy.colour() == Some(colour)).count()
            as i64
    }

    /// How many obstacles the wave has cleared: layers of jelly and icing, locks, chocolate, fuses
    /// and cherries. Ask in [`Step::Reward`].
    pub fn obstacles_cleared(&self) -> u32 {
        self.account.obstacles_cleared as u32
    }

    /// How many moves were carried to this stop, with those for skipping.
    pub fn moves_carried(&self) -> u32 {
        self.tour.carried
    }
}

pub(super) fn add_systems(app: &mut App, tour: Mechanic) {
    add_rules(app, tour, Step::Match, open_account.before(CharmSystems));
    add_rules(app, tour, Step::Reward, pay_for_obstacles.before(Core).before(CharmSystems));
    add_rules(app, tour, Step::Reward, settle_account.after(Core).after(CharmSystems));
}

/// Counts the layers of jelly and icing, and the locks, chocolates, fuses and cherries.
fn obstacles_left(pieces: &Query<&Piece>, goals: &Goals) -> u64 {
    let mut count = goals.get("jelly").map_or(0, |jelly| jelly.left());
    for &piece in pieces {
        count += match piece.kind().group() {
            Some("icing") => icing_layers(piece).unwrap_or_default() as u64,
            Some("locks" | "chocolate" | "fuses" | "cherries") => 1,
            _ => 0,
        };
    }
    count
}

/// Starts a wave's account, and counts the obstacles before the wave can clear any.
fn open_account(
    wave: Res<Wave>,
    pieces: Query<&Piece>,
    goals: Res<Goals>,
    mut account: ResMut<Account>,
) {
    account.acts.clear();
    account.obstacles_before = obstacles_left(&pieces, &goals);
    account.obstacles_cleared = 0;
    if wave.number() == 1 {
        account.points_of_move = 0;
    }
}

fn pay_for_obstacles(
    mut wave: ResMut<Wave>,
    pieces: Query<&Piece>,
    goals: Res<Goals>,
    mut account: ResMut<Account>,
) {
    let cleared = account.obstacles_before.saturating_sub(obstacles_left(&pieces, &goals));
    account.obstacles_cleared = cleared;
    wave.add_points(cleared as i64 * POINTS_FOR_AN_OBSTACLE);
}

/// Credits each charm with the points that the wave would lack without it, and notes a best move.
fn settle_account(wave: Res<Wave>, mut account: ResMut<Account>, mut tour: ResMut<Tour>) {
    let (sum, total) = (wave.points_before_multiplying(), wave.total_points());
    for &(charm, act) in &account.acts {
        let earned = match act {
            // Added points have the same share of the total as they had of the sum.
            Act::Added(points @ 1..) => total.saturating_mul(sum.min(points as u64)) / sum.max(1),
            Act::Multiplied(percent @ 101..) => {
                total - total.saturating_mul(100) / u64::from(percent)
            }
            // A cost or a changed rule earns nothing that can be counted.
            _ => 0,
        };
        if let Some(held) = tour.held_mut(charm.name) {
            held.earned = held.earned.saturating_add(earned);
        }
    }
    account.points_of_move = account.points_of_move.saturating_add(total);
    if account.points_of_move > tour.best_move.points {
        let stop = tour.stop();
        tour.best_move = BestMove { points: account.points_of_move, waves: wave.number(), stop };
    }
}
