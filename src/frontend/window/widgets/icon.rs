//! A token off the board: in the legend, beside a goal, in the help.

use bevy::prelude::*;

use super::{
    art::{Art, Part},
    board::artwork::{ground_of, parts_under},
};
use crate::{
    arcade::screen::{Look, Span, Tile},
    frontend::window::state::{sets::Showing, style::Style},
};

#[derive(Component, Clone, PartialEq)]
#[require(Art, Pickable = Pickable::IGNORE)]
pub(crate) struct Icon {
    pub token: Span,
    /// Its width and height, in lines of text.
    side: f32,
}

/// A token as the board would draw it, `lines` lines of text high.
pub fn icon(token: Span, lines: f32) -> impl Bundle {
    Icon { token, side: lines }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_icons.in_set(Showing::Buttons));
}

/// Sizes each changed icon's node as a square, and fills its [`Art`] with the token's layers.
fn draw_icons(mut icons: Query<(Ref<Icon>, &mut Node, &mut Art)>, style: Res<Style>) {
    for (icon, mut node, mut art) in &mut icons {
        if !icon.is_changed() && !style.is_changed() {
            continue;
        }
        let (size, inks) = (Vec2::splat((icon.side * style.font.line()).round()), &style.inks);
        node.width = px(size.x / style.scale);
        node.height = node.width;
        node.flex_shrink = 0.0;
        // A floor shows as a tint on a tile, so it is drawn as a tile with nothing on it.
        art.parts = if let Look::Floor(_) = icon.token.look {
            let tile = Tile { floors: vec![icon.token.clone()], ..default() };
            parts_under(&tile, size, ground_of(&tile, inks), inks)
        } else {
            let layers = icon.token.layers(inks.theme.symbols);
            layers
                .iter()
                .map(|layer| Part::of_layer(layer, size, inks.theme.background, inks))
                .collect()
        };
    }
}
