//! A title over lines that scroll: menus, questions, the help and the scores.

use super::{Font, Foot, LINE_HEIGHT, Layout, Row, Scroll, place, scroll::follow};
use crate::arcade::screen::{Line, Role, Span};

/// Longer lines of prose are hard to follow.
const READING_WIDTH: usize = 78;

#[derive(Default)]
pub(crate) struct TextPage {
    pub title: String,
    pub lines: Vec<Line>,
    /// How many lines of a long list come before these, far out of sight.
    pub lines_before: usize,
    /// The line to keep in sight, which makes it a list: lines are then cut, not wrapped.
    pub focus: Option<usize>,
    /// The columns and rows to leave room for, so that text stays put while it grows.
    pub least_size: (usize, usize),
}

impl Layout {
    pub fn page(&self, page: &TextPage, foot: &Foot, scroll: &mut Scroll) -> Vec<Row> {
        let (keys, above_keys) = self.keys(foot);
        let news = self.wrap(&foot.news);
        let is_page = page.focus.is_none() && page.least_size == (0, 0);
        let news_top =
            above_keys - news.len().max(if is_page { 0 } else { 2 }) as f32 * self.text.line();

        let widest =
            page.lines.iter().map(Line::width).max().unwrap_or_default().max(page.least_size.0);
        let is_short = !is_page && page.lines.len() < 12;
        let font = if is_short { self.enlarged(1.25, widest) } else { self.text };
        let font = if font < self.text { self.text } else { font };
        let columns =
            font.columns(self.inner_width()).min(if is_page { READING_WIDTH } else { widest });
        let fit = |line: &Line| {
            if page.focus.is_some() { vec![line.cut(columns)] } else { line.wrap(columns) }
        };
        let lines: Vec<Line> = page.lines.iter().flat_map(fit).collect();

        let title = Line::from(Span::new(page.title.clone(), Role::Strong)).cut(self.columns());
        let heading: Font = self.enlarged(if is_short { 2.4 } else { 1.4 }, title.width());
        let pitch = if is_page { font.line() } else { (font.0 * LINE_HEIGHT * 1.3).ceil() };
        let room = news_top - self.margin() - heading.line() - 2.0 * pitch;
        let shown = follow(
            &mut scroll.rows,
            (room / pitch) as usize,
            page.lines_before + lines.len(),
            page.focus,
        );
        let shown = shown.start.saturating_sub(page.lines_before)..shown.end - page.lines_before;
        let spare = (room - shown.len().max(page.least_size.1) as f32 * pitch).max(0.0);
        let top = self.margin() + (spare / 2.0).floor();

        let mut rows = vec![self.centred(title, heading, top)];
        let width = lines
            .iter()
            .map(Line::width)
            .max()
            .unwrap_or_default()
            .max(page.least_size.0.min(columns));
        let (left, first) = (
            (self.viewport.width - width as f32 * font.advance()) / 2.0,
            top + heading.line() + pitch,
        );
        let more = |arrow, y| self.centred(Span::new(arrow, Role::Dim).into(), font, y);
        rows.extend((shown.start > 0).then(|| more("▲", first - pitch)));
        rows.extend(
            lines[shown.clone()]
                .iter()
                .enumerate()
                .map(|(at, line)| place(left, first + at as f32 * pitch, font, line.clone())),
        );
        let below = first + shown.len() as f32 * pitch;
        rows.extend((shown.end < lines.len()).then(|| more("▼", below)));
        rows.extend(
            self.stack(
                news,
                news_top.min(
                    below + pitch * page.least_size.1.saturating_sub(shown.len()) as f32 + pitch,
                ),
            ),
        );
        rows.extend(keys);
        rows
    }
}
