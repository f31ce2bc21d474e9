//! The session: the menu, game, replay or editor that is open, and the lines that it takes. Every
//! front end, replay and test changes the program through [`execute()`].

mod answer;
mod daily_result;
mod delayed;
mod drawing;
mod editing;
mod events;
mod execute;
mod help;
mod history;
mod launch;
mod lifecycle;
pub(crate) mod link;
mod menu;
mod mode;
mod mods;
mod play;
mod questions;
mod recording;
mod replay;
mod screen_state;
mod survey;
mod typed_line;
mod view;

use bevy::{prelude::*, state::app::StatesPlugin};

use answer::Answer;
pub(crate) use delayed::DelayedLines;
use drawing::read_out;
pub(crate) use drawing::{draw, draw_game, report_game};
pub use events::{Announcer, Answered, GameEnded, GameResumed, GameStarted, MovePlayed};
pub(crate) use execute::{
    enter, execute, queue_line, send_due_lines, when_idle, withdraw_question,
};
pub(crate) use help::help_page;
pub(crate) use launch::Launch;
pub use lifecycle::InGame;
pub(crate) use lifecycle::{
    GameEntity, command, despawn_game, has_command, open, or_roll_back, reseed, run_outside_checks,
};
#[cfg_attr(
    not(target_family = "wasm"),
    allow(unused_imports, reason = "only a page inserts it")
)]
pub(crate) use link::PageAddress;
pub(crate) use menu::{
    CHAPTER, Calendar, Day, DayWin, Item, Lead, Manner, Menu, rate_shown_pack, series_named,
    start_what_is_made, time_to_next_day,
};
pub(crate) use mode::Mode;
use mods::mods_in_force;
pub(crate) use mods::note_if_modded;
pub(crate) use play::{Play, Standing, record};
pub(crate) use questions::Questions;
pub use recording::Recording;
pub(crate) use recording::{Cue, Frame};
pub(crate) use replay::Replay;
pub use screen_state::ScreenState;
pub(crate) use screen_state::catch_up;
pub(crate) use survey::{Reach, Survey, note_shipped_rules, survey_last};
pub(crate) use typed_line::{split_first_word, tidy};
pub(crate) use view::{refresh_screen, report, screen};
#[cfg_attr(not(target_family = "wasm"), allow(unused_imports, reason = "they are for a page"))]
pub(crate) use {
    super::player::{BACKUP_LIMIT, remind_to_back_up},
    menu::restore_text,
};

use super::{
    grid::{Cell, OnFloor},
    player::Settings,
    registry::{Registry, Status},
};

/// Adds what the player's world needs and a trial world does not: the [`ScreenState`], the first
/// menu, and the systems that keep the screen up to date each frame.
pub(crate) struct SessionPlugin;

impl Plugin for SessionPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<StatesPlugin>() {
            app.add_plugins(StatesPlugin);
        }
        app.init_state::<ScreenState>()
            .register_type_mutable_state::<ScreenState>()
            .register_type::<Cell>()
            .register_type::<OnFloor>()
            .register_type::<InGame>()
            .register_type::<Status>()
            .add_systems(PreStartup, (add_late_key_bindings, open_menu))
            .add_systems(
                PreUpdate,
                (
                    follow_state,
                    send_due_lines,
                    menu::follow_the_date,
                    start_what_is_made,
                    rate_shown_pack,
                    refresh_screen,
                )
                    .chain(),
            );
        // If no settings have been read, the default keys apply.
        let defaults = app.world().resource::<Registry>().bindings.clone();
        let mut settings = app.world_mut().resource_mut::<Settings>();
        if settings.bindings.is_empty() {
            settings.bindings = defaults;
        }
    }
}

/// Binds the keys that an app has added after the settings were read.
fn add_late_key_bindings(registry: Res<Registry>, mut settings: ResMut<Settings>) {
    // The settings hold a copy of the registry's list as it was then, with the player's keys put
    // in. That list only grows at its end, so the late bindings are those past the copy's length.
    let copied = settings.bindings.len();
    settings.bindings.extend(registry.bindings.iter().skip(copied).cloned());
}

/// Opens the menu, unless the command line has opened something already.
fn open_menu(world: &mut World) {
    if matches!(world.resource::<Mode>(), Mode::Ended) {
        // `menu` is never refused.
        let _ = execute(world, "menu");
    }
}

/// Reacts when the host app has set the [`ScreenState`] itself. For `Menu` and `Closed` it sends
/// the matching command. Any other state needs something to be opened first, so it is set back.
fn follow_state(
    mode: Res<Mode>,
    state: Res<State<ScreenState>>,
    mut next_state: ResMut<NextState<ScreenState>>,
    mut commands: Commands,
) {
    // While a change of state is pending, the state only lags behind the mode.
    let is_changing = !matches!(*next_state, NextState::Unchanged);
    if is_changing || *state.get() == mode.screen_state() {
        return;
    }
    match state.get() {
        ScreenState::Menu => queue_line(&mut commands, "menu"),
        ScreenState::Closed => queue_line(&mut commands, "quit"),
        _ => NextState::set_if_neq(&mut next_state, mode.screen_state()),
    }
}
