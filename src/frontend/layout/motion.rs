//! Where things are part of the way through a recorded frame.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{
    Canvas,
    board::Grid,
    canvas::{Depth, Pose},
};
use crate::arcade::{
    grid::Cell,
    screen::{Effect, Motion, Role},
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
pub(super) fn overshoot(time: f32) -> f32 {
    let left = 1.0 - time.clamp(0.0, 1.0);
    1.0 - 3.0 * left.powi(3) + 2.0 * left.powi(2)
}

impl Grid {
    pub(super) fn pose(&self, cell: Cell, motion: Motion, progress: f32) -> Pose {
        let rest = Pose::at(self.tile(cell).center());
        let away = match motion {
            Motion::Slide(from) => from * (1.0 - smooth(progress)),
            Motion::Nudge(towards) => towards * 0.3 * (progress * PI).sin(),
            Motion::Fall { rows, longest } => {
                let fallen = longest * within(progress, 0.0, 0.9).powf(1.8);
                Vec2::NEG_Y * (rows - fallen).max(0.0)
            }
            Motion::Appear => {
                return Pose { zoom: overshoot(within(progress, 0.4, 0.6)), ..rest };
            }
        };
        // A token fades in as it comes over the top edge.
        let below_edge = (cell.row() - self.rows.start) as f32 + away.y + 0.7;
        let opacity = if let Motion::Fall { .. } = motion { below_edge / 0.7 } else { 1.0 };
        Pose { offset: away * self.cell, opacity, ..rest }
    }

    pub(super) fn effect(&self, canvas: &mut Canvas, cell: Cell, effect: &Effect, progress: f32) {
        let tile = self.tile(cell);
        let (rest, strong) = (Pose::at(tile.center()), canvas.ink(Role::Strong));
        match effect {
            Effect::Pop(token, delay) => {
                let time = within(progress, *delay, 0.9 - delay.max(0.3) * 0.8);
                let zoom = overshoot(1.0 - time);
                canvas.posed(Pose { zoom, ..rest }, |canvas| {
                    canvas.token(tile, token, canvas.theme.tile())
                });
                let flown = within(time, 0.5, 0.5);
                for way in [Vec2::ONE, -Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
                    let crumb = Pose {
                        offset: way * self.cell * (0.15 + 0.3 * flown),
                        zoom: (flown * PI).sin() - 0.01,
                        ..rest
                    };
                    canvas.posed(crumb, |canvas| {
                        canvas.stretch(
                            "◆",
                            Rect::from_center_size(tile.center(), self.cell * 0.2),
                            canvas.ink(token.role),
                            Depth::Effect,
                        );
                    });
                }
            }
            Effect::Glow(delay) => {
                let opacity = 0.16 * (within(progress, *delay, 0.5) * PI).sin() - 0.001;
                canvas.posed(Pose { opacity, ..rest }, |canvas| {
                    canvas.stretch("■", tile, strong, Depth::Glow)
                });
            }
            Effect::Rise { words, is_second } => {
                let time = (progress + f32::from(*is_second)) / 2.0;
                let size = (self.cell.y * 0.5).max(16.0);
                let opacity = within(time, 0.15, 0.1).min(1.0 - within(time, 0.85, 0.15));
                canvas.posed(
                    Pose { offset: Vec2::NEG_Y * time * size * 1.4, opacity, ..rest },
                    |canvas| {
                        let plate = Vec2::new(words.len() as f32 * 0.6 + 0.5, 1.15) * size;
                        canvas.stretch(
                            "■",
                            Rect::from_center_size(tile.center(), plate),
                            canvas.theme.background,
                            Depth::Effect,
                        );
                        canvas.glyphs(tile.center(), size, words.clone(), strong, Depth::Text);
                    },
                );
            }
            Effect::Walk(from) => {
                let left = 1.0 - smooth(progress / 0.8);
                let hop = Vec2::NEG_Y * (left * PI).sin() * self.cell.y * 0.12;
                let offset = (self.tile(*from).center() - tile.center()) * left + hop;
                let (face, size) =
                    (tile.center() + Vec2::Y * self.cell.y * 0.24, self.cell.y * 0.85);
                canvas.posed(Pose { offset, ..rest }, |canvas| {
                    canvas.glyphs(face, size * 1.1, "●", canvas.theme.background, Depth::Effect);
                    canvas.glyphs(face, size, "☻", canvas.ink(Role::Yellow), Depth::Text);
                });
            }
        }
    }
}
