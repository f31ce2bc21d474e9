//! The Bevy window. It passes keys to the screens, and shows their canvas as text and nothing else.

mod keyboard;
pub(crate) mod standalone;
mod text;

use bevy::{
    camera::visibility::VisibilitySystems,
    input::InputSystems,
    platform::time::Instant,
    prelude::*,
    sprite::update_text2d_layout,
    text::detect_text_needs_rerender,
    transform::TransformSystems,
    window::{MonitorSelection, PrimaryWindow, RequestRedraw, WindowMode},
};

use super::{
    layout::Viewport,
    screens::{self, FullScreen, KeyPress, Playback},
};
use crate::arcade::{
    player::{Notices, Settings},
    screen::{Medium, Screen},
    session::{Answered, Mode, queue_line, refresh_screen},
};

/// Text takes a frame to be measured and one to be drawn, and at first the font must load.
const FRAMES_AFTER_A_CHANGE: u32 = 1;
const FRAMES_AT_START: u32 = 8;

/// How many more frames a window that sleeps must draw before it does.
#[derive(Resource)]
struct FramesDue(u32);

impl FramesDue {
    fn after_a_change(&mut self) {
        self.0 = self.0.max(FRAMES_AFTER_A_CHANGE);
    }
}

pub(super) fn plugin(app: &mut App) {
    let input = (play_back, keyboard::presses.pipe(press_keys), screens::play_on).chain();
    let output = (compose, text::show, dress_window, request_frames).chain();
    app.add_plugins(screens::plugin)
        .add_message::<bevy::winit::RawWinitWindowEvent>()
        .insert_resource(Medium::Window)
        .insert_resource(FramesDue(FRAMES_AT_START))
        .add_observer(follow_answer)
        .add_systems(PostStartup, text::set_up)
        .add_systems(PreUpdate, input.after(InputSystems).before(refresh_screen))
        .add_systems(PreUpdate, show_recorded_screen.after(refresh_screen))
        .add_systems(
            PostUpdate,
            output
                .before(detect_text_needs_rerender)
                .before(update_text2d_layout)
                .before(TransformSystems::Propagate)
                .before(VisibilitySystems::VisibilityPropagate),
        );
}

/// Bevy's `Time` is taken when the frame before is drawn. In a window that sleeps, the whole wait for
/// a key would then be charged to the move that the key begins.
fn play_back(mut last_frame: Local<Option<Instant>>, mut playback: ResMut<Playback>) {
    let now = Instant::now();
    playback.advance(now - last_frame.replace(now).unwrap_or(now));
}

fn press_keys(In(presses): In<Vec<KeyPress>>, world: &mut World) {
    for press in presses {
        if !matches!(world.resource::<Mode>(), Mode::Ended) {
            screens::press(world, press);
        }
    }
}

fn follow_answer(
    _: On<Answered>,
    mode: Res<Mode>,
    mut due: ResMut<FramesDue>,
    mut commands: Commands,
) {
    due.after_a_change();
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

fn show_recorded_screen(playback: Res<Playback>, mut screen: ResMut<Screen>) {
    if let Some(recorded) = playback.screen() {
        screen.clone_from(recorded);
    }
}

fn compose(world: &mut World, windows: &mut QueryState<&Window, With<PrimaryWindow>>) {
    let Ok(window) = windows.single(world) else { return };
    let (size, scale) = (window.physical_size().as_vec2(), window.scale_factor());
    if size.min_element() >= 1.0 {
        screens::compose(world, Viewport { width: size.x, height: size.y, scale });
    }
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

/// While things move, frames come by the clock instead.
fn request_frames(
    playback: Res<Playback>,
    mut due: ResMut<FramesDue>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if due.0 > 0 && !playback.is_moving() {
        due.0 -= 1;
        redraw.write(RequestRedraw);
    }
}
