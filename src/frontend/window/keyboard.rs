//! Turns Bevy's keyboard messages into presses, in the order in which they came.

use bevy::{
    input::keyboard::{Key as Logical, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};

use crate::{arcade::registry::Key, frontend::screens::KeyPress};

/// The presses of this frame. Polling `ButtonInput` would lose their order, and any key that goes
/// down and up within one frame.
pub(super) fn presses(
    mut inputs: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    // By physical key, because some layouts name a modifier differently when it is released.
    mut modifiers: Local<Vec<(KeyCode, Logical)>>,
) -> Vec<KeyPress> {
    let mut presses = Vec::new();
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
            Logical::Character(character) => character.as_str(),
            named => name_of(named),
        };
        // Windows reports AltGr as Ctrl and Alt.
        let ctrl = ctrl && !holds(Logical::Alt);
        let key = name.parse().ok().map(|key: Key| key.with_ctrl(ctrl));
        let text = input.text.as_deref().filter(|_| !ctrl).unwrap_or_default().to_owned();
        if key.is_some() || !text.is_empty() {
            presses.push(KeyPress { key, text, shift, repeat: input.repeat });
        }
    }
    if focus_lost.read().count() > 0 {
        modifiers.clear();
    }
    presses
}

/// What the settings call a key that types nothing; empty for one that cannot be bound.
fn name_of(key: &Logical) -> &'static str {
    match key {
        Logical::ArrowUp => "Up",
        Logical::ArrowDown => "Down",
        Logical::ArrowLeft => "Left",
        Logical::ArrowRight => "Right",
        Logical::Escape => "Esc",
        Logical::Space => "Space",
        Logical::Enter => "Enter",
        Logical::Tab => "Tab",
        Logical::Backspace => "Backspace",
        Logical::Delete => "Delete",
        Logical::Insert => "Insert",
        Logical::Home => "Home",
        Logical::End => "End",
        Logical::PageUp => "PageUp",
        Logical::PageDown => "PageDown",
        Logical::F1 => "F1",
        Logical::F2 => "F2",
        Logical::F3 => "F3",
        Logical::F4 => "F4",
        Logical::F5 => "F5",
        Logical::F6 => "F6",
        Logical::F7 => "F7",
        Logical::F8 => "F8",
        Logical::F9 => "F9",
        Logical::F10 => "F10",
        Logical::F11 => "F11",
        Logical::F12 => "F12",
        _ => "",
    }
}
