//! A game's screen: the board as large as fits, with its facts beside it or else above it.

use bevy::prelude::*;

use super::{Canvas, Foot, Layout, Scroll, font::Font};
use crate::arcade::{
    grid::Cell,
    screen::{Line, Role, Screen, Span, Tiles},
};

/// How a game's screen is being looked at.
pub(crate) struct View<'a> {
    /// The cell to keep in sight.
    pub focus: Cell,
    pub scroll: &'a mut Scroll,
    /// How much of a recorded frame has passed, from 0 to 1.
    pub progress: f32,
    /// How far the card has got with counting its stars in, if the ending is shown on one.
    pub card: Option<f32>,
}

impl Layout {
    pub fn game(&self, screen: &Screen, foot: &Foot, view: View) -> Canvas {
        let mut canvas = self.canvas();
        let title = Line::from(Span::new(screen.title.clone(), Role::Strong)).cut(self.columns());
        canvas.write_centred(
            self.centre(self.margin()),
            self.enlarged(1.25, title.width()),
            &title,
        );
        let top = self.margin() * 1.3 + Font::at_most(self.text.size() * 1.25).line();

        let card = screen.banner.as_ref().zip(view.card);
        let (notes, news) = (self.wrap(&screen.notes), self.wrap(&foot.news));
        // The board stays put as words come and go, so long as they are few.
        let spare = if self.columns() < 100 { 2 } else { 1 };
        let mut words = if card.is_some() {
            Vec::new()
        } else {
            [self.wrap(screen.banner.as_slice()), notes.clone()].concat()
        };
        let kept = notes.len().max(spare);
        let lines = (kept + 1).max(words.len() + news.len());
        words.resize(words.len().max(lines - news.len().max(1)), Line::default());
        let words_top = self.above_keys(foot) - lines as f32 * self.text.line();
        let area = Rect::new(
            self.margin(),
            top,
            self.viewport.width - self.margin(),
            (words_top - self.margin()).max(top + 1.0),
        );

        match &screen.board {
            Some(board) => self.board_with_facts(&mut canvas, screen, board, area, view),
            None => _ = self.facts_around(&mut canvas, screen, area),
        }
        if let Some((banner, counted)) = card {
            self.card(&mut canvas, banner, &screen.notes, area, counted);
        }
        self.stack(&mut canvas, &[words, news].concat(), words_top);
        self.keys(&mut canvas, foot);
        canvas
    }

    /// Takes the first of these that leaves the board nearly as large as any: a panel to each side;
    /// the status beside it and no legend; the facts above and below.
    fn board_with_facts(
        &self,
        canvas: &mut Canvas,
        screen: &Screen,
        board: &Tiles,
        area: Rect,
        view: View,
    ) {
        let panel = self.panel_width() + 2.0 * self.text.advance();
        let inset =
            |left, right| Rect { min: area.min + Vec2::X * left, max: area.max - Vec2::X * right };
        let (between, beside) = (inset(panel, panel), inset(panel, 0.0));
        let below = self.facts_around(&mut self.canvas(), screen, area);
        let [two, one, none] = [between, beside, below].map(|area| self.fit(board, area));
        // With no legend to make room for, the board gives up nothing.
        let least = if screen.legend.is_empty() { 1.0 } else { 0.82 };
        let has_panel = self.panel_fits(&screen.status, area.height()) && one >= none * least;
        let has_legend = has_panel
            && self.panel_fits(&screen.legend, area.height())
            && two >= one.max(none) * least;
        let room = match (has_panel, has_legend) {
            (_, true) => between,
            (true, _) => beside,
            _ => self.facts_around(canvas, screen, area),
        };

        let grid = self.grid(board, room, view.focus, view.scroll);
        let gap = ((room.width() - grid.area().width()) / 2.0 - 5.0 * self.text.advance()).max(0.0);
        let gap = gap * 0.7 + self.text.advance();
        let column = |lines: &[Line], left: f32| {
            let level = grid.area().min.y.min(area.min.y + area.height() / 5.0);
            let top = if self.panel_fits(lines, area.max.y - level) { level } else { area.min.y };
            Rect::new(left, top, left + self.panel_width(), area.max.y)
        };
        if has_panel {
            self.panel(
                canvas,
                &screen.status,
                &screen.legend,
                column(&screen.status, area.min.x + gap),
            );
        }
        self.board(canvas, board, &grid, view.progress);
        if has_legend {
            self.panel(
                canvas,
                &screen.legend,
                &[],
                column(&screen.legend, area.max.x - self.panel_width() - gap),
            );
        }
    }

    /// Writes the status at the top of an area and the legend at its foot, and returns what is left.
    fn facts_around(&self, canvas: &mut Canvas, screen: &Screen, area: Rect) -> Rect {
        let [status, legend] =
            [&screen.status, &screen.legend].map(|lines| Line::flow(lines, self.columns()));
        // The status grows with the score, and the board should not move when it does.
        let top = area.min.y + status.len().max(2) as f32 * self.text.line();
        let bottom = area.max.y - legend.len() as f32 * self.text.line();
        self.stack(canvas, &status, area.min.y);
        self.stack(canvas, &legend, bottom);
        Rect { min: area.min.with_y(top), max: area.max.with_y(bottom - self.margin() / 2.0) }
    }
}
