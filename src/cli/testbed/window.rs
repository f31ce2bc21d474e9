//! Playing a testbed through its window, with no display.

use bevy::{
    input::{ButtonState, touch::TouchPhase},
    prelude::*,
};

use super::Testbed;
use crate::{
    arcade::screen::Medium,
    frontend::window::{
        self,
        headless::{frames, reading, sending},
    },
};

impl Testbed {
    /// Presses keys in the window, all within one frame: `"Down Shift+Right Space h"`. A name
    /// that ends in `*` is a repeat from holding that key.
    ///
    /// # Panics
    /// If a name is not a key's.
    pub fn press(&mut self, keys: &str) {
        self.enter_window();
        for name in keys.split_whitespace() {
            // A `*` on its own is the asterisk key.
            let (key, is_repeat) = match name.strip_suffix('*') {
                Some(held) if !held.is_empty() => (held, true),
                _ => (name, false),
            };
            sending::press_key(&mut self.world, key, is_repeat);
        }
        frames::run_frame(&mut self.world);
    }

    /// Moves the mouse to a cell of the board, such as `"e4"`, or to the button that has these
    /// words. `"Moves > ▸"` is the button `▸` within the row that has `Moves`.
    ///
    /// # Panics
    /// If the window shows no such thing.
    pub fn point_at(&mut self, target: &str) {
        let point = self.place_of(target).center();
        sending::move_mouse(&mut self.world, point);
        frames::run_frame(&mut self.world);
    }

    /// Presses or releases a mouse button, wherever the mouse is now.
    pub fn set_button(&mut self, button: MouseButton, state: ButtonState) {
        self.enter_window();
        sending::set_button(&mut self.world, button, state);
        frames::run_frame(&mut self.world);
    }

    /// Clicks a cell or a button, as [`point_at`](Self::point_at) finds it.
    pub fn click(&mut self, target: &str) {
        self.drag(target, target);
    }

    /// Drags from one cell to another, all within one frame.
    pub fn drag(&mut self, from: &str, to: &str) {
        let (from, to) = (self.place_of(from), self.place_of(to));
        for (place, state) in [(from, ButtonState::Pressed), (to, ButtonState::Released)] {
            sending::move_mouse(&mut self.world, place.center());
            sending::set_button(&mut self.world, MouseButton::Left, state);
        }
        frames::run_frame(&mut self.world);
    }

    /// Puts a finger down, moves it or lifts it, at a point in physical pixels such as the middle
    /// of a [`place_of`](Self::place_of). Each finger that is down needs a number of its own.
    pub fn touch(&mut self, finger: u64, phase: TouchPhase, point: Vec2) {
        self.enter_window();
        sending::touch(&mut self.world, finger, phase, point);
        frames::run_frame(&mut self.world);
    }

    /// Turns the wheel by so many notches: down if positive, and up if negative.
    pub fn scroll(&mut self, notches: i16) {
        self.enter_window();
        frames::run_until_still(&mut self.world);
        sending::turn_wheel(&mut self.world, notches.into());
        frames::run_frame(&mut self.world);
    }

    /// Gives the window this size in logical pixels, each of which is `scale` physical ones. It
    /// begins at 1180 by 760.
    pub fn resize(&mut self, width: f32, height: f32, scale: f32) {
        self.enter_window();
        for mut window in self.world.query::<&mut Window>().iter_mut(&mut self.world) {
            window.resolution.set_scale_factor(scale);
            window.resolution.set(width, height);
        }
        frames::run_frame(&mut self.world);
    }

    /// Lets the window catch up, and returns its text for each frame: those of a move being played
    /// back, and then the screen that stays. A board comes as rows of tokens, with brackets
    /// for its marks.
    pub fn frames(&mut self) -> Vec<String> {
        self.enter_window();
        frames::play_through(&mut self.world)
    }

    /// Has Bevy draw the glyphs too from now on, so that each text's `TextLayoutInfo` tells where
    /// its ink is. That makes frames slower.
    pub fn draw_glyphs(&mut self) {
        self.enter_window();
        self.world.insert_resource(frames::DrawsGlyphs);
        frames::run_until_still(&mut self.world);
    }

    /// Where the window's buttons are, in physical pixels.
    pub fn buttons(&mut self) -> Vec<Rect> {
        self.enter_window();
        frames::run_until_still(&mut self.world);
        let buttons = reading::buttons(&mut self.world).into_iter();
        buttons.filter_map(|button| reading::place_of(&self.world, button)).collect()
    }

    /// Where a cell or a button is, in physical pixels, as [`point_at`](Self::point_at) finds it.
    pub fn place_of(&mut self, target: &str) -> Rect {
        self.enter_window();
        frames::run_until_still(&mut self.world);
        match reading::find(&mut self.world, target) {
            Some(place) => place,
            None => panic!(
                "`{target}` is not in the window:\n{}",
                reading::text_of_window(&mut self.world)
            ),
        }
    }

    /// Makes sure that the game is shown in the window. The first call adds the window to the
    /// world. Any call opens the game in it, if another medium, such as the console, is in use.
    fn enter_window(&mut self) {
        frames::add_window(&mut self.world, window::screens_plugin);
        if *self.world.resource::<Medium>() != Medium::Window {
            window::open(&mut self.world);
        }
    }
}
