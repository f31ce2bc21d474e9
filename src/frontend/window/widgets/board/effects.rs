//! Where things are part of the way through a recorded frame, and what passes over the tiles.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::grid::{BoardView, Grid};
use crate::{
    arcade::{
        grid::Cell,
        screen::{Depth, Effect, Layer, Motion, Paint, Role},
    },
    frontend::window::{
        state::style::Style,
        widgets::art::{Art, Part, node_at},
    },
};

/// How far through a part of the frame it is, from 0 to 1.
fn within(progress: f32, start: f32, length: f32) -> f32 {
    ((progress - start) / length).clamp(0.0, 1.0)
}

/// From 0 to 1, gently at both ends.
fn smooth(time: f32) -> f32 {
    (1.0 - (time.clamp(0.0, 1.0) * PI).cos()) / 2.0
}

/// From 0 to 1, by way of a little more.
pub(crate) fn overshoot(time: f32) -> f32 {
    let left = 1.0 - time.clamp(0.0, 1.0);
    1.0 - 3.0 * left.powi(3) + 2.0 * left.powi(2)
}

#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// In physical pixels.
    offset: Vec2,
    zoom: f32,
    opacity: f32,
}

impl Pose {
    pub const REST: Self = Self { offset: Vec2::ZERO, zoom: 1.0, opacity: 1.0 };

    pub fn of_token(grid: &Grid, cell: Cell, motion: Motion, progress: f32) -> Self {
        let away = |cells: Vec2| Self { offset: cells * grid.cell, ..Self::REST };
        match motion {
            Motion::Slide(from) => away(from * (1.0 - smooth(progress))),
            Motion::Nudge(towards) => away(towards * 0.3 * (progress * PI).sin()),
            Motion::Pulled(towards) => away(towards * 0.3),
            Motion::Fall { rows, longest } => {
                let left = (rows - longest * within(progress, 0.0, 0.9).powf(1.8)).max(0.0);
                // A token fades in as it comes over the top edge.
                let below_edge = (cell.row() - grid.rows.start) as f32 - left + 0.7;
                Self { opacity: below_edge / 0.7, ..away(Vec2::NEG_Y * left) }
            }
            Motion::Appear => Self { zoom: overshoot(within(progress, 0.4, 0.6)), ..Self::REST },
        }
    }

    pub fn apply(self, transform: &mut Mut<UiTransform>, art: &mut Mut<Art>, style: &Style) {
        let offset = self.offset / style.scale;
        let (translation, scale) = (Val2::px(offset.x, offset.y), Vec2::splat(self.zoom.max(0.0)));
        transform.set_if_neq(UiTransform { translation, scale, ..default() });
        let opacity = self.opacity.clamp(0.0, 1.0);
        if art.opacity != opacity {
            art.opacity = opacity;
        }
    }
}

/// One moving thing of an effect, drawn on the tile of its cell.
struct Actor {
    layers: Vec<Layer>,
    pose: Pose,
}

impl Actor {
    fn of(layer: Layer, pose: Pose) -> Self {
        Self { layers: vec![layer], pose }
    }
}

fn actors_of(
    effect: &Effect,
    cell: Cell,
    grid: &Grid,
    progress: f32,
    shows_symbols: bool,
) -> Vec<Actor> {
    match effect {
        Effect::Pop(token, delay) => {
            let time = within(progress, *delay, 0.9 - delay.max(0.3) * 0.8);
            let pose = Pose { zoom: overshoot(1.0 - time), ..Pose::REST };
            let mut actors = vec![Actor { layers: token.layers(shows_symbols), pose }];
            let flown = within(time, 0.5, 0.5);
            for way in [Vec2::ONE, -Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
                let offset = way * grid.cell * (0.15 + 0.3 * flown);
                let pose = Pose { offset, zoom: (flown * PI).sin() - 0.01, opacity: 1.0 };
                actors.push(Actor::of(Layer::stretched("◆", token.role).scaled(0.2), pose));
            }
            actors
        }
        Effect::Glow(delay) => {
            let opacity = 0.16 * (within(progress, *delay, 0.5) * PI).sin();
            vec![Actor::of(Layer::block(Role::Strong), Pose { opacity, ..Pose::REST })]
        }
        Effect::Rise { words, is_second } => {
            let time = (progress + f32::from(*is_second)) / 2.0;
            // The height of its figures, in tiles.
            let size = (16.0 / grid.cell.y).max(0.5);
            let opacity = within(time, 0.15, 0.1).min(1.0 - within(time, 0.85, 0.15));
            let pose =
                Pose { offset: Vec2::NEG_Y * time * size * 1.4 * grid.cell.y, zoom: 1.0, opacity };
            let half = Vec2::new(words.len() as f32 * 0.69 + 0.3, 1.15) * size / 2.0;
            let on_plate =
                |layer: Layer| layer.within(0.5 - half.x, 0.5 - half.y, 0.5 + half.x, 0.5 + half.y);
            let layers =
                [Layer::block(Paint::Background), Layer::glyph(words.clone(), Role::Strong)];
            vec![Actor { layers: layers.map(on_plate).into(), pose }]
        }
        Effect::Walk(from) => {
            let left = 1.0 - smooth(progress / 0.8);
            let hop = Vec2::NEG_Y * (left * PI).sin() * grid.cell.y * 0.12;
            let offset = (grid.tile(*from).center() - grid.tile(cell).center()) * left + hop;
            let shadow = Layer::glyph("●", Paint::Background).scaled(0.8).at(0.5, 0.74);
            let face = Layer::glyph("☻", Role::Yellow).scaled(0.72).at(0.5, 0.74);
            vec![Actor { layers: vec![shadow, face], pose: Pose { offset, ..Pose::REST } }]
        }
    }
}

/// Which of its board's actors an entity is.
#[derive(Component)]
#[require(Art, Pickable = Pickable::IGNORE)]
pub(super) struct Cast(usize);

pub(super) fn has_newcomers(newcomers: Query<(), Added<Cast>>) -> bool {
    !newcomers.is_empty()
}

pub(super) fn play_effects(
    boards: Query<(Entity, &BoardView, &Grid, &Children)>,
    mut cast: Query<(Entity, &Cast, &mut Node, &mut Art, &mut UiTransform)>,
    style: Res<Style>,
    mut commands: Commands,
) {
    for (board, view, grid, children) in &boards {
        let inks = view.inks(&style);
        let mut actors = Vec::new();
        for (cell, effect) in
            view.tiles.iter().flat_map(|tiles| &tiles.effects).filter(|(cell, _)| grid.shows(*cell))
        {
            let of_effect = actors_of(effect, *cell, grid, view.progress, inks.theme.symbols);
            actors.extend(of_effect.into_iter().map(|actor| (grid.tile(*cell), actor)));
        }
        let mut known = 0;
        let mut entities = cast.iter_many_mut(children);
        while let Some((entity, &Cast(at), mut node, mut art, mut transform)) =
            entities.fetch_next()
        {
            let Some((place, actor)) = actors.get(at) else {
                commands.entity(entity).despawn();
                continue;
            };
            known += 1;
            let part_of = |layer| Part::of_layer(layer, place.size(), inks.theme.tile(), inks);
            let parts: Vec<Part> = actor.layers.iter().map(part_of).collect();
            if art.parts != parts {
                art.parts = parts;
            }
            node.set_if_neq(node_at(*place, &style));
            actor.pose.apply(&mut transform, &mut art, &style);
        }
        for at in known..actors.len() {
            commands.spawn((
                Cast(at),
                GlobalZIndex(Depth::Effect as i32 + at as i32),
                ChildOf(board),
            ));
        }
    }
}
