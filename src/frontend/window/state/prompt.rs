//! Typing: a command after `:`, or the answer to a question.

use bevy::prelude::*;

use super::view::View;
use crate::arcade::{
    registry::Action,
    screen::{Line, Role, Span},
    session::{Answered, Mode, execute, withdraw_question},
    text::LINE_LIMIT,
};

/// How many of the characters typed last are shown.
const SHOWN_CHARACTERS: usize = 40;

/// What has been typed so far, while the player is typing.
#[derive(Resource, Default, Deref)]
pub(crate) struct Prompt(Option<String>);

impl Prompt {
    /// Opens the prompt, with `text` already typed.
    pub fn begin_with(&mut self, text: &str) {
        self.0 = Some(text.to_owned());
    }

    /// Appends text, if the prompt is open. Line ends at its end and control characters are
    /// dropped, and any other white space becomes a space.
    pub fn add(&mut self, text: &str) {
        let Some(typed) = &mut self.0 else { return };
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
        let typed = self.0.as_ref()?;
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
    prompt.0 = mode.typed_question().map(|_| String::new());
}

/// Handles an action while the prompt is open. Returns true if the screen must not get the action.
pub(crate) fn take(world: &mut World, action: &Action) -> bool {
    let Some(typed) = world.resource::<Prompt>().0.clone() else { return false };
    // An overlay hides the prompt, and gets the actions itself.
    if world.resource::<State<View>>().is_overlay() {
        return false;
    }
    match action {
        // These work while typing too, and are handled elsewhere.
        Action::Help | Action::FullScreen | Action::Paste | Action::Quit => return false,
        Action::Type(text) => world.resource_mut::<Prompt>().add(text),
        Action::Backspace => {
            world.resource_mut::<Prompt>().0.get_or_insert_default().pop();
        }
        // A typed `help` opens the window's help, which also lists the keys.
        Action::Choose if typed.trim().eq_ignore_ascii_case("help") => {
            // The prompt stays open, but empty, if a question still waits for its answer.
            let emptied = world.resource::<Mode>().typed_question().map(|_| String::new());
            world.resource_mut::<Prompt>().0 = emptied;
            world.resource_mut::<NextState<View>>().set(View::Help);
        }
        Action::Choose => {
            let _ = execute(world, &typed);
        }
        Action::Send(line) => {
            let _ = execute(world, line);
        }
        Action::Cancel => {
            world.resource_mut::<Prompt>().0 = None;
            withdraw_question(world);
        }
        _ => {}
    }
    true
}
