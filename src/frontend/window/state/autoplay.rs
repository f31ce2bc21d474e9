//! Letting a replay, or a game such as Doors, step on by itself.

use std::time::Duration;

use bevy::prelude::*;

use super::{playback::Playback, sets::Reading, view::View};
use crate::arcade::{
    player::{Settings, Speed},
    registry::{Action, Change},
    session::{Answered, Mode, execute, refresh_screen},
};

/// The pause between two steps, at normal speed.
const PAUSE: Duration = Duration::from_millis(450);

#[derive(Resource, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Autoplay {
    #[default]
    Off,
    /// A game that plays by itself has just opened. It will start, unless an action comes first.
    Due,
    /// The player has asked for it to start. If there is no next step, it starts from the first.
    Asked,
    On,
}

impl Autoplay {
    /// The footer's word for what the autoplay key would do now.
    pub fn label(self) -> &'static str {
        if self == Self::Off { "play" } else { "pause" }
    }
}

/// The command that makes one step, if this screen can play by itself.
fn step_command(mode: &Mode) -> Option<&'static str> {
    match mode {
        Mode::Watching(_) => Some("next"),
        Mode::Playing(play) => play.setup.game.autoplay,
        _ => None,
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autoplay>()
        .add_observer(reset_on_new_screen)
        .add_systems(PreUpdate, play_on.after(Reading::Input).before(refresh_screen));
}

/// When an answer opens another screen, stops autoplay. If that screen is a game that plays by
/// itself, autoplay is made due instead, unless the player has turned animation off.
fn reset_on_new_screen(
    answered: On<Answered>,
    mode: Res<Mode>,
    settings: Res<Settings>,
    mut autoplay: ResMut<Autoplay>,
) {
    if answered.change() == Change::Screen {
        let plays_itself = match &*mode {
            Mode::Watching(replay) => replay.bot.is_some(),
            other => step_command(other).is_some(),
        };
        *autoplay = if plays_itself && settings.animation != Speed::Off {
            Autoplay::Due
        } else {
            Autoplay::Off
        };
    }
}

/// Starts or stops autoplay as the action requires. Returns true if that used the action up, and
/// false if the screen should get it too.
pub(crate) fn steer(world: &mut World, action: &Action) -> bool {
    let mode = world.resource::<Mode>();
    let is_game = matches!(mode, Mode::Playing(_));
    let can_play = step_command(mode).is_some() && !world.resource::<State<View>>().is_overlay();
    let mut autoplay = world.resource_mut::<Autoplay>();
    // Any action cancels a start that the player has not asked for.
    if *autoplay == Autoplay::Due {
        *autoplay = Autoplay::Off;
    }
    let is_on = *autoplay != Autoplay::Off;
    match action {
        _ if !can_play => {}
        // In a replay, choosing makes a single step. The screen does that.
        Action::Choose if !is_game => *autoplay = Autoplay::Off,
        Action::Autoplay | Action::Choose => {
            *autoplay = if is_on { Autoplay::Off } else { Autoplay::Asked };
            return true;
        }
        // A player who starts to explore the board wants the final position, so skip to it.
        Action::Move(_) | Action::Leap(_) | Action::ChooseCell(_) | Action::Prompt(_)
            if is_on && is_game =>
        {
            *autoplay = Autoplay::Off;
            let _ = execute(world, "last");
        }
        // A player who types a command, or presses a key that sends one, takes over.
        Action::Prompt(_) => *autoplay = Autoplay::Off,
        _ if action.line().is_some() => *autoplay = Autoplay::Off,
        _ => {}
    }
    false
}

/// Makes the next step, if it is time for one.
fn play_on(world: &mut World) {
    // Wait for the last step's animation and pause, and for any overlay to close.
    let is_busy = world.resource::<Playback>().time_to_next_step().is_some()
        || world.resource::<State<View>>().is_overlay();
    if is_busy {
        return;
    }
    let Some(command) = step_command(world.resource()) else { return };
    let outcome = match *world.resource::<Autoplay>() {
        Autoplay::Off => return,
        Autoplay::Due => execute(world, "first"),
        // A refused step means that the end has been reached, so start again.
        Autoplay::Asked => execute(world, command).or_else(|_| execute(world, "first")),
        Autoplay::On => execute(world, command),
    };
    world.insert_resource(if outcome.is_ok() { Autoplay::On } else { Autoplay::Off });
    if outcome.is_ok() {
        let pace = world.resource::<Settings>().animation.pace();
        // With animation off, the pause is the only time to see a step, so it is doubled.
        let pause = PAUSE.mul_f64(if pace > 0.0 { pace } else { 2.0 });
        world.resource_mut::<Playback>().pause(pause);
    }
}
