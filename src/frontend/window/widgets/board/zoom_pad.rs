//! The buttons with which one finger zooms and pans a board.

use bevy::prelude::*;

use super::{
    grid::{BoardView, Grid},
    pad_place::{PITCH, shape},
    zoom::{self, Zoom},
};
use crate::{
    arcade::screen::{Role, Span},
    frontend::window::{
        state::style::{FINGER, Style},
        widgets::{
            art::node_at,
            button::{Deed, Pressable, centred},
            ground::Fill,
            words::Words,
        },
    },
};

#[derive(Component)]
pub(super) struct PadButton;

/// Respawns a board's zoom and pan buttons when its layout changes. One with no effect is dimmed.
pub(super) fn draw_pads(
    boards: Query<(Entity, &BoardView, &Grid, Option<&Children>), Changed<Grid>>,
    old_buttons: Query<Entity, With<PadButton>>,
    zoom: Res<Zoom>,
    style: Res<Style>,
    mut commands: Commands,
) {
    for (entity, view, grid, children) in &boards {
        for old in old_buttons.iter_many(children.into_iter().flatten()) {
            commands.entity(old).despawn();
        }
        let (Some(corner), Some(unzoomed), Some(board)) = (grid.pad, grid.unzoomed, &view.tiles)
        else {
            continue;
        };
        let can_grow = zoom::heights(unzoomed).any(|height| height > zoom.height(unzoomed));
        let pan = |way| Deed::Scroll(entity, way);
        let buttons = [
            ("−", Deed::Zoom { is_in: false }, zoom.is_on()),
            ("+", Deed::Zoom { is_in: true }, can_grow),
            ("←", pan(IVec2::NEG_X), grid.columns.start > 0),
            ("→", pan(IVec2::X), grid.columns.end < board.size.columns()),
            ("↑", pan(IVec2::NEG_Y), grid.rows.start > 0),
            ("↓", pan(IVec2::Y), grid.rows.end < board.size.rows()),
        ];
        let across = shape(&style).x;
        for (at, (sign, deed, has_effect)) in (0..).zip(buttons) {
            // The buttons fill the pad row by row, each in the bottom right of its square.
            let column_and_row = UVec2::new(at % across, at / across).as_vec2();
            let min = (corner + (column_and_row * PITCH + PITCH - FINGER) * style.scale).floor();
            let Node { left, top, width, height, position_type, .. } =
                node_at(Rect { min, max: min + (FINGER * style.scale).ceil() }, &style);
            let role = if has_effect { Role::Strong } else { Role::Dim };
            commands.spawn((
                PadButton,
                Pressable { deed, fill: Some(Fill::TILE) },
                Node { left, top, width, height, position_type, ..centred(0.0) },
                ChildOf(entity),
                children![Words::new(Span::new(sign, role)).sized(1.3)],
            ));
        }
    }
}
