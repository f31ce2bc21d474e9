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

/// How many frames are drawn at start-up without waiting for input, so that the font can load.
const FRAMES_AT_START: u32 = 8;

/// The clipboard's text, while a browser is still fetching it.
#[derive(Resource)]
struct Pasting(ClipboardRead);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Medium::Window)
        .add_observer(exit_if_ended)
        .add_observer(copy)
        .add_observer(ask_for_paste)
        .add_systems(PostStartup, spawn_camera)
        .add_systems(PreUpdate, (play_back.in_set(Reading::Clock), paste.in_set(Reading::Outcome)))
        .add_systems(PostUpdate, apply_window_settings)
        .add_systems(Last, request_frames);
}

/// Spawns the camera that draws the screens, on top of any cameras that the host app has.
fn spawn_camera(cameras: Query<&Camera>, mut commands: Commands) {
    // With no render layers, the camera draws the UI and none of the host app's sprites or meshes.
    let camera = (PageCamera, Camera2d, RenderLayers::none());
    match cameras.iter().map(|camera| camera.order).max() {
        // The app has no other camera. Glyphs are already antialiased, so MSAA is not needed.
        None => commands.spawn((camera, Msaa::Off)),
        Some(highest_order) => {
            let on_top = Camera {
                order: highest_order + 1,
                clear_color: ClearColorConfig::None,
                ..default()
            };
            commands.spawn((camera, on_top))
        }
    };
}

/// Advances the animation by the real time since the last frame. Bevy's `Time` is not used, because
/// it lags by a frame: after the window has slept, the whole wait for a key would count towards the
/// animation that the key starts.
fn play_back(mut last_frame: Local<Option<Instant>>, mut playback: ResMut<Playback>) {
    let now = Instant::now();
    let before = last_frame.replace(now).unwrap_or(now);
    playback.advance(now - before);
}

/// Exits once the player has quit. A web page cannot close itself, so it goes to the menu instead.
fn exit_if_ended(_: On<Answered>, mode: Res<Mode>, mut commands: Commands) {
    if !matches!(*mode, Mode::Ended) {
        return;
    }
    if cfg!(target_family = "wasm") {
        // Exiting would leave the last frame frozen in the page.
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

/// Copies the text that a reply shares to the clipboard, and says whether that worked.
fn copy(answered: On<Answered>, mut clipboard: ResMut<Clipboard>, mut commands: Commands) {
    let Ok(reply) = &answered.outcome else { return };
    let Some(text) = &reply.share else { return };
    // A page shares through its own script, which alone can tell whether that worked.
    if cfg!(not(target_family = "wasm")) {
        let is_copied = clipboard.set_text(text).is_ok();
        news::tell_shared(&mut commands, text, is_copied);
    }
}

/// At `Action::Paste`, starts to read the clipboard. [`paste`] takes the text when it arrives.
fn ask_for_paste(action: On<Action>, mut clipboard: ResMut<Clipboard>, mut commands: Commands) {
    if *action == Action::Paste && has_clipboard() {
        commands.insert_resource(Pasting(clipboard.fetch_text()));
        // Try at once, so that the pasted text comes before any key typed later in this frame.
        commands.run_system_cached(paste);
    }
}

/// Adds the clipboard's text to the prompt, once it has arrived.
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

/// Enters or leaves full screen when the player asks, and clears to the theme's background colour.
fn apply_window_settings(
    full_screen: Res<FullScreen>,
    settings: Res<Settings>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut clear: ResMut<ClearColor>,
) {
    // The initial `false` is skipped, so that an app's own window mode is left alone.
    if full_screen.is_changed() && (full_screen.0 || !full_screen.is_added()) {
        let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
        window.mode = if full_screen.0 { full } else { WindowMode::Windowed };
    }
    clear.0 = settings.theme().background.into();
}

/// Asks for another frame while there is unfinished work, since the window otherwise sleeps until
/// the next input. A changed size counts, because boards and lists fill the room that the previous
/// layout gave them. During an animation, frames come on a timer instead.
fn request_frames(
    resized: Query<(), Changed<ComputedNode>>,
    next_view: Res<NextState<View>>,
    pasting: Option<Res<Pasting>>,
    playback: Res<Playback>,
    mut frames: Local<u32>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    *frames = frames.saturating_add(1);
    let needs_another_frame = !resized.is_empty()
        || !matches!(*next_view, NextState::Unchanged)
        || pasting.is_some()
        || *frames <= FRAMES_AT_START;
    if needs_another_frame && !playback.is_moving() {
        redraw.write(RequestRedraw);
    }
}
