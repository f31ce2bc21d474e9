//! The sizes of DejaVu Sans Mono that are used, and its measurements.

use bevy::math::Vec2;

/// The width of a character, and the height of a line, in font sizes.
pub(super) const ADVANCE: f32 = 1233.0 / EM;
pub(super) const LINE_HEIGHT: f32 = 1.25;
/// The font's own units to a font size.
pub(super) const EM: f32 = 2048.0;
/// Whole widths put every glyph on whole pixels. Bevy keeps an atlas for each size that it has
/// drawn, so there are few.
const WIDTHS: [u8; 22] =
    [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 18, 20, 23, 26, 32, 40, 50, 64, 90, 128];
/// How far above the baseline the middle of a line is.
const MIDDLE_OF_LINE: f32 = 709.0;

/// A size of the font, by the width of a character in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Font(u8);

impl Font {
    pub(super) const LARGEST: Self = Self(WIDTHS[WIDTHS.len() - 1]);

    /// The largest size that is at most this, or else the smallest of all.
    pub(super) fn at_most(size: f32) -> Self {
        let width = WIDTHS.into_iter().rfind(|width| f32::from(*width) <= size * ADVANCE + 0.001);
        Self(width.unwrap_or(WIDTHS[0]))
    }

    /// A font and the scale that give this size. Small text is not scaled, which would blur it.
    pub(super) fn scaled_to(size: f32) -> (Self, f32) {
        if size * ADVANCE < 20.0 {
            return (Self::at_most(size + 0.5), 1.0);
        }
        let font =
            WIDTHS.into_iter().map(Self).find(|font| font.size() >= size).unwrap_or(Self::LARGEST);
        (font, size / font.size())
    }

    pub fn size(self) -> f32 {
        self.advance() / ADVANCE
    }

    pub fn advance(self) -> f32 {
        self.0.into()
    }

    pub fn line(self) -> f32 {
        (self.size() * LINE_HEIGHT).ceil()
    }

    /// How many characters fit in this width.
    pub(super) fn columns(self, width: f32) -> usize {
        ((width / self.advance()) as usize).max(1)
    }

    /// From the top left corner of some text to the middle of its ink.
    pub(super) fn middle(self, text: &str, columns: usize) -> Vec2 {
        let height = match text.chars().next().unwrap_or_default() {
            '■' | '□' | '▼' | '▲' | '●' | '◆' | '◂' | '▸' | '▴' | '▾' => 532.0,
            '★' | '☆' | '✸' | 'a'..='z' => 555.0,
            '=' | '~' | '+' | '-' => 640.0,
            '❄' | '✓' | '@' => 680.0,
            '*' => 1053.0,
            '.' => 150.0,
            _ => 746.0,
        };
        let down = self.line() / 2.0 + (MIDDLE_OF_LINE - height) / EM * self.size();
        Vec2::new(columns as f32 * self.advance() / 2.0, down)
    }
}
