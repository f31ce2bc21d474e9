//! A level's drawn board.

use super::{Catalogue, LevelValue, SIDE_RANGE};
use crate::{
    arcade::{grid::Size, refusal::Refusal},
    games::candy::board::{BoardMasks, Colour, Picture, Shape},
};

/// Reads the `board` key. `sizes` are those from the `size` key and the flag, and the drawing must
/// agree with any that is given.
pub(super) fn read(
    value: &LevelValue,
    sizes: [Option<Size>; 2],
    colours: &[Colour],
    catalogue: &Catalogue,
    is_puzzle: bool,
) -> Result<Picture, Refusal> {
    let rows = value.rows()?;
    let mut widths = Vec::new();
    for row in &rows {
        widths.push(row.words()?.len());
    }
    // The board's width is the median, so that a refusal names the odd row even if it is the first.
    widths.sort_unstable();
    let width = widths.get(widths.len() / 2).copied().unwrap_or_default();
    let height = rows.len();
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
        let first = run.cell(0);
        let last = run.cell(run.len() - 1);
        let colour = run.colour().name();
        let cause = format!(
            "the board starts with a run, {colour} from {first} to {last}. Change one of those candies."
        );
        return Err(value.rows()?[first.row()].refuse(cause).with_cells(run.cells()));
    }
    Ok(())
}
