//! The widgets of a choice: the route, the cards on offer, the next board, and the cards held.

use bevy::prelude::*;

use crate::{
    arcade::{
        registry::Action,
        screen::{Choice, ChoiceCard, Line, Screen},
    },
    frontend::window::{
        state::{style::Style, view::View},
        widgets::{
            board::grid::BoardView,
            button::{Pressable, centred},
            ground::{Fill, Ground},
            icon::icon,
            page::frame::page,
            words::Words,
        },
    },
};

/// A button's number. The cards on offer come first, then the other commands, then the cards held.
#[derive(Component)]
pub(super) struct Place(pub usize);

/// The components that make a node the button with this [`Place`].
fn pressable(place: usize) -> impl Bundle {
    (Place(place), Pressable::raised(Action::ChooseItem(place)))
}

/// A column that takes an equal share of its parent, with its children in the middle.
fn share() -> Node {
    Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        min_height: px(0),
        ..default()
    }
}

/// A row as wide as its parent, with gaps between its children.
fn row(style: &Style) -> Node {
    let gap = px(style.margin() * 0.7);
    Node { width: percent(100), flex_shrink: 0.0, column_gap: gap, row_gap: gap, ..default() }
}

fn centred_text(lines: Vec<Line>) -> impl Bundle {
    (Words::of_lines(lines).wrapped().centred(), Node { max_width: percent(100), ..default() })
}

/// Whether there is room for large icons, names along the route, and the next board.
fn is_roomy(style: &Style) -> bool {
    style.columns() >= 96 && style.size.y / style.line() >= 28.0
}

/// Spawns the screen. From the top, it has the route, the cards on offer, a button for each other
/// command, and the cards held.
pub(super) fn spawn_choice(screen: Res<Screen>, style: Res<Style>, mut commands: Commands) {
    let mut root = commands.spawn(DespawnOnExit(View::Choice));
    // The choice may have just been made. The page is then blank until the game's screen opens.
    let Some(choice) = &screen.choice else {
        root.insert(page(""));
        return;
    };
    let column = Node {
        width: percent(100),
        max_width: px(112.0 * style.advance()),
        max_height: px(if style.is_tall { 40.0 } else { 30.0 } * style.line()),
        row_gap: px(style.margin() * 0.7),
        ..share()
    };
    root.insert(page(choice.heading.clone())).with_children(|page| {
        page.spawn(column).with_children(|column| {
            spawn_route(column, choice, &style);
            spawn_offer(column, choice, &style);
            column.spawn(row(&style)).with_children(|row| {
                for (at, (label, _)) in choice.other_commands.iter().enumerate() {
                    let node = Node { flex_grow: 1.0, ..centred(style.button_height(1.7)) };
                    row.spawn((pressable(choice.offer.len() + at), node))
                        .with_child(Words::new(label.clone()));
                }
            });
            spawn_held(column, choice, &style);
        });
    });
}

/// Spawns a row with a sign for each stop of the route. With room, each stop has its name and
/// target too. Without, the next stop is described below the row.
fn spawn_route(column: &mut ChildSpawnerCommands, choice: &Choice, style: &Style) {
    column.spawn(row(style)).with_children(|row| {
        for post in &choice.route {
            row.spawn(share()).with_children(|stop| {
                stop.spawn(Words::new(post.sign.clone()));
                if is_roomy(style) {
                    stop.spawn(Words::new(post.name.clone()));
                    stop.spawn(Words::dim(post.target.clone()));
                }
            });
        }
    });
    if !is_roomy(style) {
        column.spawn(centred_text(choice.next_stop.clone()));
    }
}

/// Spawns a button for each card on offer, and a preview of the next board if there is room.
fn spawn_offer(column: &mut ChildSpawnerCommands, choice: &Choice, style: &Style) {
    let cards = Node {
        flex_direction: if style.is_tall { FlexDirection::Column } else { FlexDirection::Row },
        flex_grow: 1.0,
        flex_basis: px(0),
        min_height: px(0),
        ..row(style)
    };
    column.spawn(cards).with_children(|cards| {
        // A tall window has the next board on top, if that leaves the cards room for their words.
        if style.is_tall && !is_roomy(style) && style.size.y / style.line() >= 40.0 {
            cards.spawn((BoardView::preview(Some(choice.next_board.clone())), share()));
        }
        for (place, card) in choice.offer.iter().enumerate() {
            let node = Node {
                justify_content: JustifyContent::SpaceEvenly,
                padding: UiRect::horizontal(px(style.advance())),
                overflow: Overflow::clip(),
                ..share()
            };
            cards
                .spawn((pressable(place), node))
                .with_children(|button| fill_card(button, place, card, style));
        }
        if is_roomy(style) {
            cards.spawn(share()).with_children(|next| {
                let board = BoardView::preview(Some(choice.next_board.clone()));
                next.spawn((board, Node { width: percent(100), ..share() }));
                next.spawn(centred_text(choice.next_stop.clone()));
            });
        }
    });
}

/// Spawns what a card on offer shows: its icon, the digit that takes it, its name and what it does.
/// With room, the icon is large and the card's remark follows.
fn fill_card(parent: &mut ChildSpawnerCommands, place: usize, card: &ChoiceCard, style: &Style) {
    let name = format!("{} {}", place + 1, card.name);
    if is_roomy(style) {
        parent.spawn(icon(card.icon.clone(), 4.0));
        parent.spawn(Words::strong(name, 1.3));
        parent.spawn(centred_text(vec![card.about.clone().into()]));
        parent.spawn(Words::dim(card.remark.clone()));
        return;
    }
    let heading =
        Node { align_items: AlignItems::Center, column_gap: px(style.advance()), ..default() };
    parent.spawn((heading, children![icon(card.icon.clone(), 1.4), Words::strong(name, 1.1)]));
    parent.spawn(centred_text(vec![card.about.clone().into()]));
}

/// Spawns a button for each card that the player holds, and an empty tile for each free slot.
fn spawn_held(column: &mut ChildSpawnerCommands, choice: &Choice, style: &Style) {
    let first_place = choice.offer.len() + choice.other_commands.len();
    let slot = Node { min_height: px(style.button_height(2.8)), ..share() };
    column.spawn(row(style)).with_children(|row| {
        for (at, card) in choice.held.iter().enumerate() {
            row.spawn((pressable(first_place + at), slot.clone())).with_children(|slot| {
                if style.columns() >= 90 {
                    let name = Line::from(card.icon.clone()).then(format!(" {}", card.name));
                    slot.spawn(Words::new(name));
                    slot.spawn(Words::dim(card.remark.clone()));
                } else {
                    slot.spawn(icon(card.icon.clone(), 1.6));
                }
            });
        }
        for _ in choice.held.len()..choice.most_held {
            row.spawn((slot.clone(), Ground::filled(Fill::TILE)));
        }
    });
}
