//! What every screen has: a header with its title, and a footer with the news and its actions.

pub(crate) mod footer;
pub(crate) mod frame;
mod keypad;
mod offers;

use bevy::prelude::*;

use crate::frontend::window::state::sets::Showing;

pub(super) fn plugin(app: &mut App) {
    let systems = (frame::add_frames, frame::show_title, footer::show_news, offers::show_offers);
    app.add_systems(PostUpdate, systems.chain().in_set(Showing::Frames));
}
