//! A puzzle's board: a building in the window, and two rows of doors anywhere else.

use bevy::{ecs::system::SystemParam, prelude::*};
use glyphcade::{IsUpright, Layers, Look, Paint, prelude::*};

use super::{
    super::{
        Door, School,
        corridor::{empty_floors, token},
        walk::Walk,
    },
    Chosen, Floor, Route, Solution,
    commands::line_for,
    doors::last_start,
    sendings::Sendings,
    view::{effect_in_words, place_in_words},
};

/// A phone has room for so many doors in a row, each wide enough for a finger.
const MOST_COLUMNS_UPRIGHT: usize = 8;

/// The puzzle in play, to read.
#[derive(SystemParam)]
pub(super) struct Puzzle<'w, 's> {
    school: Res<'w, School>,
    doors: Query<'w, 's, &'static Door>,
    solution: Res<'w, Solution>,
    sendings: Res<'w, Sendings>,
    chosen: Res<'w, Chosen>,
    walk: Res<'w, Walk>,
    status: Res<'w, Status>,
}

/// How each floor's doors are set out in rows. The second floor is on top.
#[derive(Clone, Copy)]
struct Layout {
    columns: usize,
    rows_per_floor: usize,
}

impl Layout {
    fn cell_of(self, floor: Floor, number: usize) -> Cell {
        let top_row = if floor == Floor::First { self.rows_per_floor } else { 0 };
        Cell::new(top_row + (number - 1) / self.columns, (number - 1) % self.columns)
    }
}

pub(super) fn draw(
    puzzle: Puzzle,
    medium: Res<Medium>,
    is_upright: Res<IsUpright>,
    mut screen: ResMut<Screen>,
) {
    screen.board = Some(match *medium {
        Medium::Window => building(&puzzle, is_upright.0),
        _ => two_rows(&puzzle),
    });
}

fn state_in_words(is_open: bool) -> &'static str {
    if is_open { "open" } else { "closed" }
}

/// The board for the console. Its rows are named after the floors, and its columns after the doors.
fn two_rows(puzzle: &Puzzle) -> Tiles {
    let layout = Layout { columns: puzzle.school.rooms, rows_per_floor: 1 };
    let mut tiles = Tiles::new(Size::new(2, layout.columns))
        .labelled(|row| (2 - row).to_string(), |column| (column + 1).to_string());
    for door in &puzzle.doors {
        let route = Route { floor: door.floor, door: door.number as usize, step: puzzle.chosen.0 };
        if let Some(tile) = tiles.get_mut(layout.cell_of(route.floor, route.door)) {
            tile.token = if door.open { "/" } else { "#" }.into();
            tile.name = state_in_words(door.open).to_owned();
            tile.command = Some(line_for(route));
        }
    }
    tiles
}

/// The board for the window. On a phone each floor is folded into several rows.
fn building(puzzle: &Puzzle, is_upright: bool) -> Tiles {
    let rooms = puzzle.school.rooms;
    let rows_per_floor = if is_upright { rooms.div_ceil(MOST_COLUMNS_UPRIGHT) } else { 1 };
    let layout = Layout { columns: rooms.div_ceil(rows_per_floor), rows_per_floor };
    let visitors_row = 2 * rows_per_floor;
    let mut tiles = empty_floors(rows_per_floor, Size::new(visitors_row + 1, layout.columns))
        .with_storey(visitors_row, "Visitors");
    for door in &puzzle.doors {
        if let Some(tile) = tiles.get_mut(layout.cell_of(door.floor, door.number as usize)) {
            draw_door(tile, door, puzzle, layout);
        }
    }
    let steps = puzzle.solution.steps();
    let first_column = (layout.columns - steps.len()) / 2;
    for (column, step) in (first_column..).zip(steps) {
        if let Some(tile) = tiles.get_mut(Cell::new(visitors_row, column)) {
            draw_visitor(tile, step, puzzle, layout);
        }
    }
    if let Some(leg) = puzzle.walk.leg {
        let cell_of = |number: u32| layout.cell_of(leg.floor, number as usize);
        tiles.walk(cell_of(leg.from), cell_of(leg.to));
    }
    tiles
}

/// Fills in a door's tile, which previews and sends the chosen visitor's route from there.
fn draw_door(tile: &mut Tile, door: &Door, puzzle: &Puzzle, layout: Layout) {
    let route = Route { floor: door.floor, door: door.number as usize, step: puzzle.chosen.0 };
    let is_open = puzzle.walk.shows_open(door);
    tile.token = token(is_open, door.number);
    tile.command = Some(line_for(route));
    let effect = if *puzzle.status != Status::Playing {
        state_in_words(is_open).to_owned()
    } else if puzzle.sendings.route_of(route.step) == Some(route) {
        format!("visitor {} is here", route.step)
    } else if route.door > last_start(route.step, puzzle.school.rooms) {
        format!("visitor {} cannot start so far along", route.step)
    } else {
        preview(tile, route, puzzle, layout);
        format!("visitor {} {}", route.step, effect_in_words(route, &puzzle.school))
    };
    tile.name = format!("Door {}: {effect}", route.door);

    let has_started_here =
        |step: &usize| puzzle.sendings.route_of(*step) == Some(Route { step: *step, ..route });
    // A badge shows each visitor who started here: from the left.
    let places_across = [0.28, 0.72, 0.5];
    for (step, across) in
        puzzle.solution.steps().into_iter().filter(has_started_here).zip(places_across)
    {
        let digit = &"012345678"[step..=step];
        tile.add_layer(sign("●", Role::Blue).scaled(1.1).at(across, 0.76));
        tile.add_layer(sign(digit, Paint::Background).scaled(0.7).at(across, 0.76));
    }
}

/// A small sign that lies over a door, and not under it.
fn sign(text: &'static str, paint: impl Into<Paint>) -> Layer {
    Layer::sign_on_edge(Side::Up, text, paint)
}

/// Makes the tile point out the doors of a route, while the player is on it.
fn preview(tile: &mut Tile, route: Route, puzzle: &Puzzle, layout: Layout) {
    for number in route.numbers(puzzle.school.rooms) {
        let cell = layout.cell_of(route.floor, number);
        tile.add_preview(cell, sign("●", Paint::Background).scaled(1.3).at(0.5, 0.76));
        tile.add_preview(cell, sign("●", Role::Green).scaled(0.9).at(0.5, 0.76));
    }
}

/// Fills in a visitor's tile. Pressing it chooses the visitor, and pressing again calls it back.
fn draw_visitor(tile: &mut Tile, step: usize, puzzle: &Puzzle, layout: Layout) {
    let route = puzzle.sendings.route_of(step);
    let is_chosen = step == puzzle.chosen.0;
    let (face, role) = if route.is_some() { ("✓", Role::Dim) } else { ("☻", Role::Yellow) };
    let look = Look::Drawn(if is_chosen { draw_chosen } else { draw_face_and_step });
    tile.token = Span::new(format!("{face}{step}"), role).look(look);
    tile.name = format!("Visitor {step} {}", place_in_words(route));
    tile.command = Some(format!("visitor {step}"));
    if let Some(route) = route {
        tile.second_command = Some(format!("recall {step}"));
        if is_chosen {
            tile.command.clone_from(&tile.second_command);
            preview(tile, route, puzzle, layout);
        }
    }
}

fn draw_face_and_step(layers: &mut Layers) {
    layers.add(Layer::glyph(layers.first(), layers.role()).scaled(0.5).at(0.5, 0.3));
    layers.add(Layer::glyph(layers.rest(), Role::Text).scaled(0.5).at(0.5, 0.72));
}

fn draw_chosen(layers: &mut Layers) {
    layers.add(Layer::block(Paint::Tint(Role::Green, 1.0)));
    layers.add_frame(0.02, 0.05, Role::Green);
    draw_face_and_step(layers);
}
