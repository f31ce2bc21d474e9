//! The card that a game ends on, over its dimmed board.

use bevy::prelude::*;

use super::{
    Canvas, Layout,
    canvas::{Depth, Pose},
    font::{ADVANCE, Font},
    motion::overshoot,
};
use crate::arcade::screen::{Line, Role, Span};

/// How much of the background is mixed into what lies behind the card.
const DIMMING: f32 = 0.72;

impl Layout {
    /// The stars come in one after another as `counted` goes from 0 to 1.
    pub(super) fn card(
        &self,
        canvas: &mut Canvas,
        banner: &Line,
        notes: &[Line],
        area: Rect,
        counted: f32,
    ) {
        let background = canvas.theme.background;
        canvas
            .strokes
            .iter_mut()
            .for_each(|stroke| stroke.ink = stroke.ink.mix(background, DIMMING));
        let first = canvas.strokes.len();

        let banner_text = banner.to_string();
        let heading = banner_text.trim_end_matches(['★', '☆']);
        let stars: Vec<char> = banner_text[heading.len()..].chars().collect();
        let heading =
            Line::from(Span::new(heading.trim().to_owned(), Role::Strong)).cut(self.columns());
        let (font, pad) = (self.text, self.text.line());
        let columns = font.columns(area.width() - 1.5 * pad).min(86);
        let notes: Vec<Line> = notes.iter().flat_map(|line| line.wrap(columns)).collect();
        let large = Font::at_most(
            (font.size() * 2.6)
                .min((area.width() * 0.7) / (heading.width().max(1) as f32 * ADVANCE)),
        )
        .max(font);
        let star = if stars.is_empty() { 0.0 } else { pad * 3.2 };
        let pitch = (pad * 1.35)
            .min((area.height() - large.line() - star - 2.5 * pad) / notes.len().max(1) as f32)
            .max(pad);
        let widest = notes.iter().map(Line::width).fold(38, usize::max) as f32 * font.advance();
        let size = Vec2::new(
            (widest.max(heading.width() as f32 * large.advance()) + 3.0 * pad).min(area.width()),
            large.line() + star + notes.len() as f32 * pitch + 2.5 * pad,
        );
        let card = Rect::from_center_size(area.center(), size);
        canvas.fill(card.inflate(pad * 0.3), background, Depth::Backdrop);
        let edge = canvas.ink(if stars.contains(&'★') { Role::Yellow } else { Role::Dim });
        canvas.outline(card, 2.0 * self.viewport.scale, edge, Depth::Mark);

        let mut top = card.min.y + pad;
        canvas.note(banner);
        let corner = self.centre(top) - Vec2::X * heading.width() as f32 * large.advance() / 2.0;
        canvas.write_unnoted(corner, large, &heading);
        top += large.line();
        for (at, kind) in stars.iter().enumerate() {
            let across = (at as f32 - (stars.len() - 1) as f32 / 2.0) * star * 1.05;
            let (middle, size) = (self.centre(top + star * 0.55) + Vec2::X * across, star * 1.35);
            let due = counted * stars.len() as f32 - at as f32;
            if *kind == '☆' || due < 1.0 {
                canvas.glyphs(middle, size, "☆", canvas.ink(Role::Dim), Depth::Piece);
            }
            if *kind == '★' {
                let pose = Pose { zoom: overshoot(due), ..Pose::at(middle) };
                canvas.posed(pose, |canvas| {
                    canvas.glyphs(middle, size, "★", canvas.ink(Role::Yellow), Depth::Detail)
                });
            }
        }
        top += star + pad * 0.7;
        for (at, line) in notes.iter().enumerate() {
            canvas.write_centred(self.centre(top + at as f32 * pitch), font, line);
        }
        canvas.strokes[first..].iter_mut().for_each(|stroke| stroke.is_raised = true);
    }
}
