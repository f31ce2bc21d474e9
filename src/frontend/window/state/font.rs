//! The sizes of DejaVu Sans Mono that are used, and its measurements.

use bevy::{
    prelude::*,
    text::{FontHinting, LineHeight},
};

/// The width of a character, as a multiple of the font size.
pub(crate) const ADVANCE: f32 = 1233.0 / EM;
/// The height of a line, as a multiple of the font size.
pub(crate) const LINE_HEIGHT: f32 = 1.25;
/// How many of the font's design units make one font size.
const EM: f32 = 2048.0;
/// The character widths in use, in pixels. Whole numbers put every glyph on whole pixels. The list
/// is short because Bevy keeps a glyph atlas for each size that it has drawn.
const WIDTHS: [u8; 22] =
    [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 18, 20, 23, 26, 32, 40, 50, 64, 90, 128];
/// Hinting makes small text sharp, but would bend shapes that are then scaled.
const LARGEST_HINTED: f32 = 32.0;
/// Text with narrower characters than this, in pixels, is never scaled.
const NARROWEST_SCALED: f32 = 20.0;

/// A size of the font, by the width of a character in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FontStep(u8);

impl FontStep {
    pub(crate) const LARGEST: Self = Self(WIDTHS[WIDTHS.len() - 1]);

    /// The largest step whose font size is at most `size`, or the smallest step if there is none.
    pub(crate) fn at_most(size: f32) -> Self {
        // The 0.001 keeps a rounding error from ruling out a step of exactly this size.
        let width = WIDTHS.into_iter().rfind(|width| f32::from(*width) <= size * ADVANCE + 0.001);
        Self(width.unwrap_or(WIDTHS[0]))
    }

    /// A step, and the factor to scale it by to reach `size`. Small text gets a step near that size
    /// and a factor of 1, since scaling would blur it.
    pub(crate) fn scaled_to(size: f32) -> (Self, f32) {
        if size * ADVANCE < NARROWEST_SCALED {
            return (Self::at_most(size + 0.5), 1.0);
        }
        // Scale down from a larger step if there is one, which is sharper than scaling up.
        let font =
            WIDTHS.into_iter().map(Self).find(|font| font.size() >= size).unwrap_or(Self::LARGEST);
        (font, size / font.size())
    }

    /// The font size, in physical pixels.
    pub fn size(self) -> f32 {
        self.advance() / ADVANCE
    }

    /// The width of a character, in physical pixels.
    pub fn advance(self) -> f32 {
        self.0.into()
    }

    /// The height of a line, in whole physical pixels.
    pub fn line(self) -> f32 {
        (self.size() * LINE_HEIGHT).ceil()
    }

    /// [`Self::line`] as a component for Bevy's text.
    pub fn line_height(self) -> LineHeight {
        LineHeight::RelativeToFont(self.line() / self.size())
    }

    pub fn hinting(self) -> FontHinting {
        if self.size() < LARGEST_HINTED { FontHinting::Enabled } else { FontHinting::Disabled }
    }

    /// How many characters fit in `width` physical pixels. It is at least 1.
    pub(crate) fn columns(self, width: f32) -> usize {
        ((width / self.advance()) as usize).max(1)
    }
}

/// The font's regular and bold faces. Their characters are equally wide.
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
    /// The `TextFont` for text of `size` physical pixels. `scale` says how many of those make a
    /// logical pixel.
    pub fn text_font(&self, size: f32, is_bold: bool, scale: f32) -> TextFont {
        let face = if is_bold { &self.bold } else { &self.regular };
        TextFont { font: face.clone().into(), font_size: FontSize::Px(size / scale), ..default() }
    }
}
