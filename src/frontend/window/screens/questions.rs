//! The questions before a game, with the answers so far.

use bevy::prelude::*;

use crate::{
    arcade::session::Mode,
    frontend::window::{
        state::{prompt::Prompt, sets::Showing, style::Style, view::View},
        widgets::{page::frame::page, words::Words},
    },
};

/// The text that shows the answers so far and the current question.
#[derive(Component)]
struct Dialogue;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(View::Questions), spawn_questions)
        .add_systems(PostUpdate, show_answers.in_set(Showing::Screens));
}

fn spawn_questions(mode: Res<Mode>, style: Res<Style>, mut commands: Commands) {
    // Reserve room for all the questions, so that the text does not move as each one appears.
    let room = Node {
        width: px(style.columns().min(64) as f32 * style.advance()),
        min_height: px(5.0 * style.line()),
        ..default()
    };
    commands.spawn((
        page(mode.game().map_or("", |game| game.title)),
        DespawnOnExit(View::Questions),
        children![(Dialogue, Words::new(""), room)],
    ));
}

/// Shows the questions that are answered, and then the open one with what has been typed so far.
fn show_answers(
    mut words: Single<&mut Words, With<Dialogue>>,
    mode: Res<Mode>,
    prompt: Res<Prompt>,
    style: Res<Style>,
) {
    let Mode::Asking(questions) = &*mode else { return };
    let lines = questions.answered.iter().cloned().chain(prompt.line(&mode)).collect();
    words.set_if_neq(Words::of_lines(lines).sized(if style.is_tall { 1.0 } else { 1.2 }).wrapped());
}
