//! `Step::Match`: finding what a wave hits first.

use bevy::prelude::*;

use super::{BoardMasks, specials};
use crate::{
    games::candy::{board::Grid, catalogue::Catalogue},
    prelude::*,
};

pub(super) fn hit_runs(
    wave: ResMut<Wave>,
    grid: Res<Grid>,
    catalogue: Res<Catalogue>,
    mut pieces: Query<(&Cell, &mut Piece)>,
) {
    let wave = wave.into_inner();
    let swapped_specials =
        wave.number() == 1 && specials::hit_with_swapped_specials(wave, &grid, &mut pieces);
    let masks = BoardMasks::new(
        grid.size,
        &catalogue.shapes,
        pieces.iter().map(|(cell, piece)| (*cell, *piece)),
    );
    wave.blockers = masks.blockers;
    if swapped_specials {
        return;
    }
    masks.for_each_run(|run| {
        for cell in run.cells() {
            if wave.matched.contains(cell) {
                wave.shared.insert(cell);
            }
            wave.matched.insert(cell);
        }
        wave.runs.push(run);
    });
    wave.hit = wave.hit | wave.matched;
}
