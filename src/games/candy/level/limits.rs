//! The limits and defaults that flags and level files share.

use std::ops::RangeInclusive;

use crate::arcade::{grid::Size, refusal::Refusal, text::quoted};

pub(crate) const SIDE_RANGE: RangeInclusive<usize> = 9..=26;
pub(crate) const TARGET_RANGE: RangeInclusive<u64> = 1..=1_000_000_000;
pub(crate) const MOVES_RANGE: RangeInclusive<u64> = 1..=10_000;
pub(crate) const DEFAULT_SIZE: Size = Size::new(9, 9);
pub(crate) const DEFAULT_MOVES: u64 = 20;

/// 125 points a cell, to the nearest 500.
pub(crate) fn default_target(cells: usize) -> u64 {
    ((cells as u64 * 125 + 250) / 500 * 500).max(500)
}

pub(crate) fn parse_size(text: &str) -> Result<Size, Refusal> {
    let number = |side: &str| {
        side.trim().parse::<u128>().ok().map(|side| usize::try_from(side).unwrap_or(usize::MAX))
    };
    match text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| Some((number(rows)?, number(columns)?)))
    {
        Some((rows, columns)) if SIDE_RANGE.contains(&rows) && SIDE_RANGE.contains(&columns) => {
            Ok(Size::new(rows, columns))
        }
        Some(_) => Err(Refusal::new(
            "out_of_range",
            format!("{} does not fit: a board is 9 to 26 each way.", quoted(text)),
        )),
        None => Err(Refusal::new(
            "bad_size",
            format!("{} is not a size. Give rows x columns, from 9x9 to 26x26.", quoted(text)),
        )),
    }
}
