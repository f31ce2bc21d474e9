//! What lies at a point of the window, in physical pixels.

use bevy::{ecs::system::SystemParam, prelude::*, ui::ComputedStackIndex, window::PrimaryWindow};

use crate::{
    arcade::grid::Cell,
    frontend::window::widgets::{
        board::grid::{BoardView, Grid},
        button::{Deed, Pressable},
    },
};

/// Where things were when the window was last drawn, which is what the player aims at.
#[derive(SystemParam)]
pub(super) struct Targets<'w, 's> {
    pub window: Single<'w, 's, &'static Window, With<PrimaryWindow>>,
    nodes: Query<'w, 's, (&'static ComputedNode, &'static UiGlobalTransform)>,
    buttons: Query<
        'w,
        's,
        (Entity, &'static Pressable, &'static Visibility, &'static ComputedStackIndex),
    >,
    boards: Query<'w, 's, (Entity, &'static BoardView, &'static Grid)>,
}

impl Targets<'_, '_> {
    /// If `point` is inside the entity's node, returns it relative to the node's top left corner.
    pub fn within(&self, entity: Entity, point: Vec2) -> Option<Vec2> {
        let (node, transform) = self.nodes.get(entity).ok()?;
        node.contains_point(*transform, point)
            .then(|| point - transform.translation + node.size() / 2.0)
    }

    /// The topmost visible button at `point`, and what pressing it does.
    pub fn button_at(&self, point: Vec2) -> Option<(Entity, &Deed)> {
        let hit = self.buttons.iter().filter(|(entity, _, visibility, _)| {
            **visibility != Visibility::Hidden && self.within(*entity, point).is_some()
        });
        hit.max_by_key(|(.., stack)| stack.0).map(|(entity, button, ..)| (entity, &button.deed))
    }

    pub fn size_of(&self, entity: Entity) -> Option<Vec2> {
        self.nodes.get(entity).ok().map(|(node, _)| node.size())
    }

    /// The board that is played on or edited, as opposed to a preview, if the screen has one.
    pub fn board(&self) -> Option<(Entity, &BoardView, &Grid)> {
        self.boards.iter().find(|(_, view, _)| !view.is_preview)
    }

    pub fn cell_at(&self, point: Vec2) -> Option<Cell> {
        let (board, _, grid) = self.board()?;
        grid.cell_at(self.within(board, point)?)
    }
}
