//! The ground and the frame of a card, a button or a bar.

use bevy::prelude::*;

use super::glyph::Glyph;
use crate::{
    arcade::{player::Ink, screen::Paint},
    frontend::window::state::{sets::Showing, style::Style},
};

/// A colour: either one that follows the theme (`Paint`), or a fixed one (`Ink`).
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fill {
    Paint(Paint),
    Ink(Ink),
}

impl Fill {
    /// The colour of a tile.
    pub const TILE: Self = Self::Paint(Paint::Ground);

    pub fn ink(self, style: &Style) -> Ink {
        match self {
            Self::Paint(paint) => style.inks.paint(paint, style.inks.theme.tile()),
            Self::Ink(ink) => ink,
        }
    }
}

/// A background and a frame, painted behind a node's children.
#[derive(Component, Clone, Copy, Default, PartialEq)]
#[require(Node, Blocks)]
pub(crate) struct Ground {
    pub fill: Option<Fill>,
    pub frame: Option<Fill>,
}

impl Ground {
    pub fn filled(fill: Fill) -> Self {
        Self { fill: Some(fill), frame: None }
    }

    pub fn painted(paint: impl Into<Paint>) -> Self {
        Self::filled(Fill::Paint(paint.into()))
    }
}

/// The child entities that draw a [`Ground`].
#[derive(Component, Default)]
struct Blocks(Vec<Entity>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, show_grounds.in_set(Showing::Parts));
}

/// Respawns the blocks that draw each changed [`Ground`]: one for its fill, and four for its frame.
fn show_grounds(
    mut grounds: Query<(Entity, Ref<Ground>, &mut Blocks)>,
    style: Res<Style>,
    mut commands: Commands,
) {
    let whole = Node {
        position_type: PositionType::Absolute,
        left: px(0),
        top: px(0),
        width: percent(100),
        height: percent(100),
        ..default()
    };
    let thickness = px((style.font.advance() * 0.32).round().max(2.0) / style.scale);
    // The frame's top, left, bottom and right.
    let sides = [
        Node { height: thickness, ..whole.clone() },
        Node { width: thickness, ..whole.clone() },
        Node { height: thickness, top: auto(), bottom: px(0), ..whole.clone() },
        Node { width: thickness, left: auto(), right: px(0), ..whole.clone() },
    ];
    for (entity, ground, mut blocks) in &mut grounds {
        if !ground.is_changed() && !style.is_changed() {
            continue;
        }
        for old in blocks.0.drain(..) {
            commands.entity(old).try_despawn();
        }
        let mut add = |node: &Node, fill: Fill| {
            let colour = TextColor(fill.ink(&style).into());
            let block = (Glyph::Block, node.clone(), colour, ZIndex(-1), ChildOf(entity));
            blocks.0.push(commands.spawn(block).id());
        };
        if let Some(fill) = ground.fill {
            add(&whole, fill);
        }
        if let Some(frame) = ground.frame {
            sides.iter().for_each(|side| add(side, frame));
        }
    }
}
