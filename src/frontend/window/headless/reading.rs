//! Reading the window's entities as a player reads the window.

use bevy::prelude::*;

use crate::{
    arcade::{
        grid::Cell,
        screen::{Line, Look, Mark},
    },
    frontend::window::{
        state::style::Style,
        widgets::{
            board::{grid::BoardView, tiles::ShownTile},
            button::{Pressable, Selected},
            icon::Icon,
            words::ShownLines,
        },
    },
};

/// Where a node is, in physical pixels, unless it is hidden.
pub(crate) fn place_of(world: &World, entity: Entity) -> Option<Rect> {
    let node = world.get::<ComputedNode>(entity).filter(|node| !node.is_empty())?;
    let middle = world.get::<UiGlobalTransform>(entity)?.translation;
    world
        .get::<InheritedVisibility>(entity)?
        .get()
        .then(|| Rect::from_center_size(middle, node.size()))
}

fn children_of(world: &World, entity: Entity) -> &[Entity] {
    world.get::<Children>(entity).map_or(&[], |children| children)
}

fn roots(world: &mut World) -> Vec<Entity> {
    world.query_filtered::<Entity, (With<Node>, Without<ChildOf>)>().iter(world).collect()
}

/// All the text in sight. What stands side by side is on one line where each is a single line, and
/// a board comes as rows of tokens. Brackets stand for a frame around a tile or a button.
pub(crate) fn text_of_window(world: &mut World) -> String {
    let lines: Vec<String> =
        roots(world).into_iter().flat_map(|root| lines_of(world, root)).collect();
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn lines_of(world: &World, entity: Entity) -> Vec<String> {
    let shows_symbols = world.resource::<Style>().inks.theme.symbols;
    if place_of(world, entity).is_none() {
        return Vec::new();
    }
    if let Some(ShownLines(lines)) = world.get(entity) {
        let text = |line: &Line| line.spans.iter().map(|span| span.shown(shows_symbols)).collect();
        return lines.iter().map(text).collect();
    }
    let parts: Vec<Vec<String>> = children_of(world, entity)
        .iter()
        .map(|child| lines_of(world, *child))
        .filter(|lines| !lines.is_empty())
        .collect();
    if let Some(icon) = world.get::<Icon>(entity) {
        // One icon may lie over another.
        return parts.into_iter().next().unwrap_or_else(|| vec![icon.token.shown(shows_symbols)]);
    }
    if world.entity(entity).contains::<BoardView>() {
        return [rows_of_board(world, entity), parts.concat()].concat();
    }
    let is_row =
        world.get::<Node>(entity).is_some_and(|node| node.flex_direction == FlexDirection::Row);
    let mut lines = parts.concat();
    if is_row && parts.len() > 1 && parts.iter().all(|lines| lines.len() == 1) {
        lines = vec![lines.join("   ")];
    }
    let has_frame = world.get::<Pressable>(entity).is_some_and(|button| button.fill.is_some());
    if has_frame && world.get::<Selected>(entity).is_some_and(|selected| selected.0) {
        lines.iter_mut().take(1).for_each(|line| *line = format!("[{line}]"));
    }
    lines
}

fn tiles_of(world: &World, board: Entity) -> Vec<(Entity, &ShownTile)> {
    let children = children_of(world, board).iter();
    let mut tiles: Vec<_> =
        children.filter_map(|child| Some((*child, world.get::<ShownTile>(*child)?))).collect();
    tiles.sort_by_key(|(_, tile)| (tile.cell().row(), tile.cell().column()));
    tiles
}

/// Each token with its floors before it.
fn rows_of_board(world: &World, board: Entity) -> Vec<String> {
    let view = world.get::<BoardView>(board).and_then(|view| view.inks.as_ref());
    let shows_symbols = view.unwrap_or(&world.resource::<Style>().inks).theme.symbols;
    let text_of = |(_, shown): &(Entity, &ShownTile)| {
        let Some(tile) = shown.tile() else { return String::new() };
        let mut text: String = tile.floors.iter().map(|floor| floor.shown(shows_symbols)).collect();
        text += &if tile.token.look == Look::Gap {
            ".".to_owned()
        } else {
            tile.token.shown(shows_symbols)
        };
        match tile.mark {
            Some(Mark::Cursor) => format!("[{text}]"),
            Some(Mark::Picked) => format!("<{text}>"),
            Some(Mark::Pointed) => format!("({text})"),
            None => format!(" {text} "),
        }
    };
    let tiles = tiles_of(world, board);
    let rows = tiles.chunk_by(|(_, one), (_, other)| one.cell().row() == other.cell().row());
    rows.map(|row| row.iter().map(|tile| format!("{:<4}", text_of(tile))).collect()).collect()
}

/// The middle of a cell of the board in play, or else of the smallest button that has these words.
pub(crate) fn find(world: &mut World, target: &str) -> Option<Vec2> {
    let boards: Vec<Entity> = world
        .query::<(Entity, &BoardView)>()
        .iter(world)
        .filter(|(_, view)| !view.is_preview)
        .map(|(board, _)| board)
        .collect();
    let buttons: Vec<Entity> =
        world.query_filtered::<Entity, With<Pressable>>().iter(world).collect();
    if let (Ok(cell), Some(board)) = (target.parse::<Cell>(), boards.first()) {
        let (tile, _) = *tiles_of(world, *board).iter().find(|(_, tile)| tile.cell() == cell)?;
        return Some(place_of(world, tile)?.center());
    }
    let texts = buttons.into_iter().map(|button| (lines_of(world, button).join(" "), button));
    let places = texts
        .filter(|(text, _)| text.contains(target))
        .filter_map(|(text, button)| Some((text.len(), place_of(world, button)?.center())));
    places
        .min_by_key(|(length, middle)| (*length, middle.y as u32, middle.x as u32))
        .map(|(_, middle)| middle)
}
