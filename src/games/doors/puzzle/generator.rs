//! Dealing a puzzle that is proven to have exactly one solution.
//!
//! A seed must deal the same puzzle for good, so nothing here may change what it draws or accepts.

use std::collections::HashMap;

use glyphcade::prelude::*;

use super::{
    Floor, Route,
    doors::{DoorSet, rooms_for, routes_of_step},
};

/// How many puzzles are tried. One takes only a few tries on average, so this is never reached.
const MOST_TRIES: usize = 1_000;
/// More random numbers than any puzzle is likely to use.
const NUMBERS_APART: usize = 10_000;

/// Sends this many visitors at random, again and again, until the doors that they leave open make a
/// good puzzle. Returns their routes, which are its solution, in order of step.
pub(super) fn generate(visitors: usize, rng: &mut GameRng) -> Result<Vec<Route>, Refusal> {
    let rooms = rooms_for(visitors);
    // A long step does not fit three doors on a short floor.
    let mut steps: Vec<usize> =
        (2..=8).filter(|step| !routes_of_step(*step, rooms).is_empty()).collect();
    // Each size starts elsewhere in the seed's numbers, or one puzzle would give away another.
    for _ in 0..visitors * NUMBERS_APART {
        rng.below(1);
    }
    for _ in 0..MOST_TRIES {
        rng.shuffle(&mut steps);
        let mut routes = Vec::new();
        for &step in &steps[..visitors] {
            routes.extend(rng.pick(&routes_of_step(step, rooms)));
        }
        routes.sort_by_key(|route| route.step);
        if is_as_hard_as_its_size(&routes, rooms) && count_solutions(&routes, rooms) == 1 {
            return Ok(routes);
        }
    }
    Err(Refusal::new("bad_option", "no puzzle was found for this seed. Try another."))
}

/// Whether the routes use both floors, and hide each other as much as their number asks for.
fn is_as_hard_as_its_size(routes: &[Route], rooms: usize) -> bool {
    let visitors = routes.len();
    let visitors_on = |floor| routes.iter().filter(|route| route.floor == floor).count();
    let uses_both_floors = Floor::BOTH.into_iter().all(|floor| visitors_on(floor) >= visitors / 3);

    let mut toggles = HashMap::new();
    let mut shared_starts = 0;
    for (at, route) in routes.iter().enumerate() {
        for number in route.numbers(rooms) {
            *toggles.entry((route.floor, number)).or_insert(0) += 1;
        }
        let has_same_start = |other: &Route| (other.floor, other.door) == (route.floor, route.door);
        shared_starts += usize::from(routes[..at].iter().any(has_same_start));
    }
    let toggled_twice = toggles.values().filter(|times| **times == 2).count();
    // Two visitors who start at one door leave it closed. Only the largest puzzle has such a pair.
    let pairs_wanted = if visitors == 6 { 1 } else { 0 };
    uses_both_floors && (visitors < 4 || toggled_twice >= 2) && shared_starts == pairs_wanted
}

/// In how many ways visitors with the same steps can toggle the same doors as these routes do.
///
/// Six visitors can be sent in millions of ways, so each half of them is tried apart. Two halves
/// make a solution if the second toggles just the doors that the first leaves open.
fn count_solutions(routes: &[Route], rooms: usize) -> usize {
    let open = DoorSet::toggled_by(routes.iter().copied(), rooms);
    let (first_half, second_half) = routes.split_at(routes.len() / 2);
    let mut ways_to_leave: HashMap<DoorSet, usize> = HashMap::new();
    for toggled in all_outcomes(first_half, rooms) {
        *ways_to_leave.entry(open ^ toggled).or_default() += 1;
    }
    all_outcomes(second_half, rooms).iter().filter_map(|toggled| ways_to_leave.get(toggled)).sum()
}

/// The doors that end up toggled, for every way to send visitors with the steps of these routes.
fn all_outcomes(routes: &[Route], rooms: usize) -> Vec<DoorSet> {
    let mut outcomes = vec![DoorSet::default()];
    for visitor in routes {
        let mut with_visitor = Vec::new();
        for route in routes_of_step(visitor.step, rooms) {
            let toggled = DoorSet::toggled_by([route], rooms);
            with_visitor.extend(outcomes.iter().map(|outcome| *outcome ^ toggled));
        }
        outcomes = with_visitor;
    }
    outcomes
}
