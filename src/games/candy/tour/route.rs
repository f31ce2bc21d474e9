//! What the seed and the tier decide: the stops, and the order in which charms are offered.

use std::ops::RangeInclusive;

use super::{
    Charm, Charms, Tour,
    boards::{EARLY, LATE, MIDDLE, TourBoard},
    state::{CharmName, MOST_CARRIED},
};
use crate::arcade::{random::GameRng, registry::Setup, text::fingerprint};

pub(crate) const STOPS: usize = 8;
pub(crate) const TIERS: RangeInclusive<u64> = 1..=5;
/// How many charms a choice has, below tier 4.
pub(super) const OFFERED: usize = 3;
const TARGETS: [u64; STOPS] = [2_500, 5_000, 9_000, 16_000, 32_000, 64_000, 130_000, 270_000];

/// What each tier adds to the one before.
pub(super) const HARDSHIPS: [&str; 5] = [
    "the tour as it comes",
    "targets are a fifth higher",
    "and only three moves carry over",
    "and a choice has only two charms",
    "and a stop has nine moves",
];

pub(super) fn tier_of(setup: &Setup) -> u64 {
    setup.number("tier").unwrap_or(1)
}

pub(crate) struct Stop {
    pub board: TourBoard,
    pub target: u64,
    pub handicap: Option<&'static Charm>,
}

pub(crate) struct Route {
    seed: u64,
    pub(super) tier: u64,
    pub stops: Vec<Stop>,
}

impl Route {
    /// Draws the route from the seed and the tier: two early boards, three middle and three late.
    pub fn of(setup: &Setup, charms: &Charms) -> Self {
        let (seed, tier) = (setup.seed(), tier_of(setup));
        let mut rng = GameRng::new(fingerprint(&format!("route {seed} {tier}")));
        let (mut early, mut middle, mut late) = (EARLY, MIDDLE, LATE);
        let mut handicaps = charms.handicaps.clone();
        rng.shuffle(&mut early);
        rng.shuffle(&mut middle);
        rng.shuffle(&mut late);
        rng.shuffle(&mut handicaps);

        let boards = [&early[..2], &middle[..3], &late[..3]].concat();
        let mut stops = Vec::new();
        for (number, (board, target)) in (1..).zip(boards.into_iter().zip(TARGETS)) {
            let has_handicap = number == 4 || number == 8;
            stops.push(Stop {
                board,
                target: if tier >= 2 { target + target / 5 } else { target },
                handicap: if has_handicap { handicaps.pop() } else { None },
            });
        }
        Self { seed, tier, stops }
    }

    pub(super) fn most_carried(&self) -> u32 {
        if self.tier >= 3 { 3 } else { MOST_CARRIED }
    }

    /// The moves of the first stop that is not won: its own, the carried ones and the charms'.
    pub(super) fn moves(&self, tour: &Tour, charms: &Charms) -> u32 {
        let own = if self.tier >= 5 { 9 } else { 10 };
        let of_charms = tour.held.iter().map(|held| charms.named(&held.name).extra_moves).sum();
        (own + tour.carried).saturating_add_signed(of_charms).max(1)
    }

    /// The level file of the first stop that is not won.
    pub fn level_file(&self, tour: &Tour, charms: &Charms) -> String {
        let Stop { board, target, .. } = &self.stops[tour.stops_won];
        let moves = self.moves(tour, charms);
        let mut file = format!("name = \"{}\"\ntarget = {target}\nmoves = {moves}\n", board.name);
        // Going by the list of all charms keeps the file the same in whatever order they were taken.
        for charm in &charms.offered {
            if !charm.level_keys.is_empty() && tour.held(charm.name).is_some() {
                file += &format!("{}\n", charm.level_keys);
            }
        }
        file + board.text
    }

    /// The charms on offer after the stop that was just won. Each has a place in the queue that
    /// depends on no other, so neither the play nor a plugin's charms change the order of the rest.
    pub(super) fn offer(&self, tour: &Tour, charms: &Charms) -> Vec<CharmName> {
        let mut queue: Vec<&str> = charms.offered.iter().map(|charm| charm.name).collect();
        queue.retain(|name| tour.held(name).is_none());
        queue.sort_by_cached_key(|name| {
            let occasion = format!("{name} {} {} {}", self.seed, self.tier, tour.stops_won);
            GameRng::new(fingerprint(&occasion)).next_seed()
        });
        let offered = if self.tier >= 4 { OFFERED - 1 } else { OFFERED };
        // Each reroll moves on to the next ones in the queue.
        queue
            .into_iter()
            .cycle()
            .skip(offered * tour.rerolls)
            .take(offered)
            .map(Into::into)
            .collect()
    }
}
