//! What only a real window has: a camera, a clock, a clipboard, and frames that must be asked for.

use bevy::{
    camera::visibility::RenderLayers,
    clipboard::{Clipboard, ClipboardRead},
    platform::time::Instant,
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, RequestRedraw, WindowMode},
};

use super::{
    input::actions::FullScreen,
    state::{
        news::{self, News},
        playback::Playback,
        prompt::Prompt,
        sets::Reading,
        view::View,
    },
    widgets::page::frame::PageCamera,
};
use crate::arcade::{
    player::{Notices, Settings},
    registry::Action,
    screen::Medium,
    session::{Answered, Mode, queue_line},
};

/// At first the font must load.
const FRAMES_AT_START: u32 = 8;

/// The clipboard's text, while a browser is still fetching it.
#[derive(Resource)]
struct Pasting(ClipboardRead);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Medium::Window)
        .add_observer(end_with_the_game)
        .add_observer(copy)
        .add_observer(ask_for_paste)
        .add_systems(PostStartup, spawn_camera)
        .add_systems(PreUpdate, (play_back.in_set(Reading::Clock), paste.in_set(Reading::Outcome)))
        .add_systems(PostUpdate, dress_window)
        .add_systems(Last, request_frames);
}

fn spawn_camera(cameras: Query<&Camera>, mut commands: Commands) {
    // It should see nothing of an app's own world.
    let camera = (PageCamera, Camera2d, RenderLayers::none());
    match cameras.iter().map(|camera| camera.order).max() {
        // Glyphs bring their own smoothing.
        None => commands.spawn((camera, Msaa::Off)),
        Some(last) => {
            let over = Camera { order: last + 1, clear_color: ClearColorConfig::None, ..default() };
            commands.spawn((camera, over))
        }
    };
}

/// Bevy's `Time` is taken when the frame before is drawn. In a window that sleeps, the whole wait for
/// a key would then be charged to the move that the key begins.
fn play_back(mut last_frame: Local<Option<Instant>>, mut playback: ResMut<Playback>) {
    let now = Instant::now();
    playback.advance(now - last_frame.replace(now).unwrap_or(now));
}

fn end_with_the_game(_: On<Answered>, mode: Res<Mode>, mut commands: Commands) {
    if !matches!(*mode, Mode::Ended) {
        return;
    }
    if cfg!(target_family = "wasm") {
        // An app that ended would leave its last frame in the page, deaf to every key.
        queue_line(&mut commands, "menu");
        commands.queue(|world: &mut World| {
            world.resource_mut::<Notices>().tell("To leave, close the tab.")
        });
    } else {
        commands.write_message(AppExit::Success);
    }
}

/// A page that is not served securely has no clipboard, and asking for it there would throw.
fn has_clipboard() -> bool {
    #[cfg(target_family = "wasm")]
    return web_sys::window().is_some_and(|window| window.is_secure_context());
    #[cfg(not(target_family = "wasm"))]
    true
}

fn copy(answered: On<Answered>, mut clipboard: ResMut<Clipboard>, mut commands: Commands) {
    let Ok(reply) = &answered.outcome else { return };
    let Some(text) = &reply.share else { return };
    // A page shares through its own script, which alone can tell whether that worked.
    if cfg!(not(target_family = "wasm")) {
        let is_copied = clipboard.set_text(text).is_ok();
        news::tell_shared(&mut commands, text, is_copied);
    }
}

fn ask_for_paste(action: On<Action>, mut clipboard: ResMut<Clipboard>, mut commands: Commands) {
    if *action == Action::Paste && has_clipboard() {
        commands.insert_resource(Pasting(clipboard.fetch_text()));
        // The text goes in before whatever is typed next.
        commands.run_system_cached(paste);
    }
}

fn paste(
    pasting: Option<ResMut<Pasting>>,
    mut prompt: ResMut<Prompt>,
    mut news: ResMut<News>,
    mut commands: Commands,
) {
    match pasting.and_then(|mut pasting| pasting.0.poll_result()) {
        Some(Ok(text)) => prompt.add(&text),
        Some(Err(_)) => "The clipboard has no text.".clone_into(&mut news.0),
        None => return,
    }
    commands.remove_resource::<Pasting>();
}

fn dress_window(
    full_screen: Res<FullScreen>,
    settings: Res<Settings>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut clear: ResMut<ClearColor>,
) {
    if full_screen.is_changed() && (full_screen.0 || !full_screen.is_added()) {
        let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
        window.mode = if full_screen.0 { full } else { WindowMode::Windowed };
    }
    clear.0 = settings.theme().background.into();
}

/// A board or a list fills the room that the last frame's layout gave it, so a window that sleeps
/// must go on until no size changes. While things move, frames come by the clock instead.
fn request_frames(
    resized: Query<(), Changed<ComputedNode>>,
    next_view: Res<NextState<View>>,
    pasting: Option<Res<Pasting>>,
    playback: Res<Playback>,
    mut frames: Local<u32>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    *frames = frames.saturating_add(1);
    let needs_another_frame = !resized.is_empty() || !matches!(*next_view, NextState::Unchanged);
    if (needs_another_frame || pasting.is_some() || *frames <= FRAMES_AT_START)
        && !playback.is_moving()
    {
        redraw.write(RequestRedraw);
    }
}
