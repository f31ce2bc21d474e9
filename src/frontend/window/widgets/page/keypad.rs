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

/// Spawns a button that types each of the keypad's characters, and one for Backspace.
pub(super) fn spawn_keypad(column: &mut ChildSpawnerCommands, keypad: Keypad, style: &Style) {
    // The `x` is for a board's size, such as 9x9.
    let characters = match keypad {
        Keypad::Numbers => "1234567890x",
        Keypad::Letters => "abcdefghijklmnopqrstuvwxyz1234567890/-. ",
    };
    let side = style.button_height(if keypad == Keypad::Numbers { 2.4 } else { 1.7 });
    let gap: f32 = 2.0;
    let most_keys_in_a_row: f32 = 21.0;
    let pad = Node {
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        align_self: AlignSelf::Center,
        max_width: px(most_keys_in_a_row * (side + gap)),
        margin: UiRect::bottom(px(style.margin())),
        row_gap: px(gap),
        column_gap: px(gap),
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
