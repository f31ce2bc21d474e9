//! A swap, as it is written.

use std::{
    fmt::{self, Write},
    str::FromStr,
};

use serde::{Deserialize, Serialize};

use crate::arcade::{
    grid::{Cell, Side},
    refusal::Refusal,
};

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
        self.from.fmt(f)?;
        f.write_char(' ')?;
        self.to.fmt(f)
    }
}

/// Reads `e4 e5`, `swap e4 e5`, `E4,E5`, `e4-e5`, `e4e5` and `e4 down`.
impl FromStr for Swap {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        let unknown = || Refusal::unknown_command(line, "e4 e5");
        let lowercase = line.trim().to_lowercase();
        let cells = lowercase.strip_prefix("swap ").unwrap_or(&lowercase).trim_start();
        // The first cell is a letter and then digits, so it ends at the next character that is no
        // digit.
        let mut after_letter = cells.char_indices().skip(1);
        let (first_end, _) = after_letter.find(|(_, c)| !c.is_ascii_digit()).ok_or_else(unknown)?;
        let (first, second) = cells.split_at(first_end);
        let second = second.trim_start_matches([' ', ',', '-']);
        // Text that is not a cell's name at all makes the whole line an unknown command.
        let parse_cell = |name: &str| {
            name.parse::<Cell>()
                .map_err(|why| if why.code() == "off_board" { why } else { unknown() })
        };
        let from = parse_cell(first)?;
        // The second word is a direction, such as `down`, or else a cell.
        let to = match Side::ALL.into_iter().find(|side| side.name() == second) {
            Some(side) => from.beside(side).ok_or_else(|| {
                Refusal::new("off_board", format!("{from} is at the edge of the board."))
            })?,
            None => parse_cell(second)?,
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
