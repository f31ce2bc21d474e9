//! Reading the window's entities as a player reads the window.

use bevy::prelude::*;

use crate::{
    arcade::{
        grid::Cell,
        screen::{Line, Look, Mark, Tile},
    },
    frontend::window::{
        state::style::Style,
        widgets::{
            art::Art,
            board::{
                grid::{BoardView, Grid},
                tiles::ShownTile,
            },
            button::{Pressable, Selected},
            glyph::Glyph,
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

/// All the text in sight. Widgets of one line that stand side by side share a line, and a board is
/// given as rows of tokens. Brackets stand for a frame around a tile or a button.
pub(crate) fn text_of_window(world: &mut World) -> String {
    let lines: Vec<String> =
        roots(world).into_iter().flat_map(|root| lines_of(world, root)).collect();
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// The visible text of a node and its descendants.
fn lines_of(world: &World, entity: Entity) -> Vec<String> {
    let shows_symbols = world.resource::<Style>().inks.theme.symbols;
    if place_of(world, entity).is_none() {
        return Vec::new();
    }
    if let Some(ShownLines { lines, .. }) = world.get(entity) {
        let text = |line: &Line| line.spans.iter().map(|span| span.shown(shows_symbols)).collect();
        return lines.iter().map(text).collect();
    }
    let parts: Vec<Vec<String>> = children_of(world, entity)
        .iter()
        .map(|child| lines_of(world, *child))
        .filter(|lines| !lines.is_empty())
        .collect();
    if let Some(icon) = world.get::<Icon>(entity) {
        // An icon may have another on top as its child, as an earned star does. Read only the top
        // one.
        return parts.into_iter().next().unwrap_or_else(|| vec![icon.token.shown(shows_symbols)]);
    }
    if world.entity(entity).contains::<BoardView>() {
        return [rows_of_board(world, entity), parts.concat()].concat();
    }
    // One-line children that stand side by side share a line, with wider gaps if any is a button.
    let is_row =
        world.get::<Node>(entity).is_some_and(|node| node.flex_direction == FlexDirection::Row);
    let mut lines = parts.concat();
    if is_row && parts.len() > 1 && parts.iter().all(|lines| lines.len() == 1) {
        let is_button = |child: &Entity| world.entity(*child).contains::<Pressable>();
        let gap = if children_of(world, entity).iter().any(is_button) { "   " } else { " " };
        lines = vec![lines.join(gap)];
    }
    // The window frames a selected button only if it has a background. Brackets show that frame.
    let has_fill = world.get::<Pressable>(entity).is_some_and(|button| button.fill.is_some());
    let is_selected = world.get::<Selected>(entity).is_some_and(|selected| selected.0);
    if has_fill
        && is_selected
        && let Some(first) = lines.first_mut()
    {
        *first = format!("[{first}]");
    }
    lines
}

/// The board's tiles that are in sight. The others have no entity.
fn tiles_of(world: &World, board: Entity) -> Vec<(Entity, &ShownTile)> {
    let children = children_of(world, board).iter();
    children.filter_map(|child| Some((*child, world.get::<ShownTile>(*child)?))).collect()
}

/// A token with its floors before it, in the brackets of its mark.
fn text_of_tile(tile: &Tile, shows_symbols: bool) -> String {
    let mut text: String = tile.floors.iter().map(|floor| floor.shown(shows_symbols)).collect();
    match tile.token.look {
        Look::Gap => text.push('.'),
        _ => text += &tile.token.shown(shows_symbols),
    }
    match tile.mark {
        Some(Mark::Cursor) => format!("[{text}]"),
        Some(Mark::Picked) => format!("<{text}>"),
        Some(Mark::Pointed) => format!("({text})"),
        None => format!(" {text} "),
    }
}

/// The text of a tile or a label, and the position of its centre.
struct Word {
    text: String,
    middle: IVec2,
}

/// A board as lines of text: the tiles in sight and the labels around them, four characters each.
fn rows_of_board(world: &World, board: Entity) -> Vec<String> {
    let (Some(view), Some(grid)) = (world.get::<BoardView>(board), world.get::<Grid>(board)) else {
        return Vec::new();
    };
    let shows_symbols = view.inks.as_ref().unwrap_or(&world.resource::<Style>().inks).theme.symbols;
    let mut words = Vec::new();
    for (_, shown) in tiles_of(world, board) {
        let middle = grid.tile(shown.cell()).center().as_ivec2();
        let text = shown.tile().map(|tile| text_of_tile(tile, shows_symbols));
        words.extend(text.map(|text| Word { text, middle }));
    }
    let arts = children_of(world, board).iter().filter_map(|child| world.get::<Art>(*child));
    for part in arts.flat_map(|art| &art.parts) {
        if let Glyph::Label { text, .. } = &part.glyph {
            words.push(Word { text: format!(" {text} "), middle: part.place.center().as_ivec2() });
        }
    }
    // Sort into reading order. Words at the same height then make one row.
    words.sort_by_key(|word| (word.middle.y, word.middle.x));
    let left = words.iter().map(|word| word.middle.x).min();
    let mut rows = Vec::new();
    for row in words.chunk_by(|one, other| one.middle.y == other.middle.y) {
        // A row with no label at its left, such as the column headings, is indented to line up.
        let indent = if Some(row[0].middle.x) == left { "" } else { "    " };
        rows.push(row.iter().fold(indent.to_owned(), |all, word| format!("{all}{:<4}", word.text)));
    }
    rows
}

/// Every button in sight.
pub(crate) fn buttons(world: &mut World) -> Vec<Entity> {
    let mut all = world.query_filtered::<Entity, With<Pressable>>();
    all.iter(world).filter(|button| place_of(world, *button).is_some()).collect()
}

/// Where `target` is in the window. It names a cell of the board in play, or else some text on a
/// button. Of several such buttons, the one with the shortest text wins. `"Moves > ▸"` finds the
/// `▸` button inside the `Moves` button.
pub(crate) fn find(world: &mut World, target: &str) -> Option<Rect> {
    let boards: Vec<Entity> = world
        .query::<(Entity, &BoardView)>()
        .iter(world)
        .filter(|(_, view)| !view.is_preview)
        .map(|(board, _)| board)
        .collect();
    if let (Ok(cell), Some(board)) = (target.parse::<Cell>(), boards.first()) {
        let (tile, _) = *tiles_of(world, *board).iter().find(|(_, tile)| tile.cell() == cell)?;
        return place_of(world, tile);
    }
    let buttons = buttons(world);
    let mut found: Option<Rect> = None;
    for words in target.split(" > ") {
        // Each part of the target is looked for inside the button that the part before it found.
        let outer = found;
        let places = buttons.iter().filter_map(|button| {
            let (text, place) = (lines_of(world, *button).join(" "), place_of(world, *button)?);
            let is_within = outer.is_none_or(|outer| outer.contains(place.center()));
            (is_within && text.contains(words)).then_some((text.len(), place))
        });
        // Of texts that are equally short, take the topmost, and then the leftmost.
        let first = places.min_by_key(|(length, at)| (*length, at.min.y as u32, at.min.x as u32));
        found = Some(first?.1);
    }
    found
}
