//! The Bevy window. It passes keys to the desk, and shows the desk's rows as `Text` and nothing else.

mod keyboard;
mod rows;
mod stats;

use std::{
    panic::{self, AssertUnwindSafe},
    time::{Duration, Instant},
};

use bevy::{
    app::{PanicHandlerPlugin, PluginsState, TerminalCtrlCHandlerPlugin},
    ecs::schedule::SingleThreadedExecutor,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    window::{MonitorSelection, PrimaryWindow, RequestRedraw, WindowMode, WindowResizeConstraints},
    winit::{UpdateMode, WinitSettings},
};

use super::{desk::Desk, layout::Viewport};
use crate::arcade::{factory::Factory, player::Settings, session::Mode};

/// Text takes a frame to be measured and one to be drawn, and at first the font must load.
const FRAMES_AFTER_A_CHANGE: u32 = 1;
const FRAMES_AT_START: u32 = 8;
const IDLE_WAIT: Duration = Duration::from_secs(3600);

/// Builds the windowed app, or says why this machine cannot show one.
///
/// A missing display, library or graphics driver panics while Bevy's plugins are built, and a
/// process gets only one event loop, so there is no asking first.
pub(crate) fn build(factory: &Factory, stats: bool) -> Result<App, String> {
    let (hook, started) = (panic::take_hook(), Instant::now());
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins(bevy_plugins());
        factory.add_to(&mut app);
        app.add_plugins(plugin);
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

fn plugin(app: &mut App) {
    app.insert_resource(Pace {
        shown_since: Instant::now(),
        is_stale: true,
        frames_due: FRAMES_AT_START,
        viewport: None,
    })
    .init_resource::<keyboard::Presses>()
    .add_systems(Startup, (seat_player, rows::set_up))
    .add_systems(
        Update,
        (keyboard::collect, press_keys, play_back, compose.pipe(rows::show), dress_window, sleep)
            .chain(),
    );
}

/// When there is something new to draw.
#[derive(Resource)]
struct Pace {
    /// When the animation's current frame came due.
    shown_since: Instant,
    is_stale: bool,
    frames_due: u32,
    viewport: Option<Viewport>,
}

fn seat_player(world: &mut World) {
    let desk = Desk::new(world);
    world.insert_resource(desk);
}

fn press_keys(world: &mut World) {
    let presses = std::mem::take(&mut world.resource_mut::<keyboard::Presses>().0);
    for press in presses {
        world.resource_scope(|world, mut desk: Mut<Desk>| {
            let was_still = desk.hold().is_none();
            desk.press(world, &press);
            let mut pace = world.resource_mut::<Pace>();
            pace.is_stale = true;
            if was_still || !press.repeat {
                pace.shown_since = Instant::now();
            }
        });
        if matches!(world.resource::<Mode>(), Mode::Ended) {
            world.write_message(AppExit::Success);
            return;
        }
    }
}

/// Goes by the clock, so a slow machine skips frames instead of taking longer.
fn play_back(mut desk: ResMut<Desk>, mut pace: ResMut<Pace>) {
    while let Some(hold) = desk.hold().filter(|hold| pace.shown_since.elapsed() >= *hold) {
        desk.next_frame();
        pace.shown_since += hold;
        pace.is_stale = true;
    }
}

/// The rows to show, if they may have changed.
fn compose(
    world: &mut World,
    windows: &mut QueryState<&Window, With<PrimaryWindow>>,
) -> Option<Vec<super::layout::Row>> {
    let window = windows.single(world).ok()?;
    let (size, scale) = (window.physical_size().as_vec2(), window.scale_factor());
    let viewport = Viewport { width: size.x, height: size.y, scale };
    let mut pace = world.resource_mut::<Pace>();
    let resized = pace.viewport.replace(viewport) != Some(viewport);
    if !(std::mem::take(&mut pace.is_stale) || resized) || size.min_element() < 1.0 {
        return None;
    }
    pace.frames_due = pace.frames_due.max(FRAMES_AFTER_A_CHANGE);
    if resized {
        // The layout is in physical pixels.
        world.insert_resource(UiScale(1.0 / scale));
    }
    Some(world.resource_scope(|world, mut desk: Mut<Desk>| desk.rows(world, viewport)))
}

fn dress_window(
    desk: Res<Desk>,
    settings: Res<Settings>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut clear: ResMut<ClearColor>,
) {
    let mode = if desk.is_full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    let title = desk.title();
    if window.mode != mode || window.title != title {
        (window.mode, window.title) = (mode, title);
    }
    clear.0 = settings.theme.unwrap_or_default().background().into();
}

/// Sleeps until the next key, or the animation's next frame.
fn sleep(
    desk: Res<Desk>,
    mut pace: ResMut<Pace>,
    mut winit: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let wait =
        desk.hold().map_or(IDLE_WAIT, |hold| hold.saturating_sub(pace.shown_since.elapsed()));
    let mode = UpdateMode::reactive_low_power(wait.max(Duration::from_millis(1)));
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
    if pace.frames_due > 0 {
        pace.frames_due -= 1;
        redraw.write(RequestRedraw);
    }
}
