//! What a puzzle adds to the rules: its goal, and a record of the swaps made so far.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Step, Wave, judging::judge, swap::swap_candies};
use crate::{
    arcade::labels::Core,
    games::candy::{
        board::{Board, Goals, Swap},
        level::Level,
    },
};

const GOAL: &str = "candies";

/// The swaps so far, from which a hint works out how far to undo.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PuzzleLine(pub Vec<Swap>);

/// The systems that run in puzzles only.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct PuzzleRules;

pub(super) fn plugin(app: &mut App) {
    let note_swap = note_swap.after(swap_candies).run_if(is_puzzle);
    let count_candies = count_candies.before(judge).run_if(is_puzzle);
    app.add_systems(Step::Swap, note_swap.in_set(PuzzleRules).in_set(Core))
        .add_systems(Step::Judge, count_candies.in_set(PuzzleRules).in_set(Core));
}

fn is_puzzle(level: Res<Level>) -> bool {
    level.is_puzzle
}

fn candies_on(board: &Board) -> u64 {
    board.pieces().filter(|(_, piece)| piece.is_candy()).count() as u64
}

/// Gives a puzzle with no goal and no target the goal of clearing every candy.
pub(super) fn add_goal(level: Res<Level>, board: Board, mut goals: ResMut<Goals>) {
    if goals.is_empty() && level.target().is_none() {
        goals.add(GOAL, candies_on(&board));
    }
}

/// Sets the goal of clearing every candy, if the puzzle has it, to the number still on the board.
fn count_candies(board: Board, mut goals: ResMut<Goals>) {
    goals.set_left(GOAL, candies_on(&board));
}

/// Adds the swap to those made so far, which a hint replays.
fn note_swap(wave: Res<Wave>, mut line: ResMut<PuzzleLine>) {
    line.0.push(wave.swap());
}
