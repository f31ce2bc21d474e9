//! The key that is being handled, and the action that it stands for.

use bevy::prelude::*;

use super::{HandleKey, KeyGoesTo, game::Cursor, keymap::Keymap, page::OpenPage, prompt::Prompt};
use crate::arcade::registry::{Action, Key};

pub(crate) struct KeyPress {
    /// `None` for a key that only types, such as the end of a dead-key accent.
    pub key: Option<Key>,
    /// What a Latin keyboard has in its place, on a layout with another alphabet.
    pub place: Option<Key>,
    /// What it types.
    pub text: String,
    pub shift: bool,
    /// Whether it comes from the key being held.
    pub repeat: bool,
}

impl KeyPress {
    pub(super) fn is(&self, name: &str) -> bool {
        self.key.is_some_and(|key| key.is(name))
    }
}

/// The key in hand, until a system takes it.
#[derive(Resource, Default)]
pub(super) struct Pressed {
    pub press: Option<KeyPress>,
    pub action: Option<Action>,
}

impl Pressed {
    pub fn new(press: KeyPress) -> Self {
        Self { press: Some(press), action: None }
    }

    /// Keeps the key from the systems that come later.
    pub fn take(&mut self) {
        *self = Self::default();
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pressed>()
        .add_systems(HandleKey, (find_action, drop_repeats).chain().in_set(KeyGoesTo::Filter));
}

fn find_action(mut pressed: ResMut<Pressed>, keymap: Keymap, page: Res<OpenPage>) {
    let Some(press) = &pressed.press else { return };
    let action_of = |key| {
        keymap.closing_answer(key).filter(|_| page.is_none()).or_else(|| keymap.action_of(key))
    };
    pressed.action = press.key.into_iter().chain(press.place).find_map(action_of);
}

/// A held key repeats typing, cursor moves and steps, but never a swap.
fn drop_repeats(
    mut pressed: ResMut<Pressed>,
    prompt: Res<Prompt>,
    page: Res<OpenPage>,
    cursor: Res<Cursor>,
) {
    let Some(press) = pressed.press.as_ref().filter(|press| press.repeat) else { return };
    let repeats = match pressed.action {
        _ if prompt.is_some() && page.is_none() => !press.is("Enter") && !press.is("Esc"),
        Some(Action::Move(_)) => !press.shift && !cursor.is_picked,
        Some(Action::Leap(_) | Action::Send("back" | "next")) => true,
        _ => false,
    };
    if !repeats {
        pressed.take();
    }
}
