//! Prize hunt's screen and JSON. Nothing here shows an unfound prize until the game is over.

use std::time::Duration;

use bevy::prelude::*;
use glyphcade::{Layers, Look, Paint, Recording, prelude::*};
use serde_json::json;

use super::{Hunt, Prize, ROOM, Search, hunt::TURNS};

/// Whether the frame being drawn is the one in which a box opens.
#[derive(Resource, Default)]
pub(super) struct Opening(bool);

pub(super) fn record_opening(world: &mut World) {
    world.insert_resource(Opening(true));
    Recording::frame(world, Duration::from_millis(450));
    world.insert_resource(Opening(false));
}

/// A box with a lid, a ribbon and a bow.
fn draw_parcel(layers: &mut Layers) {
    let (paper, ribbon) = (Paint::Faded(Role::Blue, 0.45), layers.role());
    layers.add(Layer::block(paper).within(0.24, 0.46, 0.76, 0.82));
    layers.add(Layer::block(paper).within(0.19, 0.31, 0.81, 0.43));
    layers.add(Layer::block(ribbon).within(0.46, 0.31, 0.54, 0.82));
    layers.add(Layer::glyph("▸", ribbon).scaled(0.35).at(0.43, 0.22));
    layers.add(Layer::glyph("◂", ribbon).scaled(0.35).at(0.57, 0.22));
}

fn clue_in_words(around: usize) -> String {
    format!(
        "{around} unfound {} in the eight cells around it",
        if around == 1 { "prize" } else { "prizes" }
    )
}

/// What the turn just taken says.
pub(super) fn show_result(hunt: &Hunt, search: Search, medium: Medium) -> String {
    // The window has the whole history in sight, and at the end the rating takes the clue's place.
    if medium == Medium::Window && hunt.status() != Status::Playing {
        return String::new();
    }
    let line = if medium == Medium::Window { None } else { hunt.history.last().cloned() };
    let clue = search.clue.map(|around| format!("Clue: {}.", clue_in_words(around)));
    line.into_iter().chain(clue).collect::<Vec<_>>().join("\n")
}

pub(super) fn show_room(
    hunt: Res<Hunt>,
    status: Res<Status>,
    setup: Res<Setup>,
    room: Query<(&Cell, &Prize)>,
    opening: Res<Opening>,
    mut screen: ResMut<Screen>,
) {
    let unsearched = Span::new(".", Role::Red).look(Look::Drawn(draw_parcel));
    let (empty, prize, missed) = (
        Span::new("x", Role::Text).symbol('×'),
        Span::new("$", Role::Yellow).symbol('★'),
        Span::new("*", Role::Blue).symbol('☆'),
    );
    let is_over = *status != Status::Playing && !opening.0;
    let mut tiles = Tiles::new(ROOM).labelled(|row| row.to_string(), |column| column.to_string());
    for (&cell, here) in &room {
        let searches = || hunt.searches.iter().filter(|search| search.cell == cell);
        let Some(latest) = searches().next_back() else {
            let (token, name) = if is_over && here.hidden {
                (&missed, "a missed prize")
            } else {
                (&unsearched, "not searched")
            };
            tiles.put(cell, token.clone(), name);
            continue;
        };
        match (searches().any(|search| search.found), latest.clue) {
            (true, None) => tiles.put(cell, prize.clone(), "prize found"),
            (false, None) => tiles.put(cell, empty.clone(), "nothing found"),
            (true, Some(around)) => {
                let token = Span::new(format!("${around}"), Role::Yellow).symbol('★');
                tiles.put(cell, token, format!("prize found, with {}", clue_in_words(around)));
            }
            (false, Some(around)) => tiles.put(
                cell,
                around.to_string(),
                format!("nothing found, with {}", clue_in_words(around)),
            ),
        }
    }
    if opening.0
        && let Some(search) = hunt.searches.last()
    {
        tiles.reveal(search.cell, unsearched.clone());
    }
    screen.board = Some(tiles);
    let (turns, found) = (hunt.turns_left() as u64, hunt.found() as u64);
    screen.status = vec![
        Line::from(format!("Turns left {turns}")).as_counter("Turns", turns, turns == 1),
        Line::from(format!("Prizes {found}")).as_counter("Prizes", found, false),
    ];
    let searched = if setup.has("clues") {
        Line::legend("2", "prizes around it")
    } else {
        Line::legend(empty, "nothing there")
    };
    screen.legend =
        vec![Line::legend(unsearched, "not searched"), searched, Line::legend(prize, "your prize")];
    screen.legend.extend(is_over.then(|| Line::legend(missed, "missed prize")));
}

pub(super) fn ask_for_a_cell(status: Res<Status>, mut screen: ResMut<Screen>) {
    screen.prompt = (*status == Status::Playing).then(|| "Row and column (0 to 5):".to_owned());
}

pub(super) fn show_rating(
    hunt: Res<Hunt>,
    status: Res<Status>,
    medium: Res<Medium>,
    opening: Res<Opening>,
    mut screen: ResMut<Screen>,
) {
    if *status != Status::Playing && !opening.0 {
        let prizes = if hunt.found() == 1 { "prize" } else { "prizes" };
        let mut verdict = format!("You found {} {prizes}. Rating: {}", hunt.found(), hunt.rating());
        if *medium == Medium::Window {
            verdict.push(' ');
            verdict.extend((0..TURNS).map(|turn| if turn < hunt.found() { '★' } else { '☆' }));
        }
        screen.banner = Some(Span::new(verdict, Role::Strong).into());
    }
}

pub(super) fn show_history(
    hunt: Res<Hunt>,
    status: Res<Status>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    if *medium == Medium::Window {
        // A line for every turn, so that the room stays put as they fill.
        let lines = (0..TURNS).map(|turn| hunt.history.get(turn).map_or("", String::as_str));
        screen.notes.extend(lines.map(|line| Line::from(line.to_owned())));
    } else if *status != Status::Playing {
        screen.notes.extend(hunt.history.iter().cloned().map(Line::from));
    }
}

pub(super) fn report(
    hunt: Res<Hunt>,
    status: Res<Status>,
    room: Query<(&Cell, &Prize)>,
    mut json: ResMut<Json>,
) {
    let is_over = *status != Status::Playing;
    let searched = |search: &Search| json!({"row": search.cell.row(), "column": search.cell.column(), "found": search.found, "clue": search.clue});
    json.set("turn", hunt.searches.len());
    json.set("found", hunt.found());
    json.set("rating", is_over.then(|| hunt.rating()));
    json.set("history", &hunt.history);
    json.set("searched", hunt.searches.iter().map(searched).collect::<Vec<_>>());
    if is_over {
        let missed: CellSet =
            room.iter().filter(|(_, prize)| prize.hidden).map(|(cell, _)| *cell).collect();
        json.set(
            "missed",
            missed
                .iter()
                .map(|cell| json!({"row": cell.row(), "column": cell.column()}))
                .collect::<Vec<_>>(),
        );
    }
}

pub(super) fn summary(hunt: Res<Hunt>, setup: Res<Setup>) -> Summary {
    let room = if setup.has("random") { "random" } else { "classic" };
    let clues = if setup.has("clues") { ", clues" } else { "" };
    Summary::new(hunt.found() as u64).dealt_as(room).named(format!("Prize hunt, {room}{clues}"))
}
