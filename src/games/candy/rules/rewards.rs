//! `Step::Reward`: the special that a match leaves.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::Wave;
use crate::{
    arcade::grid::{Cell, CellSet},
    games::candy::board::{BoardMut, Kind, Piece, Run, RunForm, Swap},
};

/// Only this many waves of a move leave specials. Without a limit, on a large board each wave's
/// specials could set off another wave for ever.
const REWARDING_WAVES: u32 = 10;
/// A line of this many or more leaves a colour bomb.
const BOMB_LINE: usize = 5;

/// Groups the wave's runs into matches, and puts on the board the special that each match earns.
pub(super) fn leave_rewards(wave: ResMut<Wave>, mut board: BoardMut) {
    let wave = wave.into_inner();
    if !wave.earns_rewards() || wave.number() > REWARDING_WAVES {
        return;
    }
    let swapped = wave.opening_swap();
    // A match is one run, or several that share cells. Each pass takes one match off the front.
    let mut ungrouped = &mut wave.runs[..];
    while !ungrouped.is_empty() {
        let joined = gather_match(ungrouped, &wave.shared);
        let (runs, later) = ungrouped.split_at_mut(joined);
        ungrouped = later;
        let Some((kind, usual_cell)) = reward(runs, &wave.shared) else { continue };
        let wanted = swapped_cell_in(runs, swapped).unwrap_or(usual_cell);
        let Some(cell) = free_cell(wanted, runs, &wave.absorbed) else { continue };
        let special = Piece::new(kind, runs[0].colour);
        board.put(cell, special);
        wave.rewards.push((cell, special));
    }
}

/// The cell of the match that the player swapped a candy into, if there is one.
fn swapped_cell_in(runs: &[Run], swap: Option<Swap>) -> Option<Cell> {
    let swap = swap?;
    [swap.to, swap.from].into_iter().find(|cell| runs.iter().any(|run| run.holds(*cell)))
}

/// The cell for a reward: `wanted`, unless a candy that absorbed its hit is still there. Then it is
/// the match's first free cell, if there is one.
fn free_cell(wanted: Cell, runs: &[Run], absorbed: &CellSet) -> Option<Cell> {
    if !absorbed.contains(wanted) {
        return Some(wanted);
    }
    runs.iter().flat_map(Run::cells).filter(|cell| !absorbed.contains(*cell)).min()
}

/// Moves the runs of one match to the front, and returns how many they are. The match is the first
/// run and all that are joined to it by `shared` cells, directly or through other runs.
fn gather_match(runs: &mut [Run], shared: &CellSet) -> usize {
    // The first `joined` runs are in the match. The first `searched` of those have had their shared
    // cells followed to other runs.
    let mut joined = 1;
    let mut searched = 0;
    while searched < joined {
        for cell in runs[searched].cells().filter(|cell| shared.contains(*cell)) {
            while let Some(other) = runs[joined..].iter().position(|run| run.holds(cell)) {
                runs.swap(joined, joined + other);
                joined += 1;
            }
        }
        searched += 1;
    }
    joined
}

/// The special that a match earns, and the cell that it goes on if the match has no swapped cell.
/// It is `None` for a plain line of three.
fn reward(runs: &[Run], shared: &CellSet) -> Option<(&'static Kind, Cell)> {
    if let Some(run) = longest_line(runs)
        && run.len() >= BOMB_LINE
    {
        return Some((&Kind::BOMB, middle(run)));
    }
    // A plugin's shape comes next. Of several, the one whose middle is first in reading order wins.
    let shapes = runs.iter().filter_map(|run| match run.form {
        RunForm::Shape(shape) => Some((shape.reward, middle(run))),
        _ => None,
    });
    if let Some(first) = shapes.min_by_key(|(_, cell)| *cell) {
        return Some(first);
    }
    // Runs that cross, as in an L or a T, leave a wrapped candy where they meet.
    if runs.len() >= 2 {
        let crossing =
            runs.iter().flat_map(Run::cells).filter(|cell| shared.contains(*cell)).min()?;
        return Some((&Kind::WRAPPED, crossing));
    }
    // A line of four leaves a candy whose stripes cross that line.
    match runs[0].form {
        RunForm::Row(4) => Some((&Kind::STRIPED_DOWN, middle(&runs[0]))),
        RunForm::Column(4) => Some((&Kind::STRIPED_ACROSS, middle(&runs[0]))),
        _ => None,
    }
}

/// The longest straight run. In a tie a row beats a column, and then reading order decides.
fn longest_line(runs: &[Run]) -> Option<&Run> {
    let lines = runs.iter().filter(|run| !matches!(run.form, RunForm::Shape(_)));
    lines.min_by_key(|run| (Reverse(run.len()), matches!(run.form, RunForm::Column(_)), run.start))
}

/// The middle cell of a run, or the later of the two if its length is even.
fn middle(run: &Run) -> Cell {
    run.cell(run.len() / 2)
}
