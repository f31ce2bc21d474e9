//! A board of tiles, as large as fits, with its coordinates. One that is too large scrolls.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    Canvas, Layout, Scroll,
    canvas::{Depth, Pose},
    font::Font,
    scroll::follow,
};
use crate::arcade::{
    grid::Cell,
    screen::{Line, Look, Mark, Role, Span, Tiles},
};

/// The least and the greatest height of a cell, before the display's scale.
const CELL_HEIGHTS: (f32, f32) = (18.0, 132.0);
/// From this many cells on, the cursor's row and column are lit, so that it is found at once.
const LARGE_BOARD: usize = 180;
/// The heights of a building's roof and of the band above each storey, in cells.
const ROOF: f32 = 0.9;
const BAND: f32 = 0.55;

/// Where the tiles that are in sight go.
pub(super) struct Grid {
    pub origin: Vec2,
    pub cell: Vec2,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// The rows at which storeys start.
    storeys: Vec<usize>,
}

impl Grid {
    /// All of a board, without its labels, in the middle of an area.
    pub fn filling(area: Rect, rows: Range<usize>, columns: Range<usize>) -> Self {
        let counts = Vec2::new(columns.len() as f32, rows.len() as f32);
        let cell = Vec2::splat((area.size() / counts).min_element().floor().max(2.0));
        Self {
            origin: (area.center() - counts * cell / 2.0).round(),
            cell,
            rows,
            columns,
            storeys: Vec::new(),
        }
    }

    pub fn tile(&self, cell: Cell) -> Rect {
        let bands = self.storeys.iter().filter(|row| **row <= cell.row()).count();
        let steps = Cell::new(self.rows.start, self.columns.start).way_to(cell);
        let min =
            self.origin + steps * self.cell + Vec2::Y * bands as f32 * (BAND * self.cell.y).round();
        let gap = (self.cell.y * 0.05).round().max(1.0);
        Rect { min, max: min + self.cell - gap }
    }

    pub fn shows(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row()) && self.columns.contains(&cell.column())
    }

    pub fn area(&self) -> Rect {
        let last = Cell::new(self.rows.end.saturating_sub(1), self.columns.end.saturating_sub(1));
        Rect { min: self.origin, max: self.tile(last).max }
    }
}

/// How much wider than high a cell is. Long tokens need more room, but a door's number shrinks.
fn aspect(board: &Tiles) -> f32 {
    if board.storeys.is_empty() { ((board.pitch() - 1) as f32 / 3.0).max(1.0) } else { 0.85 }
}

impl Layout {
    /// The room that the labels take to either side and above.
    fn trim(&self, board: &Tiles) -> Vec2 {
        let headings = 1 + usize::from(!board.captions.is_empty());
        match board.storeys.is_empty() {
            true => Vec2::new(
                (board.label_width() + 1) as f32 * self.text.advance(),
                headings as f32 * self.text.line(),
            ),
            false => Vec2::new(self.margin(), 0.0),
        }
    }

    /// The board's size in cell heights, with its roof if it has one.
    fn extent(board: &Tiles) -> Vec2 {
        let building = if board.storeys.is_empty() {
            0.0
        } else {
            ROOF + 0.2 + BAND * board.storeys.len() as f32
        };
        Vec2::new(board.size.columns() as f32 * aspect(board), board.size.rows() as f32 + building)
            .max(Vec2::ONE)
    }

    /// The height of a cell at which the whole board fills an area.
    pub(super) fn fit(&self, board: &Tiles, area: Rect) -> f32 {
        let room = area.size() - self.trim(board) * Vec2::new(2.0, 1.0);
        (room / Self::extent(board)).min_element().min(CELL_HEIGHTS.1 * self.viewport.scale)
    }

    pub(super) fn grid(&self, board: &Tiles, area: Rect, focus: Cell, scroll: &mut Scroll) -> Grid {
        let (trim, fit) = (self.trim(board), self.fit(board, area));
        let room = area.size() - trim * Vec2::new(2.0, 1.0);
        let zoomed = fit.max(CELL_HEIGHTS.0 * self.viewport.scale) * self.zoom;
        let largest =
            if board.storeys.is_empty() { fit.max(room.min_element() / 5.0) } else { fit };
        let height = zoomed.min(largest).floor().max(4.0);
        let cell = Vec2::new((height * aspect(board)).floor(), height);
        let counts = (room / cell + 0.001).as_uvec2();
        let rows =
            follow(&mut scroll.rows, counts.y as usize, board.size.rows(), Some(focus.row()));
        let columns = follow(
            &mut scroll.columns,
            counts.x as usize,
            board.size.columns(),
            Some(focus.column()),
        );
        let storeys: Vec<usize> = board.storeys.iter().map(|(row, _)| *row).collect();
        let above = if storeys.is_empty() { trim.y } else { ROOF * height };
        let mut grid = Grid { origin: Vec2::ZERO, cell, rows, columns, storeys };
        grid.origin = (area.center() - grid.area().size() / 2.0 + Vec2::Y * above / 2.0).round();
        grid
    }

    /// Draws the tiles as they are when so much of a recorded frame has passed.
    pub(super) fn board(&self, canvas: &mut Canvas, board: &Tiles, grid: &Grid, progress: f32) {
        let cursor = board.find(Mark::Cursor).or(board.find(Mark::Picked));
        if board.storeys.is_empty() {
            self.labels(canvas, board, grid, cursor);
        } else {
            building(canvas, board, grid);
        }
        let crosshair =
            cursor.filter(|_| board.storeys.is_empty() && board.iter().count() >= LARGE_BOARD);
        for (cell, tile) in board.iter().filter(|(cell, _)| grid.shows(*cell)) {
            let place = grid.tile(cell);
            if tile.token.look != Look::Gap {
                let in_line =
                    |cursor: Cell| cursor.row() == cell.row() || cursor.column() == cell.column();

                let ground = canvas.ground(place, tile, crosshair.is_some_and(in_line));
                let pose = tile
                    .motion
                    .map_or(Pose::at(place.center()), |motion| grid.pose(cell, motion, progress));
                canvas.posed(pose, |canvas| canvas.token(place, &tile.token, ground));
            }
            tile.mark.inspect(|mark| canvas.mark(place, *mark));
        }
        for (cell, effect) in board.effects.iter().filter(|(cell, _)| grid.shows(*cell)) {
            grid.effect(canvas, *cell, effect, progress);
        }
        note(canvas, board, grid);
    }

    /// The cursor's own labels stand out, and an arrowhead shows where there is more.
    fn labels(&self, canvas: &mut Canvas, board: &Tiles, grid: &Grid, cursor: Option<Cell>) {
        let font = self.text.min(Font::at_most(grid.cell.y * 0.7));
        let label = |canvas: &mut Canvas, text: &str, middle: Vec2, is_own: bool| {
            let line = Line::from(Span::new(
                text.to_owned(),
                if is_own { Role::Strong } else { Role::Dim },
            ));
            let size = Vec2::new(line.width() as f32 * font.advance(), font.line());
            canvas.write_unnoted(middle - size / 2.0, font, &line);
        };
        let (area, gutter) = (grid.area(), (board.label_width() + 1) as f32 * font.advance() / 2.0);
        for row in grid.rows.clone() {
            let middle = Vec2::new(area.min.x - gutter, grid.tile(Cell::new(row, 0)).center().y);
            label(
                canvas,
                &board.row_labels[row],
                middle,
                cursor.is_some_and(|cursor| cursor.row() == row),
            );
        }
        for column in grid.columns.clone() {
            let tile = grid.tile(Cell::new(0, column));
            let middle = Vec2::new(tile.center().x, area.min.y - font.line() * 0.65);
            label(
                canvas,
                &board.column_labels[column],
                middle,
                cursor.is_some_and(|cursor| cursor.column() == column),
            );
            if let Some((_, caption)) = board.captions.iter().find(|(start, _)| *start == column) {
                canvas.write_unnoted(
                    Vec2::new(tile.min.x, middle.y - 1.5 * font.line()),
                    font,
                    &(*caption).into(),
                );
            }
        }
        let (right, above) = (area.max.x + font.advance() * 1.5, area.min.y - font.line() * 0.65);
        let arrows = [
            (grid.rows.start > 0, "▲", Vec2::new(right, area.min.y + font.line())),
            (grid.rows.end < board.size.rows(), "▼", Vec2::new(right, area.max.y - font.line())),
            (grid.columns.start > 0, "◄", Vec2::new(area.min.x - gutter, above)),
            (grid.columns.end < board.size.columns(), "►", Vec2::new(right, above)),
        ];
        for (_, arrow, middle) in arrows.into_iter().filter(|(is_more, ..)| *is_more) {
            label(canvas, arrow, middle, true);
            canvas.note(&arrow.into());
        }
    }
}

/// A roof, walls, and each storey's name on the band above it.
fn building(canvas: &mut Canvas, board: &Tiles, grid: &Grid) {
    let (area, unit) = (grid.area(), grid.cell.y);
    let walls = Rect::new(
        area.min.x - unit * 0.15,
        area.min.y,
        area.max.x + unit * 0.15,
        area.max.y + unit * 0.08,
    );
    canvas.fill(walls, canvas.theme.tile(), Depth::Wall);
    let roof = Rect::new(
        walls.min.x - unit * 0.2,
        walls.min.y - ROOF * unit,
        walls.max.x + unit * 0.2,
        walls.min.y + 1.0,
    );
    canvas.stretch(
        "▲",
        roof,
        canvas.ink(Role::Red).mix(canvas.theme.background, 0.5),
        Depth::Backdrop,
    );
    for (row, name) in &board.storeys {
        let middle =
            Vec2::new(area.center().x, grid.tile(Cell::new(*row, 0)).min.y - BAND * unit * 0.45);
        canvas.glyphs(middle, (unit * 0.28).max(11.0), *name, canvas.ink(Role::Dim), Depth::Badge);
    }
}

/// The rows in sight as text, with brackets for the marks.
fn note(canvas: &mut Canvas, board: &Tiles, grid: &Grid) {
    if board.storeys.is_empty() {
        board.caption(grid.columns.clone()).inspect(|caption| canvas.note(caption));
        canvas.note(&board.heading(grid.columns.clone(), false));
    }
    for row in grid.rows.clone() {
        board
            .storeys
            .iter()
            .filter(|(first, _)| *first == row)
            .for_each(|(_, name)| canvas.note(&(*name).into()));
        canvas.note(&board.row(row, grid.columns.clone(), false));
    }
    if board.has_underlay() {
        grid.rows.clone().for_each(|row| canvas.note(&board.underline(row, grid.columns.clone())));
    }
}
