//! What the window shows: pieces of text, each with a place, a scale and a colour. A rectangle is
//! the glyph `■`, stretched.

use std::{borrow::Cow, sync::Arc};

use bevy::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::font::{EM, Font};
use crate::arcade::{
    player::{Ink, Theme, Themes},
    screen::{Line, Look, Role},
};

/// The side of `■`, in the font's units.
const SQUARE: f32 = 1221.0;
/// Bevy blends in linear light, which makes small dark text on a light ground look faint.
const SMALLEST_THIN_PRINT: f32 = 20.0;

/// What is drawn over what.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Backdrop,
    Wall,
    Ground,
    Glow,
    Block,
    Piece,
    Detail,
    Badge,
    Mark,
    Effect,
    Text,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Stroke {
    pub text: Cow<'static, str>,
    pub font: Font,
    pub is_bold: bool,
    /// Its top left corner.
    pub corner: Vec2,
    pub scale: Vec2,
    pub ink: Ink,
    pub opacity: f32,
    pub depth: Depth,
    /// Whether it is part of a card, and so above all that is not.
    pub is_raised: bool,
}

#[derive(Resource)]
pub(crate) struct Canvas {
    pub theme: Arc<Theme>,
    pub strokes: Vec<Stroke>,
    /// The same as lines of plain text, in the order in which they were drawn.
    pub transcript: Vec<String>,
    /// The tints that have been worked out, since a board asks for a few of them many times.
    tints: Vec<(Role, Ink)>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new(Themes::default()[0].clone())
    }
}

impl Canvas {
    pub(super) fn new(theme: Arc<Theme>) -> Self {
        Self { theme, strokes: Vec::new(), transcript: Vec::new(), tints: Vec::new() }
    }

    pub(super) fn ink(&self, role: Role) -> Ink {
        self.theme.ink(role)
    }

    pub(super) fn tint(&mut self, role: Role, depth: f32) -> Ink {
        let known = self.tints.iter().find(|(known, _)| *known == role).map(|(_, tint)| *tint);
        let deepest = known.unwrap_or_else(|| {
            self.tints.push((role, self.theme.tint(role, 1.0)));
            self.tints[self.tints.len() - 1].1
        });
        self.theme.tile().mix(deepest, depth)
    }

    /// Adds what another canvas has, which may be in another theme.
    pub(super) fn append(&mut self, mut other: Self) {
        self.strokes.append(&mut other.strokes);
        self.transcript.append(&mut other.transcript);
    }

    /// Adds a line to the transcript alone.
    pub(super) fn note(&mut self, line: &Line) {
        self.transcript.push(self.theme.line_of(line).trim_end().to_owned());
    }

    /// Writes a line from its top left corner, and notes it.
    pub(super) fn write(&mut self, corner: Vec2, font: Font, line: &Line) {
        self.note(line);
        self.write_unnoted(corner, font, line);
    }

    pub(super) fn write_unnoted(&mut self, corner: Vec2, font: Font, line: &Line) {
        let mut corner = corner.round();
        let is_faint = self.theme.background.luminance() > 0.5 && font.size() < SMALLEST_THIN_PRINT;
        for span in &line.spans {
            if !matches!(span.look, Look::Plain | Look::Floor(_) | Look::Gap) {
                let middle = corner + Vec2::new(font.advance() * 0.7, font.line() / 2.0);
                self.token(
                    Rect::from_center_size(middle, Vec2::splat(font.line())),
                    span,
                    self.theme.background,
                );
            } else if !span.text.trim().is_empty() {
                let is_bold = is_faint || (self.theme.bold && span.role == Role::Strong);
                let text = self.theme.text_of(span).into();
                self.strokes.push(Stroke {
                    is_bold,
                    ..stroke(text, font, corner, self.ink(span.role), Depth::Text)
                });
            }
            corner.x += span.width() as f32 * font.advance();
        }
    }

    /// Writes a line with the middle of its top edge here.
    pub(super) fn write_centred(&mut self, top: Vec2, font: Font, line: &Line) {
        self.write(top - Vec2::X * line.width() as f32 * font.advance() / 2.0, font, line);
    }

    /// Draws a few characters of any size, with the middle of their ink here.
    pub(super) fn glyphs(
        &mut self,
        middle: Vec2,
        size: f32,
        text: impl Into<Cow<'static, str>>,
        ink: Ink,
        depth: Depth,
    ) {
        let (text, (font, scale)) = (text.into(), Font::scaled_to(size));
        let corner = (middle - font.middle(&text, text.width()) * scale).round();
        let is_bold = self.theme.bold && text.is_ascii();
        self.strokes.push(Stroke {
            is_bold,
            scale: Vec2::splat(scale),
            ..stroke(text, font, corner, ink, depth)
        });
    }

    /// Stretches a glyph as large as `■` to fill an area.
    pub(super) fn stretch(&mut self, glyph: &'static str, area: Rect, ink: Ink, depth: Depth) {
        let font = Font::LARGEST;
        let scale = area.size() / (font.size() * SQUARE / EM);
        let corner = area.center() - font.middle(glyph, 1) * scale;
        self.strokes.push(Stroke { scale, ..stroke(glyph.into(), font, corner, ink, depth) });
    }

    /// A large area takes several glyphs that overlap, since the edges of one would blur.
    pub(super) fn fill(&mut self, area: Rect, ink: Ink, depth: Depth) {
        let (start, size) = (area.min.round(), area.size().round().max(Vec2::ONE));
        let counts = (size / 160.0).ceil();
        let (step, end) = (size / counts, start + size);
        for (across, down) in
            (0..counts.x as u16).flat_map(|x| (0..counts.y as u16).map(move |y| (x, y)))
        {
            let min = (start + step * Vec2::new(across.into(), down.into())).floor();
            self.stretch("■", Rect { min, max: (min + step + 6.0).min(end) }, ink, depth);
        }
    }

    /// Draws the edges of an area, on its inside.
    pub(super) fn outline(&mut self, area: Rect, thickness: f32, ink: Ink, depth: Depth) {
        let (min, thick) = (area.min.round(), thickness.round().max(1.0));
        let max = min + area.size().round();
        self.fill(Rect::new(min.x, min.y, max.x, min.y + thick), ink, depth);
        self.fill(Rect::new(min.x, max.y - thick, max.x, max.y), ink, depth);
        self.fill(Rect::new(min.x, min.y, min.x + thick, max.y), ink, depth);
        self.fill(Rect::new(max.x - thick, min.y, max.x, max.y), ink, depth);
    }

    /// Draws something, and then moves, zooms and fades all of it.
    pub(super) fn posed(&mut self, pose: Pose, draw: impl FnOnce(&mut Self)) {
        if pose.zoom <= 0.0 || pose.opacity <= 0.0 {
            return;
        }
        let first = self.strokes.len();
        draw(self);
        for stroke in &mut self.strokes[first..] {
            stroke.corner = pose.pivot + (stroke.corner - pose.pivot) * pose.zoom + pose.offset;
            stroke.scale *= pose.zoom;
            stroke.opacity *= pose.opacity.min(1.0);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub pivot: Vec2,
    pub offset: Vec2,
    pub zoom: f32,
    pub opacity: f32,
}

impl Pose {
    /// At rest, ready to be zoomed about this point.
    pub fn at(pivot: Vec2) -> Self {
        Self { pivot, offset: Vec2::ZERO, zoom: 1.0, opacity: 1.0 }
    }
}

fn stroke(text: Cow<'static, str>, font: Font, corner: Vec2, ink: Ink, depth: Depth) -> Stroke {
    Stroke {
        text,
        font,
        is_bold: false,
        corner,
        scale: Vec2::ONE,
        ink,
        opacity: 1.0,
        depth,
        is_raised: false,
    }
}
