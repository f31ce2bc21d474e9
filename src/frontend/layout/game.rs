//! A game's screen: the board as large as fits, with its facts beside it or else around it.

use super::{ADVANCE, Font, Foot, LEGIBLE, Layout, Row, Scroll, place, scroll::follow};
use crate::arcade::{
    grid::Cell,
    screen::{Line, Role, Screen, Span, Tiles},
};

/// The width of the panels beside the board, in characters.
const PANEL: usize = 22;
/// The status is set as if it were this wide, unless it is wider, so that it stays put.
const USUAL_STATUS: usize = 20;
/// The space for the board, which is centred across the window.
#[derive(Clone, Copy)]
struct Area {
    top: f32,
    width: f32,
    height: f32,
}

/// The characters across that are not tiles: labels, and as much again to keep the tiles centred.
fn trim(board: &Tiles) -> f32 {
    2.0 * (board.label_width() + 1) as f32
}

/// Cells are square: rows are as far apart as the tiles in a row. In font sizes.
fn cell(board: &Tiles) -> f32 {
    board.pitch() as f32 * ADVANCE
}

/// The rows that are not tiles.
fn headings(board: &Tiles) -> usize {
    1 + usize::from(board.caption(0..0).is_some())
}

impl Area {
    /// How many rows and columns of tiles it holds in this font.
    fn room(self, board: &Tiles, font: Font) -> (usize, usize) {
        let cells = |length: f32| (length / (font.0 * cell(board)) + 0.001) as usize;
        (
            cells(self.height).saturating_sub(headings(board)),
            cells(self.width - trim(board) * font.advance()),
        )
    }

    /// The font size at which the whole board fills it.
    fn fit(self, board: &Tiles) -> f32 {
        let across = board.size.columns() as f32 * cell(board) + trim(board) * ADVANCE;
        f32::min(
            self.width / across,
            self.height / ((board.size.rows() + headings(board)) as f32 * cell(board)),
        )
    }
}

impl Layout {
    pub fn game(&self, screen: &Screen, focus: Cell, foot: &Foot, scroll: &mut Scroll) -> Vec<Row> {
        let title = Line::from(Span::new(screen.title.clone(), Role::Strong)).cut(self.columns());
        let heading = self.enlarged(1.3, title.width());
        let mut rows = vec![self.centred(title, heading, self.margin())];
        let top = self.margin() * 1.5 + Font::at_most(self.text.0 * 1.3).line();
        let (keys, above_keys) = self.keys(foot);
        let (words, bottom) = self.words(screen, foot, above_keys);

        let line = self.text.line();
        let (status, legend) = (
            Line::flow(&screen.status, self.columns()),
            Line::flow(&screen.legend, self.columns()),
        );
        // The status grows with the score, and the board should not move when it does.
        let status_height =
            status.len().max(if self.columns() < 100 { 2 } else { 1 }) as f32 * line;
        let legend_height = legend.len() as f32 * line + self.margin();
        let between = Area {
            top: top + status_height,
            width: self.inner_width(),
            height: bottom - top - status_height - legend_height,
        };
        let panel = (PANEL + 1) as f32 * self.text.advance();
        let beside = Area { top, width: self.inner_width() - 2.0 * panel, height: bottom - top };

        let panels = [&screen.status, &screen.legend]
            .map(|lines| lines.iter().flat_map(|line| line.wrap(PANEL)).collect::<Vec<_>>());
        let panels_fit = panels.iter().all(|lines| lines.len() as f32 * line <= beside.height);
        match &screen.board {
            Some(board)
                if panels_fit && self.merit(beside, board) >= self.merit(between, board) * 0.85 =>
            {
                let (drawn, used) = self.board(board, beside, focus, scroll);
                let [status, legend] = panels;
                let gap = ((beside.width - used.width) / 2.0).clamp(0.0, self.text.0)
                    + self.text.advance();
                let status_width = status.iter().map(Line::width).fold(USUAL_STATUS, usize::max);
                let right = used.width / 2.0 + gap;
                let left = -right - status_width as f32 * self.text.advance();
                rows.extend(self.panel(status, left, used, beside));
                rows.extend(drawn);
                rows.extend(self.panel(legend, right, used, beside));
            }
            board => {
                rows.extend(self.stack(status, top));
                rows.extend(
                    board.iter().flat_map(|board| self.board(board, between, focus, scroll).0),
                );
                rows.extend(self.stack(legend, bottom - legend_height + self.margin() / 2.0));
            }
        }
        rows.extend(words);
        rows.extend(keys);
        rows
    }

    /// The board's font in an area: as large as fits, but legible, and then zoomed.
    fn board_font(&self, area: Area, board: &Tiles) -> Font {
        let (fit, legible) =
            (area.fit(board), Font::at_most(LEGIBLE * self.viewport.scale + 0.5 / ADVANCE).0);
        let five_cells = area.height.min(area.width) / (5.0 * cell(board));
        Font::at_most((fit.max(legible) * self.zoom).min(five_cells.max(fit)))
    }

    /// How well an area shows the board: how large it is there, times how much of it is in sight.
    fn merit(&self, area: Area, board: &Tiles) -> f32 {
        let font = self.board_font(area, board);
        let (rows, columns) = area.room(board, font);
        font.0 * (rows.min(board.size.rows()) * columns.min(board.size.columns())) as f32
    }

    /// The banner, notes and news above the keys, and where the space above them ends.
    fn words(&self, screen: &Screen, foot: &Foot, bottom: f32) -> (Vec<Row>, f32) {
        let (notes, news, line) =
            (self.wrap(&screen.notes), self.wrap(&foot.news), self.text.line());
        // The banner takes the news's two lines, so the board stays put when a game ends.
        let banner_lines = if screen.banner.is_some() { 2 } else { 0 };
        let lines = (notes.len().max(2) + 2).max(banner_lines + notes.len() + news.len());
        let top = bottom - lines as f32 * line;
        let banner = screen.banner.iter().map(|banner| {
            self.centred(banner.clone(), self.enlarged(1.7, banner.width()), top - line / 4.0)
        });
        let news_top = bottom - news.len().max(2 - banner_lines) as f32 * line;
        let rows = banner
            .chain(self.stack(notes, top + banner_lines as f32 * line))
            .chain(self.stack(news, news_top));
        (rows.collect(), top - self.margin())
    }

    /// Lines beside the board, `offset` from the middle of the window.
    fn panel(
        &self,
        lines: Vec<Line>,
        offset: f32,
        board: Area,
        area: Area,
    ) -> impl Iterator<Item = Row> {
        let pitch = (self.text.line() * 1.25).min(area.height / lines.len() as f32).floor();
        let height = pitch * lines.len() as f32;
        let top = (board.top + board.height / 8.0).min(area.top + area.height - height);
        let (x, font) = (self.viewport.width / 2.0 + offset, self.text);
        lines
            .into_iter()
            .enumerate()
            .map(move |(at, line)| place(x, top + at as f32 * pitch, font, line))
    }

    /// The part of the board that is in sight, and the space that it takes.
    fn board(
        &self,
        board: &Tiles,
        area: Area,
        focus: Cell,
        scroll: &mut Scroll,
    ) -> (Vec<Row>, Area) {
        let font = self.board_font(area, board);
        let ((pitch, advance), room) =
            ((font.0 * cell(board), font.advance()), area.room(board, font));
        let shown = follow(&mut scroll.rows, room.0, board.size.rows(), Some(focus.row()));
        let columns =
            follow(&mut scroll.columns, room.1, board.size.columns(), Some(focus.column()));

        let width = columns.len() as f32 * pitch + trim(board) * advance;
        let height = (shown.len() + headings(board)) as f32 * pitch;
        let (left, top) =
            ((self.viewport.width - width) / 2.0, area.top + (area.height - height) / 2.0);
        let y = |at: usize| top + at as f32 * pitch + (pitch - font.line()) / 2.0;
        let arrow = |arrow| Span::new(arrow, Role::Strong);
        let mut heading = board.heading(columns.clone(), false);
        heading.spans.extend((columns.start > 0).then(|| arrow("◄")));
        heading.spans.extend((columns.end < board.size.columns()).then(|| arrow("►")));

        let mut lines: Vec<Line> =
            board.caption(columns.clone()).into_iter().chain([heading]).collect();
        let mut underlines = Vec::new();
        for row in shown.clone() {
            let mut line = board.row(row, columns.clone(), false);
            line.spans.extend((row == shown.start && row > 0).then(|| arrow("▲")));
            line.spans.extend(
                (row + 1 == shown.end && shown.end < board.size.rows()).then(|| arrow("▼")),
            );
            if board.has_underlay() {
                underlines.push(place(
                    left,
                    y(lines.len()) + font.0 * 0.62,
                    font,
                    board.underline(row, columns.clone()),
                ));
            }
            lines.push(line);
        }
        let rows = lines.into_iter().enumerate().map(|(at, line)| place(left, y(at), font, line));
        (rows.chain(underlines).collect(), Area { top, width, height })
    }
}
