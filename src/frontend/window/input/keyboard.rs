//! Turns keyboard events into presses, in the order in which they came.
//!
//! Polling `ButtonInput` would lose that order, and any key that goes down and up within one frame.
//! These are winit's own events, since only they tell of a modifier that Sticky Keys hold down.

use bevy::{prelude::*, winit::RawWinitWindowEvent};
use winit::{
    event::{KeyEvent, WindowEvent},
    keyboard::{Key as Logical, KeyCode as Place, ModifiersState, NamedKey, PhysicalKey},
};

use crate::{arcade::registry::Key, frontend::screens::KeyPress};

pub(super) fn presses(
    mut events: MessageReader<RawWinitWindowEvent>,
    mut held: Local<ModifiersState>,
) -> Vec<KeyPress> {
    let mut presses = Vec::new();
    for raw in events.read() {
        match &raw.event {
            WindowEvent::ModifiersChanged(modifiers) => *held = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                presses.extend(press(event, *held));
            }
            _ => {}
        }
    }
    presses
}

fn press(event: &KeyEvent, held: ModifiersState) -> Option<KeyPress> {
    let name = match &event.logical_key {
        Logical::Character(character) => character.as_str(),
        Logical::Named(named) => name_of(*named),
        _ => "",
    };
    // Alt with a letter or a named key is the system's. With a sign it may be how that is typed, as
    // on a Mac, or on Windows, which reports AltGr as Ctrl and Alt.
    if held.alt_key() && name.chars().all(char::is_alphanumeric) && !held.control_key() {
        return None;
    }
    let ctrl = (held.control_key() || held.super_key()) && !held.alt_key();
    let key = |name: &str| name.parse().ok().map(|key: Key| key.with(ctrl, held.shift_key()));
    let place = match event.physical_key {
        PhysicalKey::Code(place) if !held.alt_key() && is_of_another_alphabet(name, place) => {
            key(latin_name_of(place))
        }
        _ => None,
    };
    let is_shortcut = held.alt_key() && name.chars().all(|letter| letter.is_ascii_alphanumeric());
    let text = event.text.as_deref().filter(|_| !ctrl).unwrap_or_default().to_owned();
    let press =
        KeyPress { key: key(name), place, text, shift: held.shift_key(), repeat: event.repeat };
    (!is_shortcut && (press.key.is_some() || !press.text.is_empty())).then_some(press)
}

/// Whether a key that prints this shows a layout with no Latin letters. On a Latin one a key means
/// only what it prints, or Dvorak's apostrophe would quit.
fn is_of_another_alphabet(printed: &str, place: Place) -> bool {
    const LAST_LATIN: char = '\u{36f}';
    // Greek and Hebrew have signs at the start of the top row.
    let is_their_sign = matches!((place, printed), (Place::KeyQ, ";" | "/") | (Place::KeyW, "'"));
    is_their_sign || printed.chars().any(|letter| letter > LAST_LATIN)
}

/// What a US keyboard prints at a place.
fn latin_name_of(place: Place) -> &'static str {
    match place {
        Place::KeyA => "a",
        Place::KeyB => "b",
        Place::KeyC => "c",
        Place::KeyD => "d",
        Place::KeyE => "e",
        Place::KeyF => "f",
        Place::KeyG => "g",
        Place::KeyH => "h",
        Place::KeyI => "i",
        Place::KeyJ => "j",
        Place::KeyK => "k",
        Place::KeyL => "l",
        Place::KeyM => "m",
        Place::KeyN => "n",
        Place::KeyO => "o",
        Place::KeyP => "p",
        Place::KeyQ => "q",
        Place::KeyR => "r",
        Place::KeyS => "s",
        Place::KeyT => "t",
        Place::KeyU => "u",
        Place::KeyV => "v",
        Place::KeyW => "w",
        Place::KeyX => "x",
        Place::KeyY => "y",
        Place::KeyZ => "z",
        Place::Comma => ",",
        Place::Period => ".",
        Place::Semicolon => ":",
        Place::Slash => "?",
        _ => "",
    }
}

/// What the settings call a key that types nothing; empty for one that cannot be bound.
fn name_of(key: NamedKey) -> &'static str {
    match key {
        NamedKey::ArrowUp => "Up",
        NamedKey::ArrowDown => "Down",
        NamedKey::ArrowLeft => "Left",
        NamedKey::ArrowRight => "Right",
        NamedKey::Escape => "Esc",
        NamedKey::Space => "Space",
        NamedKey::Enter => "Enter",
        NamedKey::Tab => "Tab",
        NamedKey::Backspace => "Backspace",
        NamedKey::Delete => "Delete",
        NamedKey::Insert => "Insert",
        NamedKey::Home => "Home",
        NamedKey::End => "End",
        NamedKey::PageUp => "PageUp",
        NamedKey::PageDown => "PageDown",
        NamedKey::F1 => "F1",
        NamedKey::F2 => "F2",
        NamedKey::F3 => "F3",
        NamedKey::F4 => "F4",
        NamedKey::F5 => "F5",
        NamedKey::F6 => "F6",
        NamedKey::F7 => "F7",
        NamedKey::F8 => "F8",
        NamedKey::F9 => "F9",
        NamedKey::F10 => "F10",
        NamedKey::F11 => "F11",
        NamedKey::F12 => "F12",
        _ => "",
    }
}
