//! A puzzle in words and in JSON. Nothing here shows where a visitor belongs.

use bevy::prelude::*;
use glyphcade::{counted, listed, prelude::*, star_signs};
use serde_json::json;

use super::{super::School, Floor, Route, Solution, sendings::Sendings};

/// Such as "waits" or "is on floor 1, from door 5".
pub(super) fn place_in_words(route: Option<Route>) -> String {
    match route {
        Some(route) => format!("is on floor {}, from door {}", route.floor.number(), route.door),
        None => "waits".to_owned(),
    }
}

/// What a route would do to the doors as they stand, such as "would close 2 and 8, and open 5".
pub(super) fn effect_in_words(route: Route, school: &School) -> String {
    let is_open = |number: &usize| school.open[route.floor as usize].contains(&(*number as u32));
    let (to_close, to_open): (Vec<usize>, Vec<usize>) =
        route.numbers(school.rooms).partition(is_open);
    match (to_close.is_empty(), to_open.is_empty()) {
        (_, true) => format!("would close {}", listed(to_close)),
        (true, _) => format!("would open {}", listed(to_open)),
        _ => format!("would close {}, and open {}", listed(to_close), listed(to_open)),
    }
}

/// A sentence for each floor, such as "Open on floor 1: 2, 5 and 8."
pub(super) fn open_doors_in_words(school: &School) -> String {
    let sentences = Floor::BOTH.map(|floor| {
        let open = &school.open[floor as usize];
        let doors = if open.is_empty() { "none".to_owned() } else { listed(open) };
        format!("Open on floor {}: {doors}.", floor.number())
    });
    sentences.join(" ")
}

fn title(solution: &Solution, setup: &Setup) -> String {
    if setup.has("lesson") {
        "Doors, first puzzle".to_owned()
    } else {
        format!("Doors, {} visitors", solution.0.len())
    }
}

/// Shows the counts. Outside the window, whose board has the visitors, it also lists those.
pub(super) fn show_facts(
    school: Res<School>,
    solution: Res<Solution>,
    sendings: Res<Sendings>,
    setup: Res<Setup>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    let open = school.open_counts().iter().sum::<usize>();
    screen.title = title(&solution, &setup);
    screen.status =
        vec![format!("Open doors {open}").into(), format!("Sendings {}", sendings.count).into()];
    if *medium == Medium::Window {
        return;
    }
    for step in solution.steps() {
        let place = place_in_words(sendings.route_of(step));
        screen.status.push(format!("Visitor {step} {place}").into());
    }
    if *medium == Medium::Speech && sendings.done.is_empty() {
        screen.notes.push(open_doors_in_words(&school).into());
    }
    screen.legend = vec![Line::legend("/", "open"), Line::legend("#", "closed")];
    screen.prompt = Some("send STEP FLOOR DOOR >".to_owned());
}

pub(super) fn show_ending(
    solution: Res<Solution>,
    sendings: Res<Sendings>,
    status: Res<Status>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    if *status != Status::Won {
        return;
    }
    let visitors = solution.0.len();
    let stars = sendings.stars(visitors);
    let stars_shown =
        if *medium == Medium::Window { star_signs(stars) } else { counted(stars.into(), "star") };
    screen.banner = Some(Span::new(format!("All closed! {stars_shown}"), Role::Strong).into());
    screen.notes.push(format!("{} sendings for {visitors} visitors.", sendings.count).into());
    screen.prompt = None;
}

pub(super) fn report(
    school: Res<School>,
    solution: Res<Solution>,
    sendings: Res<Sendings>,
    status: Res<Status>,
    mut json: ResMut<Json>,
) {
    let mut visitors = Vec::new();
    for step in solution.steps() {
        let route = sendings.route_of(step);
        let (floor, door) = route.map(|route| (route.floor.number(), route.door)).unzip();
        visitors.push(json!({"step": step, "floor": floor, "door": door}));
    }
    if *status == Status::Won {
        json.set("stars", sendings.stars(visitors.len()));
    }
    json.set("rooms", school.rooms);
    json.set("open", &school.open);
    json.set("visitors", visitors);
    json.set("sendings", sendings.count);
}

/// Only sendings are moves, so results rank by the fewest of those.
pub(super) fn summary(
    solution: Res<Solution>,
    sendings: Res<Sendings>,
    setup: Res<Setup>,
) -> Summary {
    let visitors = solution.0.len();
    Summary::new(visitors as u64)
        .stars(sendings.stars(visitors))
        .worded(counted(sendings.count as u64, "sending"))
        .named(title(&solution, &setup))
}
