//! A title over lines that scroll: menus, questions, the help and the scores.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Canvas, Foot, Layout, Scroll, canvas::Depth, scroll::follow};
use crate::arcade::{
    player::Theme,
    screen::{Line, Role, Span, Tiles},
};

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
    pub ornament: Option<Ornament>,
}

pub(crate) enum Ornament {
    /// The program's name on tiles, in place of the title.
    Logo,
    /// The themes side by side under the lines, on this board.
    Themes(Vec<Arc<Theme>>, Option<Tiles>),
}

impl Layout {
    pub fn page(&self, page: &TextPage, foot: &Foot, scroll: &mut Scroll) -> Canvas {
        let (mut canvas, news) = (self.canvas(), self.wrap(&foot.news));
        let is_prose = page.focus.is_none() && page.least_size == (0, 0);
        let news_top = self.above_keys(foot)
            - news.len().max(if is_prose { 0 } else { 2 }) as f32 * self.text.line();
        let bottom =
            if let Some(Ornament::Themes(..)) = page.ornament { news_top * 0.58 } else { news_top };

        let widest =
            page.lines.iter().map(Line::width).max().unwrap_or_default().max(page.least_size.0);
        let is_short = !is_prose && page.lines.len() < 14;
        let font =
            if is_short { self.enlarged(1.25, widest + 2).max(self.text) } else { self.text };
        let columns =
            font.columns(self.inner_width()).min(if is_prose { READING_WIDTH } else { widest });
        let fit = |line: &Line| {
            if page.focus.is_some() { vec![line.cut(columns)] } else { line.wrap(columns) }
        };
        let lines: Vec<Line> = page.lines.iter().flat_map(fit).collect();

        let title = Line::from(Span::new(page.title.clone(), Role::Strong)).cut(self.columns());
        let heading = self.enlarged(if is_short { 2.0 } else { 1.4 }, title.width());
        let has_logo = matches!(page.ornament, Some(Ornament::Logo));
        let head = if has_logo { self.logo(&mut self.canvas(), 0.0) } else { heading.line() };
        let pitch = if is_prose { font.line() } else { (font.line() * 1.35).ceil() };
        let room = bottom - self.margin() - head - 2.0 * pitch;
        let shown = follow(
            &mut scroll.rows,
            (room / pitch) as usize,
            page.lines_before + lines.len(),
            page.focus,
        );
        let has_more_above = shown.start > 0;
        let shown = shown.start.saturating_sub(page.lines_before)..shown.end - page.lines_before;
        let spare = (room - shown.len().max(page.least_size.1) as f32 * pitch).max(0.0);
        let top = self.margin() + (spare / 2.0).floor();
        if has_logo {
            self.logo(&mut canvas, top);
        } else {
            canvas.write_centred(self.centre(top), heading, &title);
        }

        let width = lines.iter().map(Line::width).fold(page.least_size.0.min(columns), usize::max);
        let width = width as f32 * font.advance();
        let mut corner = self.centre(top + head + pitch) - Vec2::X * width / 2.0;
        if has_more_above {
            canvas.write_centred(
                self.centre(corner.y - pitch),
                font,
                &Span::new("▲", Role::Dim).into(),
            );
        }
        for at in shown.clone() {
            if page.focus == Some(at + page.lines_before) {
                let bar = Rect::from_corners(corner, corner + Vec2::new(width, font.line()));
                canvas.fill(bar.inflate(font.line() * 0.17), canvas.theme.tile(), Depth::Ground);
            }
            canvas.write(corner, font, &lines[at]);
            corner.y += pitch;
        }
        if shown.end < lines.len() {
            canvas.write_centred(self.centre(corner.y), font, &Span::new("▼", Role::Dim).into());
        }
        let mut below =
            corner.y + pitch * (page.least_size.1.saturating_sub(shown.len()) + 1) as f32;
        if let Some(Ornament::Themes(themes, board)) = &page.ornament {
            let chosen = themes.iter().position(|theme| theme.name == self.theme.name);
            let area =
                Rect::new(self.margin(), bottom, self.viewport.width - self.margin(), news_top);
            self.themes(&mut canvas, themes, chosen.unwrap_or_default(), board.as_ref(), area);
            below = news_top;
        }
        self.stack(&mut canvas, &news, news_top.min(below));
        self.keys(&mut canvas, foot);
        canvas
    }
}
