//! Setting the window up, and running its frames.

use std::time::Duration;

use bevy::{
    camera::{CameraPlugin, RenderTargetInfo},
    ecs::schedule::SingleThreadedExecutor,
    image::TextureAtlasPlugin,
    input::InputPlugin,
    mesh::skinning::SkinnedMeshInverseBindposes,
    picking::DefaultPickingPlugins,
    prelude::*,
    text::TextPlugin,
    time::TimePlugin,
    ui::{UiPlugin, UiSystems},
    window::{ExitCondition, PrimaryWindow},
};

use super::reading;
use crate::{
    arcade::{
        registry::Reply,
        screen::Screen,
        session::{Answered, Mode},
    },
    frontend::window::{
        state::{news, playback::Playback, view::View},
        widgets::page::frame::PageCamera,
    },
};

/// A layout that is still changing after this many frames is taken to be in a loop.
const MOST_FRAMES: usize = 20;

/// Whether the last frame has changed a size, so that another must follow.
#[derive(Resource, Default)]
struct NeedsAnotherFrame(bool);

/// While this is missing, text is measured but its glyphs are not drawn, which is most of the cost.
#[derive(Resource)]
pub(crate) struct DrawsGlyphs;

/// Adds the window to a world that was built without one, unless that is already done. It is added
/// on demand because most tests never need it.
pub(crate) fn add_window(world: &mut World, screens: fn(&mut App)) {
    if world.contains_resource::<NeedsAnotherFrame>() {
        return;
    }
    // Plugins need an `App`, so the world is lent to an empty one and then taken back.
    let mut app = App::empty();
    std::mem::swap(app.world_mut(), world);
    let window = Window { resolution: (1180, 760).into(), ..default() };
    let windows = WindowPlugin {
        primary_window: Some(window),
        exit_condition: ExitCondition::DontExit,
        ..default()
    };
    let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, InputPlugin, windows, assets))
        .add_plugins((
            ImagePlugin::default(),
            TextureAtlasPlugin,
            CameraPlugin,
            TextPlugin,
            UiPlugin,
        ))
        .init_asset::<Mesh>()
        .init_asset::<SkinnedMeshInverseBindposes>()
        .add_plugins((DefaultPickingPlugins, screens))
        .init_resource::<NeedsAnotherFrame>()
        .configure_sets(PostUpdate, UiSystems::PostLayout.run_if(resource_exists::<DrawsGlyphs>))
        .add_observer(show_what_is_shared)
        .add_systems(First, fit_camera)
        .add_systems(Last, note_changes);
    app.world_mut().spawn((PageCamera, Camera2d));
    std::mem::swap(app.world_mut(), world);
    // A frame is many tiny systems, which threads would only slow down.
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

/// Tells the camera the window's size, which the renderer would otherwise do.
fn fit_camera(
    window: Single<&Window, With<PrimaryWindow>>,
    mut camera: Single<&mut Camera, With<PageCamera>>,
) {
    let (physical_size, scale_factor) = (window.physical_size(), window.scale_factor());
    camera.computed.target_info = Some(RenderTargetInfo { physical_size, scale_factor });
}

/// Shows shared text as if there were no clipboard, so that a test never overwrites the real one.
fn show_what_is_shared(answered: On<Answered>, mut commands: Commands) {
    if let Ok(Reply { share: Some(text), .. }) = &answered.outcome {
        news::tell_shared(&mut commands, text, false);
    }
}

/// Notes whether another frame is needed, because a size has changed or the screen is about to.
fn note_changes(
    resized: Query<(), Changed<ComputedNode>>,
    next_view: Res<NextState<View>>,
    mut needs_another_frame: ResMut<NeedsAnotherFrame>,
) {
    needs_another_frame.0 = !resized.is_empty() || !matches!(*next_view, NextState::Unchanged);
}

/// Runs one frame, as `App::update` would if the world were in an app.
pub(crate) fn run_frame(world: &mut World) {
    world.run_schedule(Main);
    world.clear_trackers();
}

/// Runs frames until the layout stops changing, as the real window does. Animations do not advance.
pub(crate) fn run_until_still(world: &mut World) {
    for _ in 0..MOST_FRAMES {
        run_frame(world);
        if !world.resource::<NeedsAnotherFrame>().0 {
            return;
        }
    }
    // Work in the background, such as rating a level, may show new figures in every frame.
    assert!(world.resource::<Screen>().is_waiting, "the window's layout does not come to rest");
}

/// Steps through the animation, waiting for any background work. Returns the window's text at each
/// recorded frame, and then at the end.
pub(crate) fn play_through(world: &mut World) -> Vec<String> {
    let mut frames = Vec::new();
    loop {
        run_until_still(world);
        while world.resource::<Screen>().is_waiting
            && !matches!(world.resource::<Mode>(), Mode::Ended)
        {
            std::thread::sleep(Duration::from_millis(20));
            run_until_still(world);
        }
        frames.push(reading::text_of_window(world));
        let mut playback = world.resource_mut::<Playback>();
        // After the last recorded frame of a game's ending, the stars on its card come in. That is
        // the only time when something is moving although no frame is left (`is_still`).
        let stars_were_coming_in = playback.is_moving() && playback.is_still();
        let skipped_frame_or_pause = playback.skip_a_step();
        if !skipped_frame_or_pause {
            // Even so, the call has ended the stars' animation, so draw them at full size.
            if stars_were_coming_in {
                run_until_still(world);
            }
            return frames;
        }
    }
}
