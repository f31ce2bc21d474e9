//! Choosing the candies of a new board.

use crate::{
    arcade::{
        grid::{Cell, CellSet},
        random::GameRng,
    },
    games::candy::{
        board::{BoardMasks, Colour, Picture, Piece, Slot},
        level::Level,
    },
};

/// How many deals are tried for one that is ready for a move.
const DEALS: usize = 20;

/// A random colour that makes no run at this empty cell, each such colour equally likely.
pub(super) fn calm_colour(
    masks: &BoardMasks,
    cell: Cell,
    colours: &[Colour],
    rng: &mut GameRng,
) -> Option<Colour> {
    // Trying one first is quicker than testing them all, and as fair.
    if let Some(colour) = rng.pick(colours)
        && !masks.would_run(cell, colour)
    {
        return Some(colour);
    }
    let mut calm = colours.iter().copied().filter(|colour| !masks.would_run(cell, *colour));
    let count = calm.clone().count();
    calm.nth(rng.below(count))
}

/// Fills the level's open cells with plain candies. The board is ready if a few deals can make it
/// so; if not, `Step::Shuffle` sees to it.
pub(super) fn deal(level: &Level, rng: &mut GameRng) -> Picture {
    let drawn = level.board();
    if level.is_puzzle {
        return drawn.clone();
    }
    let taken: CellSet = drawn.pieces().map(|(cell, _)| cell).collect();
    let open = drawn.cells() - taken;
    let mut picture = drawn.clone();
    for _ in 0..DEALS {
        let mut masks = BoardMasks::new(drawn.size(), &level.shapes, drawn.pieces());
        for cell in open.iter() {
            let colour = calm_colour(&masks, cell, level.colours(), rng);
            let candy = Piece::plain(colour.unwrap_or(level.colours()[0]));
            masks.add(cell, &candy);
            picture.set(cell, Slot::Piece(candy));
        }
        if open.is_empty() || masks.if_ready().is_some() {
            break;
        }
    }
    picture
}
