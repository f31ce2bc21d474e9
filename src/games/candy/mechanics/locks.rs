//! A locked candy is fixed, but counts as its colour. A hit takes only the lock.

use bevy::prelude::*;
use glyphcade::{Look, prelude::*};

pub static LOCK: Kind = Kind::candy("&", "locked")
    .fixed()
    .drawn(Look::Caged)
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
