//! Keys on the screen, for a player who has opened a prompt with the pointer.

use bevy::prelude::*;

use crate::{
    arcade::registry::Action,
    frontend::window::{
        state::style::Style,
        widgets::{
            button::{Pressable, centred},
            words::Words,
        },
    },
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keypad {
    /// For the questions before a game.
    Numbers,
    Letters,
}

pub(super) fn spawn_keypad(column: &mut ChildSpawnerCommands, keypad: Keypad, style: &Style) {
    let characters = match keypad {
        Keypad::Numbers => "1234567890x",
        Keypad::Letters => "abcdefghijklmnopqrstuvwxyz1234567890/-. ",
    };
    let side = style.button_height(if keypad == Keypad::Numbers { 2.4 } else { 1.7 });
    let pad = Node {
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        align_self: AlignSelf::Center,
        max_width: px(21.0 * (side + 2.0)),
        margin: UiRect::bottom(px(style.margin())),
        row_gap: px(2),
        column_gap: px(2),
        ..default()
    };
    column.spawn(pad).with_children(|pad| {
        let mut add = |face: String, action| {
            pad.spawn((Pressable::raised(action), centred(side), children![Words::new(face)]));
        };
        for character in characters.chars() {
            add(character.to_string().replace(' ', "␣"), Action::Type(character.into()));
        }
        add("⌫".to_owned(), Action::Backspace);
    });
}
