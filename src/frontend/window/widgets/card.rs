//! The card that a game ends on. It stands beside the board or below it, and never over it.

use bevy::prelude::*;

use super::{
    board::effects::overshoot,
    button::{Selected, button},
    ground::{Fill, Ground},
    icon::icon,
    words::{Words, clamp_notes},
};
use crate::{
    arcade::{
        registry::Action,
        screen::{Line, Role, Span},
    },
    frontend::window::state::{playback::Playback, sets::Showing, style::Style},
};

#[derive(Clone, PartialEq)]
pub(crate) struct Card {
    /// Any `★` and `☆` at its end are drawn large.
    pub banner: String,
    pub notes: Vec<Line>,
    /// What Enter does, in a word or two.
    pub next_step: &'static str,
}

/// An earned star: its index, and how many stars the card has in all.
#[derive(Component)]
struct Star(usize, usize);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, count_stars_in.in_set(Showing::Contents));
}

/// Spawns the card, `columns` characters wide: its heading, stars, notes and button.
pub(super) fn spawn_card(
    slot: &mut ChildSpawnerCommands,
    card: &Card,
    columns: usize,
    style: &Style,
) {
    let heading = card.banner.trim_end_matches(['★', '☆']);
    let stars: Vec<char> = card.banner[heading.len()..].chars().collect();
    // The padding takes one column on each side, and one more is left spare.
    let (heading, inner_columns) = (heading.trim(), columns.saturating_sub(3));
    // In a tall window the card is below the board, so its notes get only a share of the height.
    // Beside the board, they get all but 18 lines, which are for the rest of the card and the page.
    let window_lines = style.size.y / style.line();
    let most_note_lines = if style.is_tall { window_lines / 3.6 } else { window_lines - 18.0 };
    // A multiple of the ordinary text size: as large as fits on one line, within limits.
    let heading_size = (inner_columns as f32 / heading.chars().count().max(1) as f32)
        .clamp(1.0, if style.is_tall { 1.6 } else { 2.3 });
    let edge = if stars.contains(&'★') { Role::Yellow } else { Role::Dim };
    let node = Node {
        width: percent(100),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        padding: UiRect::axes(
            px(style.advance()),
            px(style.line() * if style.is_tall { 0.5 } else { 0.9 }),
        ),
        row_gap: px(style.line() * if style.is_tall { 0.2 } else { 0.6 }),
        ..default()
    };
    let ground = Ground { fill: Some(Fill::TILE), frame: Some(Fill::Paint(edge.into())) };
    slot.spawn((node, ground)).with_children(|card_node| {
        card_node.spawn(Words::strong(heading, heading_size).wrapped().centred());
        let largest_star = if style.is_tall { 2.2 } else { 3.4 };
        // A star is a square, measured in lines of text. A column is a little over 0.45 of a line,
        // so this shares the card's width among the stars.
        let star_size = (inner_columns as f32 * 0.45 / stars.len().max(1) as f32).min(largest_star);
        card_node.spawn(Node::default()).with_children(|row| {
            // Each place has an empty star. An earned one lies over it, and is animated.
            for (at, glyph) in stars.iter().enumerate() {
                let mut place = row.spawn(icon(Span::new("☆", Role::Dim), star_size));
                if *glyph == '★' {
                    let over = Node { position_type: PositionType::Absolute, ..default() };
                    place.with_child((
                        icon(Span::new("★", Role::Yellow), star_size),
                        over,
                        ZIndex(1),
                        Star(at, stars.len()),
                    ));
                }
            }
        });
        let notes: Vec<Line> = card.notes.iter().filter(|line| line.width() > 0).cloned().collect();
        card_node.spawn(
            Words::of_lines(clamp_notes(&notes, inner_columns, most_note_lines.max(2.0) as usize))
                .centred(),
        );
        // A tall window has this button in its footer.
        if !style.is_tall {
            card_node.spawn((button(card.next_step, Action::Choose), Selected(true)));
        }
    });
}

/// Grows the earned stars from nothing, one after another.
fn count_stars_in(mut stars: Query<(&Star, &mut UiTransform)>, playback: Res<Playback>) {
    for (&Star(at, all), mut transform) in &mut stars {
        // Each star has an equal share of the time. `overshoot` is 0 before that and 1 after it.
        let zoom = overshoot(playback.stars_counted() * all as f32 - at as f32);
        // A little over full size, to cover the empty star behind.
        transform.set_if_neq(UiTransform::from_scale(Vec2::splat(zoom * 1.04)));
    }
}
