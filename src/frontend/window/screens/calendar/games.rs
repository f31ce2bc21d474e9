//! A card for each game of the selected day, which plays it.

use bevy::prelude::*;

use crate::{
    arcade::{
        registry::Action,
        screen::{Line, Role, Screen, Span},
        session::{Menu, Mode},
        text::star_signs,
    },
    frontend::window::{
        state::style::Style,
        widgets::{
            board::grid::BoardView,
            button::{Pressable, Selected},
            words::Words,
        },
    },
};

/// The opening screen of each of the selected day's games, or `None` for one that cannot be dealt.
pub(super) fn deal_previews(world: &mut World) -> Vec<Option<Screen>> {
    Mode::scope(world, |mode, world| match mode {
        Mode::Menu(menu) => (0..menu.items.len()).map(|game| menu.preview(world, game)).collect(),
        _ => Vec::new(),
    })
}

/// Spawns a card for each game, with its name, stars and description. Where there is room, a card
/// also shows the result of a game that is won, or else the board from `previews`.
pub(super) fn spawn_games(
    parent: &mut ChildSpawnerCommands,
    menu: &Menu,
    previews: Vec<Option<Screen>>,
    style: &Style,
) {
    let Some(calendar) = &menu.calendar else { return };
    // A phone has room for the words alone.
    let is_roomy = !style.is_tall && style.size.y >= 480.0;
    let gap = px(style.margin());
    let equal_share = Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..default() };
    let cards = if style.is_tall {
        Node { column_gap: gap, flex_shrink: 0.0, ..default() }
    } else {
        Node { flex_direction: FlexDirection::Column, row_gap: gap, ..equal_share.clone() }
    };
    parent.spawn(cards).with_children(|cards| {
        for (at, preview) in previews.into_iter().enumerate() {
            let (item, game) = (&menu.items[at], &calendar.games[at]);
            let padding = UiRect::all(px(style.margin() * if is_roomy { 1.6 } else { 0.7 }));
            let node = Node {
                padding,
                column_gap: gap,
                min_height: px(style.button_height(2.0)),
                ..equal_share.clone()
            };
            let button =
                (Pressable::raised(Action::ChooseItem(at)), Selected(at == menu.suggested));
            cards.spawn((button, node)).with_children(|card| {
                let words = Node {
                    flex_direction: FlexDirection::Column,
                    row_gap: px(if is_roomy { style.line() * 0.4 } else { 0.0 }),
                    flex_grow: 1.5,
                    ..equal_share.clone()
                };
                card.spawn(words).with_children(|words| {
                    // The number is the digit key that plays this game.
                    let number = if is_roomy { format!("{} ", at + 1) } else { String::new() };
                    let stars = item.stars.filter(|stars| *stars > 0).map(star_signs);
                    let heading = Line::from(Span::new(number, Role::Dim))
                        .then(Span::new(format!("{} ", item.label), Role::Strong))
                        .then(Span::new(stars.unwrap_or_default(), Role::Yellow));
                    words.spawn(Words::new(heading).sized(if is_roomy { 1.35 } else { 1.0 }));
                    let about = match &item.in_progress {
                        Some(save) => format!("In play: {}.", save.progress),
                        None => item.about.clone(),
                    };
                    let is_small = style.is_tall && style.size.y < 700.0;
                    words.spawn(Words::new(about).clamped(if is_small { 1 } else { 3 }));
                    if is_roomy && let Some(result) = &game.result {
                        let line_of = |line: &str| Span::new(line.to_owned(), Role::Green).into();
                        words.spawn(
                            Words::of_lines(result.lines().map(line_of).collect()).clamped(5),
                        );
                    }
                });
                if is_roomy && game.result.is_none() {
                    let board = preview.and_then(|screen| screen.board);
                    card.spawn((BoardView::preview(board), equal_share.clone()));
                }
            });
        }
    });
}
