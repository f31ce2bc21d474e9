//! Typing: a command after `:`, or the answer to a question.

use bevy::prelude::*;

use super::{
    Compose, Composing, HandleKey, KeyGoesTo, in_window, input::Pressed, keymap::key_list, news,
    page,
};
use crate::{
    arcade::{
        registry::Action,
        screen::{Line, Role, Screen, Span},
        session::{Answered, Mode, ScreenState, queue_line, withdraw_question},
        text::LINE_LIMIT,
    },
    frontend::layout::{Canvas, Foot, Layout, TextPage},
};

/// What has been typed so far, while the player is typing.
#[derive(Resource, Default, Deref)]
pub(super) struct Prompt(Option<String>);

impl Prompt {
    pub fn begin_with(&mut self, text: &str) {
        self.0 = Some(text.to_owned());
    }
}

pub(super) fn plugin(app: &mut App) {
    let questions = show_questions.run_if(in_state(ScreenState::Questions));
    app.init_resource::<Prompt>()
        .add_observer(follow_questions.run_if(in_window))
        .add_systems(HandleKey, edit.run_if(not(page::is_open)).in_set(KeyGoesTo::Prompt))
        .add_systems(HandleKey, begin.in_set(KeyGoesTo::Fallback))
        .add_systems(Compose, show.after(news::show).in_set(Composing::News))
        .add_systems(Compose, questions.in_set(Composing::Screen));
}

/// The prompt is open for as long as a question is.
fn follow_questions(_: On<Answered>, mode: Res<Mode>, mut prompt: ResMut<Prompt>) {
    prompt.0 = mode.question().map(|_| String::new());
}

fn begin(pressed: Res<Pressed>, mut prompt: ResMut<Prompt>) {
    match pressed.action {
        Some(Action::Type) => prompt.begin_with(""),
        Some(Action::Begin(text)) => prompt.begin_with(text),
        _ => {}
    }
}

fn edit(
    mut pressed: ResMut<Pressed>,
    mut prompt: ResMut<Prompt>,
    mode: Res<Mode>,
    mut commands: Commands,
) {
    let (Some(press), Some(typed)) = (&pressed.press, &mut prompt.0) else { return };
    if press.is("F1") || press.is("F11") {
        return;
    } else if press.is("Enter") && typed.trim().eq_ignore_ascii_case("help") {
        // The window's help has the keys too.
        prompt.0 = mode.question().map(|_| String::new());
        commands.run_system_cached(page::open_help);
    } else if press.is("Enter") {
        queue_line(&mut commands, typed);
    } else if press.is("Esc") {
        prompt.0 = None;
        commands.queue(withdraw_question);
    } else if press.is("Backspace") {
        typed.pop();
    } else if typed.len() <= LINE_LIMIT {
        typed.extend(press.text.chars().filter(|character| !character.is_control()));
    }
    pressed.take();
}

/// The question, and the end of what has been typed.
fn typed_line(typed: &str, mode: &Mode) -> Line {
    let question = mode.question().map_or(":".to_owned(), |question| question + " ");
    let tail: String = typed.chars().skip(typed.chars().count().saturating_sub(40)).collect();
    Line::from(question).then(Span::new(format!("{tail}_"), Role::Strong))
}

fn show(prompt: Res<Prompt>, mode: Res<Mode>, mut foot: ResMut<Foot>) {
    let Some(typed) = &prompt.0 else { return };
    let keys = [("Enter", "accept"), ("Esc", "cancel"), ("F1", "help")];
    foot.keys = key_list(keys.map(|(key, label)| (Some(key.to_owned()), label)));
    if !matches!(*mode, Mode::Asking(_)) {
        foot.news.push(typed_line(typed, &mode));
    }
}

/// The opening questions keep their answers in sight.
fn show_questions(
    prompt: Res<Prompt>,
    mode: Res<Mode>,
    screen: Res<Screen>,
    layout: Res<Layout>,
    foot: Res<Foot>,
    mut canvas: ResMut<Canvas>,
) {
    let Mode::Asking(questions) = &*mode else { return };
    let mut lines = questions.answered.clone();
    lines.extend(prompt.0.iter().map(|typed| typed_line(typed, &mode)));
    let page = TextPage { title: screen.title.clone(), lines, least_size: (56, 3), ..default() };
    *canvas = layout.page(&page, &foot, &mut default());
}
