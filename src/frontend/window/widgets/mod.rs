//! What screens are made of. A widget is a component that says what to show, and a system that
//! updates the entity's children when that component changes.
//!
//! Nodes only lay things out. All that is painted is text: [`words`], or a [`glyph`].

pub(super) mod art;
pub(super) mod board;
pub(super) mod button;
pub(super) mod card;
pub(super) mod facts;
pub(super) mod glyph;
pub(super) mod ground;
pub(super) mod icon;
pub(super) mod page;
pub(super) mod play_area;
pub(super) mod rows;
pub(super) mod scroll;
pub(super) mod themes;
pub(super) mod words;

use bevy::prelude::*;

use super::state::font::Faces;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Faces>()
        .add_plugins((page::plugin, play_area::plugin, card::plugin, board::plugin, rows::plugin))
        .add_plugins((button::plugin, icon::plugin, words::plugin, ground::plugin))
        .add_plugins((art::plugin, glyph::plugin));
}
