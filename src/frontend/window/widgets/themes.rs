//! The program's name on tiles, and the themes side by side.

use bevy::prelude::*;

use super::{
    board::grid::BoardView,
    button::{Deed, Pressable, Selected},
    ground::{Fill, Ground},
    icon::icon,
    words::Words,
};
use crate::{
    arcade::{
        grid::Size,
        player::Settings,
        registry::Action,
        screen::{Line, Role, Span, Tiles},
    },
    frontend::window::state::{inks::Inks, style::Style},
};

/// How many rows and columns of the board each theme shows.
const SAMPLE: usize = 4;
/// How many themes are in sight at once.
const ABREAST: usize = 5;

/// The program's name, a letter on each tile, sized to fit between the header's buttons.
pub(crate) fn logo(style: &Style) -> impl Bundle {
    let lines_high = style.size.y / style.line();
    // The width between the header's two square buttons, less 20 pixels for the gaps between tiles.
    let room = style.size.x - 2.0 * (style.margin() + style.button_height(1.6)) - 20.0;
    // A tile's side, in lines of text. It grows with the window's height, while all nine tiles fit.
    let side = (lines_high / 14.0).clamp(1.4, 2.8).min(room / 9.0 / style.line());
    let roles = [Role::Red, Role::Yellow, Role::Green, Role::Blue, Role::Orange];
    let tile = move |(letter, role): (char, Role)| {
        (Ground::filled(Fill::TILE), children![icon(Span::new(letter.to_string(), role), side)])
    };
    let tiles = "GLYPHCADE".chars().zip(roles.into_iter().cycle()).map(tile);
    (Node { column_gap: px(2), flex_shrink: 0.0, ..default() }, Children::spawn(SpawnIter(tiles)))
}

/// A row of buttons that each show a corner of `board` in one theme, and pick that theme. The row
/// includes the theme at index `chosen`.
pub(crate) fn theme_samples(
    settings: &Settings,
    chosen: usize,
    board: Option<&Tiles>,
    style: &Style,
) -> impl Bundle {
    // Copy the tokens of the board's top left corner. `put` ignores the cells outside it.
    let mut corner = Tiles::new(Size::new(SAMPLE, SAMPLE));
    for (cell, tile) in board.iter().flat_map(|board| board.iter()) {
        corner.put(cell, tile.token.clone(), "");
    }
    // With no theme chosen yet this is the welcome screen, where the samples can be larger.
    let is_first_visit = settings.chosen_theme.is_none();
    let side = if style.is_tall {
        px((style.size.x * 0.28).min(style.size.y * 0.2))
    } else {
        px((style.size.x * 0.175).min(style.size.y * if is_first_visit { 0.4 } else { 0.24 }))
    };
    // Start just late enough in the list for the chosen theme to be in sight.
    let first_shown = (chosen + 1).saturating_sub(ABREAST);
    let samples: Vec<_> = settings
        .themes
        .iter()
        .enumerate()
        .skip(first_shown)
        .take(ABREAST)
        .map(|(at, theme)| {
            let board = BoardView {
                inks: Some(Inks::of(theme)),
                ..BoardView::preview(Some(corner.clone()))
            };
            let square = Node {
                width: percent(100),
                aspect_ratio: Some(1.0),
                padding: UiRect::all(percent(5)),
                ..default()
            };
            let whole = Node { width: percent(100), height: percent(100), ..default() };
            (
                Pressable { deed: Deed::Act(Action::PickTheme(at)), fill: Some(Fill::TILE) },
                Selected(at == chosen),
                Node {
                    width: side,
                    flex_direction: FlexDirection::Column,
                    align_items: AlignItems::Center,
                    padding: UiRect::all(px(style.margin() * 0.8)),
                    row_gap: px(style.margin() * 0.4),
                    ..default()
                },
                children![
                    (
                        square,
                        Ground::filled(Fill::Ink(theme.background)),
                        children![(board, whole)]
                    ),
                    Words::new(Line::from(theme.name.clone()).cut(10)),
                ],
            )
        })
        .collect();
    let gap = px(style.margin());
    let node = Node {
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        column_gap: gap,
        row_gap: gap,
        max_width: percent(100),
        ..default()
    };
    (node, Children::spawn(SpawnIter(samples.into_iter())))
}
