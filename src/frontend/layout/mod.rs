//! Draws each kind of screen on a [`Canvas`], for a window of any size. All lengths are physical
//! pixels, and text is put on whole ones, so that it is sharp at any scale.

mod board;
mod canvas;
mod card;
mod font;
mod game;
mod map;
mod motion;
mod page;
mod panel;
mod scroll;
#[cfg(test)]
mod tests;
mod themes;
mod tile;

use std::sync::Arc;

use bevy::prelude::{Resource, Vec2};

pub(crate) use canvas::Canvas;
#[cfg(feature = "window")]
pub(crate) use canvas::Stroke;
pub(crate) use font::Font;
pub(crate) use game::View;
pub(crate) use map::{CHAPTER, Map};
pub(crate) use page::{Ornament, TextPage};
pub(crate) use scroll::Scroll;

use crate::arcade::{
    player::{Settings, Theme},
    screen::{Line, Role, Span},
};
use font::{ADVANCE, LINE_HEIGHT};

/// The smallest font that is easy to read, before the display's scale.
const LEGIBLE: f32 = 7.0 / ADVANCE;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Viewport {
    pub width: f32,
    pub height: f32,
    /// Physical pixels to a logical one.
    pub scale: f32,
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
    theme: Arc<Theme>,
    /// How much larger than the size that fits the player wants things.
    zoom: f32,
    /// The font of everything but the board and the headings.
    text: Font,
}

impl Layout {
    pub fn new(viewport: Viewport, settings: &Settings) -> Self {
        let Viewport { width, height, scale } = viewport;
        let fitting = |columns: f32, rows: f32| {
            f32::min(width / (columns * ADVANCE), height / (rows * LINE_HEIGHT))
        };
        // Text grows more slowly than a large window, which leaves the rest to the board.
        let (fits, comfortable) = (fitting(88.0, 32.0), 14.0 * scale);
        let natural = fits.min(comfortable + (fits - comfortable) * 0.6).max(LEGIBLE * scale);
        let zoom = 1.125_f32.powi(settings.text_size as i32);
        let text = Font::at_most((natural * zoom).min(fitting(60.0, 25.0)));
        Self { viewport, theme: settings.theme().clone(), zoom, text }
    }

    fn canvas(&self) -> Canvas {
        Canvas::new(self.theme.clone())
    }

    fn margin(&self) -> f32 {
        (self.text.size() * 0.6).round()
    }

    fn inner_width(&self) -> f32 {
        self.viewport.width - 2.0 * self.margin()
    }

    fn columns(&self) -> usize {
        self.text.columns(self.inner_width())
    }

    /// The middle of the window, at this height.
    fn centre(&self, y: f32) -> Vec2 {
        Vec2::new(self.viewport.width / 2.0, y)
    }

    /// A font up to `factor` times the text's, in which so many characters fit across.
    fn enlarged(&self, factor: f32, characters: usize) -> Font {
        Font::at_most(
            (self.text.size() * factor).min(self.inner_width() / (characters as f32 * ADVANCE)),
        )
    }

    fn wrap(&self, lines: &[Line]) -> Vec<Line> {
        lines.iter().flat_map(|line| line.wrap(self.columns())).collect()
    }

    /// Centred lines of text, one under the other.
    fn stack(&self, canvas: &mut Canvas, lines: &[Line], top: f32) {
        for (at, line) in lines.iter().enumerate().filter(|(_, line)| line.width() > 0) {
            canvas.write_centred(self.centre(top + at as f32 * self.text.line()), self.text, line);
        }
    }

    fn key_lines(&self, foot: &Foot) -> Vec<Line> {
        let warning = foot
            .warning
            .iter()
            .map(|cause| Span::new(format!("⚠ NOT SAVED. {cause}"), Role::Red).into());
        [self.wrap(&warning.collect::<Vec<Line>>()), Line::flow(&foot.keys, self.columns())]
            .concat()
    }

    /// Where the space above the list of keys ends.
    fn above_keys(&self, foot: &Foot) -> f32 {
        // Where the keys may need two lines they always get two, so that nothing moves with them.
        let lines = self.key_lines(foot).len().max(if self.columns() < 88 { 2 } else { 1 });
        self.viewport.height - 1.5 * self.margin() - lines as f32 * self.text.line()
    }

    /// The list of keys, at the very bottom.
    fn keys(&self, canvas: &mut Canvas, foot: &Foot) {
        let lines = self.key_lines(foot);
        self.stack(
            canvas,
            &lines,
            self.viewport.height - self.margin() - lines.len() as f32 * self.text.line(),
        );
    }
}
