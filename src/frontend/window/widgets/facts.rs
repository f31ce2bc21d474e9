//! The lines of a screen's status and legend, each by its kind: a counter, a meter, a token.

use bevy::prelude::*;

use super::{
    button::{Pressable, centred},
    ground::Ground,
    icon::icon,
    words::{Words, clamp},
};
use crate::{
    arcade::{
        registry::Action,
        screen::{Line, LineKind, Look, Meter, Paint, Role, Span},
        text::grouped,
    },
    frontend::window::state::style::Style,
};

/// How many columns a legend's token takes.
const TOKEN: usize = 5;

/// The least and the best height of a line that has so many columns, in lines of text.
pub(crate) fn heights(line: &Line, columns: usize) -> Vec2 {
    match &line.kind {
        LineKind::Counter { .. } => Vec2::new(2.6, 4.3),
        LineKind::Meter(_) => Vec2::new(1.6, 2.7),
        LineKind::Field(_) => Vec2::new(1.0, 1.3),
        LineKind::Legend => meaning_of(line, columns).len() as f32 + Vec2::new(0.15, 0.8),
        LineKind::Text | LineKind::Aside => line.wrap(columns).len() as f32 + Vec2::new(0.0, 0.35),
    }
}

/// Fills a row that has so many columns, and is so many lines high.
pub(crate) fn spawn_fact(
    row: &mut ChildSpawnerCommands,
    line: &Line,
    columns: usize,
    height: f32,
    style: &Style,
) {
    match &line.kind {
        LineKind::Counter { label, number, is_low } => {
            row.spawn(counter(label, *number, *is_low, columns, height, style));
        }
        LineKind::Meter(meter) => spawn_meter(row, meter, columns, style),
        LineKind::Legend => {
            let meaning = meaning_of(line, columns);
            let side = (height - meaning.len() as f32 + 0.9).min(1.6);
            let slot = Node { width: px(TOKEN as f32 * style.advance()), ..centred(0.0) };
            row.spawn((slot, children![icon(line.spans[0].clone(), side)]));
            row.spawn(Words::of_lines(meaning));
        }
        LineKind::Field(_) => {
            row.spawn(Words::new(line.cut(columns)));
        }
        LineKind::Text | LineKind::Aside => spawn_text(row, line, columns, style),
    }
}

fn meaning_of(line: &Line, columns: usize) -> Vec<Line> {
    let meaning: String = line.spans[1..].iter().map(|span| &*span.text).collect();
    let role = if line.stands_out() { Role::Strong } else { Role::Dim };
    clamp(&[Span::new(meaning.trim().to_owned(), role).into()], columns.saturating_sub(TOKEN), 3)
}

/// A token with artwork of its own, as the help has them, is drawn in place of its characters.
fn spawn_text(row: &mut ChildSpawnerCommands, line: &Line, columns: usize, style: &Style) {
    let (mut line, mut column) = (line.clone(), 0);
    for span in &mut line.spans {
        let width = span.width();
        if matches!(span.look, Look::Drawn(_) | Look::Solid) {
            let left = px((column as f32 + 0.5) * style.advance() - style.line() / 2.0);
            let place = Node { position_type: PositionType::Absolute, left, ..default() };
            row.spawn((icon(std::mem::replace(span, " ".repeat(width).into()), 1.0), place));
        }
        column += width;
    }
    row.spawn(Words::of_lines(line.wrap(columns)));
}

fn counter(
    label: &str,
    number: u64,
    is_low: bool,
    columns: usize,
    height: f32,
    style: &Style,
) -> impl Bundle {
    let digits = grouped(number);
    let size = ((height - 1.0) * 1.25).min(columns as f32 / digits.len() as f32);
    // Digits leave the top and the bottom of their line empty.
    let close = Node { margin: UiRect::vertical(px(-0.08 * size * style.line())), ..default() };
    let role = if is_low { Role::Red } else { Role::Strong };
    let mut label = Line::from(Span::new(label.to_owned(), Role::Dim));
    if is_low {
        let warning = if number == 1 { "  ⚠ the last" } else { "  ⚠ few left" };
        let has_room = label.width() + warning.chars().count() <= columns;
        label = label.then(Span::new(if has_room { warning } else { " ⚠" }, Role::Red));
    }
    (
        Node { flex_direction: FlexDirection::Column, ..default() },
        children![Words::new(label), (Words::new(Span::new(digits, role)).sized(size), close)],
    )
}

fn spawn_meter(row: &mut ChildSpawnerCommands, meter: &Meter, columns: usize, style: &Style) {
    let reading = match meter.left {
        0 => Span::new(format!("✓ {}", meter.reading), Role::Green),
        _ => Span::new(meter.reading.clone(), Role::Text),
    };
    let room = columns.saturating_sub(if meter.icon.is_some() { 4 } else { 1 });
    let label = Line::from(meter.label.clone()).cut(room.saturating_sub(reading.width()).max(5));
    let reading_size =
        (room.saturating_sub(label.width()) as f32 / reading.width() as f32).min(1.0);
    let done = 1.0 - meter.left.min(meter.total) as f32 / meter.total.max(1) as f32;
    let column = Node {
        flex_direction: FlexDirection::Column,
        flex_grow: 1.0,
        row_gap: px(style.line() * 0.15),
        ..default()
    };
    row.spawn(column).with_children(|column| {
        let words = Node {
            align_items: AlignItems::Center,
            column_gap: px(style.advance() * 0.8),
            ..default()
        };
        column.spawn(words).with_children(|words| {
            if let Some(token) = &meter.icon {
                words.spawn(icon(token.clone(), 1.0));
            }
            words.spawn((Words::new(label), Node { flex_grow: 1.0, ..default() }));
            words.spawn(Words::new(reading).sized(reading_size));
        });
        column.spawn(bar(done, meter.icon.as_ref().map_or(Role::Green, |icon| icon.role), style));
    });
}

/// A bar that is filled to this share.
pub(crate) fn bar(done: f32, role: Role, style: &Style) -> impl Bundle {
    let height = px((style.line() * 0.22).round());
    (
        Node { width: percent(100), height, flex_shrink: 0.0, ..default() },
        Ground::painted(Paint::Faded(Role::Text, 0.8)),
        children![(Node { width: percent(100.0 * done), ..default() }, Ground::painted(role))],
    )
}

/// For a tall window: the counters at the left, and the meters beside them.
pub(crate) fn spawn_strip(strip: &mut ChildSpawnerCommands, lines: &[Line], style: &Style) {
    const MOST_METERS: usize = 3;
    let of_kind = |is_it: fn(&LineKind) -> bool| lines.iter().filter(move |line| is_it(&line.kind));
    let counters: Vec<&Line> =
        of_kind(|kind| matches!(kind, LineKind::Counter { .. })).take(3).collect();
    let meters: Vec<&Line> =
        of_kind(|kind| matches!(kind, LineKind::Meter(_))).take(MOST_METERS).collect();
    let counter_columns =
        if meters.is_empty() { style.columns() / counters.len().max(1) } else { 9 };
    let row = |columns: usize| Node { width: px(columns as f32 * style.advance()), ..default() };
    strip.spawn(Node { align_items: AlignItems::Center, ..default() }).with_children(|top| {
        let counters = &counters[..counters.len().min(if meters.is_empty() { 3 } else { 1 })];
        for line in counters {
            top.spawn(row(counter_columns))
                .with_children(|row| spawn_fact(row, line, counter_columns - 1, 3.7, style));
        }
        let columns = style.columns() - counters.len() * counter_columns;
        let row_gap = px(style.line() * if meters.len() < MOST_METERS { 0.5 } else { 0.15 });
        top.spawn(Node { flex_direction: FlexDirection::Column, row_gap, ..default() })
            .with_children(|column| {
                for line in &meters {
                    column
                        .spawn(row(columns))
                        .with_children(|row| spawn_fact(row, line, columns, 1.6, style));
                }
            });
    });
    // What is dim all through, such as the seed, is under More.
    let is_slight = |line: &&Line| line.spans.iter().all(|span| span.role == Role::Dim);
    let others = of_kind(|kind| matches!(kind, LineKind::Text | LineKind::Aside));
    let others: Vec<Line> = others.filter(|line| !is_slight(line)).cloned().collect();
    strip.spawn(Words::of_lines(clamp(&Line::flow(&others, style.columns()), style.columns(), 2)));
    for line in of_kind(|kind| *kind == LineKind::Legend) {
        let row = Node {
            min_height: px(style.button_height(1.0)),
            align_items: AlignItems::Center,
            ..default()
        };
        strip
            .spawn((row, Pressable::raised(Action::More)))
            .with_children(|row| spawn_fact(row, line, style.columns(), 1.6, style));
    }
}
