//! `Step::Fire`: the specials that are hit go off.

use bevy::prelude::*;

use super::Wave;
use crate::{
    arcade::{
        grid::{Cell, CellSet},
        random::GameRng,
    },
    games::candy::board::{Blast, Board, Goals, Piece},
};

/// Every special that is hit fires once, which may hit more, until none is left to fire.
pub(super) fn fire_specials(
    mut wave: ResMut<Wave>,
    board: Board,
    goals: Res<Goals>,
    mut rng: ResMut<GameRng>,
) {
    let is_special = |cell| board.piece(cell).is_some_and(Piece::is_special);
    if !wave.hit.iter().any(is_special) {
        return;
    }
    // Blasts are told which blockers the runs have touched, so that they can aim at the others.
    let touched_by_runs = wave.touched_blockers();
    let mut fire = |wave: &mut Wave, cell: Cell, special: Piece| {
        let mut blast = Blast {
            centre: cell,
            specials: &[special],
            cells: board.cells(),
            piece: &|cell| board.piece(cell),
            touched: wave.hit | touched_by_runs,
            hit: CellSet::default(),
            spared: CellSet::default(),
            goals: &goals,
            rng: &mut rng,
        };
        if let Some(aim) = special.kind.blast {
            aim(&mut blast);
        }
        // A special that aims at one cell, as a fish does, is shown flying to it.
        if special.kind.fires_last && blast.hit.len() == 1 {
            wave.flights.extend(blast.hit.iter().map(|target| (cell, target)));
        }
        wave.land(blast);
        wave.fired.push((cell, special));
    };
    // The cells that have been dealt with. It starts with those whose specials must not fire: the
    // ones used up by a swap, and the ones that absorbed their hit.
    let mut seen = wave.spent | wave.absorbed;
    let mut firing_last = CellSet::default();
    loop {
        let newly_hit = wave.hit - seen;
        let fired_before = wave.fired.len();
        seen = seen | newly_hit;
        for cell in newly_hit.iter() {
            match board.piece(cell).filter(|piece| piece.is_special()) {
                Some(special) if special.kind.fires_last => firing_last.insert(cell),
                Some(special) => fire(&mut wave, cell, special),
                None => {}
            }
        }
        // Once nothing else fires, one of the specials that wait until last has its turn.
        if wave.fired.len() == fired_before {
            let Some(cell) = firing_last.iter().next() else { return };
            firing_last.remove(cell);
            if let Some(special) = board.piece(cell) {
                fire(&mut wave, cell, special);
            }
        }
    }
}
