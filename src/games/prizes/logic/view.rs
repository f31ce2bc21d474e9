//! What stands around the room: its counters, legend and ending, and its JSON.

use bevy::prelude::*;
use glyphcade::{counted, prelude::*, star_signs};

use super::{
    super::view::{Opening, missed_token, shows_ending},
    LOSING_MISS, PRIZE_COUNT, SIDE,
    board::{closed_token, found_token, noted_token, text_of},
    room::{Progress, Room},
    wording::misses_in_words,
};

/// Such as "Prize hunt, hard".
fn title(setup: &Setup) -> String {
    format!("Prize hunt, {}", setup.text("logic").unwrap_or("first room"))
}

pub(super) fn show_facts(progress: Res<Progress>, setup: Res<Setup>, mut screen: ResMut<Screen>) {
    let left = PRIZE_COUNT.saturating_sub(progress.found().len()) as u64;
    let misses = progress.misses().len();
    let is_last_chance = misses + 1 >= LOSING_MISS;
    screen.title = title(&setup);
    screen.status = vec![
        Line::from(format!("Prizes left {left}")).as_counter("Prizes left", left, false),
        Line::from(format!("Misses {misses}")).as_counter("Misses", misses as u64, is_last_chance),
    ];
    screen.legend = vec![
        Line::legend(closed_token(), "closed"),
        Line::legend("2", "prizes around it"),
        Line::legend(found_token("*2".to_owned(), Role::Text), "your prize"),
        Line::legend(noted_token(), "noted as empty"),
    ];
    screen.prompt = Some("Row and column (0 to 5):".to_owned());
}

pub(super) fn show_ending(
    progress: Res<Progress>,
    status: Res<Status>,
    opening: Res<Opening>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    if !shows_ending(*status, &opening) {
        return;
    }
    let banner = match (*status, *medium) {
        (Status::Won, Medium::Window) => format!("All ten found! {}", star_signs(progress.stars())),
        (Status::Won, _) => format!("All ten found! {}", counted(progress.stars().into(), "star")),
        _ => {
            screen.legend.push(Line::legend(missed_token(), "missed prize"));
            "Too many misses".to_owned()
        }
    };
    screen.banner = Some(Span::new(banner, Role::Strong).into());
    screen.notes.push(format!("{}.", progress_in_words(&progress)).into());
    screen.prompt = None;
}

/// Such as "4 found, 1 miss".
fn progress_in_words(progress: &Progress) -> String {
    format!("{} found, {}", progress.found().len(), misses_in_words(progress.misses().len()))
}

pub(super) fn report(room: Room, status: Res<Status>, mut json: ResMut<Json>) {
    let known = room.knowledge();
    let mut rows = Vec::new();
    for row in 0..SIDE {
        let tokens = (0..SIDE).map(|column| text_of(Cell::new(row, column), &known, room.notes()));
        rows.push(tokens.collect::<Vec<_>>().join(" "));
    }
    json.set("found", room.progress.found().len());
    json.set("misses", room.progress.misses().len());
    json.set("room", rows);
    if *status == Status::Won {
        json.set("stars", room.progress.stars());
    }
}

/// A win is ten searches and its misses, so ranking by fewest moves ranks by misses.
pub(super) fn summary(progress: Res<Progress>, setup: Res<Setup>) -> Summary {
    Summary::new(progress.found().len() as u64)
        .stars(progress.stars())
        .worded(progress_in_words(&progress))
        .named(title(&setup))
}
