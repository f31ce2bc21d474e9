//! The window's frame: fitted to the monitor, and remembered from run to run.

use bevy::{
    prelude::*,
    window::{Monitor, OnMonitor, PrimaryMonitor, WindowMode, WindowResizeConstraints},
};
use serde::{Deserialize, Serialize};

use crate::{
    arcade::player::{Storage, Write},
    frontend::window::input::actions::FullScreen,
};

/// The stored file that remembers the window's size.
const NOTE: &str = "window.toml";
const SMALLEST: Vec2 = Vec2::new(320.0, 320.0);
/// The largest size of the window if no monitor is known.
const LARGEST: Vec2 = Vec2::splat(8192.0);
/// How much of the monitor the window may take, which leaves room for its title and a task bar.
const SHARE: Vec2 = Vec2::new(0.96, 0.88);

/// The window's size when it is not full screen, in logical pixels, and whether it is full screen.
#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Frame {
    width: u32,
    height: u32,
    full_screen: bool,
}

impl Default for Frame {
    fn default() -> Self {
        Self { width: 1180, height: 760, full_screen: false }
    }
}

/// The primary window. It starts hidden until [`fit`] has sized it, because the monitors are known
/// only once a window exists.
pub(super) fn window() -> Window {
    let Frame { width, height, .. } = default();
    Window {
        title: "Glyphcade".to_owned(),
        // The app id on Wayland, and the class on X11.
        name: Some("glyphcade".to_owned()),
        resolution: (width, height).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: SMALLEST.x,
            min_height: SMALLEST.y,
            ..default()
        },
        visible: false,
        ..default()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(outlive_monitor)
        .add_systems(First, fit.run_if(not(resource_exists::<Frame>)))
        .add_systems(PostUpdate, remember.run_if(resource_exists::<Frame>));
}

/// Unlinks the window from its monitor. Bevy would otherwise despawn both together, which would end
/// the game when a laptop's lid closes.
fn outlive_monitor(linked: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(linked.entity).try_remove::<OnMonitor>();
}

/// Gives the window its remembered size, limited to the primary monitor, and shows it.
fn fit(
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    storage: Res<Storage>,
    mut window: Single<&mut Window>,
    mut full_screen: ResMut<FullScreen>,
    mut commands: Commands,
) {
    let frame: Frame =
        storage.read_note(NOTE).and_then(|text| toml::from_str(&text).ok()).unwrap_or_default();
    // Take the primary monitor, or any other if none is marked as primary.
    let monitor =
        monitors.iter().max_by_key(|(_, is_primary)| *is_primary).map(|(monitor, _)| monitor);
    let room = monitor.map_or(LARGEST, |monitor| {
        monitor.physical_size().as_vec2() / monitor.scale_factor as f32 * SHARE
    });
    let size = UVec2::new(frame.width, frame.height).as_vec2().min(room).max(SMALLEST).floor();
    window.resolution.set(size.x, size.y);
    window.visible = true;
    full_screen.0 = frame.full_screen;
    commands.insert_resource(Frame { width: size.x as u32, height: size.y as u32, ..frame });
}

/// Stores the window's size and whether it is full screen. It does so at each change, because the
/// window is already gone when the program ends.
fn remember(
    window: Single<&Window>,
    full_screen: Res<FullScreen>,
    mut frame: ResMut<Frame>,
    mut was_full: Local<bool>,
    mut storage: ResMut<Storage>,
) {
    let mut now = Frame { full_screen: full_screen.0, ..frame.clone() };
    // Only a windowed size is kept. Go by whether the previous update was full screen: in the one
    // that asks for full screen the size is still the windowed one, and may just have changed.
    if !*was_full && window.size().cmpge(SMALLEST).all() {
        now.width = window.width().round() as u32;
        now.height = window.height().round() as u32;
    }
    *was_full = full_screen.0 || window.mode != WindowMode::Windowed;
    if frame.set_if_neq(now) {
        let text = toml::to_string(&*frame).expect("it has only numbers and a switch");
        storage.put_later(Write::Note(NOTE, text));
    }
}
