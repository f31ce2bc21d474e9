//! A series of levels as a map, in chapters, with a preview of the chosen one.

use bevy::prelude::*;

use super::{
    Canvas, Foot, Layout, Scroll,
    board::Grid,
    canvas::Depth,
    font::{ADVANCE, Font},
    panel::symbol_of,
    scroll::follow,
};
use crate::arcade::{
    screen::{Form, Line, Look, Mark, Role, Screen, Span},
    text::grouped,
};

/// How many levels make a chapter.
pub(crate) const CHAPTER: usize = 8;

pub(crate) struct Map<'a> {
    pub title: &'a str,
    pub chapters: &'a [&'a str],
    /// The best stars of each level.
    pub stars: Vec<u8>,
    pub chosen: usize,
    /// The chosen level's name and what it is about.
    pub heading: [Line; 2],
    pub preview: Option<&'a Screen>,
    /// What the player has done there so far.
    pub record: Vec<Line>,
}

impl Layout {
    pub fn map(&self, map: &Map, foot: &Foot, scroll: &mut Scroll) -> Canvas {
        let (mut canvas, line) = (self.canvas(), self.text.line());
        let title = Line::from(Span::new(map.title.to_owned(), Role::Strong)).cut(self.columns());
        let large = self.enlarged(1.6, title.width());
        canvas.write_centred(self.centre(self.margin()), large, &title);
        let won = map.stars.iter().filter(|stars| **stars > 0).count();
        let earned: usize = map.stars.iter().map(|stars| usize::from(*stars)).sum();
        let tally =
            format!("{won} of {} won   ★ {earned} of {}", map.stars.len(), 3 * map.stars.len());
        canvas.write_centred(
            self.centre(self.margin() + large.line()),
            self.text,
            &Span::new(tally, Role::Dim).into(),
        );

        let news = self.wrap(&foot.news);
        let bottom = self.above_keys(foot) - news.len().max(1) as f32 * line;
        let top = self.margin() + large.line() + 2.0 * line;
        let side = (self.viewport.width * 0.04).max(self.margin());
        let split = self.viewport.width * 0.62;
        self.chapters(&mut canvas, map, Rect::new(side, top, split, bottom), scroll);
        self.preview(
            &mut canvas,
            map,
            Rect::new(split + side, top, self.viewport.width - side, bottom),
        );
        self.stack(&mut canvas, &news, bottom);
        self.keys(&mut canvas, foot);
        canvas
    }

    fn chapters(&self, canvas: &mut Canvas, map: &Map, area: Rect, scroll: &mut Scroll) {
        let (width, caption) = ((area.width() / CHAPTER as f32).floor(), self.text.line() * 1.3);
        let (all, pitch) = (map.stars.len().div_ceil(CHAPTER), width * 0.92 + caption * 1.25);
        let shown = follow(
            &mut scroll.rows,
            (area.height() / pitch) as usize,
            all,
            Some(map.chosen / CHAPTER),
        );
        let pitch = (area.height() / shown.len() as f32).min(pitch * 1.2);
        for (place, chapter) in shown.clone().enumerate() {
            let corner = area.min + Vec2::Y * place as f32 * pitch;
            let name = map
                .chapters
                .get(chapter)
                .map_or(format!("Chapter {}", chapter + 1), |name| (*name).to_owned());
            let more = match chapter {
                _ if chapter == shown.start && chapter > 0 => "  ▲",
                _ if chapter + 1 == shown.end && shown.end < all => "  ▼",
                _ => "",
            };
            canvas.write(corner, self.text, &Line::from(name).then(Span::new(more, Role::Dim)));
            let mut row = String::new();
            for (level, &stars) in
                map.stars.iter().enumerate().skip(chapter * CHAPTER).take(CHAPTER)
            {
                let min = (corner + Vec2::new((level % CHAPTER) as f32 * width, caption)).round();
                let tile = Rect { min, max: min + (width * 0.9).round() };
                let ground =
                    if stars > 0 { canvas.tint(Role::Green, 0.9) } else { canvas.theme.tile() };
                canvas.fill(tile, ground, Depth::Ground);
                let (rating, role) = match usize::from(stars) {
                    0 => ("···".to_owned(), Role::Dim),
                    stars => ("★".repeat(stars) + &"☆".repeat(3 - stars), Role::Yellow),
                };
                let is_chosen = level == map.chosen;
                row += &if is_chosen {
                    format!("[{} {rating}] ", level + 1)
                } else {
                    format!("{} {rating} ", level + 1)
                };
                canvas.glyphs(
                    tile.center() - Vec2::Y * width * 0.13,
                    width * 0.34,
                    (level + 1).to_string(),
                    canvas.ink(Role::Text),
                    Depth::Piece,
                );
                canvas.glyphs(
                    tile.center() + Vec2::Y * width * 0.23,
                    width * 0.32,
                    rating,
                    canvas.ink(role),
                    Depth::Piece,
                );
                if is_chosen {
                    canvas.mark(tile, Mark::Cursor);
                }
            }
            canvas.note(&row.into());
        }
    }

    /// The level's shape with what stays put on it, and its goals.
    fn preview(&self, canvas: &mut Canvas, map: &Map, area: Rect) {
        let (font, line) = (self.text, self.text.line() * 1.2);
        let columns = font.columns(area.width());
        let large = self
            .enlarged(1.3, 1)
            .min(Font::at_most(area.width() / (map.heading[0].width().max(1) as f32 * ADVANCE)))
            .max(font);
        canvas.write(area.min, large, &map.heading[0].cut(large.columns(area.width())));
        canvas.write(area.min + Vec2::Y * large.line(), font, &map.heading[1].cut(columns));

        let mut facts = Vec::new();
        for (screen, fact) in map
            .preview
            .iter()
            .flat_map(|screen| screen.status.iter().map(move |fact| (screen, fact)))
        {
            match &fact.form {
                Form::Counter { label, number, .. } => {
                    facts.push(format!("   {label} {}", grouped(*number)).into())
                }
                Form::Meter(meter) => {
                    let symbol =
                        symbol_of(meter, &screen.legend).cloned().unwrap_or_else(|| " ".into());
                    facts.push(Line::legend(
                        symbol,
                        format!("{} {}", meter.label, grouped(meter.total)),
                    ));
                }
                _ => {}
            }
        }
        facts.extend(map.record.iter().flat_map(|line| line.wrap(columns)));
        let top = area.min.y + large.line() + 1.5 * line;
        let height = (area.max.y - top - (facts.len().max(6) as f32 + 0.5) * line)
            .min(area.width())
            .max(line);
        if let Some(board) = map.preview.and_then(|screen| screen.board.as_ref()) {
            let room = Rect::new(area.min.x, top, area.max.x, top + height);
            let mut grid = Grid::filling(room, 0..board.size.rows(), 0..board.size.columns());
            grid.origin.x = area.min.x.round();
            for (cell, tile) in board.iter().filter(|(_, tile)| tile.token.look != Look::Gap) {
                let ground = canvas.ground(grid.tile(cell), tile, false);
                if tile.token.look == Look::Solid {
                    canvas.token(grid.tile(cell), &tile.token, ground);
                }
            }
        }
        for (at, fact) in facts.iter().enumerate() {
            canvas.write(
                Vec2::new(area.min.x, top + height + (at as f32 + 0.5) * line),
                font,
                &fact.cut(columns),
            );
        }
    }
}
