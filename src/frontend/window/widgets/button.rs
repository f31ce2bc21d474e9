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
    /// Scrolls this entity by so many pages, across and down.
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
    /// Its ground at rest. With one, it gets a frame while it is selected.
    pub fill: Option<Fill>,
}

/// Whether the keys are on it.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Selected(pub bool);

impl Pressable {
    pub fn raised(action: Action) -> Self {
        Self { deed: Deed::Act(action), fill: Some(Fill::TILE) }
    }

    pub fn flat(action: Action) -> Self {
        Self { deed: Deed::Act(action), fill: None }
    }
}

/// A [`button`], which the arrows can reach on a screen that covers another.
#[derive(Component)]
pub(crate) struct PlainButton;

/// A button that sends an action. On your own screen the arrows select it too, and Enter presses it.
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
    app.add_systems(PostUpdate, light_buttons.in_set(Showing::Buttons));
}

fn light_buttons(
    mut buttons: Query<(Entity, &Pressable, &Selected, &mut Ground)>,
    pointing: Res<Pointing>,
    style: Res<Style>,
) {
    for (entity, button, &Selected(is_selected), mut ground) in &mut buttons {
        let mut lift = if is_selected { 0.1 } else { 0.0 };
        if pointing.button == Some(entity) {
            lift += if pointing.is_pressing { 0.22 } else { 0.1 };
        }
        let at_rest = button.fill.map_or(style.inks.theme.background, |fill| fill.ink(&style));
        let fill = if lift > 0.0 {
            Some(Fill::Ink(style.inks.lifted(at_rest, lift)))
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
