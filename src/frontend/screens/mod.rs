//! The window's screens, a small plugin each. They hold the cursor, what is being typed and the
//! like, none of which is game state: only the lines that they send change a game.
//!
//! Each plugin takes keys in [`HandleKey`], observes [`Answered`] to learn what came of a line, and
//! says what to show in [`Compose`].

mod anywhere;
mod autoplay;
mod editor;
mod ending;
mod game;
mod input;
mod keymap;
mod map;
mod menu;
mod news;
mod page;
mod playback;
mod prompt;
mod replay;
mod welcome;

use std::time::Duration;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
    state::state::StateTransition,
};

#[cfg(feature = "window")]
pub(crate) use anywhere::FullScreen;
pub(crate) use autoplay::play_on;
pub(crate) use input::KeyPress;
pub(crate) use playback::Playback;

use super::layout::{Canvas, Foot, Layout, Viewport};
use crate::arcade::{
    player::Settings,
    registry::{Change, Reply},
    screen::Medium,
    session::{self, Answered, refresh_screen},
};

/// Runs once for each key, so that many keys in one frame act one after the other.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct HandleKey;

/// Who gets a key, in order. The first that takes it keeps it from the rest.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
enum KeyGoesTo {
    Filter,
    Playback,
    Prompt,
    Anywhere,
    Page,
    Screen,
    Fallback,
}

/// Turns the screen that is open into a [`Canvas`].
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct Compose;

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
enum Composing {
    /// The last answer, and what is being typed, go into the [`Foot`].
    News,
    /// A page covers everything else.
    Page,
    Screen,
}

pub(crate) fn plugin(app: &mut App) {
    use KeyGoesTo::{Anywhere, Fallback, Filter, Page, Prompt, Screen};
    let order = (Filter, KeyGoesTo::Playback, Prompt, Anywhere, Page, Screen, Fallback).chain();
    let uncovered = Composing::Screen.run_if(not(page::is_open));
    app.init_resource::<Canvas>()
        .init_resource::<Foot>()
        .configure_sets(HandleKey, order)
        .configure_sets(Compose, (Composing::News, Composing::Page, uncovered).chain())
        .add_plugins((input::plugin, anywhere::plugin, news::plugin, playback::plugin))
        .add_plugins((menu::plugin, game::plugin, replay::plugin, page::plugin, prompt::plugin))
        .add_plugins((
            autoplay::plugin,
            editor::plugin,
            ending::plugin,
            map::plugin,
            welcome::plugin,
        ));
    // Their systems run one after the other anyway.
    app.edit_schedule(HandleKey, |keys| _ = keys.set_executor(SingleThreadedExecutor::new()));
    app.edit_schedule(Compose, |rows| _ = rows.set_executor(SingleThreadedExecutor::new()));
}

/// Takes over a game that was opened with no window.
pub(crate) fn open(world: &mut World) {
    world.insert_resource(Medium::Window);
    world.trigger(Answered { outcome: Ok(Reply::changed(Change::Screen)), frames: Vec::new() });
    world.flush();
}

pub(crate) fn press(world: &mut World, press: KeyPress) {
    // The key before it may have led to another screen.
    world.run_schedule(StateTransition);
    world.insert_resource(input::Pressed::new(press));
    world.run_schedule(HandleKey);
}

/// Lays out the `Screen` resource, with all that the open screen adds to it.
pub(crate) fn compose(world: &mut World, viewport: Viewport) {
    world.insert_resource(Layout::new(viewport, world.resource::<Settings>()));
    *world.resource_mut::<Foot>() = Foot::default();
    world.run_schedule(Compose);
}

/// The text of each frame that is still to show, and then of the screen that stays.
pub(crate) fn play_through(world: &mut World, viewport: Viewport) -> Vec<String> {
    let mut frames = Vec::new();
    loop {
        wait_for_background(world);
        play_on(world);
        match world.resource::<Playback>().screen().cloned() {
            Some(screen) => world.insert_resource(screen),
            None => refresh_screen(world),
        }
        compose(world, viewport);
        frames.push(world.resource::<Canvas>().transcript.join("\n") + "\n");
        if !world.resource_mut::<Playback>().skip_a_step() {
            return frames;
        }
    }
}

fn wait_for_background(world: &mut World) {
    while session::screen(world).is_waiting {
        std::thread::sleep(Duration::from_millis(1));
        session::start_what_is_made(world);
        session::catch_up(world);
    }
}

/// A run condition for observers: a `Testbed` has these plugins even while it acts the console.
fn in_window(medium: Res<Medium>) -> bool {
    *medium == Medium::Window
}

impl Answered {
    /// How much of the screen it made stale.
    fn change(&self) -> Change {
        self.outcome.as_ref().map_or(Change::Nothing, |reply| reply.change)
    }
}
