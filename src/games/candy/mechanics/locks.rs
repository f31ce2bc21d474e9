//! A locked candy is fixed, but counts as its colour. A hit takes only the lock.

use bevy::prelude::*;
use glyphcade::{Layers, Look, Paint, prelude::*};

pub static LOCK: Kind = Kind::candy("&", "locked")
    .fixed()
    .drawn(Look::Drawn(draw_cage))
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

fn draw_cage(layers: &mut Layers) {
    layers.add(Layer::glyph(layers.first(), layers.role()).scaled(0.78));
    let bars = Paint::Faded(Role::Text, 0.35);
    layers.add_frame(0.05, 0.05, bars);
    // Bars across a letter would hide it.
    let apart = if layers.shows_symbols() { 0.15 } else { 0.32 };
    for across in [0.5 - apart, 0.5 + apart] {
        layers.add(Layer::block(bars).within(across - 0.03, 0.05, across + 0.03, 0.95));
    }
}
