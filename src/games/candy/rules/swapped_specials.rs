//! What a swap hits when either candy is a bomb, or both are special.

use bevy::prelude::*;

use super::Wave;
use crate::{
    arcade::{
        grid::{Cell, CellSet},
        random::GameRng,
    },
    games::candy::board::{Blast, Goals, Grid, Kind, Piece, Swap},
};

/// Makes the combined blast of a swap with a bomb or of two specials. The first wave hits this
/// instead of any runs.
pub(super) fn hit_with_swapped_specials(
    Swap { from, to }: Swap,
    wave: &mut Wave,
    grid: &Grid,
    pieces: &mut Query<(&Cell, &mut Piece)>,
    goals: &Goals,
    rng: &mut GameRng,
) {
    let piece_at = |cell| pieces.get(grid.entity(cell)?).ok().map(|(_, piece)| *piece);
    let (Some(first), Some(second)) = (piece_at(from), piece_at(to)) else { return };
    let both: CellSet = [from, to].into_iter().collect();
    wave.hit = wave.hit | both;
    let mut blast = Blast {
        centre: to,
        specials: &[first, second],
        cells: grid.cells,
        piece: &piece_at,
        touched: wave.hit,
        hit: CellSet::default(),
        spared: CellSet::default(),
        goals,
        rng,
    };
    // The cell and the piece that a bomb was swapped with, unless that piece is a bomb too.
    let mut partner = None;
    match (Family::of(first), Family::of(second)) {
        (Family::Bomb, Family::Bomb) => blast.hit_where(|_| true),
        (Family::Bomb, _) => partner = Some((to, second)),
        (_, Family::Bomb) => partner = Some((from, first)),
        // A plugin's special has no combined blast, so both fire as usual.
        (Family::Other, _) | (_, Family::Other) => return,
        (Family::Striped, Family::Striped) => hit_cross(&mut blast, 0),
        (Family::Wrapped, Family::Wrapped) => blast.hit_square(2),
        (Family::Striped, Family::Wrapped) | (Family::Wrapped, Family::Striped) => {
            hit_cross(&mut blast, 1);
        }
    }
    // The two pieces are used up in this blast, so they do not fire blasts of their own.
    wave.spent = both;
    let Some((partner_cell, partner)) = partner else {
        wave.land(blast);
        return;
    };
    // Only the bomb is used up. A special partner still fires, as do the copies made of it below.
    wave.spent.remove(partner_cell);
    if let Some(colour) = partner.colour() {
        blast.hit_colour(colour);
    }
    wave.land(blast);
    if partner.is_special() {
        copy_special(partner, wave.hit, pieces);
    }
}

/// Hits the blast's row and column, and `reach` more on each side of both.
fn hit_cross(blast: &mut Blast, reach: usize) {
    blast.hit_rows(reach);
    blast.hit_columns(reach);
}

/// Turns each plain candy of the model's colour that is hit into a special like the model.
fn copy_special(model: Piece, hit: CellSet, pieces: &mut Query<(&Cell, &mut Piece)>) {
    let Some(colour) = model.colour() else { return };
    for (&cell, mut piece) in pieces {
        if hit.contains(cell) && *piece == Piece::plain(colour) {
            // Stripes go across and down by turns, like the squares of a chessboard.
            let kind = match (Family::of(model), (cell.row() + cell.column()) % 2) {
                (Family::Striped, 0) => &Kind::STRIPED_ACROSS,
                (Family::Striped, _) => &Kind::STRIPED_DOWN,
                _ => model.kind,
            };
            *piece = Piece::new(kind, colour);
        }
    }
}

/// What a piece counts as when two specials are swapped.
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
