//! An `App` of your own that adds to the window: a panel beside the board, which follows the waves
//! as they are shown and the cell that is pointed at, and a screen that lists those waves.
//!
//! `cargo run --example wave_log`

use bevy::prelude::*;
use glyphcade::{
    Action, GameResumed, SavedFilesPlugin,
    candy::WaveShown,
    prelude::*,
    window::{Pointing, View, Words, widget},
};

fn main() -> AppExit {
    // Keys are registered in here, before the player's settings are read.
    let glyphcade = GlyphcadePlugins::with_rules(|app| {
        app.add_plugins(WaveLogPlugin);
    });
    App::new()
        .add_plugins(DefaultPlugins)
        .add_plugins(glyphcade.build().disable::<SavedFilesPlugin>())
        .add_systems(Startup, |mut commands: Commands| commands.play("candy --level ripple"))
        .run()
}

const LOG: &str = "waves";

/// A line for each wave of this game, the newest last.
#[derive(Resource, Default)]
struct WaveLog(Vec<String>);

#[derive(Component)]
struct LastWave;

#[derive(Component)]
struct PointedCell;

/// Adds the panel, the screen, and the key V for it.
pub struct WaveLogPlugin;

impl Plugin for WaveLogPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<WaveLog>()
            .add_screen_key(self, CANDY, "V", LOG)
            .add_observer(note_wave)
            .add_observer(|_: On<GameStarted>, mut log: ResMut<WaveLog>| log.0.clear())
            .add_observer(|_: On<GameResumed>, mut log: ResMut<WaveLog>| log.0.clear())
            .add_systems(OnEnter(View::Game), spawn_panel)
            .add_systems(OnEnter(View::Own(LOG)), spawn_log)
            .add_systems(Update, (show_last_wave, show_pointed_cell));
    }
}

/// This runs as the candies begin to pop, so a sound that starts here is in time with them.
fn note_wave(wave: On<WaveShown>, mut log: ResMut<WaveLog>) {
    log.0.push(format!("Wave {}: {} crushed", wave.number, wave.crushed.len()));
}

fn spawn_panel(mut commands: Commands) {
    commands.spawn((
        widget::panel(),
        DespawnOnExit(View::Game),
        children![
            (LastWave, widget::text("")),
            (PointedCell, widget::text("")),
            widget::button("All waves", Action::Open(LOG)),
        ],
    ));
}

fn show_last_wave(log: Res<WaveLog>, mut words: Single<&mut Words, With<LastWave>>) {
    let last = log.0.last().cloned().unwrap_or("No wave yet".into());
    words.set(Span::new(last, Role::Yellow));
}

fn show_pointed_cell(pointing: Res<Pointing>, mut words: Single<&mut Words, With<PointedCell>>) {
    match pointing.cell() {
        Some(cell) => words.set(format!("Pointing at {cell}")),
        None => words.set("Pointing at no cell"),
    }
}

fn spawn_log(log: Res<WaveLog>, mut commands: Commands) {
    commands.spawn((
        widget::page("Waves"),
        DespawnOnExit(View::Own(LOG)),
        children![
            widget::heading(format!("{} so far", log.0.len())),
            widget::paragraphs(log.0.clone()),
            widget::button("Close", Action::Cancel),
        ],
    ));
}
