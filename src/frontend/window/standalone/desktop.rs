//! The program on a desktop, where a window may fail to open.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

use bevy::{
    app::{PanicHandlerPlugin, PluginGroupBuilder, PluginsState, TerminalCtrlCHandlerPlugin},
    diagnostic::FrameCount,
    ecs::schedule::SingleThreadedExecutor,
    log::LogPlugin,
    prelude::*,
    render::{
        error_handler::{RenderErrorHandler, RenderErrorPolicy},
        pipelined_rendering::PipelinedRenderingPlugin,
    },
};

use super::{
    frame,
    running::{self, FRAMES_TO_OPEN},
    stats,
};
use crate::arcade::session::Announcer;

/// Why the window ended badly.
pub(crate) enum Failure {
    /// Nothing was ever shown, so the console can take its place.
    ToOpen(String),
    /// The window had opened, or a plugin ended the app with an error.
    Later(String),
}

/// Whether the window opened, and any graphics error. It is shared so that it outlives the app.
#[derive(Resource, Clone, Default)]
struct Outcome {
    has_opened: Arc<AtomicBool>,
    fault: Arc<OnceLock<String>>,
}

/// If `WAYLAND_DISPLAY` names a dead socket and X11 may work, restarts the program without that
/// variable. winit does not fall back by itself, and a process cannot safely change its own
/// environment.
pub(crate) fn prefer_a_display_that_answers() {
    #[cfg(all(unix, not(target_os = "macos")))]
    {
        use std::{
            env,
            os::unix::{net::UnixStream, process::CommandExt},
            path::Path,
            process::Command,
        };

        let var = |name| env::var_os(name).filter(|value| !value.is_empty());
        let Some(wayland) = var("WAYLAND_DISPLAY") else { return };
        if var("DISPLAY").is_none() || var("WAYLAND_SOCKET").is_some() {
            return;
        }
        let socket = Path::new(&var("XDG_RUNTIME_DIR").unwrap_or_default()).join(wayland);
        if let (Err(_), Ok(program)) = (UnixStream::connect(socket), env::current_exe()) {
            // `exec` returns only if it fails. Opening the window then reports the dead display.
            let _ = Command::new(program)
                .args(env::args_os().skip(1))
                .env_remove("WAYLAND_DISPLAY")
                .exec();
        }
    }
}

/// Builds the windowed app, or says why this machine cannot show one. With `stats`, the app reports
/// what each frame costs.
pub(crate) fn standalone(game: PluginGroupBuilder, stats: bool) -> Result<App, Failure> {
    let (started, outcome) = (Instant::now(), Outcome::default());
    catching_faults(&outcome, || {
        let mut app = App::new();
        app.add_plugins((bevy_plugins(), game, running::plugin, frame::plugin))
            .insert_resource(outcome.clone())
            // At a graphics error, note the cause for `run` to report, and exit.
            .insert_resource(RenderErrorHandler(|error, world, _| {
                let cause = format!(
                    "the graphics driver reported an error ({:?}): {}",
                    error.ty, error.description
                );
                let _ = world.resource::<Outcome>().fault.set(cause);
                world.write_message(AppExit::error());
                RenderErrorPolicy::StopRendering
            }))
            .add_systems(First, note_opening);
        if stats {
            app.add_plugins(stats::StatsPlugin { started });
        }
        // Finish the plugins now, which `App::run` would do later, so that a missing GPU is found
        // here and every schedule exists before its executor is set.
        while app.plugins_state() == PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        app.sub_apps_mut().iter_mut().for_each(|part| run_on_one_thread(part.world_mut()));
        app
    })
}

/// Runs the app until its window closes. If it ends with an error, the failure says why, and
/// whether the window had opened by then.
pub(crate) fn run(mut app: App) -> Result<(), Failure> {
    let outcome = app.world().resource::<Outcome>().clone();
    if catching_faults(&outcome, || app.run())?.is_success() {
        return Ok(());
    }
    match outcome.fault.get().cloned() {
        Some(cause) if !outcome.has_opened.load(Relaxed) => Err(Failure::ToOpen(cause)),
        cause => Err(Failure::Later(
            cause.unwrap_or_else(|| "a plugin ended it with an error".to_owned()),
        )),
    }
}

/// Runs `work`, and turns a panic from before the window has opened into a silent
/// `Failure::ToOpen`. Later panics are left alone. Bevy panics when a display, library or driver is
/// missing, and that cannot be tested for first, because a process gets only one event loop.
fn catching_faults<T>(outcome: &Outcome, work: impl FnOnce() -> T) -> Result<T, Failure> {
    // Until the window has opened, keep the panic hook from printing anything.
    let usual_hook = Arc::new(panic::take_hook());
    let hook_once_open = usual_hook.clone();
    let has_opened = outcome.has_opened.clone();
    panic::set_hook(Box::new(move |info| {
        if has_opened.load(Relaxed) {
            hook_once_open(info);
        }
    }));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(Box::new(move |info| usual_hook(info)));
    result.map_err(|payload| {
        if outcome.has_opened.load(Relaxed) {
            panic::resume_unwind(payload);
        }
        // A panic's message is either a `String` or a `&str`.
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        Failure::ToOpen(cause_of(text.unwrap_or("the renderer failed")))
    })
}

/// Records that the window has opened, and only then announces the first game. Had the window
/// failed, the console would have dealt and announced that game again.
fn note_opening(frames: Res<FrameCount>, outcome: Res<Outcome>, mut commands: Commands) {
    if frames.0 == FRAMES_TO_OPEN && outcome.fault.get().is_none() {
        outcome.has_opened.store(true, Relaxed);
        commands.queue(Announcer::release);
    }
}

/// Makes every schedule single-threaded. A frame here is a few hundred tiny systems, which threads
/// would only slow down.
fn run_on_one_thread(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

/// Rewords a panic message from winit or wgpu for the player.
fn cause_of(panic: &str) -> String {
    let has = |words: &[&str]| words.iter().any(|word| panic.contains(word));
    if has(&["Unable to find a GPU", "wgpu surface"]) {
        "there is no usable graphics driver (no GPU adapter was found)".to_owned()
    } else if has(&["No supported formats", "Surface does not support", "surface configuration"]) {
        "the graphics driver cannot draw on this display, which may have too few colours".to_owned()
    } else if has(&["neither WAYLAND_DISPLAY"]) {
        "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".to_owned()
    } else if has(&["XOpenDisplayFailed", "NoCompositor", "Connection("]) {
        "the display that DISPLAY or WAYLAND_DISPLAY names does not answer".to_owned()
    } else {
        panic.lines().next().unwrap_or_default().trim_end_matches('.').to_owned()
    }
}

/// Bevy's plugins for the desktop's window, without those that this program does not want.
fn bevy_plugins() -> impl PluginGroup {
    let plugins = running::bevy_plugins(frame::window())
        // Pipelining draws a frame during the next, which may not come while the window sleeps.
        .disable::<PipelinedRenderingPlugin>()
        // These two would outlive a failed build, and get in the console's way.
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<PanicHandlerPlugin>();
    // Bevy's log is for programmers, so it is off unless `RUST_LOG` is set.
    if std::env::var_os("RUST_LOG").is_some() { plugins } else { plugins.disable::<LogPlugin>() }
}
