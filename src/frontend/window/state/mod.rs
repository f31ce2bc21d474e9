//! What the window knows beyond the game: which screen is open, the cursor, what is being typed.
//! None of it is game state. Only the lines that the window sends change a game.

pub(super) mod autoplay;
pub(super) mod cursor;
pub(super) mod font;
pub(super) mod inks;
pub(super) mod keymap;
pub(super) mod news;
pub(super) mod playback;
pub(super) mod pointing;
pub(super) mod prompt;
pub(super) mod sets;
pub(super) mod style;
pub(super) mod view;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<cursor::Cursor>().init_resource::<pointing::Pointing>().add_plugins((
        sets::plugin,
        style::plugin,
        view::plugin,
        playback::plugin,
        autoplay::plugin,
        news::plugin,
        prompt::plugin,
    ));
}
