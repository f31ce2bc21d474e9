//! A locked candy is fixed, but counts as its colour. A hit takes only the lock.

use bevy::prelude::*;
use glyphcade::{Layers, Look, Paint, prelude::*};

pub static LOCK: Kind = Kind::candy("&", "locked")
    .fixed()
    .drawn(Look::Drawn(draw_padlock))
    .in_group("locks")
    .worrying("opens a lock", |_| 0.01);

const HELP: &str = "# Locks

A locked candy cannot be swapped and does not fall, but it counts in runs. A run or a blast takes
only the lock, and leaves a plain candy.

    R R& R  ->  R";

pub struct LocksPlugin;

impl Plugin for LocksPlugin {
    fn build(&self, app: &mut App) {
        let locks = app.add_mechanic(self, HELP);
        app.add_piece(self, &LOCK).add_systems(Step::Crush, open_locks.before(Core).in_set(locks));
    }
}

/// Turns each locked candy that is hit into a plain one. The lock absorbs the hit, so the core
/// system, which runs next, does not crush the candy.
fn open_locks(mut wave: ResMut<Wave>, mut board: BoardMut) {
    for cell in wave.hit().iter() {
        if let Some(colour) =
            board.piece(cell).filter(|piece| piece.is(&LOCK)).and_then(Piece::colour)
        {
            wave.absorb(cell);
            board.put(cell, Piece::plain(colour));
        }
    }
}

/// The candy, with a padlock at its lower left.
fn draw_padlock(layers: &mut Layers) {
    layers.add(Layer::glyph(layers.first(), layers.role()).scaled(0.8).at(0.62, 0.42));
    let metal = Layer::block(Role::Text);
    let gap = Layer::block(Paint::Ground);
    // A margin sets it off from the candy. Then come the shackle, the body and the keyhole.
    layers.add(gap.clone().within(0.02, 0.6, 0.5, 0.98));
    layers.add(metal.clone().within(0.12, 0.42, 0.38, 0.66));
    layers.add(gap.clone().within(0.18, 0.48, 0.32, 0.66));
    layers.add(metal.within(0.05, 0.64, 0.45, 0.95));
    layers.add(gap.within(0.22, 0.72, 0.28, 0.87));
}
