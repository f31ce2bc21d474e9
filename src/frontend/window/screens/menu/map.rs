//! A series of levels, such as the campaign, in chapters, with a preview of the selected one.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    chart::{Chart, show_chart},
    choosing::{Selection, levels_abreast},
};
use crate::{
    arcade::{
        registry::Action,
        screen::{Line, LineKind, Paint, Role, Screen, Span},
        session::{CHAPTER, Item, Menu, Mode},
        text::grouped,
    },
    frontend::window::{
        state::{sets::Showing, style::Style, view::View},
        widgets::{
            board::grid::BoardView,
            button::{Deed, Pressable, Selected, centred},
            facts::spawn_fact,
            ground::Fill,
            page::frame::{Page, page},
            scroll::{Scroll, pager, pager_height},
            words::Words,
        },
    },
};

/// The most stars that a level can earn.
const MOST_STARS: usize = 3;

/// The node that holds the levels' tiles. It remembers the rows in sight and the size of a tile, so
/// that the tiles are spawned again only when needed.
#[derive(Component, Default, PartialEq)]
#[require(Scroll = Scroll::with_notch(1.0))]
struct Chapters(Range<usize>, Vec2);

/// The line that counts the levels won and the stars earned.
#[derive(Component)]
struct Tally;

/// Holds the selected level's name and description.
#[derive(Component)]
struct Heading;

/// Holds the selected level's goals and the player's results.
#[derive(Component)]
struct Facts;

pub(super) fn plugin(app: &mut App) {
    let preview = deal_preview.pipe(show_preview);
    let show =
        ((show_tally, preview).run_if(resource_changed::<Selection>), show_chapters, show_chart);
    app.add_systems(OnEnter(View::Map), spawn_map)
        .add_systems(PostUpdate, show.run_if(in_state(View::Map)).in_set(Showing::Screens));
}

/// Spawns the map's empty parts: the tally, the chapters, and the preview, which is above them in a
/// tall window and to their right in a wide one.
fn spawn_map(
    style: Res<Style>,
    mode: Res<Mode>,
    mut selection: ResMut<Selection>,
    mut commands: Commands,
) {
    // This makes the systems that follow the selection fill those parts in.
    selection.set_changed();
    let gap = px(style.margin() * if style.is_tall { 1.0 } else { 3.0 });
    let share = |share: f32| Node {
        flex_direction: FlexDirection::Column,
        flex_grow: share,
        flex_basis: px(0),
        min_width: px(0),
        min_height: px(0),
        ..default()
    };
    let (page_direction, preview_direction) = if style.is_tall {
        (FlexDirection::ColumnReverse, FlexDirection::Row)
    } else {
        (FlexDirection::Row, FlexDirection::Column)
    };
    let board = Node { flex_grow: if style.is_tall { 0.7 } else { 1.7 }, ..share(1.0) };
    let preview = (
        Node { row_gap: px(style.margin()), ..share(if style.is_tall { 0.5 } else { 0.6 }) },
        children![
            (Heading, Node { flex_direction: FlexDirection::Column, ..default() }),
            (
                Node {
                    flex_direction: preview_direction,
                    row_gap: px(style.margin()),
                    column_gap: gap,
                    ..share(1.0)
                },
                children![(BoardView::preview(None), board), (Facts, share(1.0))]
            ),
        ],
    );
    let width = if style.is_tall { percent(100) } else { percent(94) };
    let chapters_and_preview = Node {
        flex_direction: page_direction,
        column_gap: gap,
        row_gap: gap,
        width,
        max_width: vh(190),
        ..share(1.0)
    };
    commands.spawn((page(""), DespawnOnExit(View::Map))).with_children(|page| {
        page.spawn((Tally, Words::new("")));
        if matches!(&*mode, Mode::Menu(menu) if menu.is_own_pack()) {
            page.spawn((Chart::Bars, Words::new("")));
            page.spawn((Chart::Caption, Words::new("")));
        }
        page.spawn((chapters_and_preview, children![(Chapters::default(), share(1.0)), preview]));
    });
}

/// Shows the series' title, and how many of its levels are won and of its stars earned.
fn show_tally(
    mut page: Single<&mut Page>,
    mut words: Single<&mut Words, With<Tally>>,
    mode: Res<Mode>,
) {
    let Mode::Menu(menu) = &*mode else { return };
    let stars = menu.items.iter().map(|level| usize::from(level.stars.unwrap_or_default()));
    let (won, earned) = (stars.clone().filter(|stars| *stars > 0).count(), stars.sum::<usize>());
    let levels = menu.items.len();
    page.title.clone_from(&menu.title);
    words.set_if_neq(Words::dim(format!(
        "{won} of {levels} won   ★ {earned} of {}",
        MOST_STARS * levels
    )));
}

/// Sizes the levels' tiles to fit the node, and spawns the rows in sight with their chapters'
/// names.
fn show_chapters(
    chapters: Single<(Entity, &ComputedNode, &mut Scroll, &mut Chapters)>,
    mode: Res<Mode>,
    selection: Res<Selection>,
    style: Res<Style>,
    mut commands: Commands,
) {
    let (entity, node, mut scroll, mut shown) = chapters.into_inner();
    let Mode::Menu(menu) = &*mode else { return };
    // The node has no size until it has been laid out once.
    if node.is_empty() {
        return;
    }
    let (room, per_row) = (node.size() / style.scale, levels_abreast(&style));
    let gap = (style.margin() * 0.6).round();
    let width = ((room.x + gap) / per_row as f32 - gap).floor();
    // A chapter has one caption. Where it takes two rows, each row is charged half of that, and a
    // spare half is set aside in case an odd number of rows is in sight.
    let caption_per_row = style.line() * 1.5 * per_row as f32 / CHAPTER as f32;
    let spare = if per_row < CHAPTER { caption_per_row } else { 0.0 };
    let row_count = menu.items.len().div_ceil(per_row);
    let room_for_rows = room.y - pager_height(&style) - spare;
    // Tiles are square where they can be, and a little lower where that makes room for a row.
    let least_height = if per_row < CHAPTER {
        style.button_height(2.4)
    } else {
        (width * 0.8).max(style.button_height(1.0))
    };
    let rows_that_fit = (room_for_rows / (least_height + gap + caption_per_row)).floor().max(1.0);
    let height = (room_for_rows / rows_that_fit - gap - caption_per_row)
        .floor()
        .min(width)
        .max(least_height);
    let rows =
        scroll.down.window(rows_that_fit as usize, row_count, Some(selection.item / per_row));
    let has_layout_changed = shown.set_if_neq(Chapters(rows.clone(), Vec2::new(width, height)));
    if !has_layout_changed && !selection.is_changed() {
        return;
    }
    commands.entity(entity).despawn_children().with_children(|column| {
        for first_level in rows.clone().map(|row| row * per_row) {
            if first_level % CHAPTER == 0 {
                let caption = Node {
                    height: px(style.line() * 1.5),
                    align_items: AlignItems::Center,
                    flex_shrink: 0.0,
                    ..default()
                };
                let name = chapter_name(menu, first_level / CHAPTER);
                column.spawn((caption, children![Words::new(name)]));
            }
            let row = Node {
                column_gap: px(gap),
                margin: UiRect::bottom(px(gap)),
                flex_shrink: 0.0,
                ..default()
            };
            column.spawn(row).with_children(|row| {
                for (at, level) in menu.items.iter().enumerate().skip(first_level).take(per_row) {
                    row.spawn(level_tile(
                        at,
                        level,
                        at == selection.item,
                        Vec2::new(width, height),
                        &style,
                    ));
                }
            });
        }
        if rows.len() < row_count {
            let (has_more_above, has_more_below) = (rows.start > 0, rows.end < row_count);
            column.spawn(pager(entity, [has_more_above, has_more_below], &style));
        }
    });
}

fn chapter_name(menu: &Menu, chapter: usize) -> String {
    let name = menu.chapters.and_then(|names| names.get(chapter));
    name.map_or(format!("Chapter {}", chapter + 1), |name| (*name).to_owned())
}

/// The button for one level. The first click selects and previews it, and a second click plays it.
fn level_tile(
    at: usize,
    level: &Item,
    is_selected: bool,
    size: Vec2,
    style: &Style,
) -> impl Bundle {
    let (rating, fill) = match usize::from(level.stars.unwrap_or_default()) {
        0 => (Span::new("···", Role::Dim), Fill::TILE),
        stars => {
            let signs = "★".repeat(stars) + &"☆".repeat(MOST_STARS - stars);
            (Span::new(signs, Role::Yellow), Fill::Paint(Paint::Tint(Role::Green, 0.9)))
        }
    };
    let action = if is_selected { Action::ChooseItem(at) } else { Action::Select(at) };
    // The number and the stars each take a little under half of the tile's height.
    let text_size = size.y * 0.42 / style.line();
    (
        Pressable { deed: Deed::Act(action), fill: Some(fill) },
        Selected(is_selected),
        Node {
            width: px(size.x),
            height: px(size.y),
            flex_direction: FlexDirection::Column,
            ..centred(0.0)
        },
        children![
            Words::new((at + 1).to_string()).sized(text_size),
            Words::new(rating).sized(text_size)
        ],
    )
}

/// Deals the selected level, and returns its opening screen.
fn deal_preview(world: &mut World) -> Option<Screen> {
    let level = world.resource::<Selection>().item;
    Mode::scope(world, |mode, world| match mode {
        Mode::Menu(menu) => menu.preview(world, level),
        _ => None,
    })
}

/// Shows the selected level's name, its board, its goals and the player's results.
fn show_preview(
    In(screen): In<Option<Screen>>,
    heading: Single<Entity, With<Heading>>,
    facts: Single<Entity, With<Facts>>,
    mut board: Single<&mut BoardView>,
    mode: Res<Mode>,
    selection: Res<Selection>,
    style: Res<Style>,
    mut commands: Commands,
) {
    let Mode::Menu(menu) = &*mode else { return };
    let (level, screen) = (&menu.items[selection.item], screen.unwrap_or_default());
    commands.entity(*heading).despawn_children().insert(children![
        Words::strong(format!("{}  {}", selection.item + 1, level.label), 1.3).clamped(1),
        // The space keeps the line's height when a level has no description.
        Words::dim(format!("{} ", level.about)).clamped(1),
    ]);
    board.tiles = screen.board;
    commands.entity(*facts).despawn_children().with_children(|column| {
        for goal in screen.status.iter().filter_map(goal_of) {
            let row = Node {
                height: px(style.line() * 1.25),
                align_items: AlignItems::Center,
                flex_shrink: 0.0,
                ..default()
            };
            let (columns, lines_high) = (40, 1.2);
            column
                .spawn(row)
                .with_children(|row| spawn_fact(row, &goal, columns, lines_high, &style));
        }
        let best = level.best.iter().map(|best| format!("Best: {best}"));
        let saved = level.in_progress.iter().map(|save| format!("In play: {}", save.progress));
        for record in best.chain(saved) {
            column.spawn(Words::dim(record).clamped(2));
        }
    });
}

/// Turns a line of a level's opening status into a row of its preview: a counter gives its number,
/// and a meter the total to reach. Any other line gives `None`.
fn goal_of(status_line: &Line) -> Option<Line> {
    // A legend line is an icon and then words. A space stands in where there is no icon.
    match &status_line.kind {
        LineKind::Counter { label, number, .. } => {
            Some(Line::legend(" ", format!("{label} {}", grouped(*number))))
        }
        LineKind::Meter(meter) => {
            let icon = meter.icon.clone().unwrap_or_else(|| " ".into());
            Some(Line::legend(icon, format!("{} {}", meter.label, grouped(meter.total))))
        }
        _ => None,
    }
}
