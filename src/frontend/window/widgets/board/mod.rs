//! A board of tiles, as large as fits its node. It positions its tiles itself, where the other
//! widgets leave that to Bevy's layout.

pub(crate) mod aiming;
pub(crate) mod artwork;
pub(crate) mod effects;
pub(crate) mod grid;
pub(crate) mod pad_place;
mod surround;
pub(crate) mod tiles;
pub(crate) mod zoom;
mod zoom_pad;

use bevy::prelude::*;

use crate::frontend::window::state::sets::Showing;

pub(super) fn plugin(app: &mut App) {
    let tiles = (tiles::sync_tile_entities, tiles::draw_tiles, tiles::move_tokens).chain();
    // The first run spawns any new actors, and the second draws them in the same frame.
    let effects =
        (effects::play_effects, effects::play_effects.run_if(effects::has_new_actors)).chain();
    let systems = (grid::lay_grids, surround::draw_surround, zoom_pad::draw_pads, tiles, effects);
    app.init_resource::<zoom::Zoom>()
        .add_observer(aiming::follow_answer)
        .add_systems(PostUpdate, systems.chain().in_set(Showing::Contents));
}
