//! Turns Bevy's keyboard messages into presses, in the order in which they came.

use bevy::{
    input::keyboard::{Key as Logical, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};

use crate::{arcade::registry::Key, frontend::desk::KeyPress};

/// The presses of this frame. Polling `ButtonInput` would lose their order, and any key that goes
/// down and up within one frame.
#[derive(Resource, Default)]
pub(super) struct Presses(pub Vec<KeyPress>);

pub(super) fn collect(
    mut inputs: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    // By physical key, because some layouts name a modifier differently when it is released.
    mut modifiers: Local<Vec<(KeyCode, Logical)>>,
    mut presses: ResMut<Presses>,
) {
    for input in inputs.read() {
        modifiers.retain(|(code, _)| *code != input.key_code);
        if !input.state.is_pressed() {
            continue;
        }
        let holds = |wanted: Logical| modifiers.iter().any(|(_, held)| *held == wanted);
        let (shift, ctrl) =
            (holds(Logical::Shift), holds(Logical::Control) || holds(Logical::Super));
        let name = match &input.logical_key {
            Logical::Shift | Logical::Control | Logical::Super | Logical::Alt => {
                modifiers.push((input.key_code, input.logical_key.clone()));
                continue;
            }
            Logical::Character(character) => character.to_string(),
            named => format!("{named:?}"),
        };
        // Windows reports AltGr as Ctrl and Alt.
        let ctrl = ctrl && !holds(Logical::Alt);
        let key = name.parse().ok().map(|key: Key| key.with_ctrl(ctrl));
        let text = input.text.as_deref().filter(|_| !ctrl).unwrap_or_default().to_owned();
        if key.is_some() || !text.is_empty() {
            presses.0.push(KeyPress { key, text, shift, repeat: input.repeat });
        }
    }
    if focus_lost.read().count() > 0 {
        modifiers.clear();
    }
}
