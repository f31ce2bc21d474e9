//! `Step::Match`: finding what a wave hits first.

use bevy::prelude::*;

use super::{Wave, swapped_specials::hit_with_swapped_specials};
use crate::{
    arcade::{grid::Cell, random::GameRng},
    games::candy::{
        board::{BoardMasks, Goals, Grid, Piece},
        level::Level,
    },
};

/// Hits every candy that is in a run. Just after a swap of specials, it makes their blast instead.
pub(super) fn hit_runs(
    wave: ResMut<Wave>,
    grid: Res<Grid>,
    level: Res<Level>,
    mut pieces: Query<(&Cell, &mut Piece)>,
    goals: Res<Goals>,
    mut rng: ResMut<GameRng>,
) {
    let wave = wave.into_inner();
    let masks = BoardMasks::of_entities(grid.size, &level.shapes, pieces.as_readonly());
    // Later steps need to know where the blockers stood, to tell which of them the wave touches.
    wave.blockers = masks.blockers;
    if let Some(swap) = wave.opening_swap().filter(|swap| masks.swaps_specials(*swap)) {
        return hit_with_swapped_specials(swap, wave, &grid, &mut pieces, &goals, &mut rng);
    }
    masks.for_each_run(|run| {
        for cell in run.cells() {
            // A cell that is matched already is shared with an earlier run, as in an L or a T.
            if wave.matched.contains(cell) {
                wave.shared.insert(cell);
            }
            wave.matched.insert(cell);
        }
        wave.runs.push(run);
    });
    wave.hit = wave.hit | wave.matched;
}
