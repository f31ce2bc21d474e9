//! Animation within a recorded frame: how tokens move, and the effects drawn over the tiles.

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

/// Goes from 0 to 1 while `progress` goes from `start` to `start + length`.
fn phase(progress: f32, start: f32, length: f32) -> f32 {
    ((progress - start) / length).clamp(0.0, 1.0)
}

/// An easing from 0 to 1 that starts and ends slowly.
fn smooth(time: f32) -> f32 {
    (1.0 - (time.clamp(0.0, 1.0) * PI).cos()) / 2.0
}

/// An easing from 0 to 1 that goes a little past 1 and comes back.
pub(crate) fn overshoot(time: f32) -> f32 {
    let remaining = 1.0 - time.clamp(0.0, 1.0);
    1.0 - 3.0 * remaining.powi(3) + 2.0 * remaining.powi(2)
}

/// How something is shifted, scaled and faded at one moment of an animation.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// In physical pixels.
    offset: Vec2,
    zoom: f32,
    opacity: f32,
}

impl Pose {
    pub const REST: Self = Self { offset: Vec2::ZERO, zoom: 1.0, opacity: 1.0 };

    /// The pose of the token on `cell`, when `progress` (0 to 1) of its motion has passed.
    pub fn of_token(grid: &Grid, cell: Cell, motion: Motion, progress: f32) -> Self {
        // Distances here are in cells, which `away` turns into pixels.
        let away = |cells: Vec2| Self { offset: cells * grid.cell, ..Self::REST };
        match motion {
            Motion::Slide(from) => away(from * (1.0 - smooth(progress))),
            Motion::Fly(to) => {
                // The height of the arc goes from 0 to 1 and back. It lifts and enlarges the token.
                let height = (progress * PI).sin();
                let pose = away(to * smooth(progress) + Vec2::NEG_Y * height * 0.6);
                Self { zoom: 1.0 + height * 0.6, ..pose }
            }
            Motion::Nudge(towards) => away(towards * 0.3 * (progress * PI).sin()),
            Motion::Pulled(towards) => away(towards * 0.3),
            Motion::Fall { rows, longest } => {
                // All tokens accelerate alike, so one with a shorter fall lands sooner. The longest
                // fall ends when `progress` is 0.9.
                let fallen = longest * phase(progress, 0.0, 0.9).powf(1.8);
                let remaining = (rows - fallen).max(0.0);
                // A token fades in over the last 0.7 of a row before the top row in sight. Outside
                // that stretch the opacity goes past 0 or 1, and `apply` clamps it.
                let into_fade = (cell.row() - grid.rows.start) as f32 - remaining + 0.7;
                Self { opacity: into_fade / 0.7, ..away(Vec2::NEG_Y * remaining) }
            }
            // It waits for the first 0.4 of the frame, and then grows from nothing.
            Motion::Appear => Self { zoom: overshoot(phase(progress, 0.4, 0.6)), ..Self::REST },
        }
    }

    /// Gives a node this pose. Only what differs is written, so that a node at rest is not redrawn.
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

/// What to draw for an effect on `cell`, when `progress` (0 to 1) of the frame has passed.
fn actors_of(
    effect: &Effect,
    cell: Cell,
    grid: &Grid,
    progress: f32,
    shows_symbols: bool,
) -> Vec<Actor> {
    match effect {
        Effect::Pop(token, delay) => {
            // The pop's own progress. One that starts late is quicker, to end within the frame.
            let time = phase(progress, *delay, 0.9 - delay.max(0.3) * 0.8);
            // `overshoot` runs backwards here, so the token swells and then shrinks to nothing.
            let pose = Pose { zoom: overshoot(1.0 - time), ..Pose::REST };
            let mut actors = vec![Actor { layers: token.layers(shows_symbols), pose }];
            // In the second half, four sparks fly out diagonally.
            let flown = phase(time, 0.5, 0.5);
            for way in [Vec2::ONE, -Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
                let offset = way * grid.cell * (0.15 + 0.3 * flown);
                // A spark grows and shrinks. The 0.01 hides it fully at both ends of its flight.
                let pose = Pose { offset, zoom: (flown * PI).sin() - 0.01, opacity: 1.0 };
                actors.push(Actor::of(Layer::stretched("◆", token.role).scaled(0.2), pose));
            }
            actors
        }
        Effect::Glow(delay) => {
            // A faint block fades in and out again, over half of the frame.
            let opacity = 0.16 * (phase(progress, *delay, 0.5) * PI).sin();
            vec![Actor::of(Layer::block(Role::Strong), Pose { opacity, ..Pose::REST })]
        }
        Effect::Rise { words, is_second } => {
            // The words rise through two frames, and `time` goes from 0 to 1 over both.
            let time = (progress + f32::from(*is_second)) / 2.0;
            // The height of the text, in tiles: half a tile, but at least 16 pixels.
            let size = (16.0 / grid.cell.y).max(0.5);
            // They fade in soon after the start, and out at the end.
            let opacity = phase(time, 0.15, 0.1).min(1.0 - phase(time, 0.85, 0.15));
            let pose =
                Pose { offset: Vec2::NEG_Y * time * size * 1.4 * grid.cell.y, zoom: 1.0, opacity };
            // Half the size of the plate behind the text.
            let half = Vec2::new(words.len() as f32 * 0.69 + 0.3, 1.15) * size / 2.0;
            let on_plate =
                |layer: Layer| layer.within(0.5 - half.x, 0.5 - half.y, 0.5 + half.x, 0.5 + half.y);
            let layers =
                [Layer::block(Paint::Background), Layer::glyph(words.clone(), Role::Strong)];
            vec![Actor { layers: layers.map(on_plate).into(), pose }]
        }
        Effect::Walk(from) => {
            // The share of the way still to go. The figure arrives when `progress` is 0.8.
            let remaining = 1.0 - smooth(progress / 0.8);
            let hop = Vec2::NEG_Y * (remaining * PI).sin() * grid.cell.y * 0.12;
            let offset = (grid.tile(*from).center() - grid.tile(cell).center()) * remaining + hop;
            let shadow = Layer::glyph("●", Paint::Background).scaled(0.8).at(0.5, 0.74);
            let face = Layer::glyph("☻", Role::Yellow).scaled(0.72).at(0.5, 0.74);
            vec![Actor { layers: vec![shadow, face], pose: Pose { offset, ..Pose::REST } }]
        }
    }
}

/// Marks the entity that draws the actor with this index among its board's actors.
#[derive(Component)]
#[require(Art, Pickable = Pickable::IGNORE)]
pub(super) struct ActorIndex(usize);

pub(super) fn has_new_actors(new_actors: Query<(), Added<ActorIndex>>) -> bool {
    !new_actors.is_empty()
}

/// Keeps one entity for each actor of the current effects, and poses it. A new entity is spawned
/// empty, and is drawn by the next run of this system.
pub(super) fn play_effects(
    boards: Query<(Entity, &BoardView, &Grid, &Children)>,
    mut actor_nodes: Query<(Entity, &ActorIndex, &mut Node, &mut Art, &mut UiTransform)>,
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
        // Pose the entities that there are, and despawn those whose actor is gone.
        let mut existing = 0;
        let mut entities = actor_nodes.iter_many_mut(children);
        while let Some((entity, &ActorIndex(at), mut node, mut art, mut transform)) =
            entities.fetch_next()
        {
            let Some((place, actor)) = actors.get(at) else {
                commands.entity(entity).despawn();
                continue;
            };
            existing += 1;
            let part_of = |layer| Part::of_layer(layer, place.size(), inks.theme.tile(), inks);
            let parts: Vec<Part> = actor.layers.iter().map(part_of).collect();
            if art.parts != parts {
                art.parts = parts;
            }
            node.set_if_neq(node_at(*place, &style));
            actor.pose.apply(&mut transform, &mut art, &style);
        }
        // Spawn an entity for each actor that has none. Later actors are drawn over earlier ones.
        for at in existing..actors.len() {
            commands.spawn((
                ActorIndex(at),
                GlobalZIndex(Depth::Effect as i32 + at as i32),
                ChildOf(board),
            ));
        }
    }
}
