//! The swap that starts a move.

use std::{fmt, str::FromStr};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::LegalSwaps;
use crate::{games::candy::MOVES_RANGE, prelude::*};

/// Two cells whose candies change places, written `e4 e5`.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(into = "String", try_from = "String")]
pub struct Swap {
    /// Where the picked candy starts.
    pub from: Cell,
    /// Where it ends: the centre of a blast, when two specials are swapped.
    pub to: Cell,
}

impl fmt::Display for Swap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.from, self.to)
    }
}

/// Reads `e4 e5`, `swap e4 e5`, `E4,E5`, `e4-e5`, `e4e5` and `e4 down`.
impl FromStr for Swap {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        let unknown = || Refusal::unknown_command(line, "e4 e5");
        let small = line.trim().to_lowercase();
        let cells = small.strip_prefix("swap ").unwrap_or(&small).trim_start();
        let first_end =
            cells.char_indices().skip(1).find(|(_, c)| !c.is_ascii_digit()).ok_or_else(unknown)?.0;
        let (first, second) = cells.split_at(first_end);
        let second = second.trim_start_matches([' ', ',', '-']);
        let cell = |name: &str| {
            name.parse::<Cell>()
                .map_err(|why| if why.code() == "off_board" { why } else { unknown() })
        };
        let from = cell(first)?;
        let to = match Side::ALL.into_iter().find(|side| side.name() == second) {
            Some(side) => from.beside(side).ok_or_else(|| {
                Refusal::new("off_board", format!("{from} is at the edge of the board."))
            })?,
            None => cell(second)?,
        };
        Ok(Self { from, to })
    }
}

impl From<Swap> for String {
    fn from(swap: Swap) -> Self {
        swap.to_string()
    }
}

impl TryFrom<String> for Swap {
    type Error = Refusal;

    fn try_from(line: String) -> Result<Self, Refusal> {
        line.parse()
    }
}

/// How many moves have been made, and how many are left.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Moves {
    made: u32,
    left: u32,
    granted: u32,
}

impl Moves {
    pub(crate) fn new(limit: u32) -> Self {
        Self { left: limit, ..default() }
    }

    /// How many the player has made.
    pub fn made(&self) -> u32 {
        self.made
    }

    /// How many the player has left.
    pub fn left(&self) -> u32 {
        self.left
    }

    /// Gives the player more moves, up to 10,000 in the whole game, so that every game ends.
    pub fn grant(&mut self, moves: u32) {
        let moves = moves.min(*MOVES_RANGE.end() as u32 - self.made - self.left);
        self.left += moves;
        self.granted += moves;
    }

    pub(super) fn add_up_to(&self, limit: u32) -> bool {
        let all = u64::from(self.made) + u64::from(self.left);
        MOVES_RANGE.contains(&all) && all == u64::from(limit) + u64::from(self.granted)
    }
}

/// What the last move did, for the screen.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LastMove {
    pub swap: Option<Swap>,
    pub gained: u64,
    pub waves: u32,
    pub shuffled: bool,
    /// No shuffle could make the board ready.
    pub stuck: bool,
}

/// Refuses a swap that is not legal, with the reason.
pub(crate) fn check_swap(
    In(swap): In<Swap>,
    board: Board,
    legal: Res<LegalSwaps>,
    status: Res<Status>,
) -> Result<(), Refusal> {
    status.require_playing()?;
    let Swap { from, to } = swap;
    board.size().check(from).and(board.size().check(to))?;
    if from.neighbours().all(|neighbour| neighbour != to) {
        return Err(Refusal::new("not_adjacent", format!("{from} and {to} do not share a side.")));
    }
    for cell in [from, to] {
        let what = match board.piece(cell) {
            Some(piece) if piece.kind.swaps => continue,
            Some(piece) => piece.name(),
            None => "a hole".to_owned(),
        };
        return Err(Refusal::new(
            "not_swappable",
            format!("{cell} cannot be swapped: it is {what}."),
        ));
    }
    if !legal.contains(swap) {
        return Err(Refusal::new(
            "no_match",
            format!("Swapping {from} and {to} makes no run of three."),
        ));
    }
    Ok(())
}

pub(super) fn swap_candies(
    wave: Res<Wave>,
    mut board: BoardMut,
    mut moves: ResMut<Moves>,
    mut last_move: ResMut<LastMove>,
) {
    let swap = wave.swap();
    board.exchange(swap.from, swap.to);
    moves.made += 1;
    moves.left -= 1;
    *last_move = LastMove { swap: Some(swap), ..default() };
}
