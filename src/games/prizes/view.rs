//! Prize hunt's screen and JSON. Nothing here shows an unfound prize until the game is over.

use std::time::Duration;

use bevy::prelude::*;
use glyphcade::{Layers, Look, Paint, Recording, prelude::*};
use serde_json::{Value, json};

use super::{Hunt, Prize, ROOM, Search, hunt::TURNS};

/// Whether the frame being drawn is the one in which a box opens.
#[derive(Resource, Default)]
pub(super) struct Opening {
    pub is_shown: bool,
}

const OPENING_TIME: Duration = Duration::from_millis(450);

/// Records the frame in which the searched box opens. `Recording::frame` draws the game at once, so
/// `Opening` is set for that frame only.
pub(super) fn record_opening(world: &mut World) {
    world.insert_resource(Opening { is_shown: true });
    Recording::frame(world, OPENING_TIME);
    world.insert_resource(Opening { is_shown: false });
}

/// Whether to show the rating and the missed prizes. They wait until the last box has opened.
pub(super) fn shows_ending(status: Status, opening: &Opening) -> bool {
    status != Status::Playing && !opening.is_shown
}

fn unsearched_token() -> Span {
    Span::new(".", Role::Red).look(Look::Drawn(draw_parcel))
}

fn empty_token() -> Span {
    Span::new("x", Role::Text).symbol('×')
}

fn prize_token() -> Span {
    Span::new("$", Role::Yellow).symbol('★')
}

pub(super) fn missed_token() -> Span {
    Span::new("*", Role::Blue).symbol('☆')
}

/// Draws a box, its lid, a ribbon, and the two halves of a bow. `within` takes left, top, right and
/// bottom as fractions of the tile.
pub(super) fn draw_parcel(layers: &mut Layers) {
    let paper = Paint::Faded(Role::Blue, 0.45);
    let ribbon = layers.role();
    layers.add(Layer::block(paper).within(0.24, 0.46, 0.76, 0.82));
    layers.add(Layer::block(paper).within(0.19, 0.31, 0.81, 0.43));
    layers.add(Layer::block(ribbon).within(0.46, 0.31, 0.54, 0.82));
    layers.add(Layer::glyph("▸", ribbon).scaled(0.35).at(0.43, 0.22));
    layers.add(Layer::glyph("◂", ribbon).scaled(0.35).at(0.57, 0.22));
}

fn prize_or_prizes(count: usize) -> &'static str {
    if count == 1 { "prize" } else { "prizes" }
}

fn clue_in_words(around: usize) -> String {
    format!("{around} unfound {} in the eight cells around it", prize_or_prizes(around))
}

/// The reply to the turn just taken.
pub(super) fn result_in_words(hunt: &Hunt, search: Search, medium: Medium) -> String {
    // Once the game is over, the window shows the rating where this reply would go.
    if medium == Medium::Window && hunt.status() != Status::Playing {
        return String::new();
    }
    let mut lines = Vec::new();
    // The window has the whole history in sight already.
    if medium != Medium::Window {
        lines.extend(hunt.history.last().cloned());
    }
    if let Some(around) = search.clue {
        lines.push(format!("Clue: {}.", clue_in_words(around)));
    }
    lines.join("\n")
}

pub(super) fn show_room(
    hunt: Res<Hunt>,
    status: Res<Status>,
    room: Query<(&Cell, &Prize)>,
    opening: Res<Opening>,
    mut screen: ResMut<Screen>,
) {
    let mut tiles = Tiles::new(ROOM).labelled(|row| row.to_string(), |column| column.to_string());
    for (&cell, prize) in &room {
        if let Some(latest) = hunt.searches.iter().rfind(|search| search.cell == cell) {
            // A cell can be searched twice, and then the second search finds nothing.
            let had_prize = hunt.searches.iter().any(|search| search.cell == cell && search.found);
            let (token, name) = searched_tile(had_prize, latest.clue);
            tiles.put(cell, token, name);
        } else if prize.hidden && shows_ending(*status, &opening) {
            tiles.put(cell, missed_token(), "a missed prize");
        } else {
            tiles.put(cell, unsearched_token(), "not searched");
        }
    }
    if opening.is_shown
        && let Some(search) = hunt.searches.last()
    {
        tiles.reveal(search.cell, unsearched_token());
    }
    screen.board = Some(tiles);
}

/// The token of a cell that has been searched, and its name in words.
fn searched_tile(had_prize: bool, clue: Option<usize>) -> (Span, String) {
    let token = match (had_prize, clue) {
        (true, None) => prize_token(),
        (false, None) => empty_token(),
        (true, Some(around)) => Span::new(format!("${around}"), Role::Yellow).symbol('★'),
        (false, Some(around)) => Span::from(around.to_string()),
    };
    let outcome = if had_prize { "prize found" } else { "nothing found" };
    let name = match clue {
        Some(around) => format!("{outcome}, with {}", clue_in_words(around)),
        None => outcome.to_owned(),
    };
    (token, name)
}

pub(super) fn show_counters(hunt: Res<Hunt>, mut screen: ResMut<Screen>) {
    let turns = hunt.turns_left() as u64;
    let found = hunt.found() as u64;
    // The last argument of `as_counter` asks for a warning that the number is low.
    screen.status = vec![
        Line::from(format!("Turns left {turns}")).as_counter("Turns", turns, turns == 1),
        Line::from(format!("Prizes {found}")).as_counter("Prizes", found, false),
    ];
}

pub(super) fn show_legend(
    status: Res<Status>,
    setup: Res<Setup>,
    opening: Res<Opening>,
    mut screen: ResMut<Screen>,
) {
    let searched = if setup.has("clues") {
        Line::legend("2", "prizes around it")
    } else {
        Line::legend(empty_token(), "nothing there")
    };
    screen.legend = vec![
        Line::legend(unsearched_token(), "not searched"),
        searched,
        Line::legend(prize_token(), "your prize"),
    ];
    if shows_ending(*status, &opening) {
        screen.legend.push(Line::legend(missed_token(), "missed prize"));
    }
}

pub(super) fn ask_for_a_cell(status: Res<Status>, mut screen: ResMut<Screen>) {
    screen.prompt = match *status {
        Status::Playing => Some("Row and column (0 to 5):".to_owned()),
        _ => None,
    };
}

pub(super) fn show_rating(
    hunt: Res<Hunt>,
    status: Res<Status>,
    medium: Res<Medium>,
    opening: Res<Opening>,
    mut screen: ResMut<Screen>,
) {
    if shows_ending(*status, &opening) {
        let prizes = prize_or_prizes(hunt.found());
        let mut verdict = format!("You found {} {prizes}. Rating: {}", hunt.found(), hunt.rating());
        if *medium == Medium::Window {
            // One star for each turn, filled for each prize found.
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
        // Turns yet to come get a blank line, so that the board stays put as the history grows.
        for turn in 0..TURNS {
            let line = hunt.history.get(turn).cloned().unwrap_or_default();
            screen.notes.push(line.into());
        }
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
    let rating = if is_over { Some(hunt.rating()) } else { None };
    let searched: Vec<Value> = hunt.searches.iter().map(search_as_json).collect();
    json.set("turn", hunt.searches.len());
    json.set("found", hunt.found());
    json.set("rating", rating);
    json.set("history", &hunt.history);
    json.set("searched", searched);
    if is_over {
        // The set puts them in reading order, which a query does not.
        let cells: CellSet =
            room.iter().filter(|(_, prize)| prize.hidden).map(|(cell, _)| *cell).collect();
        let missed: Vec<Value> = cells.iter().map(cell_as_json).collect();
        json.set("missed", missed);
    }
}

fn cell_as_json(cell: Cell) -> Value {
    json!({"row": cell.row(), "column": cell.column()})
}

fn search_as_json(search: &Search) -> Value {
    json!({
        "row": search.cell.row(),
        "column": search.cell.column(),
        "found": search.found,
        "clue": search.clue,
    })
}

/// The score and the title under which a hunt is listed.
pub(super) fn summary(hunt: Res<Hunt>, setup: Res<Setup>) -> Summary {
    let room = if setup.has("random") { "random" } else { "classic" };
    let clues = if setup.has("clues") { ", clues" } else { "" };
    // Clues do not move the prizes, so a room counts as the same deal with or without them.
    Summary::new(hunt.found() as u64).dealt_as(room).named(format!("Prize hunt, {room}{clues}"))
}
