//! An answer that is too long for the foot of the screen, such as the scores.

use bevy::prelude::*;

use crate::{
    arcade::{registry::Action, screen::Screen},
    frontend::window::{
        state::{news::LongAnswer, view::View},
        widgets::{button::button, page::frame::page, rows::paragraphs},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(View::Answer), spawn_answer);
}

fn spawn_answer(answer: Res<LongAnswer>, screen: Res<Screen>, mut commands: Commands) {
    commands.spawn((
        page(if answer.title.is_empty() { &screen.title } else { answer.title }),
        DespawnOnExit(View::Answer),
        children![paragraphs(answer.lines.clone()), button("Close", Action::Cancel)],
    ));
}
