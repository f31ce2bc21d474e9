//! Dealing a room that is proven to need no guess, at a stated difficulty.
//!
//! A seed must deal the same room for good, so nothing here may change what it draws or accepts.

use glyphcade::prelude::*;

use super::{Difficulty, PRIZE_COUNT, ROOM, cells::Cells, reasoning::Knowledge};

/// How many rooms are tried. A hard one takes about 8 tries on average, so this is never reached.
const MOST_TRIES: usize = 1_000;
/// More random numbers than any room is likely to use.
const NUMBERS_APART: usize = 10_000;
/// A medium room needs at most so many comparisons, and a hard one needs more.
const MOST_COMPARISONS_IN_MEDIUM: usize = 3;

/// Hides the prizes at random, again and again, until the room is of this difficulty.
pub(super) fn generate(difficulty: Difficulty, rng: &mut GameRng) -> Result<Knowledge, Refusal> {
    // Each difficulty starts elsewhere in the seed's numbers, or one room would give away another.
    for _ in 0..difficulty as usize * NUMBERS_APART {
        rng.below(1);
    }
    for _ in 0..MOST_TRIES {
        let mut cells: Vec<Cell> = ROOM.cells().collect();
        rng.shuffle(&mut cells);
        let (prizes, empty) = cells.split_at(PRIZE_COUNT);
        if let Some(room) = with_fewest_clues(prizes, empty, difficulty)
            && is_as_hard_as(room, difficulty)
        {
            return Ok(room);
        }
    }
    Err(Refusal::new("bad_option", "no room was found for this seed. Try another."))
}

/// Opens all the empty cells, and then closes in turn each that the room can be cleared without.
/// Returns `None` if it cannot be cleared even with all of them open.
fn with_fewest_clues(prizes: &[Cell], empty: &[Cell], difficulty: Difficulty) -> Option<Knowledge> {
    let mut room =
        Knowledge::new(prizes.iter().copied().collect(), empty.iter().copied().collect());
    times_stuck(room, difficulty)?;
    for &cell in empty {
        let without = Knowledge { open: room.open - Cells::only(cell), ..room };
        if times_stuck(without, difficulty).is_some() {
            room = without;
        }
    }
    Some(room)
}

/// Clears the room with the reasoning that a difficulty allows, or returns `None` if it cannot.
///
/// It counts how often no single clue helped. Each time, it makes every comparison that there is,
/// so no player can manage with fewer comparisons than this count.
fn times_stuck(mut room: Knowledge, difficulty: Difficulty) -> Option<usize> {
    let counts_prizes_left = difficulty == Difficulty::Hard;
    let mut times = 0;
    loop {
        room.learn_all_that_is_simple(counts_prizes_left);
        if room.is_cleared() {
            return Some(times);
        }
        if difficulty == Difficulty::Easy {
            return None;
        }
        let comparisons = room.comparisons(counts_prizes_left);
        if comparisons.is_empty() {
            return None;
        }
        for comparison in &comparisons {
            room.learn(comparison);
        }
        times += 1;
    }
}

/// Whether a room that can be cleared needs as many comparisons as its difficulty says, in whatever
/// order the player makes them.
fn is_as_hard_as(room: Knowledge, difficulty: Difficulty) -> bool {
    // The number of prizes left must not offer a way round the comparisons.
    let fewest = times_stuck(room, Difficulty::Hard).unwrap_or_default();
    match difficulty {
        Difficulty::Easy => true,
        Difficulty::Medium => fewest >= 1 && is_always_cleared_by(room, MOST_COMPARISONS_IN_MEDIUM),
        Difficulty::Hard => fewest > MOST_COMPARISONS_IN_MEDIUM,
    }
}

/// Whether so many comparisons of two clues clear the room, whichever of them the player finds.
fn is_always_cleared_by(mut room: Knowledge, comparisons: usize) -> bool {
    room.learn_all_that_is_simple(false);
    if room.is_cleared() || comparisons == 0 {
        return room.is_cleared();
    }
    room.comparisons(false).iter().all(|comparison| {
        let mut next = room;
        next.learn(comparison);
        is_always_cleared_by(next, comparisons - 1)
    })
}
