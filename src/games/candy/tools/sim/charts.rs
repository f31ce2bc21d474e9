//! The simulator's charts, in text.

use std::io::{self, Write};

use super::Tally;
use crate::{
    arcade::{grid::Cell, text::grouped},
    games::candy::level::Level,
};

const MOST_BARS: u64 = 12;
const LONGEST_BAR: u64 = 40;

/// Writes a map of how often each cell was still not cleared when a game was lost. Writes nothing
/// if that never happened.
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
            let share = tally.share_left_at(cell);
            // A hole is blank, and a cell that was always cleared is a dot. Any other shows at
            // least 1, so that a rare cell is not rounded to 0.
            if !level.board().cells().contains(cell) {
                line += "    ";
            } else if share == 0.0 {
                line += "   .";
            } else {
                line += &format!("{:>4.0}", (share * 100.0).max(1.0));
            }
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// Writes a bar chart of the win rate at each move limit, from the quickest win up to the level's
/// own limit.
pub(super) fn win_rate_by_moves(
    out: &mut dyn Write,
    tally: &Tally,
    level: &Level,
) -> io::Result<()> {
    let rates = tally.win_rate_by_moves(level.moves());
    // `rates[0]` is for a limit of one move. There is no chart if no game was won.
    let Some(first) = rates.iter().position(|rate| *rate > 0.0) else { return Ok(()) };
    writeln!(out, "\nWin rate by move limit")?;
    let step = (rates.len() - first).div_ceil(MOST_BARS as usize);
    // The steps are counted from the end, so that the last bar is the limit's.
    for at in (first..rates.len()).rev().step_by(step).rev() {
        let hashes = "#".repeat((rates[at] * LONGEST_BAR as f64).ceil() as usize);
        writeln!(out, "{:>6} | {hashes} {:.0}%", grouped(at as u64 + 1), rates[at] * 100.0)?;
    }
    Ok(())
}

/// Writes a histogram of the games' scores.
pub(super) fn scores(out: &mut dyn Write, tally: &Tally) -> io::Result<()> {
    writeln!(out, "\nGames by score")?;
    // Scores have a long tail, so the bars end at the 99th percentile. The last takes all above it.
    let low = tally.percentile(0);
    let high = tally.percentile(99);
    let width = points_per_bar(low, high);
    // Bars are numbered from a score of 0, so bar `n` starts at `n * width` points.
    let first_bar = low / width;
    let last_bar = high / width;
    let mut bars = vec![0; (last_bar - first_bar + 1) as usize];
    for (score, count) in &tally.scores {
        bars[((score / width).min(last_bar) - first_bar) as usize] += count;
    }
    let tallest = bars.iter().copied().max().unwrap_or(1);
    let digits = grouped(last_bar * width).len();
    for (bar, count) in (first_bar..).zip(bars) {
        let hashes = "#".repeat((count * LONGEST_BAR).div_ceil(tallest) as usize);
        writeln!(out, "{:>digits$}+ | {hashes} {}", grouped(bar * width), grouped(count))?;
    }
    Ok(())
}

/// How many points each bar covers: the least of 10, 20, 50, 100 and so on with which `MOST_BARS`
/// bars reach from `low` to `high`.
fn points_per_bar(low: u64, high: u64) -> u64 {
    for power in 1..u64::MAX.ilog10() {
        for digit in [1, 2, 5] {
            let width = digit * 10u64.pow(power);
            if high / width - low / width < MOST_BARS {
                return width;
            }
        }
    }
    u64::MAX
}
