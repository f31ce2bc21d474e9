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

/// Short enough for a menu to notice midnight.
const IDLE_WAIT: Duration = Duration::from_secs(60);
/// How often the window looks at what is being worked out in the background. In a page, looking is
/// what does the work.
const BACKGROUND_WAIT: Duration =
    Duration::from_millis(if cfg!(target_family = "wasm") { 1 } else { 200 });
/// By this frame the window has been drawn into, or has failed to be.
pub(super) const FRAMES_TO_OPEN: u32 = 3;

pub(super) fn bevy_plugins(window: Window) -> PluginGroupBuilder {
    // Text needs no more than the GPU that saves the battery.
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    let render_creation = WgpuSettings { power_preference, ..default() }.into();
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) })
        // A window that sleeps must have drawn all of a frame before it does.
        .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, write_title).add_systems(Last, sleep);
}

/// Sleeps until the next key, or while things move, until the display can show another frame.
fn sleep(
    playback: Res<Playback>,
    screen: Res<Screen>,
    delayed: Option<Res<DelayedLines>>,
    monitors: Query<&Monitor>,
    mut winit: ResMut<WinitSettings>,
) {
    let rates = monitors.iter().filter_map(|monitor| monitor.refresh_rate_millihertz);
    let rate = rates.filter(|rate| *rate >= 20_000).min().unwrap_or(60_000);
    let wait = match playback.time_to_next_step() {
        Some(_) if playback.is_moving() => Duration::from_secs(1000) / rate,
        None if screen.is_waiting => BACKGROUND_WAIT,
        wait => wait.unwrap_or(IDLE_WAIT),
    };
    let wait = wait.min(delayed.and_then(|lines| lines.time_to_next()).unwrap_or(wait));
    let mode = UpdateMode::reactive_low_power(wait.max(Duration::from_millis(1)));
    // Writing the settings wakes the loop.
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
    parts.extend(facts.filter(|fact| fact.contains(char::is_alphanumeric)));
    parts.dedup();
    let title = parts.join(" | ");
    if window.title != title {
        window.title = title;
    }
}
