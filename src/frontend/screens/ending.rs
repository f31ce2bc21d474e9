//! The player's best result beside a game, and the card that the game ends on.

use bevy::prelude::*;

use super::{Playback, in_window, input::Pressed, keymap::Keymap};
use crate::arcade::{
    registry::{Action, Change, Status},
    screen::{Form, Line, Role, Screen, Span},
    session::{Answered, Mode, Standing},
};

#[derive(Resource, Default)]
pub(super) struct Ending {
    /// Until the end screen has been shown, no key dismisses it.
    is_seen: bool,
    /// Whether the player has put the card aside, to look at the board.
    pub is_put_aside: bool,
    standing: Standing,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ending>().add_observer(follow_answer.run_if(in_window));
}

fn follow_answer(
    answered: On<Answered>,
    status: Res<Status>,
    mut ending: ResMut<Ending>,
    mut commands: Commands,
) {
    let change = answered.change();
    if matches!(change, Change::Screen | Change::Move | Change::Position) {
        (ending.is_seen, ending.is_put_aside) = (false, false);
    }
    if change == Change::Screen || (change != Change::Nothing && *status != Status::Playing) {
        commands.queue(|world: &mut World| {
            let standing = Mode::scope(world, |mode, world| match mode {
                Mode::Playing(play) => play.standing(world),
                _ => Standing::default(),
            });
            world.resource_mut::<Ending>().standing = standing;
        });
    }
}

pub(super) fn guard(mut pressed: ResMut<Pressed>, keymap: Keymap, mut ending: ResMut<Ending>) {
    match pressed.action.filter(|_| keymap.is_at_ending()) {
        Some(Action::Choose | Action::Cancel | Action::Send("y" | "n" | "new" | "undo"))
            if !ending.is_seen =>
        {
            pressed.take()
        }
        Some(Action::Move(_)) if ending.is_seen => ending.is_put_aside = true,
        _ => {}
    }
}

/// The command that an end screen offers, and what to call it.
pub(super) fn next_step(mode: &Mode, status: Status) -> (&'static str, &'static str) {
    match mode {
        Mode::Playing(play) if play.setup.game.closing_question.is_some() => ("n", "leave"),
        Mode::Playing(play) if play.is_test => ("edit", "edit"),
        Mode::Playing(play) if play.next_in_series(status).is_some() => ("next", "next level"),
        _ if status == Status::Lost => ("retry", "try again"),
        _ => ("new", "play again"),
    }
}

pub(super) fn add_standing(
    keymap: Keymap,
    (mode, status, playback): (Res<Mode>, Res<Status>, Res<Playback>),
    mut ending: ResMut<Ending>,
    mut screen: ResMut<Screen>,
) {
    ending.is_seen |= playback.is_still() && keymap.is_at_ending();
    let Standing { best, is_new_best, marked, to_share } = &ending.standing;
    if let Some(best) = best {
        screen
            .status
            .push(Line::from(Span::new(format!("Best: {best}"), Role::Dim)).with_form(Form::Aside));
    }
    if screen.banner.is_none() || !playback.is_still() || ending.is_put_aside {
        return;
    }
    if let Some(best) = best.as_ref().filter(|_| *is_new_best) {
        screen
            .notes
            .push(Span::new(format!("A new best! Before, it was {best}."), Role::Green).into());
    }
    screen.notes.extend(marked.iter().map(|line| Span::new(line.clone(), Role::Dim).into()));
    screen.notes.extend(to_share.iter().map(|line| Span::new(line.clone(), Role::Blue).into()));
    if let Mode::Playing(play) = &*mode
        && let Some(next) = play.next_in_series(*status)
    {
        screen.notes.push(Span::new(format!("Next: {}", next.label), Role::Strong).into());
    }
}
