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

/// The most deals that are tried in search of a ready board: one with a legal swap and no run.
const DEALS: usize = 20;

/// A random one of `colours` that makes no run at this empty cell, each such colour equally likely.
/// It is `None` if they would all make one.
pub(super) fn colour_without_run(
    masks: &BoardMasks,
    cell: Cell,
    colours: &[Colour],
    rng: &mut GameRng,
) -> Option<Colour> {
    // One random pick usually succeeds, which is quicker than testing every colour and just as
    // fair.
    if let Some(colour) = rng.pick(colours)
        && !masks.would_run(cell, colour)
    {
        return Some(colour);
    }
    let mut allowed = colours.iter().copied().filter(|colour| !masks.would_run(cell, *colour));
    let count = allowed.clone().count();
    allowed.nth(rng.below(count))
}

/// Puts a plain candy on each cell that the level leaves open. If no deal gives a ready board, it
/// returns the last one, which `Step::Shuffle` will then shuffle.
pub(super) fn deal(level: &Level, rng: &mut GameRng) -> Picture {
    let drawn = level.board();
    // A puzzle starts exactly as its level draws it: its open cells stay empty.
    if level.is_puzzle {
        return drawn.clone();
    }
    let taken: CellSet = drawn.pieces().map(|(cell, _)| cell).collect();
    let open = drawn.cells() - taken;
    let mut picture = drawn.clone();
    for _ in 0..DEALS {
        let mut masks = BoardMasks::new(drawn.size(), &level.shapes, drawn.pieces());
        for cell in open.iter() {
            let colour = colour_without_run(&masks, cell, level.colours(), rng);
            // If every colour would make a run here, the first is as good as any.
            let candy = Piece::plain(colour.unwrap_or(level.colours()[0]));
            masks.add(cell, &candy);
            picture.set(cell, Slot::Piece(candy));
        }
        // With no open cells, another deal would only give the same board.
        if open.is_empty() || masks.if_ready().is_some() {
            break;
        }
    }
    picture
}
