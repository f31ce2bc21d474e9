//! `Step::Reward`: the special that a match leaves.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::Wave;
use crate::{
    arcade::grid::{Cell, CellSet},
    games::candy::board::{BoardMut, Form, Kind, Piece, Run},
};

/// Without a limit, specials feed each other without end on large boards.
const REWARDING_WAVES: u32 = 10;

pub(super) fn leave_rewards(wave: ResMut<Wave>, mut board: BoardMut) {
    let wave = wave.into_inner();
    if !wave.earns_rewards() || wave.number() > REWARDING_WAVES {
        return;
    }
    let swapped = wave.opening_swap();
    let mut rest = &mut wave.runs[..];
    while !rest.is_empty() {
        let joined = gather_match(rest, &wave.shared);
        let (runs, later) = rest.split_at_mut(joined);
        rest = later;
        if let Some((kind, cell)) = reward(runs, &wave.shared) {
            let in_match = |cell: &Cell| runs.iter().any(|run| run.holds(*cell));
            let cell = swapped
                .and_then(|swap| [swap.to, swap.from].into_iter().find(in_match))
                .unwrap_or(cell);
            // A candy that absorbed its hit is still there, so the reward takes the first free cell.
            let free = || {
                runs.iter().flat_map(Run::cells).filter(|cell| !wave.absorbed.contains(*cell)).min()
            };
            let Some(cell) = (if wave.absorbed.contains(cell) { free() } else { Some(cell) })
            else {
                continue;
            };
            let special = Piece::new(kind, runs[0].colour);
            board.put(cell, special);
            wave.rewards.push((cell, special));
        }
    }
}

/// Moves the runs of the first run's match to the front, and returns how many they are.
fn gather_match(runs: &mut [Run], shared: &CellSet) -> usize {
    let (mut joined, mut searched) = (1, 0);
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

/// What a match earns, and its cell unless the swap decides.
fn reward(runs: &[Run], shared: &CellSet) -> Option<(&'static Kind, Cell)> {
    let middle = |run: &Run| run.cell(run.len() / 2);
    let lines = runs.iter().filter(|run| !matches!(run.form, Form::Shape(_)));
    let longest = lines
        .min_by_key(|run| (Reverse(run.len()), matches!(run.form, Form::Column(_)), run.start));
    if let Some(run) = longest.filter(|run| run.len() >= 5) {
        return Some((&Kind::BOMB, middle(run)));
    }
    let shapes = runs.iter().filter_map(|run| match run.form {
        Form::Shape(shape) => Some((shape.reward, middle(run))),
        _ => None,
    });
    if let Some(first) = shapes.min_by_key(|(_, cell)| *cell) {
        return Some(first);
    }
    if runs.len() >= 2 {
        let crossing =
            runs.iter().flat_map(Run::cells).filter(|cell| shared.contains(*cell)).min()?;
        return Some((&Kind::WRAPPED, crossing));
    }
    match runs[0].form {
        Form::Row(4) => Some((&Kind::STRIPED_DOWN, middle(&runs[0]))),
        Form::Column(4) => Some((&Kind::STRIPED_ACROSS, middle(&runs[0]))),
        _ => None,
    }
}
