//! Typing: a command after `:`, or the answer to a question.

use bevy::prelude::*;

use super::view::View;
use crate::arcade::{
    registry::Action,
    screen::{Line, Role, Span},
    session::{Answered, Mode, execute, screen, withdraw_question},
    text::LINE_LIMIT,
};

/// How many of the characters typed last are shown.
const SHOWN_CHARACTERS: usize = 40;

/// What has been typed so far, while the player is typing.
#[derive(Resource, Default, Deref)]
pub(crate) struct Prompt {
    #[deref]
    typed: Option<String>,
    /// Set if it was opened for a field of the editor.
    field: Option<OpenField>,
}

/// The text that a field's prompt opened with: the start of a command, and then a value.
struct OpenField {
    command: String,
    value: String,
}

impl Prompt {
    /// A prompt with nothing typed. It is open only if a question waits for a typed answer.
    fn emptied(mode: &Mode) -> Self {
        Self { typed: mode.typed_question().map(|_| String::new()), field: None }
    }

    /// Opens the prompt, with `text` already typed.
    pub fn begin_with(&mut self, text: &str) {
        *self = Self { typed: Some(text.to_owned()), field: None };
    }

    /// Opens the prompt for a field. As in any form, a click elsewhere then accepts what was typed.
    pub fn begin_field(&mut self, command: &str, value: &str) {
        self.typed = Some(format!("{command}{value}"));
        self.field = Some(OpenField { command: command.to_owned(), value: value.to_owned() });
    }

    /// Takes back the last character, unless it belongs to a field's command.
    fn backspace(&mut self) {
        let Some(typed) = &mut self.typed else { return };
        if self.field.as_ref().is_none_or(|field| field.command != *typed) {
            typed.pop();
        }
    }

    /// Takes away what has been typed, and leaves the prompt open if it is.
    #[cfg(target_family = "wasm")]
    pub fn clear(&mut self) {
        if let Some(typed) = &mut self.typed {
            typed.clear();
        }
    }

    /// Appends text, if the prompt is open. Line ends at its end and control characters are
    /// dropped, and any other white space becomes a space.
    pub fn add(&mut self, text: &str) {
        let Some(typed) = &mut self.typed else { return };
        for character in text.trim_end_matches(['\r', '\n']).chars() {
            // Stop just past the limit, so that the line is refused as too long and not cut short.
            if typed.len() > LINE_LIMIT {
                break;
            } else if character.is_whitespace() {
                typed.push(' ');
            } else if !character.is_control() {
                typed.push(character);
            }
        }
    }

    /// The line to show while the prompt is open: the question or `:`, and the end of what is
    /// typed.
    pub fn line(&self, mode: &Mode) -> Option<Line> {
        let typed = self.typed.as_ref()?;
        let question = mode.question().map_or(":".to_owned(), |question| question + " ");
        let hidden = typed.chars().count().saturating_sub(SHOWN_CHARACTERS);
        let tail: String = typed.chars().skip(hidden).collect();
        Some(Line::from(question).then(Span::new(format!("{tail}_"), Role::Strong)))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Prompt>().add_observer(follow_questions);
}

/// After each command, opens an empty prompt if a question waits for a typed answer, and otherwise
/// closes the prompt.
fn follow_questions(_: On<Answered>, mode: Res<Mode>, mut prompt: ResMut<Prompt>) {
    *prompt = Prompt::emptied(&mode);
}

/// Handles an action while the prompt is open. Returns true if the screen must not get the action.
pub(crate) fn take(world: &mut World, action: &Action) -> bool {
    let prompt = world.resource::<Prompt>();
    let Some(typed) = prompt.typed.clone() else { return false };
    let is_for_field = prompt.field.is_some();
    // An overlay hides the prompt, and gets the actions itself.
    if world.resource::<State<View>>().is_overlay() {
        return false;
    }
    match action {
        // These work while typing too, and are handled elsewhere.
        Action::Help | Action::FullScreen | Action::Paste | Action::Quit => return false,
        Action::Type(text) => world.resource_mut::<Prompt>().add(text),
        Action::Backspace => world.resource_mut::<Prompt>().backspace(),
        // A typed `help` opens the window's help, which also lists the keys.
        Action::Choose if typed.trim().eq_ignore_ascii_case("help") => {
            world.insert_resource(Prompt::emptied(world.resource()));
            world.resource_mut::<NextState<View>>().set(View::Help);
        }
        Action::Choose => {
            let _ = execute(world, &typed);
        }
        Action::ChooseItem(_)
        | Action::Adjust(..)
        | Action::ChooseCell(_)
        | Action::Drag(_)
        | Action::Send(_)
            if is_for_field =>
        {
            return !leave_field(world, &typed);
        }
        Action::Send(line) => {
            let _ = execute(world, line);
        }
        Action::Cancel => {
            world.insert_resource(Prompt::default());
            withdraw_question(world);
        }
        _ => {}
    }
    true
}

/// Closes a field's prompt for a click elsewhere, and accepts what was typed in it. Returns whether
/// the click should still act: it must not hide a refusal, or hit a row that has just moved.
fn leave_field(world: &mut World, typed: &str) -> bool {
    let prompt = std::mem::take(&mut *world.resource_mut::<Prompt>());
    if prompt.field.is_some_and(|field| typed == field.command + &field.value) {
        return true;
    }
    let rows_before = screen(world).status.len();
    execute(world, typed).is_ok() && screen(world).status.len() == rows_before
}
