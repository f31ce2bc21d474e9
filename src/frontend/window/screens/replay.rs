//! Watching a stored game.

use bevy::prelude::*;

use crate::{
    arcade::{
        registry::Action,
        session::{Mode, queue_line},
    },
    frontend::window::{
        state::{autoplay::Autoplay, sets::Showing, style::Style, view::View},
        widgets::{
            page::{footer::Footer, frame::page},
            play_area::play_area,
        },
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(View::Replay), spawn_replay)
        .add_observer(step.run_if(in_state(View::Replay)))
        .add_systems(
            PostUpdate,
            offer_steps.run_if(in_state(View::Replay)).in_set(Showing::Screens),
        );
}

fn spawn_replay(style: Res<Style>, mut commands: Commands) {
    commands.spawn((page(""), DespawnOnExit(View::Replay), children![play_area(&style)]));
}

/// Sends the replay the command for an action. Choosing, or a click on the board, steps forward.
fn step(action: On<Action>, mut commands: Commands) {
    let line = match &*action {
        Action::Choose | Action::ChooseCell(_) => Some("next"),
        Action::Cancel => Some("menu"),
        other => other.line(),
    };
    if let Some(line) = line {
        queue_line(&mut commands, line);
    }
}

fn offer_steps(mut footer: Single<&mut Footer>, autoplay: Res<Autoplay>, mode: Res<Mode>) {
    let is_from_editor = matches!(&*mode, Mode::Watching(replay) if replay.bot.is_some());
    **footer = Footer::default();
    footer
        .offer(Action::Autoplay, autoplay.label())
        .offer(Action::StepBack, "back")
        .offer(Action::StepForward, "forward")
        .offer(Action::ToStart, "start")
        .offer(Action::ToEnd, "end")
        .mention(Action::More, "more")
        .mention(Action::Help, "help")
        .mention(Action::Cancel, if is_from_editor { "edit" } else { "menu" });
}
