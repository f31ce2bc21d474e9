//! A game being played.

mod ending;
mod footer;
mod moves;
mod tiles;

use bevy::prelude::*;

use crate::frontend::window::{
    state::{sets::Showing, style::Style, view::View},
    widgets::{page::frame::page, play_area::play_area},
};

pub(super) fn plugin(app: &mut App) {
    let show = (
        ending::show_ending,
        tiles::follow_board_size,
        tiles::show_preview,
        moves::mark_cells,
        footer::offer_actions,
        footer::add_remarks,
    )
        .chain();
    app.init_resource::<ending::Ending>()
        .init_resource::<footer::HasMoved>()
        .add_observer(ending::follow_answer)
        .add_observer(footer::follow_answer)
        .add_observer(moves::follow_answer)
        .add_observer(moves::take_action.run_if(in_state(View::Game)))
        .add_systems(OnEnter(View::Game), spawn_game)
        .add_systems(PostUpdate, show.run_if(in_state(View::Game)).in_set(Showing::Screens));
}

/// Spawns a page with a play area. The title starts empty, because the play area copies it from the
/// `Screen`.
fn spawn_game(style: Res<Style>, mut commands: Commands) {
    commands.spawn((page(""), DespawnOnExit(View::Game), children![play_area(&style)]));
}
