//! The columns beside a board: its counters and goals, and its legend.

use bevy::prelude::*;

use super::{
    Canvas, Layout,
    canvas::Depth,
    font::{ADVANCE, Font},
};
use crate::arcade::{
    screen::{Form, Line, Meter, Role, Span},
    text::grouped,
};

/// The width of a panel, in characters.
pub(super) const PANEL: usize = 23;

/// The least and the best height of an entry, in lines.
fn heights(line: &Line) -> Vec2 {
    let rows = |width| line.wrap(width).len() as f32;
    match line.form {
        Form::Counter { .. } => Vec2::new(2.6, 4.3),
        Form::Meter(_) => Vec2::new(1.5, 2.7),
        Form::Field(_) => Vec2::new(1.0, 1.3),
        Form::Legend => rows(PANEL - 1) + Vec2::new(0.1, 0.8),
        Form::Text | Form::Aside => rows(PANEL) + Vec2::new(0.0, 0.35),
    }
}

/// The legend's token for something, such as a goal.
pub(super) fn symbol_of<'a>(meter: &'a Meter, legend: &'a [Line]) -> Option<&'a Span> {
    // Four letters tell that "cherries" are "cherry", and "locks" are "locked".
    let stem = |words: &str| words.trim().to_lowercase().chars().take(4).collect::<String>();
    let is_it = |line: &&Line| {
        line.spans.get(1).is_some_and(|meaning| stem(&meaning.text) == stem(&meter.label))
    };
    // The shortest is "jelly", and not "Jelly Bean".
    let closest = || legend.iter().filter(is_it).min_by_key(|line| line.width());
    meter.symbol.as_ref().or_else(|| closest()?.spans.first())
}

impl Layout {
    pub(super) fn panel_width(&self) -> f32 {
        PANEL as f32 * self.text.advance()
    }

    pub(super) fn panel_fits(&self, lines: &[Line], height: f32) -> bool {
        lines.iter().map(|line| heights(line).x).sum::<f32>() * self.text.line() <= height
    }

    /// Counters come first. With too little room, everything closes up.
    pub(super) fn panel(&self, canvas: &mut Canvas, lines: &[Line], legend: &[Line], area: Rect) {
        let (font, all) = (self.text, lines.iter().map(heights).sum::<Vec2>() * self.text.line());
        let ease = ((area.height() - all.x) / (all.y - all.x).max(1.0)).clamp(0.0, 1.0);
        let mut lines: Vec<&Line> = lines.iter().collect();
        lines.iter().for_each(|line| canvas.note(line));
        lines.sort_by_key(|line| !matches!(line.form, Form::Counter { .. }));
        let mut corner = area.min;
        for line in lines {
            let height = heights(line).x.lerp(heights(line).y, ease) * font.line();
            let place = Rect::from_corners(corner, corner + Vec2::new(area.width(), height));
            match &line.form {
                Form::Counter { label, number, is_low } => {
                    self.counter(canvas, place, label, *number, *is_low)
                }
                Form::Meter(meter) => self.meter(canvas, place, meter, symbol_of(meter, legend)),
                Form::Legend => {
                    let side = (height - font.line() * (line.wrap(PANEL - 1).len() as f32 - 0.9))
                        .min(font.advance() * 3.3);
                    let middle = corner + Vec2::new(font.advance() * 1.5, font.line() / 2.0);
                    canvas.sample(
                        Rect::from_center_size(middle, Vec2::splat(side.round())),
                        &line.spans[0],
                    );
                    let meaning: String = line.spans[1..].iter().map(|span| &*span.text).collect();
                    let is_chosen = line.spans.iter().skip(1).any(|span| span.role == Role::Strong);
                    let role = if is_chosen { Role::Strong } else { Role::Dim };
                    let meaning = Line::from(Span::new(meaning.trim().to_owned(), role));
                    self.paragraph(
                        canvas,
                        corner + Vec2::X * 4.0 * font.advance(),
                        meaning.wrap(PANEL - 4),
                    );
                }
                Form::Field(_) => self.paragraph(canvas, corner, vec![line.cut(PANEL)]),
                Form::Text | Form::Aside => self.paragraph(canvas, corner, line.wrap(PANEL)),
            }
            corner.y += height;
        }
    }

    fn paragraph(&self, canvas: &mut Canvas, corner: Vec2, lines: Vec<Line>) {
        for (at, line) in lines.iter().enumerate() {
            canvas.write_unnoted(corner + Vec2::Y * at as f32 * self.text.line(), self.text, line);
        }
    }

    fn counter(
        &self,
        canvas: &mut Canvas,
        place: Rect,
        label: &'static str,
        number: u64,
        is_low: bool,
    ) {
        let (font, digits) = (self.text, grouped(number));
        canvas.write_unnoted(place.min, font, &Span::new(label, Role::Dim).into());
        let height = place.height() - font.line();
        let size = (height * 0.98).min(place.width() / (digits.len() as f32 * ADVANCE));
        let width = digits.len() as f32 * ADVANCE * size;
        let middle = place.min + Vec2::new(width / 2.0, font.line() + height * 0.44);
        let ink = canvas.ink(if is_low { Role::Red } else { Role::Strong });
        canvas.glyphs(middle, size, digits, ink, Depth::Text);
        if is_low {
            let warning = if number == 1 { "⚠ the last" } else { "⚠ few left" };
            let corner =
                Vec2::new(place.min.x + width + 1.5 * font.advance(), middle.y - font.line() / 2.0);
            canvas.write(corner, font, &Span::new(warning, Role::Red).into());
        }
    }

    fn meter(&self, canvas: &mut Canvas, place: Rect, meter: &Meter, symbol: Option<&Span>) {
        let (font, is_met) = (self.text, meter.left == 0);
        let top = place.min + Vec2::Y * (place.height() - 1.5 * font.line()) * 0.45;
        let tick = if is_met { "✓ " } else { "" };
        let reading = Line::from(Span::new(
            format!("{tick}{}", meter.reading),
            if is_met { Role::Green } else { Role::Text },
        ));
        let indent = if symbol.is_some() { 3 } else { 0 };
        let label = Line::from(meter.label.clone())
            .cut(PANEL.saturating_sub(indent + reading.width() + 1).max(5));
        let small = font.min(Font::at_most(
            (place.width() - (indent + label.width() + 1) as f32 * font.advance())
                / (reading.width() as f32 * ADVANCE),
        ));
        if let Some(symbol) = symbol {
            canvas.sample(Rect::from_corners(top, top + font.line()), symbol);
        }
        canvas.write_unnoted(top + Vec2::X * indent as f32 * font.advance(), font, &label);
        canvas.write_unnoted(
            Vec2::new(place.max.x - reading.width() as f32 * small.advance(), top.y),
            small,
            &reading,
        );

        let bar = top.y + font.line() * 1.2;
        let bar = Rect::new(place.min.x, bar, place.max.x, bar + (font.line() * 0.22).round());
        let track = canvas.tint(Role::Text, 0.6);
        canvas.fill(bar, track, Depth::Ground);
        let done = 1.0 - meter.left.min(meter.total) as f32 / meter.total.max(1) as f32;
        if done > 0.0 {
            let ink = canvas.ink(symbol.map_or(Role::Green, |symbol| symbol.role));
            canvas.fill(
                Rect { max: bar.max.with_x(bar.min.x + bar.width() * done), ..bar },
                ink,
                Depth::Block,
            );
        }
    }
}
