//! The simulator's charts, in text.

use std::io::{self, Write};

use super::Tally;
use crate::{
    arcade::{grid::Cell, text::grouped},
    games::candy::level::Level,
};

const MOST_BARS: u64 = 12;
const LONGEST_BAR: u64 = 40;

/// A map of the board, unless no cell had anything left.
pub(super) fn left_by_cell(out: &mut dyn Write, tally: &Tally, level: &Level) -> io::Result<()> {
    let size = level.size();
    if size.cells().all(|cell| tally.share_left_at(cell) == 0.0) {
        return Ok(());
    }
    writeln!(out, "\nPercent of lost games in which a cell still had something to clear")?;
    let letters = (0..size.columns()).map(|column| format!("{:>4}", Cell::new(0, column).letter()));
    writeln!(out, "  {}", letters.collect::<String>())?;
    for row in 0..size.rows() {
        let mut line = format!("{:>2}", row + 1);
        for cell in (0..size.columns()).map(|column| Cell::new(row, column)) {
            line += &match tally.share_left_at(cell) {
                _ if !level.board().cells().contains(cell) => "    ".to_owned(),
                0.0 => "   .".to_owned(),
                share => format!("{:>4.0}", (share * 100.0).max(1.0)),
            };
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// From the quickest win up to the level's own limit.
pub(super) fn win_rate_by_moves(
    out: &mut dyn Write,
    tally: &Tally,
    level: &Level,
) -> io::Result<()> {
    let rates = tally.win_rate_by_moves(level.moves());
    let Some(first) = rates.iter().position(|rate| *rate > 0.0) else { return Ok(()) };
    writeln!(out, "\nWin rate by move limit")?;
    let step = (rates.len() - first).div_ceil(MOST_BARS as usize);
    for at in (first..rates.len()).rev().step_by(step).rev() {
        let hashes = "#".repeat((rates[at] * LONGEST_BAR as f64).ceil() as usize);
        writeln!(out, "{:>6} | {hashes} {:.0}%", grouped(at as u64 + 1), rates[at] * 100.0)?;
    }
    Ok(())
}

pub(super) fn scores(out: &mut dyn Write, tally: &Tally) -> io::Result<()> {
    writeln!(out, "\nGames by score")?;
    // Scores have a long tail, so the last bar takes all that lies beyond most of them.
    let (low, high) = (tally.percentile(0), tally.percentile(99));
    let round_widths = (1..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let width = round_widths
        .into_iter()
        .find(|width| high / width - low / width < MOST_BARS)
        .unwrap_or(u64::MAX);
    let (first, last) = (low / width, high / width);
    let mut bars = vec![0; (last - first + 1) as usize];
    for (score, count) in &tally.scores {
        bars[((score / width).min(last) - first) as usize] += count;
    }
    let (tallest, digits) = (bars.iter().copied().max().unwrap_or(1), grouped(last * width).len());
    for (bar, count) in (first..).zip(bars) {
        let hashes = "#".repeat((count * LONGEST_BAR).div_ceil(tallest) as usize);
        writeln!(out, "{:>digits$}+ | {hashes} {}", grouped(bar * width), grouped(count))?;
    }
    Ok(())
}
