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
const TOKEN_COLUMNS: usize = 5;

/// The minimum (`x`) and preferred (`y`) height of a line that is `columns` wide, in lines of text.
pub(crate) fn heights(line: &Line, columns: usize) -> Vec2 {
    match &line.kind {
        LineKind::Counter { .. } => Vec2::new(2.6, 4.3),
        LineKind::Meter(_) => Vec2::new(1.6, 2.7),
        LineKind::Field(_) => Vec2::new(1.0, 1.3),
        LineKind::Legend => meaning_of(line, columns).len() as f32 + Vec2::new(0.15, 0.8),
        LineKind::Text | LineKind::Aside => line.wrap(columns).len() as f32 + Vec2::new(0.0, 0.35),
    }
}

/// Spawns the widgets for a line, in a row that is `columns` wide and `height` lines high.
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
            // The icon is 0.9 of a line, and grows into the row's spare height up to 1.6 lines.
            let side = (height - meaning.len() as f32 + 0.9).min(1.6);
            let slot = Node { width: px(TOKEN_COLUMNS as f32 * style.advance()), ..centred(0.0) };
            row.spawn((slot, children![icon(line.spans[0].clone(), side)]));
            row.spawn(Words::of_lines(meaning));
        }
        LineKind::Field(_) => {
            row.spawn(Words::new(line.cut(columns)));
        }
        LineKind::Text | LineKind::Aside => spawn_text(row, line, columns, style),
    }
}

/// The explanation that follows the token in a legend's line, wrapped to at most four lines.
fn meaning_of(line: &Line, columns: usize) -> Vec<Line> {
    let meaning: String = line.spans[1..].iter().map(|span| &*span.text).collect();
    let role = if line.stands_out() { Role::Strong } else { Role::Dim };
    let meaning = Line::from(Span::new(meaning.trim().to_owned(), role));
    clamp(&[meaning], columns.saturating_sub(TOKEN_COLUMNS), 4)
}

/// Spawns a line of text. A token in it that has artwork, as in the help, is replaced by spaces
/// with its icon drawn over them.
fn spawn_text(row: &mut ChildSpawnerCommands, line: &Line, columns: usize, style: &Style) {
    let (mut line, mut column) = (line.clone(), 0);
    for span in &mut line.spans {
        let width = span.width();
        if matches!(span.look, Look::Drawn(_) | Look::Solid) {
            // The icon is a line wide, and is centred on the token's first character.
            let left = px((column as f32 + 0.5) * style.advance() - style.line() / 2.0);
            let place = Node { position_type: PositionType::Absolute, left, ..default() };
            let token = std::mem::replace(span, " ".repeat(width).into());
            row.spawn((icon(token, 1.0), place));
        }
        column += width;
    }
    row.spawn(Words::of_lines(line.wrap(columns)));
}

/// A large number under its label, with a warning if `is_low`.
fn counter(
    label: &str,
    number: u64,
    is_low: bool,
    columns: usize,
    height: f32,
    style: &Style,
) -> impl Bundle {
    let digits = grouped(number);
    // The number's size, as a multiple of ordinary text. It fills the height that the label's line
    // leaves, unless it would then be too wide.
    let size = ((height - 1.0) * 1.25).min(columns as f32 / digits.len() as f32);
    // Digits do not fill the height of their line, so a negative margin trims the empty space.
    let trimmed = Node { margin: UiRect::vertical(px(-0.08 * size * style.line())), ..default() };
    let role = if is_low { Role::Red } else { Role::Strong };
    let mut label = Line::from(Span::new(label.to_owned(), Role::Dim));
    if is_low {
        let warning = if number == 1 { "  ⚠ the last" } else { "  ⚠ few left" };
        let has_room = label.width() + warning.chars().count() <= columns;
        label = label.then(Span::new(if has_room { warning } else { " ⚠" }, Role::Red));
    }
    (
        Node { flex_direction: FlexDirection::Column, ..default() },
        children![Words::new(label), (Words::new(Span::new(digits, role)).sized(size), trimmed)],
    )
}

/// Spawns a meter's icon, label and reading in a row, above its progress bar.
fn spawn_meter(row: &mut ChildSpawnerCommands, meter: &Meter, columns: usize, style: &Style) {
    let reading = match meter.left {
        0 => Span::new(format!("✓ {}", meter.reading), Role::Green),
        _ => Span::new(meter.reading.clone(), Role::Text),
    };
    // The label and the reading share the columns that the icon and the gaps leave.
    let room = columns.saturating_sub(if meter.icon.is_some() { 4 } else { 1 });
    // If they do not both fit, the label is cut first, though to no fewer than five columns. Then
    // the reading's font is scaled down to fit in the rest.
    let label = Line::from(meter.label.clone()).cut(room.saturating_sub(reading.width()).max(5));
    let reading_scale =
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
            words.spawn(Words::new(reading).sized(reading_scale));
        });
        column.spawn(bar(done, meter.icon.as_ref().map_or(Role::Green, |icon| icon.role), style));
    });
}

/// A progress bar. `done` is from 0 to 1.
pub(crate) fn bar(done: f32, role: Role, style: &Style) -> impl Bundle {
    let height = px((style.line() * 0.22).round());
    (
        Node { width: percent(100), height, flex_shrink: 0.0, ..default() },
        Ground::painted(Paint::Faded(Role::Text, 0.8)),
        children![(Node { width: percent(100.0 * done), ..default() }, Ground::painted(role))],
    )
}

/// Spawns the compact status that goes above the board: counters at the left and meters beside
/// them, then up to two lines of other text, then any legend lines as buttons.
pub(crate) fn spawn_strip(strip: &mut ChildSpawnerCommands, lines: &[Line], style: &Style) {
    const MOST_METERS: usize = 3;
    let of_kind =
        |is_wanted: fn(&LineKind) -> bool| lines.iter().filter(move |line| is_wanted(&line.kind));
    let counters: Vec<&Line> =
        of_kind(|kind| matches!(kind, LineKind::Counter { .. })).take(3).collect();
    let meters: Vec<&Line> =
        of_kind(|kind| matches!(kind, LineKind::Meter(_))).take(MOST_METERS).collect();
    // With no meters, up to three counters share the width. Otherwise only the first is shown, in
    // nine columns, and the meters are stacked in the rest.
    let counter_columns =
        if meters.is_empty() { style.columns() / counters.len().max(1) } else { 9 };
    let slot = |columns: usize| Node { width: px(columns as f32 * style.advance()), ..default() };
    strip.spawn(Node { align_items: AlignItems::Center, ..default() }).with_children(|top| {
        let most_counters = if meters.is_empty() { 3 } else { 1 };
        let counters = &counters[..counters.len().min(most_counters)];
        for line in counters {
            // A counter is 3.7 lines high, and leaves its last column empty as a gap.
            top.spawn(slot(counter_columns))
                .with_children(|row| spawn_fact(row, line, counter_columns - 1, 3.7, style));
        }
        let meter_columns = style.columns() - counters.len() * counter_columns;
        let row_gap = px(style.line() * if meters.len() < MOST_METERS { 0.5 } else { 0.15 });
        top.spawn(Node { flex_direction: FlexDirection::Column, row_gap, ..default() })
            .with_children(|column| {
                for line in &meters {
                    column
                        .spawn(slot(meter_columns))
                        .with_children(|row| spawn_fact(row, line, meter_columns, 1.6, style));
                }
            });
    });
    // Lines that are entirely dim, such as the seed, are left to the More screen.
    let is_all_dim = |line: &&Line| line.spans.iter().all(|span| span.role == Role::Dim);
    let others = of_kind(|kind| matches!(kind, LineKind::Text | LineKind::Aside));
    let others: Vec<Line> = others.filter(|line| !is_all_dim(line)).cloned().collect();
    let side_by_side = Line::flow(&others, style.columns());
    strip.spawn(Words::of_lines(clamp(&side_by_side, style.columns(), 2)));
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
