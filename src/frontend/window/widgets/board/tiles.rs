//! An entity for each tile in sight. A tile's token is a child entity, so that it can be animated
//! alone.

use bevy::{platform::collections::HashSet, prelude::*};

use super::{
    artwork::{ground_of, parts_of_mark, parts_under},
    effects::Pose,
    grid::{BoardView, Grid},
};
use crate::{
    arcade::{
        grid::Cell,
        player::Ink,
        screen::{Depth, Mark, Paint, Role, Tile, Tiles},
    },
    frontend::window::{
        state::{inks::Inks, pointing::Pointing, style::Style},
        widgets::art::{Art, Part, node_at},
    },
};

/// On a board of at least this many cells, the cursor's row and column are lit to make it easy to
/// find.
const LARGE_BOARD: usize = 180;

/// A tile of a board in the window. Its glyphs are its descendants.
#[derive(Component)]
#[require(Art)]
pub struct ShownTile {
    cell: Cell,
    token: Entity,
    /// What it was last drawn from: the tile, its size and its ground.
    drawn: Option<(Tile, Vec2, Ink)>,
}

impl ShownTile {
    /// The cell that it shows.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// What it shows there, or `None` if it has not been drawn yet.
    pub fn tile(&self) -> Option<&Tile> {
        self.drawn.as_ref().map(|(tile, ..)| tile)
    }
}

#[derive(Component)]
#[require(Art, Pickable = Pickable::IGNORE, GlobalZIndex = GlobalZIndex::from(Depth::Piece))]
pub(super) struct Token;

/// Spawns, moves and despawns tile entities, so that there is one for each cell in sight.
pub(super) fn sync_tile_entities(
    boards: Query<(Entity, &Grid, Option<&Children>), Changed<Grid>>,
    mut tiles: Query<(&ShownTile, &mut Node)>,
    style: Res<Style>,
    mut commands: Commands,
) {
    for (board, grid, children) in &boards {
        let mut known = HashSet::<Cell>::new();
        for &child in children.into_iter().flatten() {
            let Ok((tile, mut node)) = tiles.get_mut(child) else { continue };
            if grid.shows(tile.cell) {
                *node = node_at(grid.tile(tile.cell), &style);
                known.insert(tile.cell);
            } else {
                commands.entity(child).despawn();
            }
        }
        for cell in grid.cells().filter(|cell| !known.contains(cell)) {
            let whole = Node { width: percent(100), height: percent(100), ..default() };
            let token = commands.spawn((Token, whole)).id();
            let tile = ShownTile { cell, token, drawn: None };
            commands
                .spawn((tile, node_at(grid.tile(cell), &style), ChildOf(board)))
                .add_child(token);
        }
    }
}

/// The cell whose row and column are lit, on a large board.
fn crosshair(board: &Tiles) -> Option<Cell> {
    if board.storeys.is_empty() && board.size.rows() * board.size.columns() >= LARGE_BOARD {
        board.find(Mark::Cursor).or(board.find(Mark::Picked))
    } else {
        None
    }
}

/// The background of the cursor's row and column. It is fainter in a theme of one colour.
fn lit_ground(inks: &Inks) -> Ink {
    let has_hues = inks.theme.ink(Role::Blue) != inks.theme.ink(Role::Text);
    inks.paint(Paint::Tint(Role::Blue, if has_hues { 1.0 } else { 0.3 }), inks.theme.tile())
}

/// Redraws each tile whose contents, size or background have changed.
pub(super) fn draw_tiles(
    boards: Query<(&BoardView, &Grid, &Children)>,
    mut tiles: Query<(&mut ShownTile, &mut Art)>,
    mut tokens: Query<&mut Art, (With<Token>, Without<ShownTile>)>,
    pointing: Res<Pointing>,
    style: Res<Style>,
) {
    for (view, grid, children) in &boards {
        let Some(board) = &view.tiles else { continue };
        let (inks, crosshair) = (view.inks(&style), crosshair(board));
        let mut shown_tiles = tiles.iter_many_mut(children);
        while let Some((mut shown, mut art)) = shown_tiles.fetch_next() {
            let (cell, size) = (shown.cell, grid.tile(shown.cell).size());
            let Some(tile) = board.get(cell) else { continue };
            let is_lit = crosshair.is_some_and(|centre| {
                centre.row() == cell.row() || centre.column() == cell.column()
            });
            // A floor's tint matters to the game, so the crosshair does not replace it.
            let mut ground = if is_lit && tile.floors.is_empty() {
                lit_ground(inks)
            } else {
                ground_of(tile, inks)
            };
            // The tile under the pointer is highlighted, and more so while the pointer is down.
            if pointing.cell == Some(cell) && !view.is_preview {
                ground = inks.lifted(ground, if pointing.drag.is_some() { 0.24 } else { 0.13 });
            }
            if let Some((old_tile, old_size, old_ground)) = &shown.drawn
                && (old_tile, *old_size, *old_ground) == (tile, size, ground)
            {
                continue;
            }
            art.parts = parts_under(tile, size, ground, inks);
            if let Some(mark) = tile.mark {
                art.parts.extend(parts_of_mark(mark, size, inks));
            }
            if let Ok(mut token) = tokens.get_mut(shown.token) {
                let layers = tile.token.layers(inks.theme.symbols);
                token.parts =
                    layers.iter().map(|layer| Part::of_layer(layer, size, ground, inks)).collect();
            }
            shown.drawn = Some((tile.clone(), size, ground));
        }
    }
}

/// Poses each token for the current moment of its motion, or puts it at rest if it has none.
pub(super) fn move_tokens(
    boards: Query<(&BoardView, &Grid)>,
    tiles: Query<(&ShownTile, &ChildOf)>,
    mut tokens: Query<(&mut UiTransform, &mut Art), With<Token>>,
    style: Res<Style>,
) {
    for (shown, child_of) in &tiles {
        let Ok((view, grid)) = boards.get(child_of.parent()) else { continue };
        let Ok((mut transform, mut art)) = tokens.get_mut(shown.token) else { continue };
        let pose = match shown.tile().and_then(|tile| tile.motion) {
            Some(motion) => Pose::of_token(grid, shown.cell, motion, view.progress),
            None => Pose::REST,
        };
        pose.apply(&mut transform, &mut art, &style);
    }
}
