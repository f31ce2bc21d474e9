//! The limits and defaults that flags and level files share.

use std::ops::RangeInclusive;

use crate::arcade::{grid::Size, refusal::Refusal, text::quoted};

pub(crate) const SIDE_RANGE: RangeInclusive<usize> = 9..=26;
pub(crate) const TARGET_RANGE: RangeInclusive<u64> = 1..=1_000_000_000;
pub(crate) const MOVES_RANGE: RangeInclusive<u64> = 1..=10_000;
pub(crate) const DEFAULT_SIZE: Size = Size::new(9, 9);
pub(crate) const DEFAULT_MOVES: u64 = 20;

/// The target score for a board with this many cells: 125 points a cell, to the nearest 500.
pub(crate) fn default_target(cells: usize) -> u64 {
    const POINTS_A_CELL: u64 = 125;
    const STEP: u64 = 500;
    let points = cells as u64 * POINTS_A_CELL;
    let rounded = (points + STEP / 2) / STEP * STEP;
    rounded.max(STEP)
}

/// Reads a size such as `9x12`, rows first, and refuses one that no board may have.
pub(crate) fn parse_size(text: &str) -> Result<Size, Refusal> {
    let Some((rows, columns)) = two_sides(text) else {
        let message =
            format!("{} is not a size. Give rows x columns, from 9x9 to 26x26.", quoted(text));
        return Err(Refusal::new("bad_size", message));
    };
    if !(SIDE_RANGE.contains(&rows) && SIDE_RANGE.contains(&columns)) {
        let message = format!("{} does not fit: a board is 9 to 26 each way.", quoted(text));
        return Err(Refusal::new("out_of_range", message));
    }
    Ok(Size::new(rows, columns))
}

/// The two numbers in a text such as `9x12`. One too large for `usize` becomes `usize::MAX`, so
/// that it is refused as too large and not as unreadable.
fn two_sides(text: &str) -> Option<(usize, usize)> {
    let side = |digits: &str| {
        let number: u128 = digits.trim().parse().ok()?;
        Some(usize::try_from(number).unwrap_or(usize::MAX))
    };
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    Some((side(rows)?, side(columns)?))
}
