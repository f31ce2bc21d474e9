//! The one door in. Every front end, replay and test changes the program through [`execute()`].

mod delayed;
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
mod view;

use bevy::{prelude::*, state::app::StatesPlugin};

pub(crate) use delayed::{DelayedLines, send_due_lines};
pub use events::{Announcer, Answered, GameEnded, GameResumed, GameStarted, MovePlayed};
use execute::{Answer, look, read_out};
pub(crate) use execute::{enter, execute, queue_line, tidy, when_idle, withdraw_question};
pub(crate) use help::help_page;
pub(crate) use launch::Launch;
pub use lifecycle::InGame;
pub(crate) use lifecycle::{
    GameEntity, command, despawn_game, has_command, open, or_roll_back, reseed, run_outside_checks,
};
pub(crate) use menu::Lead;
pub(crate) use menu::{Item, Menu, series_named, start_what_is_made};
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
pub(crate) use view::{draw, draw_game, refresh_screen, report, report_game, screen};

use super::{
    grid::{Cell, OnFloor},
    player::Settings,
    registry::{Registry, Status},
};

/// What only the played world needs: the state, the first menu, and a screen for every frame.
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
            .add_systems(PreStartup, (take_late_keys, open_menu))
            .add_systems(
                PreUpdate,
                (
                    screen_state::follow_state,
                    send_due_lines,
                    menu::follow_the_date,
                    start_what_is_made,
                    refresh_screen,
                )
                    .chain(),
            );
        let defaults = app.world().resource::<Registry>().bindings.clone();
        let mut settings = app.world_mut().resource_mut::<Settings>();
        if settings.bindings.is_empty() {
            settings.bindings = defaults;
        }
    }
}

/// Binds the keys that an app has added after the settings were read.
fn take_late_keys(registry: Res<Registry>, mut settings: ResMut<Settings>) {
    let known = settings.bindings.len();
    settings.bindings.extend(registry.bindings.iter().skip(known).cloned());
}

/// Opens the menu, unless the command line has opened something already.
pub(crate) fn open_menu(world: &mut World) {
    if matches!(world.resource::<Mode>(), Mode::Ended) {
        let _ = execute(world, "menu");
    }
}
