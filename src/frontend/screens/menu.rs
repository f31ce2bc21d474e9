//! The menu and its lists.

use bevy::prelude::*;

use super::{
    Compose, Composing, HandleKey, KeyGoesTo, anywhere,
    input::Pressed,
    keymap::{Keymap, key_list},
    map, welcome,
};
use crate::{
    arcade::{
        grid::Side,
        player::{Settings, Shelf},
        registry::{Action, Change, Key},
        screen::{Line, Medium, Role, Screen, Span},
        session::{Answered, Mode, ScreenState, queue_line},
    },
    frontend::layout::{CHAPTER, Canvas, Foot, Layout, Ornament, Scroll, TextPage},
};

/// How many rows Page Up and Page Down move.
const LEAP: usize = 8;
/// No window shows more rows than this to either side of the selected one.
const NEAR: usize = 80;

#[derive(Resource, Default)]
pub(super) struct Selection {
    pub item: usize,
    /// The number that the last keys have spelled.
    typed: usize,
    pub scroll: Scroll,
}

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(ScreenState::Menu).and_then(not(welcome::is_open));
    let list = show.run_if(not(map::is_open));
    app.init_resource::<Selection>()
        .add_observer(select_suggested)
        .add_systems(HandleKey, select.run_if(is_open.clone()).in_set(KeyGoesTo::Screen))
        .add_systems(
            Compose,
            (list_keys, list, map::show.run_if(map::is_open))
                .chain()
                .run_if(is_open)
                .in_set(Composing::Screen),
        );
}

fn select_suggested(answered: On<Answered>, mode: Res<Mode>, mut selection: ResMut<Selection>) {
    if let (Change::Screen, Mode::Menu(menu)) = (answered.change(), &*mode) {
        *selection = Selection { item: menu.suggested, ..default() };
    }
}

pub(super) fn select(
    mut pressed: ResMut<Pressed>,
    mode: Res<Mode>,
    mut selection: ResMut<Selection>,
    mut commands: Commands,
) {
    let (Mode::Menu(menu), Some(press)) = (&*mode, &pressed.press) else { return };
    let (digit, typed) = (press.key.and_then(Key::digit), std::mem::take(&mut selection.typed));
    let (item, count) = (&mut selection.item, menu.items.len());
    let row = if menu.chapters.is_some() { CHAPTER } else { 1 };
    match (pressed.action, digit) {
        // The first menu goes round, since its last entries have no digit.
        (Some(Action::Move(side @ (Side::Up | Side::Down))), _) if menu.is_top => {
            *item = (*item + if side == Side::Up { count - 1 } else { 1 }) % count
        }
        (Some(Action::Move(Side::Up)), _) => *item = item.checked_sub(row).unwrap_or(*item),
        (Some(Action::Move(Side::Down)), _) if *item / row == (count - 1) / row => {}
        (Some(Action::Move(Side::Down)), _) => *item = (count - 1).min(*item + row),
        (Some(Action::Move(side)), _) => {
            let steps = if side == Side::Left { -1 } else { 1 };
            if let Some(setting) = menu.setting(*item) {
                anywhere::step(&mut commands, setting, steps);
            } else if menu.chapters.is_some() {
                *item = item.saturating_add_signed(steps).min(count - 1);
            }
        }
        (Some(Action::Leap(Side::Up)), _) => *item = item.saturating_sub(LEAP),
        (Some(Action::Leap(Side::Down)), _) => *item = (count - 1).min(*item + LEAP),
        (Some(Action::Choose), _) => queue_line(&mut commands, &(*item + 1).to_string()),
        (Some(Action::Send("new")), _) if menu.items[*item].in_progress.is_none() => {}
        (Some(Action::Send("edit")), _) if menu.items[*item].level().is_none() => {}
        (Some(Action::Send("rename" | "move up" | "move down")), _)
            if menu.items[*item].own.is_none() => {}
        (Some(Action::Send(command @ ("move up" | "move down"))), _) => {
            queue_line(&mut commands, &command.replace(' ', &format!(" {} ", *item + 1)))
        }
        (Some(Action::Send("delete")), _) if press.shift => queue_line(&mut commands, "delete all"),
        (Some(Action::Send(word @ ("new" | "delete" | "edit" | "rename"))), _) => {
            queue_line(&mut commands, &format!("{word} {}", *item + 1))
        }
        // On the first menu each digit acts at once, and 0 comes after 9 as it does on the keyboard.
        (None, Some(digit)) if menu.is_top => {
            let number = if digit == 0 { 10 } else { digit as usize };
            if number <= count {
                *item = number - 1;
                queue_line(&mut commands, &number.to_string());
            }
        }
        (None, Some(digit)) => {
            // A digit goes on from those before it, unless the list has no such number.
            let numbers = [typed * 10 + digit as usize, digit as usize];
            let Some(number) = numbers.into_iter().find(|number| (1..=count).contains(number))
            else {
                return;
            };
            (selection.item, selection.typed) = (number - 1, number);
            if count < 10 {
                queue_line(&mut commands, &number.to_string());
            }
        }
        _ => return,
    }
    pressed.take();
}

fn list_keys(
    mode: Res<Mode>,
    screen: Res<Screen>,
    keymap: Keymap,
    selection: Res<Selection>,
    mut foot: ResMut<Foot>,
) {
    let Mode::Menu(menu) = &*mode else { return };
    let is_setting = menu.setting(selection.item).is_some();
    let is_in_progress = menu.items[selection.item].in_progress.is_some();
    let is_editable = !menu.is_top && menu.items[selection.item].level().is_some();
    let delete = keymap.key_for(Action::Send("delete"));
    let is_own = menu.items[selection.item].own.is_some();
    let can_delete = menu.shelf.is_some() || menu.items[selection.item].can_be_deleted();
    let [up, down] = ["move up", "move down"].map(|command| keymap.key_for(Action::Send(command)));
    let reorder = up.zip(down).map(|(up, down)| format!("{up} {down}"));
    let leave = if menu.is_top { (Action::Quit, "quit") } else { (Action::Cancel, "menu") };
    foot.offer_keys(key_list([
        (keymap.arrows(), if is_setting { "move and change" } else { "move" }),
        keymap.hint(Action::Choose, if is_in_progress { "continue" } else { "choose" }),
        (keymap.key_for(Action::Send("new")).filter(|_| is_in_progress), "start again"),
        (if can_delete { delete.clone() } else { None }, "delete"),
        (if is_own { keymap.key_for(Action::Send("rename")) } else { None }, "rename"),
        (if is_own { reorder } else { None }, "reorder"),
        (
            delete
                .filter(|_| menu.shelf == Some(Shelf::Finished))
                .map(|key| format!("Shift+{key}")),
            "delete all",
        ),
        (keymap.key_for(Action::Send("edit")).filter(|_| is_editable), "edit"),
        keymap.hint(Action::Theme, "theme"),
        keymap.hint(Action::Help, "help"),
        keymap.hint(leave.0, leave.1),
    ]));
    // Whatever is here was added by an `Update` system.
    foot.news.extend(screen.status.iter().chain(&screen.notes).cloned());
}

fn show(
    (mode, settings, sample): (Res<Mode>, Res<Settings>, Res<welcome::Sample>),
    (layout, foot): (Res<Layout>, Res<Foot>),
    mut selection: ResMut<Selection>,
    mut canvas: ResMut<Canvas>,
) {
    let Mode::Menu(menu) = &*mode else { return };
    let themes =
        menu.setting(0).map(|_| Ornament::Themes(settings.themes.to_vec(), sample.0.clone()));
    let line = |(at, (head, about))| {
        let (pointer, role) =
            if at == selection.item { ("► ", Role::Strong) } else { ("  ", Role::Text) };
        Line::from(Span::new(format!("{pointer}{head}"), role)).then(Span::new(about, Role::Dim))
    };
    let near = selection.item.saturating_sub(NEAR)..menu.items.len().min(selection.item + NEAR);
    let page = TextPage {
        title: menu.title.clone(),
        ornament: themes.or(menu.is_top.then_some(Ornament::Logo)),
        least_size: (if menu.setting(0).is_some() { 30 } else { 0 }, 0),
        lines: near.clone().zip(menu.lines(near.clone(), Medium::Window)).map(line).collect(),
        lines_before: near.start,
        focus: Some(selection.item),
    };
    *canvas = layout.page(&page, &foot, &mut selection.scroll);
}
