//! What stands around the tiles: their coordinates and the arrows that scroll them, or a building.

use bevy::prelude::*;

use super::grid::{ARROW_GAP, BAND, BoardView, Grid, ROOF, least_arrow_width};
use crate::{
    arcade::{
        grid::Cell,
        screen::{Depth, Mark, Role, Span, Tiles},
    },
    frontend::window::{
        state::{font::FontStep, inks::Inks, style::Style},
        widgets::{
            art::{Art, Part, node_at},
            button::{Deed, Pressable, centred},
            glyph::Glyph,
            words::Words,
        },
    },
};

/// Marks the child of a board that draws its labels or its building.
#[derive(Component)]
pub(super) struct Surround;

#[derive(Component)]
pub(super) struct Arrow;

/// Draws each board's labels or its building, in one child that lies behind the tiles. When the
/// board's layout changes, it also respawns the arrows that scroll it.
pub(super) fn draw_surround(
    boards: Query<(Entity, &BoardView, Ref<Grid>, Option<&Children>)>,
    mut surrounds: Query<&mut Art, With<Surround>>,
    arrows: Query<Entity, With<Arrow>>,
    style: Res<Style>,
    mut commands: Commands,
) {
    for (entity, view, grid, children) in &boards {
        let children = children.map_or(&[][..], |children| children);
        let art = Art::of(match &view.tiles {
            Some(board) if grid.has_labels => labels(board, &grid, &style),
            Some(board) if !board.storeys.is_empty() && !grid.rows.is_empty() => {
                building(board, &grid, view.inks(&style))
            }
            _ => Vec::new(),
        });
        match surrounds.iter_many_mut(children).fetch_next() {
            Some(mut old) => {
                old.set_if_neq(art);
            }
            None => {
                commands.spawn((
                    Surround,
                    art,
                    node_at(Rect::default(), &style),
                    ZIndex(-1),
                    ChildOf(entity),
                ));
            }
        }
        if grid.is_changed() {
            arrows.iter_many(children).for_each(|arrow| commands.entity(arrow).despawn());
            // The arrows stand in the labels' margin. The zoom pad, if shown, has its own.
            if let Some(board) = &view.tiles
                && grid.has_labels
                && grid.pad.is_none()
            {
                spawn_arrows(&mut commands, entity, board, &grid, &style);
            }
        }
    }
}

/// The row and column labels, and any captions. Those of the cursor's row and column stand out.
fn labels(board: &Tiles, grid: &Grid, style: &Style) -> Vec<Part> {
    let cursor = board.find(Mark::Cursor).or(board.find(Mark::Picked));
    // Labels are in the ordinary font, unless the cells are too small for it.
    let font = style.font.min(FontStep::at_most(grid.cell.y * 0.7));
    let theme = &style.inks.theme;
    let label = |text: &str, middle: Vec2, is_at_cursor: bool| Part {
        glyph: Glyph::Label { text: text.to_owned(), font, is_bold: is_at_cursor && theme.bold },
        place: Rect::from_center_size(middle, Vec2::splat(font.line())),
        ink: theme.ink(if is_at_cursor { Role::Strong } else { Role::Dim }),
        depth: Depth::Ground,
    };
    let area = grid.area();
    // The centres of the row labels are at `left`, and those of the column labels at `above`.
    let left = area.min.x - (board.label_width() + 1) as f32 * font.advance() / 2.0;
    let above = area.min.y - font.line() * 0.65;
    let mut parts = Vec::new();
    for row in grid.rows.clone() {
        let middle = Vec2::new(left, grid.tile(Cell::new(row, 0)).center().y);
        let is_at_cursor = cursor.is_some_and(|cell| cell.row() == row);
        parts.push(label(&board.row_labels[row], middle, is_at_cursor));
    }
    for column in grid.columns.clone() {
        let tile = grid.tile(Cell::new(0, column));
        let is_at_cursor = cursor.is_some_and(|cell| cell.column() == column);
        let middle = Vec2::new(tile.center().x, above);
        parts.push(label(&board.column_labels[column], middle, is_at_cursor));
        if let Some((_, caption)) = board.captions.iter().find(|(start, _)| *start == column) {
            // A caption starts at its column's left edge, a line above the column labels.
            let half_width = caption.chars().count() as f32 * font.advance() / 2.0;
            parts.push(label(
                caption,
                Vec2::new(tile.min.x + half_width, above - font.line()),
                false,
            ));
        }
    }
    parts
}

/// Spawns a scroll arrow to the right of the board for each direction that has cells out of sight.
fn spawn_arrows(
    commands: &mut Commands,
    entity: Entity,
    board: &Tiles,
    grid: &Grid,
    style: &Style,
) {
    let area = grid.area();
    let width = (2.8 * style.font.advance()).max(least_arrow_width(style));
    // Each of the four arrows has its own quarter of the board's height, whether shown or not.
    let size = Vec2::new(width, (area.height() / 4.0).floor());
    let arrows = [
        ("▲", IVec2::NEG_Y, grid.rows.start > 0),
        ("◄", IVec2::NEG_X, grid.columns.start > 0),
        ("►", IVec2::X, grid.columns.end < board.size.columns()),
        ("▼", IVec2::Y, grid.rows.end < board.size.rows()),
    ];
    for (at, (arrow, way, has_more)) in arrows.into_iter().enumerate() {
        if has_more {
            let min = Vec2::new(area.max.x + ARROW_GAP, area.min.y + at as f32 * size.y);
            let Node { left, top, width, height, position_type, .. } =
                node_at(Rect { min, max: min + size }, style);
            commands.spawn((
                Arrow,
                Pressable { deed: Deed::Scroll(entity, way), fill: None },
                Node { left, top, width, height, position_type, ..centred(0.0) },
                ChildOf(entity),
                children![Words::new(Span::new(arrow, Role::Strong))],
            ));
        }
    }
}

/// The parts that draw a board as a building: a roof, walls, and each storey's name on the band
/// above that storey.
fn building(board: &Tiles, grid: &Grid, inks: &Inks) -> Vec<Part> {
    let (area, cell_height, theme) = (grid.area(), grid.cell.y, &inks.theme);
    let walls = Rect::new(
        area.min.x - cell_height * 0.15,
        area.min.y,
        area.max.x + cell_height * 0.15,
        area.max.y + cell_height * 0.08,
    );
    let roof = Part {
        glyph: Glyph::Stretched("▲"),
        place: Rect::new(
            walls.min.x - cell_height * 0.2,
            walls.min.y - ROOF * cell_height,
            walls.max.x + cell_height * 0.2,
            walls.min.y + 2.0,
        ),
        ink: theme.ink(Role::Red).mix(theme.background, 0.5),
        depth: Depth::Ground,
    };
    let mut parts = vec![roof, Part::block(walls, theme.tile(), Depth::Ground)];
    for (row, name) in &board.storeys {
        let middle = Vec2::new(
            area.center().x,
            grid.tile(Cell::new(*row, 0)).min.y - BAND * cell_height * 0.45,
        );
        // The name grows with the cells, from a font size of 11.7: characters 7 pixels wide.
        let font = FontStep::at_most((cell_height * 0.28).max(11.7));
        parts.push(Part {
            glyph: Glyph::Label { text: (*name).to_owned(), font, is_bold: false },
            place: Rect::from_center_size(middle, Vec2::splat(font.line())),
            ink: theme.ink(Role::Dim),
            depth: Depth::Ground,
        });
    }
    parts
}
