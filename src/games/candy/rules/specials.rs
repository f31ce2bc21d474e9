//! `Step::Fire`, and what swapping specials does.

use bevy::prelude::*;

use super::Wave;
use crate::{
    arcade::{
        grid::{Cell, CellSet, MAX_SIDE},
        random::GameRng,
    },
    games::candy::board::{Blast, Board, Goals, Grid, Kind, Piece, Swap},
};

/// Every special that is hit fires once, which may hit more, until none is left to fire.
pub(super) fn fire_specials(
    wave: ResMut<Wave>,
    board: Board,
    goals: Res<Goals>,
    mut rng: ResMut<GameRng>,
) {
    let wave = wave.into_inner();
    let mut blast = Blast {
        centre: default(),
        cells: board.cells(),
        piece: &|cell| board.piece(cell),
        cracked: wave.touched_blockers(),
        hit: &mut wave.hit,
        goals: &goals,
        rng: &mut rng,
        bomb_fired: false,
    };
    let mut fire = |blast: &mut Blast, cell: Cell, special: Piece| {
        wave.fired.push((cell, special));
        blast.centre = cell;
        if let Some(go_off) = special.kind.blast {
            go_off(blast);
        }
    };
    let (mut seen, mut waiting) = (wave.spent | wave.absorbed, CellSet::default());
    loop {
        let fresh = *blast.hit - seen;
        seen = seen | fresh;
        for cell in fresh.iter() {
            match board.piece(cell).filter(|piece| piece.is_special()) {
                Some(special) if special.kind.fires_last => waiting.insert(cell),
                Some(special) => fire(&mut blast, cell, special),
                None => {}
            }
        }
        if fresh.is_empty() {
            let Some(cell) = waiting.iter().next() else { return };
            waiting.remove(cell);
            if let Some(special) = board.piece(cell) {
                fire(&mut blast, cell, special);
            }
        }
    }
}

/// Makes the hits of a swap in which either candy is a bomb, or both are special.
pub(super) fn hit_with_swapped_specials(
    Swap { from, to }: Swap,
    wave: &mut Wave,
    grid: &Grid,
    pieces: &mut Query<(&Cell, &mut Piece)>,
) {
    let piece_at = |cell| pieces.get(grid.entity(cell)?).ok().map(|(_, piece)| *piece);
    let (Some(a), Some(b)) = (piece_at(from), piece_at(to)) else { return };
    let both: CellSet = [from, to].into_iter().collect();
    wave.hit = wave.hit | both;
    let cross =
        |reach| grid.cells.around(to, reach, MAX_SIDE) | grid.cells.around(to, MAX_SIDE, reach);
    let area = match (Family::of(a), Family::of(b)) {
        (Family::Bomb, Family::Bomb) => grid.cells,
        (Family::Bomb, _) => return spread_over_colour(from, b, wave, pieces),
        (_, Family::Bomb) => return spread_over_colour(to, a, wave, pieces),
        // A plugin's special has no line in the table, so both fire as usual.
        (Family::Other, _) | (_, Family::Other) => return,
        (Family::Striped, Family::Striped) => cross(0),
        (Family::Wrapped, Family::Wrapped) => grid.cells.around(to, 2, 2),
        (Family::Striped, Family::Wrapped) | (Family::Wrapped, Family::Striped) => cross(1),
    };
    wave.hit = wave.hit | area;
    wave.spent = both;
}

/// The bomb hits every candy of the model's colour. If the model is special, the plain ones first
/// become special like it.
fn spread_over_colour(
    bomb: Cell,
    model: Piece,
    wave: &mut Wave,
    pieces: &mut Query<(&Cell, &mut Piece)>,
) {
    wave.spent.insert(bomb);
    let Some(colour) = model.colour() else { return };
    for (&cell, mut piece) in pieces.iter_mut().filter(|(_, piece)| piece.colour() == Some(colour))
    {
        wave.hit.insert(cell);
        if model.is_special() && piece.is(&Kind::PLAIN) {
            let kind = match (Family::of(model), (cell.row() + cell.column()) % 2) {
                (Family::Striped, 0) => &Kind::STRIPED_ACROSS,
                (Family::Striped, _) => &Kind::STRIPED_DOWN,
                _ => model.kind,
            };
            *piece = Piece::new(kind, colour);
        }
    }
}

/// What a piece counts as in the table of swaps.
enum Family {
    Bomb,
    Striped,
    Wrapped,
    Other,
}

impl Family {
    fn of(piece: Piece) -> Self {
        if piece.is(&Kind::BOMB) {
            Self::Bomb
        } else if piece.is(&Kind::STRIPED_ACROSS) || piece.is(&Kind::STRIPED_DOWN) {
            Self::Striped
        } else if piece.is(&Kind::WRAPPED) {
            Self::Wrapped
        } else {
            Self::Other
        }
    }
}
