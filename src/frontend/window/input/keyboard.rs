//! Turns Bevy's keyboard messages into actions, in the order in which they came.
//!
//! Polling `ButtonInput` would lose that order, and any key that goes down and up within one frame.

use std::collections::VecDeque;

use bevy::{
    input::keyboard::{Key as Logical, KeyCode as Place, KeyboardFocusLost, KeyboardInput},
    prelude::*,
    winit::{RawWinitWindowEvent, converters::convert_physical_key_code},
};
use winit::{event::WindowEvent, keyboard::ModifiersState};

use super::actions::act;
use crate::{
    arcade::registry::{Action, Key},
    frontend::window::state::{
        cursor::Cursor,
        keymap::Keymap,
        playback::Playback,
        prompt::Prompt,
        view::{self, View},
    },
};

pub(crate) struct KeyPress {
    /// `None` for a key that only types, such as the end of a dead-key accent.
    key: Option<Key>,
    /// On a layout with another alphabet, the key at the same position on a US keyboard.
    place: Option<Key>,
    /// What it types.
    text: String,
    shift: bool,
    /// Whether this is an automatic repeat of a key that is held down.
    repeat: bool,
}

/// The modifiers that are down.
#[derive(Default)]
pub(super) struct Held {
    /// As winit reports them. This includes modifiers that Sticky Keys holds down.
    by_system: ModifiersState,
    /// As tracked from Bevy's key messages. Used for simulated keys, which have no winit event.
    by_messages: ModifiersState,
}

/// Returns this frame's key presses in order, each with the modifiers that were down at the time.
pub(super) fn read_presses(
    mut messages: MessageReader<KeyboardInput>,
    mut raw_events: MessageReader<RawWinitWindowEvent>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut held: Local<Held>,
) -> Vec<KeyPress> {
    // Each press on a real keyboard: its position, and the modifiers that winit reported then.
    let mut real_presses = VecDeque::new();
    for raw in raw_events.read() {
        match &raw.event {
            WindowEvent::ModifiersChanged(modifiers) => held.by_system = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                real_presses
                    .push_back((convert_physical_key_code(event.physical_key), held.by_system));
            }
            _ => {}
        }
    }
    if focus_lost.read().count() > 0 {
        held.by_messages = ModifiersState::empty();
    }
    let mut presses = Vec::new();
    for message in messages.read() {
        held.by_messages.set(modifier_of(&message.logical_key), message.state.is_pressed());
        if message.state.is_pressed() {
            // A real press has winit's modifiers. A simulated one has only those from messages.
            let real = real_presses.pop_front_if(|(place, _)| *place == message.key_code);
            let mut modifiers = real.map_or(held.by_messages, |(_, modifiers)| modifiers);
            // In a page, winit may report a modifier only after the key that it came with.
            if cfg!(target_family = "wasm") {
                modifiers |= held.by_messages;
            }
            presses.extend(key_press_of(message, modifiers));
        }
    }
    presses
}

/// The flag for a modifier key. It is empty for any other key.
fn modifier_of(key: &Logical) -> ModifiersState {
    match key {
        Logical::Shift => ModifiersState::SHIFT,
        Logical::Control => ModifiersState::CONTROL,
        Logical::Alt => ModifiersState::ALT,
        Logical::Super => ModifiersState::SUPER,
        _ => ModifiersState::empty(),
    }
}

/// Carries out each press before looking up the next, since a press may change the screen.
pub(super) fn press_keys(In(presses): In<Vec<KeyPress>>, world: &mut World) {
    for press in presses {
        view::catch_up(world);
        let is_repeat = press.repeat;
        match world.run_system_cached_with(action_of, press) {
            Ok(Some(action)) => act(world, action),
            // A fresh press skips the rest of the animation even if it has no action. A repeat does
            // not, or holding a key down would cut short the animation that it had just started.
            _ if !is_repeat => world.resource_mut::<Playback>().finish(),
            _ => {}
        }
    }
}

/// The action for a key press. A held key repeats typing, cursor moves and steps through a replay,
/// but never a swap.
fn action_of(
    In(press): In<KeyPress>,
    keymap: Keymap,
    prompt: Res<Prompt>,
    view: Res<State<View>>,
    cursor: Res<Cursor>,
) -> Option<Action> {
    let action = if prompt.is_some() && !view.is_overlay() {
        typing_action(&press, &keymap)?
    } else {
        bound_action(&press, &keymap, **view)?
    };
    let may_repeat = match action {
        // With a piece picked up, an arrow swaps it.
        Action::Move(_) => !cursor.is_picked,
        Action::Type(_)
        | Action::Backspace
        | Action::Leap(_)
        | Action::StepBack
        | Action::StepForward => true,
        _ => false,
    };
    (may_repeat || !press.repeat).then_some(action)
}

/// The action for a key press while the prompt is open, or `None` if the key does nothing there.
fn typing_action(press: &KeyPress, keymap: &Keymap) -> Option<Action> {
    let is = |name| [press.key, press.place].into_iter().flatten().any(|key| key.is(name));
    Some(match press.key {
        _ if is("Enter") => Action::Choose,
        _ if is("Esc") => Action::Cancel,
        _ if is("Backspace") => Action::Backspace,
        _ if is("Ctrl+V") || is("Ctrl+Shift+V") || (is("Insert") && press.shift) => Action::Paste,
        // These type nothing, so they keep their bindings: by default, help and full screen.
        Some(key) if is("F1") || is("F11") => keymap.action_of(key)?,
        _ if press.text.chars().all(char::is_control) => return None,
        _ => Action::Type(press.text.clone()),
    })
}

/// The action for a key press by the key bindings. A digit with no binding is `Action::Digit`.
fn bound_action(press: &KeyPress, keymap: &Keymap, view: View) -> Option<Action> {
    // Y and N answer a game's "again?" whatever they are bound to, unless an overlay covers it.
    let action_of = |key| match keymap.closing_answer(key) {
        Some(answer) if !view.is_overlay() => Some(answer),
        _ => keymap.action_of(key),
    };
    // Try the key as it is printed, and then the key at the same position on a US keyboard.
    let bound = press.key.into_iter().chain(press.place).find_map(action_of);
    Some(match bound {
        Some(Action::Move(side)) if press.shift && matches!(view, View::Game | View::Editor) => {
            Action::Push(side)
        }
        Some(Action::Delete) if press.shift => Action::DeleteAll,
        Some(action) => action,
        None => Action::Digit(press.key?.digit()? as u8),
    })
}

/// Works out which key a message stands for. Returns `None` for a shortcut of the operating system,
/// and for a key that can neither be bound nor type anything.
fn key_press_of(message: &KeyboardInput, held: ModifiersState) -> Option<KeyPress> {
    let name = match &message.logical_key {
        Logical::Character(character) => character.as_str(),
        named => name_of(named),
    };
    // Alt with a letter, digit or named key is a system shortcut. Alt with a symbol is let through,
    // since a Mac types some symbols that way. So is Ctrl+Alt, which is how Windows reports AltGr.
    if held.alt_key() && name.chars().all(char::is_alphanumeric) && !held.control_key() {
        return None;
    }
    // A Mac's Command key counts as Ctrl. The Ctrl that is part of AltGr does not.
    let ctrl = (held.control_key() || held.super_key()) && !held.alt_key();
    let key = |name: &str| name.parse().ok().map(|key: Key| key.with(ctrl, held.shift_key()));
    let has_latin_place = !held.alt_key() && is_of_another_alphabet(name, message.key_code);
    let place = if has_latin_place { key(latin_name_of(message.key_code)) } else { None };
    // Ctrl+Alt with a plain letter or digit is a system shortcut too, and not AltGr typing.
    let is_shortcut = held.alt_key() && name.chars().all(|letter| letter.is_ascii_alphanumeric());
    let text = if ctrl { "" } else { message.text.as_deref().unwrap_or_default() }.to_owned();
    // A Hebrew keyboard has `/` where Q is. That key must act as Q, and not as `/`.
    let printed = if has_latin_place && name.is_ascii() { place } else { key(name) };
    let press =
        KeyPress { key: printed, place, text, shift: held.shift_key(), repeat: message.repeat };
    let is_usable = press.key.is_some() || !press.text.is_empty();
    (is_usable && !is_shortcut).then_some(press)
}

/// Whether a key at `place` that prints `printed` belongs to a non-Latin layout. Only such keys are
/// matched by position. Otherwise Dvorak's apostrophe, which is where Q is, would quit.
fn is_of_another_alphabet(printed: &str, place: Place) -> bool {
    // Unicode's first blocks hold Latin letters and their accents. Greek begins right after this.
    const LAST_LATIN: char = '\u{36f}';
    // Greek and Hebrew layouts have ASCII punctuation where Q and W are.
    let is_greek_or_hebrew_sign =
        matches!((place, printed), (Place::KeyQ, ";" | "/") | (Place::KeyW, "'"));
    is_greek_or_hebrew_sign || printed.chars().any(|letter| letter > LAST_LATIN)
}

/// What a US keyboard prints at a place: a letter or one of four signs, or else an empty string.
/// `:` and `?` are what their keys print with Shift.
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

/// The keys that are known by a name and not a character, with their names in the settings.
pub(crate) const NAMED_KEYS: [(&str, Logical); 27] = [
    ("Up", Logical::ArrowUp),
    ("Down", Logical::ArrowDown),
    ("Left", Logical::ArrowLeft),
    ("Right", Logical::ArrowRight),
    ("Esc", Logical::Escape),
    ("Space", Logical::Space),
    ("Enter", Logical::Enter),
    ("Tab", Logical::Tab),
    ("Backspace", Logical::Backspace),
    ("Delete", Logical::Delete),
    ("Insert", Logical::Insert),
    ("Home", Logical::Home),
    ("End", Logical::End),
    ("PageUp", Logical::PageUp),
    ("PageDown", Logical::PageDown),
    ("F1", Logical::F1),
    ("F2", Logical::F2),
    ("F3", Logical::F3),
    ("F4", Logical::F4),
    ("F5", Logical::F5),
    ("F6", Logical::F6),
    ("F7", Logical::F7),
    ("F8", Logical::F8),
    ("F9", Logical::F9),
    ("F10", Logical::F10),
    ("F11", Logical::F11),
    ("F12", Logical::F12),
];

/// The key's name in [`NAMED_KEYS`], or an empty string if it is not there.
fn name_of(key: &Logical) -> &'static str {
    NAMED_KEYS.iter().find(|(_, known)| known == key).map_or("", |(name, _)| name)
}
