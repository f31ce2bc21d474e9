//! The sizes of DejaVu Sans Mono that are used, and its measurements.

use bevy::{
    prelude::*,
    text::{FontHinting, LineHeight},
};

/// The width of a character, and the height of a line, in font sizes.
pub(crate) const ADVANCE: f32 = 1233.0 / EM;
pub(crate) const LINE_HEIGHT: f32 = 1.25;
/// The font's own units to a font size.
const EM: f32 = 2048.0;
/// Whole widths put every glyph on whole pixels. Bevy keeps an atlas for each size that it has
/// drawn, so there are few.
const WIDTHS: [u8; 22] =
    [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 18, 20, 23, 26, 32, 40, 50, 64, 90, 128];
/// Hinting makes small text sharp, but would bend shapes that are then scaled.
const LARGEST_HINTED: f32 = 32.0;

/// A size of the font, by the width of a character in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FontStep(u8);

impl FontStep {
    pub(crate) const LARGEST: Self = Self(WIDTHS[WIDTHS.len() - 1]);

    /// The largest size that is at most this, or else the smallest of all.
    pub(crate) fn at_most(size: f32) -> Self {
        let width = WIDTHS.into_iter().rfind(|width| f32::from(*width) <= size * ADVANCE + 0.001);
        Self(width.unwrap_or(WIDTHS[0]))
    }

    /// A font and the scale that give this size. Small text is not scaled, which would blur it.
    pub(crate) fn scaled_to(size: f32) -> (Self, f32) {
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

    pub fn line_height(self) -> LineHeight {
        LineHeight::RelativeToFont(self.line() / self.size())
    }

    pub fn hinting(self) -> FontHinting {
        if self.size() < LARGEST_HINTED { FontHinting::Enabled } else { FontHinting::Disabled }
    }

    /// How many characters fit in this width.
    pub(crate) fn columns(self, width: f32) -> usize {
        ((width / self.advance()) as usize).max(1)
    }
}

/// Regular and bold, which have the same widths.
#[derive(Resource)]
pub(crate) struct Faces {
    regular: Handle<Font>,
    bold: Handle<Font>,
}

impl FromWorld for Faces {
    fn from_world(world: &mut World) -> Self {
        let mut fonts = world.resource_mut::<Assets<Font>>();
        let mut add = |face: &[u8]| fonts.add(Font::from_bytes(face.to_vec()));
        Self { regular: add(dejavu::sans_mono::regular()), bold: add(dejavu::sans_mono::bold()) }
    }
}

impl Faces {
    /// `size` is in physical pixels, and `scale` says how many of them make a logical one.
    pub fn text_font(&self, size: f32, is_bold: bool, scale: f32) -> TextFont {
        let face = if is_bold { &self.bold } else { &self.regular };
        TextFont { font: face.clone().into(), font_size: FontSize::Px(size / scale), ..default() }
    }
}
