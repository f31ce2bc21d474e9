//! The menu and its lists.

use bevy::prelude::*;

use super::{
    Compose, Composing, HandleKey, KeyGoesTo, Rows,
    input::Pressed,
    keymap::{Keymap, key_list},
};
use crate::{
    arcade::{
        grid::Side,
        registry::{Action, Change, Key},
        screen::{Line, Medium, Role, Screen, Span},
        session::{Answered, Mode, ScreenState, queue_line},
    },
    frontend::layout::{Foot, Layout, Scroll, TextPage},
};

/// How many rows Page Up and Page Down move.
const LEAP: usize = 8;

#[derive(Resource, Default)]
struct Selection {
    item: usize,
    scroll: Scroll,
}

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(ScreenState::Menu);
    app.init_resource::<Selection>()
        .add_observer(select_suggested)
        .add_systems(HandleKey, select.run_if(is_open.clone()).in_set(KeyGoesTo::Screen))
        .add_systems(Compose, show.run_if(is_open).in_set(Composing::Screen));
}

fn select_suggested(answered: On<Answered>, mode: Res<Mode>, mut selection: ResMut<Selection>) {
    if let (Change::Screen, Mode::Menu(menu)) = (answered.change(), &*mode) {
        *selection = Selection { item: menu.suggested, ..default() };
    }
}

fn select(
    pressed: Res<Pressed>,
    mode: Res<Mode>,
    mut selection: ResMut<Selection>,
    mut commands: Commands,
) {
    let Mode::Menu(menu) = &*mode else { return };
    let (item, last) = (&mut selection.item, menu.items.len() - 1);
    let digit = pressed.press.as_ref().and_then(|press| press.key).and_then(Key::digit);
    match (pressed.action, digit.map(|digit| digit as usize)) {
        (Some(Action::Move(Side::Up)), _) => *item = item.saturating_sub(1),
        (Some(Action::Move(Side::Down)), _) => *item = last.min(*item + 1),
        (Some(Action::Leap(Side::Up)), _) => *item = item.saturating_sub(LEAP),
        (Some(Action::Leap(Side::Down)), _) => *item = last.min(*item + LEAP),
        (Some(Action::Choose), _) => queue_line(&mut commands, &(*item + 1).to_string()),
        (None, Some(number)) if (1..=menu.items.len()).contains(&number) => {
            *item = number - 1;
            // In a longer list, the digit may have been meant as the first of two.
            if menu.items.len() < 10 {
                queue_line(&mut commands, &number.to_string());
            }
        }
        _ => {}
    }
}

fn show(
    mode: Res<Mode>,
    screen: Res<Screen>,
    keymap: Keymap,
    layout: Res<Layout>,
    mut selection: ResMut<Selection>,
    mut foot: ResMut<Foot>,
    mut rows: ResMut<Rows>,
) {
    let Mode::Menu(menu) = &*mode else { return };
    let leave = if menu.is_top { (Action::Quit, "quit") } else { (Action::Cancel, "menu") };
    foot.offer_keys(key_list([
        (keymap.arrows(), "move"),
        keymap.hint(Action::Choose, "choose"),
        keymap.hint(Action::Theme, "theme"),
        keymap.hint(Action::Help, "help"),
        keymap.hint(leave.0, leave.1),
    ]));
    // Whatever is here was added by an `Update` system.
    foot.news.extend(screen.status.iter().chain(&screen.notes).cloned());

    let line = |(at, (head, about))| {
        let (pointer, role) =
            if at == selection.item { ("► ", Role::Strong) } else { ("  ", Role::Text) };
        Line::from(Span::new(format!("{pointer}{head}"), role)).then(Span::new(about, Role::Dim))
    };
    let page = TextPage {
        title: if menu.is_top { "G L Y P H C A D E".to_owned() } else { menu.title.clone() },
        lines: menu.lines(Medium::Window).into_iter().enumerate().map(line).collect(),
        focus: Some(selection.item),
        ..default()
    };
    rows.0 = layout.page(&page, &foot, &mut selection.scroll);
}
