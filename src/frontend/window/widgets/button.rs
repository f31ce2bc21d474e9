//! Whatever can be pressed, and how it looks under a pointer.

use bevy::prelude::*;

use super::{
    ground::{Fill, Ground},
    words::Words,
};
use crate::{
    arcade::{registry::Action, screen::Role},
    frontend::window::state::{
        pointing::Pointing,
        sets::Showing,
        style::{FINGER, Style},
    },
};

/// What a press does.
#[derive(Clone, PartialEq)]
pub(crate) enum Deed {
    Act(Action),
    /// Scrolls this entity by a number of pages, across and down.
    Scroll(Entity, IVec2),
    /// Zooms the board in play by a step.
    Zoom {
        is_in: bool,
    },
}

#[derive(Component, Clone, PartialEq)]
#[require(Ground, Selected)]
pub(crate) struct Pressable {
    pub deed: Deed,
    /// Its background when it is not highlighted. Only a button with one gets a frame when
    /// selected.
    pub fill: Option<Fill>,
}

/// Whether the keyboard's selection is on this button.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Selected(pub bool);

impl Pressable {
    /// A button with a tile's background.
    pub fn raised(action: Action) -> Self {
        Self { deed: Deed::Act(action), fill: Some(Fill::TILE) }
    }

    /// A button with no background until it is highlighted.
    pub fn flat(action: Action) -> Self {
        Self { deed: Deed::Act(action), fill: None }
    }
}

/// Marks a [`button`], so that the arrow keys can select it on an overlay.
#[derive(Component)]
pub(crate) struct PlainButton;

/// A button that sends an action. On a plugin's own screen, the arrow keys can select it and Enter
/// presses it.
pub fn button(label: impl Into<String>, action: Action) -> impl Bundle {
    let node = Node { padding: UiRect::axes(vmin(3), vmin(1)), ..centred(FINGER) };
    (PlainButton, Pressable::raised(action), node, children![Words::new(label.into())])
}

/// A node of at least this width and height, with its children in the middle.
pub(crate) fn centred(least_side: f32) -> Node {
    Node {
        min_width: px(least_side),
        min_height: px(least_side),
        flex_shrink: 0.0,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, highlight_buttons.in_set(Showing::Buttons));
}

/// Sets each button's background and frame. Being selected, pointed at or pressed each strengthens
/// its highlight.
fn highlight_buttons(
    mut buttons: Query<(Entity, &Pressable, &Selected, &mut Ground)>,
    pointing: Res<Pointing>,
    style: Res<Style>,
) {
    for (entity, button, &Selected(is_selected), mut ground) in &mut buttons {
        let mut highlight = if is_selected { 0.1 } else { 0.0 };
        if pointing.button == Some(entity) {
            highlight += if pointing.is_pressing { 0.22 } else { 0.1 };
        }
        let at_rest = button.fill.map_or(style.inks.theme.background, |fill| fill.ink(&style));
        let fill = if highlight > 0.0 {
            Some(Fill::Ink(style.inks.lifted(at_rest, highlight)))
        } else {
            button.fill
        };
        let has_frame = is_selected && button.fill.is_some();
        ground.set_if_neq(Ground {
            fill,
            frame: has_frame.then_some(Fill::Paint(Role::Strong.into())),
        });
    }
}
