//! Spawns the home screen's widgets, and shows which is selected.

use bevy::prelude::*;

use super::choosing::{Choice, Home, gather};
use crate::{
    arcade::{
        registry::Action,
        screen::{LineKind, Role, Screen, Span},
        session::{Item, Lead, Mode},
    },
    frontend::window::{
        state::{keymap::Keymap, sets::Showing, style::Style, view::View},
        widgets::{
            board::grid::BoardView,
            button::{Pressable, Selected, centred},
            facts::bar,
            icon::icon,
            page::{footer::Footer, frame::page},
            words::Words,
        },
    },
};

/// A button's index in `Home::choices`.
#[derive(Component)]
struct Place(usize);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(View::Home), (gather, spawn_home).chain()).add_systems(
        PostUpdate,
        show_selection.run_if(in_state(View::Home)).in_set(Showing::Screens),
    );
}

/// The components that make a node the button for this index in `Home::choices`.
fn choice(place: usize) -> impl Bundle {
    (Place(place), Pressable::raised(Action::ChooseItem(place)))
}

/// A node that takes this share of the room that is left.
fn share(share: f32) -> Node {
    Node { flex_grow: share, flex_basis: px(0), min_width: px(0), min_height: px(0), ..default() }
}

/// Spawns the large lead card for the game to continue, a grid of cards for the ways to play, and
/// below them a button for each group of the menu.
fn spawn_home(home: Res<Home>, mode: Res<Mode>, style: Res<Style>, mut commands: Commands) {
    let Mode::Menu(menu) = &*mode else { return };
    let gap = px(style.margin() * if style.is_tall { 0.8 } else { 1.4 });
    // A grid whose cells are all the same size, whatever they hold.
    let grid = |columns: u16| Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::minmax(
            columns,
            MinTrackSizingFunction::Px(0.0),
            MaxTrackSizingFunction::Fraction(1.0),
        ),
        grid_auto_rows: GridTrack::minmax(
            MinTrackSizingFunction::Px(0.0),
            MaxTrackSizingFunction::Fraction(1.0),
        ),
        row_gap: gap,
        column_gap: gap,
        ..default()
    };
    let card_count = menu.cards().len();
    let group_columns = if style.is_tall { 2 } else { menu.groups().len() as u16 };
    let column = Node {
        flex_direction: FlexDirection::Column,
        width: percent(if style.is_tall { 100 } else { 90 }),
        max_width: px(112.0 * style.advance()),
        max_height: px(if style.is_tall { 46.0 } else { 32.0 } * style.line()),
        row_gap: gap,
        ..share(1.0)
    };
    let direction = if style.is_tall { FlexDirection::Column } else { FlexDirection::Row };
    let lead_and_cards =
        Node { flex_direction: direction, row_gap: gap, column_gap: gap, ..share(1.0) };
    // The grid of cards also takes a share of the room, so it borrows these fields from `share`.
    let Node { flex_grow, flex_basis, min_width, min_height, .. } = share(1.0);
    let card_grid = Node { flex_grow, flex_basis, min_width, min_height, ..grid(2) };
    let group_grid = Node { flex_shrink: 0.0, ..grid(group_columns) };
    commands.spawn((page(""), DespawnOnExit(View::Home))).with_children(|page| {
        page.spawn(column).with_children(|column| {
            column.spawn(lead_and_cards).with_children(|parent| {
                if let Some(lead) = &home.lead {
                    spawn_lead(parent, lead, &style);
                }
                parent.spawn(card_grid).with_children(|grid| {
                    for (place, choice) in home.choices.iter().enumerate() {
                        let Choice::Card(item) = choice else { continue };
                        // With an odd number of cards, the first spans both columns. It is at place
                        // 1, after the lead card.
                        let is_wide = place == 1 && card_count % 2 == 1;
                        // A card that leads to a variant shows how far the player is with that.
                        let about = &menu.items[menu.variant_behind(*item).unwrap_or(*item)].about;
                        spawn_card(
                            grid,
                            place,
                            &menu.items[*item],
                            about,
                            is_wide,
                            card_count,
                            &style,
                        );
                    }
                });
            });
            column.spawn(group_grid).with_children(|grid| {
                for (place, group) in home.choices.iter().enumerate() {
                    if let Choice::Group(name) = group {
                        let node = centred(style.button_height(2.4));
                        grid.spawn((choice(place), node, children![Words::new(*name)]));
                    }
                }
            });
        });
    });
}

/// The padding inside a card. It is thinner in a window with few lines.
fn padding(style: &Style) -> UiRect {
    let lines_high = style.size.y / style.line();
    let has_few_lines = lines_high < if style.is_tall { 42.0 } else { 28.0 };
    let vertical = if has_few_lines { 0.3 } else { 0.7 };
    UiRect::axes(
        px(style.advance() * if style.is_tall { 1.1 } else { 2.0 }),
        px(style.line() * vertical),
    )
}

/// Spawns the large first card, which shows the game to continue or start, with its board.
fn spawn_lead(parent: &mut ChildSpawnerCommands, lead: &Lead, style: &Style) {
    let (screen, gap) = (lead.screen.clone().unwrap_or_default(), px(style.margin()));
    let direction = if style.is_tall { FlexDirection::RowReverse } else { FlexDirection::Column };
    let node = Node {
        flex_direction: direction,
        padding: padding(style),
        row_gap: gap,
        column_gap: gap,
        ..share(if style.is_tall { 0.5 } else { 0.64 })
    };
    let words = Node {
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::Center,
        row_gap: px(style.line() * 0.25),
        ..default()
    };
    // The lead card is always the first choice. A tall window has its board to the left of all its
    // words, and a wide one has the board between the heading and the progress.
    parent.spawn((choice(0), node)).with_children(|card| {
        let Node { flex_grow, flex_basis, min_width, .. } =
            if style.is_tall { share(1.2) } else { default() };
        let heading = Node { flex_grow, flex_basis, min_width, ..words.clone() };
        let caption_lines = if style.is_tall { 2 } else { 1 };
        let title_size = if style.is_tall { 1.15 } else { 1.5 };
        card.spawn(heading).with_children(|heading| {
            heading.spawn(Words::dim(lead.caption.clone()).clamped(caption_lines));
            heading.spawn(Words::strong(lead.title.clone(), title_size).clamped(2));
            if style.is_tall {
                spawn_progress(heading, &screen, style);
            }
        });
        card.spawn((BoardView::preview(screen.board.clone()), share(1.0)));
        if !style.is_tall {
            card.spawn(words).with_children(|words| spawn_progress(words, &screen, style));
        }
    });
}

/// Spawns a game's counter, such as its moves left, and its first unmet goal with a progress bar.
fn spawn_progress(column: &mut ChildSpawnerCommands, screen: &Screen, style: &Style) {
    let counter = screen.status.iter().find(|line| matches!(line.kind, LineKind::Counter { .. }));
    let meter = screen.status.iter().find_map(|line| match &line.kind {
        LineKind::Meter(meter) if meter.left > 0 => Some(meter),
        _ => None,
    });
    let mut facts: Vec<_> = counter.cloned().into_iter().collect();
    if let Some(meter) = meter {
        facts.push(Span::new(format!("{} {}", meter.label, meter.reading), Role::Dim).into());
    }
    column.spawn(Words::of_lines(facts).clamped(2));
    if let Some(meter) = meter {
        let role = meter.icon.as_ref().map_or(Role::Green, |icon| icon.role);
        let share_done = 1.0 - meter.left as f32 / meter.total.max(1) as f32;
        column.spawn(bar(share_done, role, style));
    }
}

/// Spawns the card for a menu item: its icon and name, its progress or description, and for a
/// series a bar of the levels won. `place` is its index in `Home::choices`.
fn spawn_card(
    grid: &mut ChildSpawnerCommands,
    place: usize,
    item: &Item,
    about: &str,
    is_wide: bool,
    card_count: usize,
    style: &Style,
) {
    let sign = item.icon.clone().unwrap_or_else(|| Span::new("◆", Role::Violet));
    let node = Node {
        grid_column: GridPlacement::span(if is_wide { 2 } else { 1 }),
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::SpaceEvenly,
        padding: padding(style),
        ..default()
    };
    // Estimate a card's height in lines. About 11 go to the header, the groups and the footer, and
    // in a tall window the lead card takes part of the rest.
    let lines_for_cards =
        (style.size.y / style.line() - 11.0) * if style.is_tall { 0.6 } else { 1.0 };
    let card_lines = lines_for_cards / card_count.div_ceil(2) as f32;
    let is_roomy = card_lines > 5.5 && style.columns() >= 100;
    grid.spawn((choice(place), node)).with_children(|card| {
        let heading =
            Node { align_items: AlignItems::Center, column_gap: px(style.advance()), ..default() };
        card.spawn(heading).with_children(|heading| {
            heading.spawn(icon(sign.clone(), if is_roomy { 2.3 } else { 1.3 }));
            heading.spawn(
                Words::strong(item.label.clone(), if is_roomy { 1.35 } else { 1.1 }).clamped(1),
            );
        });
        let about = match (&item.in_progress, item.won) {
            (Some(save), _) => format!("in play: {}", save.progress),
            (None, Some((won, levels))) => format!("{won} of {levels} won"),
            (None, None) => about.to_owned(),
        };
        let heading_and_padding = if is_roomy { 4.0 } else { 2.4 };
        let about_lines = (card_lines - heading_and_padding).clamp(1.0, 3.0) as usize;
        card.spawn(Words::dim(about).clamped(about_lines));
        if let Some((won, levels)) = item.won {
            card.spawn(bar(won as f32 / levels.max(1) as f32, sign.role, style));
        }
    });
}

/// Marks the selected card, and fills the footer with the keys that apply to it.
fn show_selection(
    mut choices: Query<(&Place, &mut Selected)>,
    mut footer: Single<&mut Footer>,
    home: Res<Home>,
    keymap: Keymap,
    mode: Res<Mode>,
    screen: Res<Screen>,
) {
    for (place, mut selected) in &mut choices {
        selected.set_if_neq(Selected(place.0 == home.selected()));
    }
    **footer = Footer::default();
    footer.name_keys(keymap.arrows(), "move").mention(Action::Choose, "choose");
    if let (Some(Choice::Card(item)), Mode::Menu(menu)) =
        (home.choices.get(home.selected()), &*mode)
        && menu.items[*item].in_progress.is_some()
    {
        footer.mention(Action::New, "start again");
    }
    footer
        .mention(Action::Theme, "theme")
        .mention(Action::More, "more")
        .mention(Action::Help, "help")
        .mention(Action::Quit, "quit");
    // A menu has no status or notes of its own, so these are lines that a plugin added in `Update`.
    footer.remarks = screen.status.iter().chain(&screen.notes).cloned().collect();
}
