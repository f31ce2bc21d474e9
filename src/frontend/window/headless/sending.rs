//! The messages that a keyboard, a mouse and a finger send.

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKeyCode},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::{PrimaryWindow, WindowEvent},
};

use crate::frontend::window::input::keyboard::NAMED_KEYS;

fn window(world: &mut World) -> Entity {
    let mut windows = world.query_filtered::<Entity, With<PrimaryWindow>>();
    windows.single(world).expect("a testbed has one window")
}

/// Presses and releases a key, given by a name such as `h`, `Space` or `Ctrl+Shift+Z`. `repeat`
/// marks it as the automatic repeat of a held key.
pub(crate) fn press_key(world: &mut World, mut name: &str, repeat: bool) {
    let mut modifiers = Vec::new();
    // Take the modifiers off the front. A `+` with nothing before it is the plus key itself.
    while let Some((modifier, rest)) = name.split_once('+').filter(|(first, _)| !first.is_empty()) {
        modifiers.push(match modifier {
            "Ctrl" => Key::Control,
            "Shift" => Key::Shift,
            _ => panic!("`{modifier}` is neither Ctrl nor Shift"),
        });
        name = rest;
    }
    let key = match NAMED_KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        Some((_, key)) => key.clone(),
        None if name.chars().count() == 1 => Key::Character(name.into()),
        None => panic!("`{name}` is not a key"),
    };
    let window = window(world);
    let mut send = |logical_key: &Key, state| {
        let text = match logical_key {
            Key::Character(text) => Some(text.clone()),
            Key::Space => Some(" ".into()),
            _ => None,
        };
        let key_code = KeyCode::Unidentified(NativeKeyCode::Unidentified);
        world.write_message(KeyboardInput {
            key_code,
            logical_key: logical_key.clone(),
            state,
            text,
            repeat,
            window,
        });
    };
    // The modifiers go down before the key, and come up after it.
    let mut keys = modifiers;
    keys.push(key);
    keys.iter().for_each(|key| send(key, ButtonState::Pressed));
    keys.iter().rev().for_each(|key| send(key, ButtonState::Released));
}

/// Moves the mouse to `point`, in physical pixels.
pub(crate) fn move_mouse(world: &mut World, point: Vec2) {
    let window = window(world);
    let scale = world.get::<Window>(window).map_or(1.0, Window::scale_factor);
    world.write_message(WindowEvent::CursorMoved(CursorMoved {
        window,
        position: point / scale,
        delta: None,
    }));
}

/// Presses or releases a mouse button, wherever the mouse is.
pub(crate) fn set_button(world: &mut World, button: MouseButton, state: ButtonState) {
    let window = window(world);
    world.write_message(WindowEvent::MouseButtonInput(MouseButtonInput { button, state, window }));
}

pub(crate) fn turn_wheel(world: &mut World, notches_down: f32) {
    let (window, unit) = (window(world), MouseScrollUnit::Line);
    let wheel = MouseWheel { unit, x: 0.0, y: -notches_down, window, phase: TouchPhase::Moved };
    world.write_message(WindowEvent::MouseWheel(wheel));
}

/// Sends a touch of finger `id` at `point`, in physical pixels.
pub(crate) fn touch(world: &mut World, id: u64, phase: TouchPhase, point: Vec2) {
    let window = window(world);
    let position = point / world.get::<Window>(window).map_or(1.0, Window::scale_factor);
    let touch = TouchInput { phase, position, window, force: None, id };
    world.write_message(WindowEvent::TouchInput(touch));
}
