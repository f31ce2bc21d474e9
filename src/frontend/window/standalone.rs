//! The window of the `glyphcade` program, which alone decides executors, sleeping and panics.

use std::{
    panic::{self, AssertUnwindSafe},
    time::{Duration, Instant},
};

use bevy::{
    app::{PanicHandlerPlugin, PluginGroupBuilder, PluginsState, TerminalCtrlCHandlerPlugin},
    ecs::schedule::SingleThreadedExecutor,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    window::WindowResizeConstraints,
    winit::{UpdateMode, WinitSettings},
};

use super::stats;
use crate::{
    arcade::screen::{Line, Screen},
    frontend::screens::Playback,
};

const IDLE_WAIT: Duration = Duration::from_secs(3600);

/// Builds the windowed app, or says why this machine cannot show one.
///
/// A missing display, library or graphics driver panics while Bevy's plugins are built, and a
/// process gets only one event loop, so there is no asking first.
pub(crate) fn standalone(game: PluginGroupBuilder, stats: bool) -> Result<App, String> {
    let (hook, started) = (panic::take_hook(), Instant::now());
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins((bevy_plugins(), game)).add_systems(Last, (write_title, sleep));
        if stats {
            app.add_plugins(stats::StatsPlugin { started });
        }
        while app.plugins_state() == PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        app.sub_apps_mut().iter_mut().for_each(|part| run_on_one_thread(part.world_mut()));
        app
    }));
    panic::set_hook(hook);
    built.map_err(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        cause_of(text.unwrap_or("the renderer failed"))
    })
}

/// A frame here is a few hundred tiny systems, which threads would only slow down.
fn run_on_one_thread(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

fn cause_of(panic: &str) -> String {
    let has = |words: &[&str]| words.iter().any(|word| panic.contains(word));
    if has(&["Unable to find a GPU", "wgpu surface"]) {
        "there is no usable graphics driver (no GPU adapter was found)".to_owned()
    } else if has(&["neither WAYLAND_DISPLAY"]) {
        "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".to_owned()
    } else if has(&["XOpenDisplayFailed", "NoCompositor", "Connection("]) {
        "the display that DISPLAY or WAYLAND_DISPLAY names does not answer".to_owned()
    } else {
        panic.lines().next().unwrap_or_default().trim_end_matches('.').to_owned()
    }
}

fn bevy_plugins() -> impl PluginGroup {
    let resize_constraints =
        WindowResizeConstraints { min_width: 480.0, min_height: 360.0, ..default() };
    let window = Window {
        title: "Glyphcade".to_owned(),
        resolution: (1180, 760).into(),
        resize_constraints,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) })
        // A window that sleeps must have drawn all of a frame before it does.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>()
        // These two would outlive a failed build, and get in the console's way.
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<PanicHandlerPlugin>();
    // Bevy's log is for programmers, who ask for it as usual.
    if std::env::var_os("RUST_LOG").is_some() { plugins } else { plugins.disable::<LogPlugin>() }
}

/// Sleeps until the next key, or the animation's next frame.
fn sleep(playback: Res<Playback>, mut winit: ResMut<WinitSettings>) {
    let wait = playback.time_to_next_frame().unwrap_or(IDLE_WAIT);
    let mode = UpdateMode::reactive_low_power(wait.max(Duration::from_millis(1)));
    // Writing the settings wakes the loop.
    if winit.focused_mode != mode {
        *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
    }
}

/// Puts the main facts in the title bar, which screen readers and task bars show.
fn write_title(screen: Res<Screen>, mut window: Single<&mut Window>) {
    let facts = screen.banner.iter().chain(&screen.status).map(Line::to_string);
    let mut parts = vec!["Glyphcade".to_owned(), screen.title.clone()];
    parts.extend(facts.filter(|fact| fact.contains(char::is_alphanumeric)));
    parts.dedup();
    let title = parts.join(" | ");
    if window.title != title {
        window.title = title;
    }
}
