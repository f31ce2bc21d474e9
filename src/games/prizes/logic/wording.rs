//! Searches and steps of reasoning, in words.

use bevy::prelude::*;
use glyphcade::{listed, prelude::*};

use super::{
    super::Search,
    LOSING_MISS, PRIZE_COUNT,
    cells::Cells,
    reasoning::{Deduction, Knowledge},
    room::Room,
};

/// What the window calls the clues of a hint. There is a character for each cell of the room.
pub(super) const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// A cell as it is typed: its row, and then its column.
pub(super) fn coordinates(cell: Cell) -> String {
    format!("{} {}", cell.row(), cell.column())
}

pub(super) fn misses_in_words(misses: usize) -> String {
    match misses {
        0 => "no miss".to_owned(),
        1 => "1 miss".to_owned(),
        _ => format!("{misses} misses"),
    }
}

/// The reply to the search just made. The window shows all of it on the board.
pub(super) fn search_in_words(room: Room, search: Res<Search>, medium: Res<Medium>) -> String {
    let clue = room.knowledge().clue(search.cell);
    if *medium == Medium::Window {
        String::new()
    } else if search.found {
        format!("Prize {} of {PRIZE_COUNT}. Its clue is {clue}.", room.progress.found().len())
    } else {
        format!(
            "Empty: miss {} of {LOSING_MISS}. Its clue is {clue}.",
            room.progress.misses().len()
        )
    }
}

/// How a hint tells which cells it means.
pub(super) enum Names<'a> {
    /// These clues are lettered on the board, from A, and the cells that they decide are marked.
    ByLetter(&'a [Cell]),
    /// Every cell goes by its row and column.
    ByPlace(Knowledge),
}

impl Names<'_> {
    /// Such as "clue A", or "clue 3 at 2,1".
    pub fn of(&self, clue: Cell) -> String {
        match self {
            Self::ByLetter(clues) => {
                let letter = LETTERS.chars().zip(*clues).find(|(_, lettered)| **lettered == clue);
                letter.map(|(letter, _)| format!("clue {letter}")).unwrap_or_default()
            }
            Self::ByPlace(known) => {
                format!("clue {} at {},{}", known.clue(clue), clue.row(), clue.column())
            }
        }
    }

    /// What follows the words for some cells to say which they are, such as " (1,2 and 1,3)".
    fn places(&self, cells: Cells) -> String {
        let places = cells.iter().map(|cell| format!("{},{}", cell.row(), cell.column()));
        match self {
            Self::ByLetter(_) => String::new(),
            Self::ByPlace(_) => format!(" ({})", listed(places)),
        }
    }
}

/// A sentence for each step, but only one for a row of clues that have all their prizes.
pub(super) fn steps_in_words(steps: &[Deduction], names: &Names) -> Vec<String> {
    let is_satisfied_clue = |step: &Deduction| step.other.is_none() && step.prizes.is_empty();
    let mut sentences = Vec::new();
    for row in steps.chunk_by(|one, next| is_satisfied_clue(one) && is_satisfied_clue(next)) {
        let mut sentence = if is_satisfied_clue(&row[0]) {
            satisfied_in_words(row, names)
        } else {
            step_in_words(&row[0], names)
        };
        // A sentence may start with a name such as "clue 3 at 2,1".
        sentence[..1].make_ascii_uppercase();
        sentences.push(sentence);
    }
    sentences
}

/// The words for steps that each rest on a clue with no prize left to find.
fn satisfied_in_words(steps: &[Deduction], names: &Names) -> String {
    let clues = listed(steps.iter().filter_map(|step| step.fact.clue).map(|clue| names.of(clue)));
    let places = names.places(steps.iter().flat_map(|step| step.empty.iter()).collect());
    match steps {
        [_] => format!("{clues} needs no more, so the rest around it are empty{places}."),
        _ => format!("{clues} need no more, so the rest around them are empty{places}."),
    }
}

/// The words for a step that finds a prize, or that compares two facts.
fn step_in_words(step: &Deduction, names: &Names) -> String {
    let needs = step.fact.prizes;
    let cells = match step.prizes.len() {
        1 => "cell".to_owned(),
        count => format!("{count} cells"),
    };
    let prizes_left = |count: usize| match count {
        1 => "1 prize is left".to_owned(),
        _ => format!("{count} prizes are left"),
    };
    let are_prizes = match step.prizes.len() {
        1 => format!("is a prize{}", names.places(step.prizes)),
        _ => format!("are prizes{}", names.places(step.prizes)),
    };
    let are_empty = format!("are empty{}", names.places(step.empty));
    // A fact with no clue is the number of prizes left.
    let clue = step.fact.clue.map(|clue| names.of(clue));
    let Some(other) = step.other else {
        let fact = clue.map_or(prizes_left(needs), |clue| format!("{clue} needs {needs} more"));
        return format!("{fact}, so the {cells} that can still hold one {are_prizes}.");
    };
    let others = other.prizes;
    match (clue, other.clue.map(|clue| names.of(clue))) {
        (None, Some(other)) => format!(
            "{}, and {other} accounts for only {others}. So the {cells} away from it {are_prizes}.",
            prizes_left(needs)
        ),
        (Some(clue), Some(other)) if step.prizes.is_empty() => format!(
            "{clue} needs {needs} more, in cells that it shares with {other}. That is all that {other} needs, so its other cells {are_empty}."
        ),
        (Some(clue), Some(other)) => format!(
            "{clue} needs {needs} more, but the cells that it shares with {other} hold at most {others}. So its other {cells} {are_prizes}."
        ),
        (clue, None) => format!(
            "Only {}, and {} needs as many. So the cells away from it {are_empty}.",
            prizes_left(needs),
            clue.unwrap_or_default()
        ),
    }
}
