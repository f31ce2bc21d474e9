//! Which item is selected, and what can be done with it.

use bevy::prelude::*;

use crate::{
    arcade::{
        grid::Side,
        player::Shelf,
        registry::{Action, Change},
        screen::Screen,
        session::{Answered, CHAPTER, Menu, Mode, queue_line},
    },
    frontend::window::{
        input::actions::{go_to, step_setting},
        state::{keymap::Keymap, sets::Showing, style::Style, view::View},
        widgets::page::footer::Footer,
    },
};

/// How many items Page Up and Page Down move.
const LEAP: usize = 8;

/// The selected item of a list or map. It is marked as changed after every answer, since the menu
/// itself may then have changed.
#[derive(Resource, Default)]
pub(super) struct Selection {
    pub item: usize,
    /// The item number typed so far, digit by digit, or 0 if the last key was not a digit.
    typed: usize,
}

/// How many levels a map has in a row. On a phone eight would be too small for a finger.
pub(super) fn levels_abreast(style: &Style) -> usize {
    if style.size.x < 440.0 { CHAPTER / 2 } else { CHAPTER }
}

pub(super) fn plugin(app: &mut App) {
    let is_open = || in_state(View::List).or_else(in_state(View::Map));
    app.init_resource::<Selection>()
        .add_observer(follow_answer)
        .add_observer(take_action.run_if(is_open()))
        .add_systems(PostUpdate, fill_footer.run_if(is_open()).in_set(Showing::Screens));
}

/// Has the list or map redrawn after every answer. A newly opened menu starts on the item that it
/// suggests.
fn follow_answer(answered: On<Answered>, mode: Res<Mode>, mut selection: ResMut<Selection>) {
    selection.set_changed();
    if let (Change::Screen, Mode::Menu(menu)) = (answered.change(), &*mode) {
        *selection = Selection { item: menu.suggested, typed: 0 };
    }
}

/// Moves the selection as the action asks, and then applies the action to the selected item: it
/// steps a setting, leaves the menu, or sends a command.
fn take_action(
    action: On<Action>,
    mode: Res<Mode>,
    style: Res<Style>,
    mut selection: ResMut<Selection>,
    mut commands: Commands,
) {
    let Mode::Menu(menu) = &*mode else { return };
    let count = menu.items.len();
    // Any action forgets the number typed so far. Only a digit carries it on, below.
    let typed = std::mem::take(&mut selection.typed);
    let is_map = menu.chapters.is_some();
    // How many items one step up or down passes.
    let per_row = if is_map { levels_abreast(&style) } else { 1 };
    let at = selection.item;
    let is_above_last_row = || at / per_row < (count - 1) / per_row;
    let wanted = match *action {
        Action::Move(Side::Up) => at.checked_sub(per_row).unwrap_or(at),
        Action::Move(Side::Down) if is_above_last_row() => at + per_row,
        Action::Move(Side::Left) if is_map => at.saturating_sub(1),
        Action::Move(Side::Right) if is_map => at + 1,
        Action::Leap(Side::Up) => at.saturating_sub(LEAP),
        Action::Leap(_) => at + LEAP,
        Action::Select(item) | Action::ChooseItem(item) | Action::Adjust(item, _) => item,
        Action::Digit(digit) => {
            // Append the digit to the number typed so far. If there is no such item, start afresh.
            let numbers = [typed * 10 + usize::from(digit), digit.into()];
            let Some(number) = numbers.into_iter().find(|number| (1..=count).contains(number))
            else {
                return;
            };
            selection.typed = number;
            number - 1
        }
        _ => at,
    };
    selection.item = wanted.min(count - 1);

    match (&*action, menu.setting(selection.item)) {
        (
            Action::Move(side @ (Side::Left | Side::Right)) | Action::Adjust(_, side),
            Some(setting),
        ) => {
            step_setting(&mut commands, setting, if *side == Side::Left { -1 } else { 1 });
        }
        (Action::Cancel, _) => {
            let outer = menu.outer_list();
            go_to(&mut commands, move |world| Menu::open_outer(world, outer));
        }
        _ => {
            if let Some(line) = line_for(&action, menu, selection.item) {
                queue_line(&mut commands, &line);
            }
        }
    }
}

/// The command for an action on the item at index `at`, or `None` if the action does not apply.
///
/// An item has `own` if it is one of the player's own levels or packs. A menu has a `shelf` if it
/// lists stored games, as Continue and Replays do.
fn line_for(action: &Action, menu: &Menu, at: usize) -> Option<String> {
    let (item, number) = (&menu.items[at], at + 1);
    Some(match action {
        Action::Choose | Action::ChooseItem(_) => number.to_string(),
        // In a longer list a digit only selects, since another digit may follow.
        Action::Digit(_) if menu.items.len() < 10 => number.to_string(),
        Action::New if item.in_progress.is_some() => format!("new {number}"),
        Action::Edit if item.level().is_some() => format!("edit {number}"),
        Action::Rename if item.own.is_some() => format!("rename {number}"),
        Action::Share if item.own.as_ref().is_some_and(|own| own.is_pack) => {
            format!("send {number}")
        }
        Action::Reorder(side) if item.own.is_some() => format!("move {number} {}", side.name()),
        Action::Delete if menu.shelf.is_some() || item.can_be_deleted() => {
            format!("delete {number}")
        }
        Action::DeleteAll if menu.shelf.is_some() => "delete all".to_owned(),
        Action::Send(line) => line.to_string(),
        _ => return None,
    })
}

/// Whether more can be done with an item than to choose it.
pub(super) fn has_more_actions(menu: &Menu, at: usize) -> bool {
    [Action::New, Action::Edit, Action::Delete]
        .iter()
        .any(|action| line_for(action, menu, at).is_some())
}

/// Offers the actions that apply to the selected item.
fn fill_footer(
    mut footer: Single<&mut Footer>,
    keymap: Keymap,
    mode: Res<Mode>,
    selection: Res<Selection>,
    screen: Res<Screen>,
) {
    let Mode::Menu(menu) = &*mode else { return };
    let at = selection.item.min(menu.items.len() - 1);
    **footer = Footer::default();
    footer.name_keys(
        keymap.arrows(),
        if menu.setting(at).is_some() { "move and change" } else { "move" },
    );
    // A map, which has chapters, offers a button to play. In a list the row itself is that button,
    // so only the key is mentioned.
    match (menu.chapters, &menu.items[at].in_progress) {
        (Some(_), Some(_)) => footer.offer(Action::Choose, "continue"),
        (Some(_), None) => footer.offer(Action::Choose, "play"),
        (None, Some(_)) => footer.mention(Action::Choose, "continue"),
        (None, None) => footer.mention(Action::Choose, "choose"),
    };
    let actions = [
        (Action::New, "start again"),
        (Action::Edit, "edit"),
        (Action::Delete, "delete"),
        (Action::Rename, "rename"),
        (Action::Share, "send"),
        (Action::Reorder(Side::Up), "up"),
        (Action::Reorder(Side::Down), "down"),
    ];
    for (action, label) in actions {
        if line_for(&action, menu, at).is_some() {
            footer.offer(action, label);
        }
    }
    if menu.shelf == Some(Shelf::Finished) {
        let keys = keymap.key_for(&Action::Delete).map(|key| format!("Shift+{key}"));
        footer.offer(Action::DeleteAll, "delete all").with_keys(keys);
    }
    footer.mention(Action::Help, "help").mention(Action::Cancel, "back");
    // A menu has no status or notes of its own, so these are lines that a plugin added in `Update`.
    footer.remarks = screen.status.iter().chain(&screen.notes).cloned().collect();
}
