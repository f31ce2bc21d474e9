//! A level's drawn board.

use super::{Catalogue, LevelValue, SIDE_RANGE};
use crate::{
    arcade::{grid::Size, refusal::Refusal},
    games::candy::board::{BoardMasks, Colour, Picture, Shape},
};

/// Reads the `board` key. Each of the `sizes` that is given must agree with it.
pub(super) fn read(
    value: &LevelValue,
    sizes: [Option<Size>; 2],
    colours: &[Colour],
    catalogue: &Catalogue,
    is_puzzle: bool,
) -> Result<Picture, Refusal> {
    let rows = value.rows()?;
    let mut widths = rows
        .iter()
        .map(|row| row.words().map(|words| words.len()))
        .collect::<Result<Vec<_>, _>>()?;
    // The median, so that a ragged first row is the one that gets named.
    widths.sort_unstable();
    let (height, width) = (rows.len(), widths.get(widths.len() / 2).copied().unwrap_or_default());
    if !(SIDE_RANGE.contains(&height) && SIDE_RANGE.contains(&width)) {
        let cause = format!(
            "the board is {height}x{width}, and must be 9 to 26 each way. Put spaces between its tokens."
        );
        return Err(value.refuse(cause));
    }
    let size = Size::new(height, width);
    if let Some(other) = sizes.into_iter().flatten().find(|other| *other != size) {
        return Err(value.refuse(format!(
            "the board is drawn {size}, but the size is given as {other}. Leave the size out."
        )));
    }

    let mut picture = Picture::new(size);
    picture.keeps_gaps = is_puzzle;
    for (cell, token) in value.grid(size)? {
        let slot = catalogue.slot(token.text()?, colours, is_puzzle);
        picture.set(cell, slot.map_err(|cause| token.refuse(cause))?);
    }
    Ok(picture)
}

/// Refuses a drawing that has a run already.
pub(super) fn check_for_runs(
    value: &LevelValue,
    picture: &Picture,
    shapes: &[&'static Shape],
) -> Result<(), Refusal> {
    if let Some(run) = BoardMasks::new(picture.size(), shapes, picture.pieces()).first_run() {
        let (first, last, colour) = (run.cell(0), run.cell(run.len() - 1), run.colour().name());
        let cause = format!(
            "the board starts with a run, {colour} from {first} to {last}. Change one of those candies."
        );
        return Err(value.rows()?[first.row()].refuse(cause).with_cells(run.cells()));
    }
    Ok(())
}
