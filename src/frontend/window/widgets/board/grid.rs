//! Where a board's tiles go. Lengths here are whole physical pixels, so that tiles are all alike.

use std::{ops::Range, sync::Arc};

use bevy::prelude::*;

use super::{pad_place, zoom::Zoom};
use crate::{
    arcade::{grid::Cell, screen::Tiles},
    frontend::window::{
        state::{
            inks::Inks,
            style::{FINGER, Style},
        },
        widgets::scroll::Scroll,
    },
};

/// The least and the greatest height of a cell, in logical pixels.
const CELL_HEIGHTS: (f32, f32) = (18.0, 132.0);
/// A board with cells lower than this, in logical pixels, gets zoom buttons once a finger is used.
const HARD_TO_HIT: f32 = 36.0;
/// The height of a building's roof, in cells. A board that has storeys is drawn as a building.
pub(super) const ROOF: f32 = 0.9;
/// The height of the band that holds each storey's name, in cells.
pub(super) const BAND: f32 = 0.55;
/// The gap between a board and the arrows that scroll it.
pub(super) const ARROW_GAP: f32 = 2.0;

/// The widget that shows a board.
#[derive(Component, Default)]
#[require(Node, Grid, Scroll = Scroll::with_notch(1.0))]
pub(crate) struct BoardView {
    pub tiles: Option<Tiles>,
    /// The cell to keep in sight.
    pub focus: Option<Cell>,
    /// How much of a recorded frame has passed, from 0 to 1.
    pub progress: f32,
    /// A preview has no coordinates, and takes no clicks.
    pub is_preview: bool,
    /// Whether it is shown whole, however small that makes it.
    pub is_whole: bool,
    /// Colours to use in place of the current theme's, for a sample of another theme.
    pub inks: Option<Arc<Inks>>,
}

impl BoardView {
    /// A board that is only for looking at: shown whole, with no coordinates, and taking no clicks.
    pub fn preview(tiles: Option<Tiles>) -> Self {
        Self { tiles, is_preview: true, is_whole: true, ..default() }
    }

    /// The colours to draw this board in: its own if it has any, or else the current theme's.
    pub(super) fn inks<'a>(&'a self, style: &'a Style) -> &'a Inks {
        self.inks.as_ref().unwrap_or(&style.inks)
    }
}

/// The computed layout of a [`BoardView`]: which cells are in sight, and where.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Grid {
    /// From the node's top left corner to that of the first tile in sight.
    origin: Vec2,
    /// The distance from one tile to the next, including the gap.
    pub cell: Vec2,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pub has_labels: bool,
    /// A cell's height with no zoom, in logical pixels, if the board can be zoomed.
    pub unzoomed: Option<f32>,
    /// The top left corner of the buttons that zoom and pan, if it has them.
    pub(super) pad: Option<Vec2>,
    /// The rows at which storeys start.
    storeys: Vec<usize>,
}

impl Grid {
    /// The rectangle of a cell's tile, relative to the board's node.
    pub fn tile(&self, cell: Cell) -> Rect {
        // In a building, each storey's name takes a band that pushes the rows from there on down.
        let bands = self.storeys.iter().filter(|row| **row <= cell.row()).count();
        let steps = Cell::new(self.rows.start, self.columns.start).way_to(cell);
        let band_height = (BAND * self.cell.y).round();
        let min = self.origin + steps * self.cell + Vec2::Y * bands as f32 * band_height;
        Rect { min, max: min + self.cell - self.gap() }
    }

    /// The space between two tiles: a twentieth of a cell's height, and at least a pixel.
    fn gap(&self) -> f32 {
        (self.cell.y * 0.05).round().max(1.0)
    }

    pub fn shows(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row()) && self.columns.contains(&cell.column())
    }

    /// The cells in sight, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows
            .clone()
            .flat_map(|row| self.columns.clone().map(move |column| Cell::new(row, column)))
    }

    /// The cell at a point of the node. The gap between two tiles is shared between them.
    pub fn cell_at(&self, point: Vec2) -> Option<Cell> {
        self.cells().find(|cell| self.tile(*cell).inflate(self.gap() / 2.0).contains(point))
    }

    /// The rectangle around all the tiles in sight.
    pub fn area(&self) -> Rect {
        let last = Cell::new(self.rows.end.saturating_sub(1), self.columns.end.saturating_sub(1));
        Rect { min: self.origin, max: self.tile(last).max }
    }
}

/// A cell's width divided by its height. Long tokens widen the cells, except in a building, whose
/// doors have a fixed shape and shrink their text to fit.
fn aspect(board: &Tiles) -> f32 {
    if !board.storeys.is_empty() {
        return 0.85;
    }
    // `pitch` counts a space as well as the widest token. A square cell holds three characters.
    let widest_token = board.pitch() - 1;
    (widest_token as f32 / 3.0).max(1.0)
}

/// The board's size in cell heights, with its roof and walls if it has them.
pub(crate) fn extent(board: &Tiles) -> Vec2 {
    let tiles = Vec2::new(board.size.columns() as f32 * aspect(board), board.size.rows() as f32);
    match board.storeys.len() {
        // Callers divide by the extent, so even an empty board counts as one cell.
        0 => tiles.max(Vec2::ONE),
        // The 0.8 is room for the walls and eaves, and the 0.2 for the wall below the last row.
        storeys => tiles + Vec2::new(0.8, ROOF + 0.2 + BAND * storeys as f32),
    }
}

/// The room to leave for labels. `x` is the margin on each side of the board: the widest row label
/// and a space. `y` is the margin above: a line for column labels, and another for any captions.
fn label_room(board: &Tiles, style: &Style) -> Vec2 {
    let lines_above = 1 + usize::from(!board.captions.is_empty());
    Vec2::new(
        (board.label_width() + 1) as f32 * style.font.advance(),
        lines_above as f32 * style.font.line(),
    )
}

/// The least width of the arrows that scroll a board: a finger's in a tall window, and otherwise 0.
pub(super) fn least_arrow_width(style: &Style) -> f32 {
    if style.is_tall { (FINGER * style.scale).ceil() } else { 0.0 }
}

/// Lays out every board. Once a finger has been used, it also saves the scroll position in
/// [`Zoom`], and restores it when the board is respawned.
pub(super) fn lay_grids(
    mut boards: Query<(&BoardView, &ComputedNode, &mut Scroll, &mut Grid)>,
    mut zoom: ResMut<Zoom>,
    style: Res<Style>,
) {
    for (view, node, mut scroll, mut grid) in &mut boards {
        let saves_scroll = zoom.is_offered && !view.is_preview;
        if saves_scroll
            && scroll.is_added()
            && let Some(kept) = &zoom.scroll
        {
            *scroll = kept.clone();
        }
        grid.set_if_neq(match &view.tiles {
            Some(board) if !node.is_empty() => {
                lay_grid(view, board, node.size(), &mut scroll, &zoom, &style)
            }
            _ => Grid::default(),
        });
        if saves_scroll {
            zoom.scroll = Some(scroll.clone());
        }
    }
}

/// Lays out a board in a node of this size. It decides in turn on the zoom buttons, the labels, the
/// size of a cell and the cells in sight, and then centres those.
fn lay_grid(
    view: &BoardView,
    board: &Tiles,
    size: Vec2,
    scroll: &mut Scroll,
    zoom: &Zoom,
    style: &Style,
) -> Grid {
    let (least, most) = (CELL_HEIGHTS.0 * style.scale, CELL_HEIGHTS.1 * style.scale);
    // The cell height at which the whole board fits in `room`.
    let fit_in = |room: Vec2| (room / extent(board)).min_element().min(most);
    let can_zoom = !view.is_whole && board.storeys.is_empty();
    let is_zoomed = can_zoom && zoom.is_on();
    let is_hard_to_hit = can_zoom && zoom.is_offered && fit_in(size) < HARD_TO_HIT * style.scale;
    // The pad holds the buttons that zoom and pan. The board gets the size that it leaves.
    let pad = (is_zoomed || is_hard_to_hit).then(|| pad_place::corner_in(size, style));
    let size = match pad {
        Some(_) => (size - pad_place::room_taken(style) * style.scale).max(Vec2::ONE),
        None => size,
    };
    // `style.zoom` is the text size setting, which is separate from the finger's `zoom`.
    let may_scroll = !view.is_whole && (fit_in(size) < least || style.zoom > 1.0);
    let mut margins = label_room(board, style);
    // With no pad, the arrows that scroll stand in the side margin, so it must hold them too.
    if may_scroll && pad.is_none() {
        margins.x = margins.x.max(least_arrow_width(style) + ARROW_GAP);
    }
    // There is a margin on the left, on the right and above, but none below.
    let inside_labels = (size - margins * Vec2::new(2.0, 1.0)).max(Vec2::ONE);
    // A phone drops the labels if they would leave the tiles too small for a finger. A board that
    // scrolls keeps them, since they show which part is in sight.
    let drops_labels =
        style.is_tall && !is_zoomed && fit_in(inside_labels) < FINGER * style.scale && !may_scroll;
    let has_labels = board.storeys.is_empty() && !view.is_preview && !drops_labels;
    let room = if has_labels { inside_labels } else { size };

    let fit = fit_in(room);
    let mut height = fit;
    let mut unzoomed = None;
    if can_zoom {
        // Apply the text size setting, but stop enlarging when only five cells would be in sight.
        height = (fit.max(least) * style.zoom).min(fit.max(room.min_element() / 5.0));
        unzoomed = Some(height / style.scale);
    }
    if is_zoomed {
        height = zoom.height(height / style.scale) * style.scale;
    }
    let height = height.floor().max(3.0);
    let cell = Vec2::new((height * aspect(board)).floor(), height);
    // How many whole cells fit across and down. The 0.001 keeps a rounding error from losing one.
    let fitting = (room / cell + 0.001).as_uvec2();
    let (rows, columns) = (board.size.rows(), board.size.columns());
    let mut grid = Grid {
        origin: Vec2::ZERO,
        cell,
        rows: scroll.down.window(fitting.y as usize, rows, view.focus.map(Cell::row)),
        columns: scroll.across.window(fitting.x as usize, columns, view.focus.map(Cell::column)),
        has_labels,
        unzoomed,
        pad,
        storeys: board.storeys.iter().map(|(row, _)| *row).collect(),
    };
    // Centre the tiles together with what stands above them: column labels, or a roof.
    let above = match board.storeys.len() {
        0 if has_labels => margins.y,
        0 => 0.0,
        _ => ROOF * height,
    };
    grid.origin = ((size - grid.area().size() + Vec2::Y * above) / 2.0).round();
    grid
}
