//! Places lines of text in a window of any size. All lengths are physical pixels, and all widths
//! and places whole ones, so that text is sharp at any scale.

mod game;
mod page;
mod scroll;
#[cfg(test)]
mod tests;

pub(crate) use page::TextPage;
pub(crate) use scroll::Scroll;

use bevy::prelude::Resource;

use crate::arcade::screen::{Line, Role, Span};

/// The width of a character of DejaVu Sans Mono, and the height of its line, in font sizes.
pub(crate) const ADVANCE: f32 = 1233.0 / 2048.0;
pub(crate) const LINE_HEIGHT: f32 = 1.25;
/// The smallest font that is easy to read, before the display's scale.
const LEGIBLE: f32 = 7.0 / ADVANCE;
/// The fonts in use, by the width of a character. Whole widths put every glyph on whole pixels,
/// and Bevy keeps an atlas for each size that it has drawn, so there are few.
const WIDTHS: [u8; 24] =
    [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 20, 22, 24, 27, 30, 34, 40, 48, 56, 68];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Viewport {
    pub width: f32,
    pub height: f32,
    /// Physical pixels to a logical one.
    pub scale: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Font(pub f32);

impl Font {
    /// The largest size that is at most this, or else the smallest of all.
    fn at_most(size: f32) -> Self {
        let width = WIDTHS.into_iter().rfind(|width| f32::from(*width) <= size * ADVANCE + 0.001);
        Self(f32::from(width.unwrap_or(WIDTHS[0])) / ADVANCE)
    }

    fn advance(self) -> f32 {
        (self.0 * ADVANCE).round()
    }

    fn line(self) -> f32 {
        (self.0 * LINE_HEIGHT).ceil()
    }

    /// How many characters fit in this width.
    fn columns(self, width: f32) -> usize {
        ((width / self.advance()) as usize).max(1)
    }
}

/// One line of text at its top left corner.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Row {
    pub x: f32,
    pub y: f32,
    pub font: Font,
    pub line: Line,
}

/// What every screen has at its foot.
#[derive(Resource, Default)]
pub(crate) struct Foot {
    pub news: Vec<Line>,
    pub keys: Vec<Line>,
    /// Why the game is not being saved, for as long as it is not.
    pub warning: Option<String>,
}

impl Foot {
    /// Lists a screen's keys, unless the player is typing and the prompt has listed its own.
    pub fn offer_keys(&mut self, keys: Vec<Line>) {
        if self.keys.is_empty() {
            self.keys = keys;
        }
    }
}

#[derive(Resource)]
pub(crate) struct Layout {
    viewport: Viewport,
    /// How much larger than the size that fits the player wants things.
    zoom: f32,
    /// The font of everything but the board and the headings.
    text: Font,
}

impl Layout {
    pub fn new(viewport: Viewport, text_size: i64) -> Self {
        let Viewport { width, height, scale } = viewport;
        let fitting = |columns: f32, rows: f32| {
            f32::min(width / (columns * ADVANCE), height / (rows * LINE_HEIGHT))
        };
        // Text grows more slowly than a large window, which leaves the rest to the board.
        let (fits, comfortable) = (fitting(88.0, 32.0), 14.0 * scale);
        let natural = fits.min(comfortable + (fits - comfortable) * 0.6).max(LEGIBLE * scale);
        let zoom = 1.125_f32.powi(text_size as i32);
        Self { viewport, zoom, text: Font::at_most((natural * zoom).min(fitting(60.0, 25.0))) }
    }

    fn margin(&self) -> f32 {
        (self.text.0 * 0.6).round()
    }

    fn inner_width(&self) -> f32 {
        self.viewport.width - 2.0 * self.margin()
    }

    fn columns(&self) -> usize {
        self.text.columns(self.inner_width())
    }

    /// A font up to `factor` times the text's, in which so many characters fit across.
    fn enlarged(&self, factor: f32, characters: usize) -> Font {
        Font::at_most(
            (self.text.0 * factor).min(self.inner_width() / (characters as f32 * ADVANCE)),
        )
    }

    fn wrap(&self, lines: &[Line]) -> Vec<Line> {
        lines.iter().flat_map(|line| line.wrap(self.columns())).collect()
    }

    fn centred(&self, line: Line, font: Font, y: f32) -> Row {
        place((self.viewport.width - line.width() as f32 * font.advance()) / 2.0, y, font, line)
    }

    /// Centred lines of text, one under the other.
    fn stack(&self, lines: Vec<Line>, top: f32) -> impl Iterator<Item = Row> {
        lines.into_iter().enumerate().map(move |(at, line)| {
            self.centred(line, self.text, top + at as f32 * self.text.line())
        })
    }

    /// The list of keys at the very bottom, and where the space above it ends.
    fn keys(&self, foot: &Foot) -> (Vec<Row>, f32) {
        let warning = foot
            .warning
            .iter()
            .map(|cause| Span::new(format!("⚠ NOT SAVED. {cause}"), Role::Red).into());
        let mut lines = self.wrap(&warning.collect::<Vec<Line>>());
        lines.extend(Line::flow(&foot.keys, self.columns()));
        let bottom = self.viewport.height - self.margin();
        let top = bottom - lines.len() as f32 * self.text.line();
        // Where the keys may need two lines they always get two, so that nothing moves with them.
        let reserved = lines.len().max(if self.columns() < 100 { 2 } else { 1 });
        (
            self.stack(lines, top).collect(),
            bottom - reserved as f32 * self.text.line() - self.margin(),
        )
    }
}

fn place(x: f32, y: f32, font: Font, line: Line) -> Row {
    Row { x: x.round(), y: y.round(), font, line }
}
