//! What the desktop's window and the page share: Bevy's plugins, sleeping, and the title.

use std::time::Duration;

use bevy::{
    app::PluginGroupBuilder,
    prelude::*,
    render::{
        RenderPlugin,
        settings::{PowerPreference, WgpuSettings},
    },
    window::Monitor,
    winit::{UpdateMode, WinitSettings},
};

use crate::{
    arcade::{
        screen::{Line, LineKind, Screen},
        session::DelayedLines,
    },
    frontend::window::state::playback::Playback,
};

/// The longest sleep. It is short enough for a menu to notice that the date has changed.
const IDLE_WAIT: Duration = Duration::from_secs(60);
/// How often the window checks on background work. A web page has no threads and does that work
/// during frames, so it hardly waits.
const BACKGROUND_WAIT: Duration =
    Duration::from_millis(if cfg!(target_family = "wasm") { 1 } else { 200 });
/// By this frame the window has been drawn into, or has failed to be.
pub(super) const FRAMES_TO_OPEN: u32 = 3;

/// Bevy's default plugins with this window, set up to use little power.
pub(super) fn bevy_plugins(window: Window) -> PluginGroupBuilder {
    // Drawing text is light work, so prefer the GPU that uses less power.
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    let render_creation = WgpuSettings { power_preference, ..default() }.into();
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        // A frame has little to do, so more threads would cost more to wake than they save.
        .set(TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) })
        // Compile shaders at once, or the window could go to sleep on a half-drawn frame.
        .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, write_title).add_systems(Last, sleep);
}

/// Sets how long the window may sleep if no input comes: one refresh of the display during an
/// animation, and otherwise until the next thing that is due.
fn sleep(
    playback: Res<Playback>,
    screen: Res<Screen>,
    delayed: Option<Res<DelayedLines>>,
    monitors: Query<&Monitor>,
    mut winit: ResMut<WinitSettings>,
) {
    let rates = monitors.iter().filter_map(|monitor| monitor.refresh_rate_millihertz);
    // The slowest monitor's rate, ignoring any below 20 Hz, or else 60 Hz.
    let millihertz = rates.filter(|rate| *rate >= 20_000).min().unwrap_or(60_000);
    let one_refresh = Duration::from_secs(1000) / millihertz;
    let wait = match playback.time_to_next_step() {
        Some(_) if playback.is_moving() => one_refresh,
        None if screen.is_waiting => BACKGROUND_WAIT,
        wait => wait.unwrap_or(IDLE_WAIT),
    };
    // Wake sooner if a line that was sent with a delay falls due.
    let wait = wait.min(delayed.and_then(|lines| lines.time_to_next()).unwrap_or(wait));
    let mode = UpdateMode::reactive_low_power(wait.max(Duration::from_millis(1)));
    // Writing the settings wakes the event loop, so do it only when they change.
    if winit.focused_mode != mode {
        *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
    }
}

/// The lines of the status that are worth reading out.
pub(super) fn main_facts(screen: &Screen) -> impl Iterator<Item = &Line> {
    screen.status.iter().filter(|line| !matches!(line.kind, LineKind::Aside | LineKind::Field(_)))
}

/// Puts the main facts in the title bar, which screen readers and task bars show.
fn write_title(screen: Res<Screen>, mut window: Single<&mut Window>) {
    let facts = screen.banner.iter().chain(main_facts(&screen)).map(Line::to_string);
    let mut parts = vec!["Glyphcade".to_owned(), screen.title.clone()];
    // Leave out lines that are blank or only symbols, which cannot be read out.
    parts.extend(facts.filter(|fact| fact.contains(char::is_alphanumeric)));
    // The menu's own title is "Glyphcade" too.
    parts.dedup();
    let title = parts.join(" | ");
    if window.title != title {
        window.title = title;
    }
}
