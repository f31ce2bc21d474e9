//! Which visitor a hint sends.

use super::{Route, Solution, sendings::Sendings};

/// The right route of a visitor who is not on it, or `None` if they all are. A visitor who is out in
/// the wrong place comes first, since it hides the others' patterns.
pub(super) fn next_right_route(solution: &Solution, sendings: &Sendings) -> Option<Route> {
    let mut to_send = solution.0.clone();
    to_send.retain(|right| sendings.route_of(right.step) != Some(*right));
    let misplaced = to_send.iter().find(|right| sendings.route_of(right.step).is_some());
    misplaced.or(to_send.first()).copied()
}
