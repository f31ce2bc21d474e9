//! The first puzzle, which teaches the rules.

use bevy::prelude::*;
use glyphcade::{IsUpright, prelude::*};

use super::{Floor, Route, sendings::Sendings};

pub(super) const SOLUTION: [Route; 3] = [
    Route { floor: Floor::First, door: 3, step: 2 },
    Route { floor: Floor::Second, door: 2, step: 3 },
    Route { floor: Floor::Second, door: 1, step: 4 },
];

/// What to say until each route of the solution is taken.
const ADVICE: [&str; 3] = [
    "Close every door. Visitor 2 toggles the door that you send it to, and every second door after it. Send it to door 3 on the first floor.",
    "Visitor 3 toggles every third door. Send it to door 2 on the second floor. It will open door 5 on its way.",
    "Door 5 was closed because two visitors toggle it. Where must visitor 4 start, to close all that is left?",
];

pub(super) fn teach(
    setup: Res<Setup>,
    sendings: Res<Sendings>,
    is_upright: Res<IsUpright>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    if !setup.has("lesson") {
        return;
    }
    screen.hides_seed = true;
    let is_to_do = |route: &Route| sendings.route_of(route.step) != Some(*route);
    if let Some(next) = SOLUTION.iter().position(is_to_do) {
        screen.can_be_skipped = true;
        screen.notes.push(ADVICE[next].into());
        let how = match next {
            0 if is_upright.0 => "Tap a door to look, and again to send.",
            0 => "Dots show what it would toggle. Looking is free, but each sending counts.",
            _ => "Choose any visitor in the bottom row, and again to call it back.",
        };
        if *medium == Medium::Window {
            screen.notes.push(Span::new(how, Role::Dim).into());
        }
    }
}
