//! Cells, their sides, and the size of a board.

use std::{
    fmt::{self, Write},
    str::FromStr,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::arcade::{refusal::Refusal, text::quoted};

/// The most rows or columns that a board can have, since a column is named by one letter.
pub(crate) const MAX_SIDE: usize = 26;

/// A place on a board, written `e4`: the fifth column of the fourth row. Cells sort in reading
/// order.
///
/// As a component it says where an entity is. Keep to one such entity a cell, because saves find
/// entities by their cell. These entities are despawned when the game is left.
#[derive(
    Component,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[reflect(Component)]
#[serde(into = "String", try_from = "String")]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at this row and column, both counted from 0.
    ///
    /// # Panics
    /// If either is 26 or more. Parse a player's input instead, which refuses such cells.
    pub const fn new(row: usize, column: usize) -> Self {
        assert!(row < MAX_SIDE && column < MAX_SIDE, "boards end at z26");
        Self { row: row as u8, column: column as u8 }
    }

    /// Its row, 0 at the top.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// Its column, 0 at the left.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The cell so many rows down and columns to the right, or `None` if that is outside a1 to z26.
    pub fn offset(self, down: isize, right: isize) -> Option<Self> {
        let row = self.row().checked_add_signed(down)?;
        let column = self.column().checked_add_signed(right)?;
        (row < MAX_SIDE && column < MAX_SIDE).then(|| Self::new(row, column))
    }

    /// The neighbouring cell on this side, or `None` if that is outside a1 to z26.
    pub fn beside(self, side: Side) -> Option<Self> {
        match side {
            Side::Up => self.offset(-1, 0),
            Side::Left => self.offset(0, -1),
            Side::Right => self.offset(0, 1),
            Side::Down => self.offset(1, 0),
        }
    }

    /// The cells that share a side with it, in reading order. Some may lie off a small board.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Side::ALL.into_iter().filter_map(move |side| self.beside(side))
    }

    /// The letter that names its column.
    pub const fn letter(self) -> char {
        (b'a' + self.column) as char
    }
}

impl Cell {
    /// The cells of the rectangle that has these two cells as opposite corners, in reading order.
    pub(crate) fn rectangle_to(self, other: Self) -> impl Iterator<Item = Self> {
        let columns = self.column.min(other.column)..=self.column.max(other.column);
        let rows = self.row.min(other.row)..=self.row.max(other.row);
        rows.flat_map(move |row| columns.clone().map(move |column| Self { row, column }))
    }
}

/// Every word of the text that is a cell's name, such as `e4`, as a cell.
pub(crate) fn cells_named_in(text: &str) -> impl Iterator<Item = Cell> {
    text.split(|c: char| !c.is_alphanumeric()).filter_map(|word| word.parse().ok())
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // JSON names dozens of cells after each move, and `write!` takes several times as long.
        let number = self.row + 1;
        f.write_char(self.letter())?;
        if number >= 10 {
            f.write_char(char::from(b'0' + number / 10))?;
        }
        f.write_char(char::from(b'0' + number % 10))
    }
}

impl FromStr for Cell {
    type Err = Refusal;

    /// Reads a name such as `e4`, in either letter case. Any cell from a1 to z26 is accepted.
    fn from_str(name: &str) -> Result<Self, Refusal> {
        let is_number = |digits: &[u8]| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
        let letter = match name.as_bytes() {
            [letter, digits @ ..] if letter.is_ascii_alphabetic() && is_number(digits) => letter,
            _ => return Err(Refusal::unknown_command(name, "e4")),
        };
        let column = usize::from(letter.to_ascii_lowercase() - b'a');
        match name[1..].parse() {
            Ok(row @ 1..=MAX_SIDE) => Ok(Self::new(row - 1, column)),
            _ => Err(Refusal::new("off_board", format!("{} is not on the board.", quoted(name)))),
        }
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> Self {
        cell.to_string()
    }
}

impl TryFrom<String> for Cell {
    type Error = Refusal;

    fn try_from(name: String) -> Result<Self, Refusal> {
        name.parse()
    }
}

/// Puts an entity on the floor of a cell, under whatever stands there: jelly, a portal, a trap.
///
/// Such an entity has no [`Cell`], which is for the piece above. It is despawned when the game is
/// left, and [`save_floor`](crate::ArcadeApp::save_floor) keeps it through saves and undo.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[reflect(Component)]
pub struct OnFloor(pub Cell);

/// A side of a cell, and so the way that an arrow key points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    /// Towards row 1.
    Up,
    /// Towards column a.
    Left,
    /// Away from column a.
    Right,
    /// Away from row 1.
    Down,
}

impl Side {
    /// All four, in reading order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The word that players type for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Left => "left",
            Self::Right => "right",
            Self::Down => "down",
        }
    }
}

/// How many rows and columns a board has, written `9x12`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    /// A board of this many rows and columns.
    ///
    /// # Panics
    /// If either is over 26.
    pub const fn new(rows: usize, columns: usize) -> Self {
        assert!(rows <= MAX_SIDE && columns <= MAX_SIDE, "boards end at z26");
        Self { rows: rows as u8, columns: columns as u8 }
    }

    /// Its height in cells.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// Its width in cells.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// Whether the cell lies within it.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Cell { row, column }))
    }

    /// Returns the cell if it is on the board. Otherwise the refusal says where the board ends.
    pub fn check(self, cell: Cell) -> Result<Cell, Refusal> {
        if self.contains(cell) {
            return Ok(cell);
        }
        let last = self.cells().last().unwrap_or_default();
        Err(Refusal::new("off_board", format!("{cell} is not on the board, which ends at {last}.")))
    }

    /// The cell's position in reading order.
    pub(crate) const fn index(self, cell: Cell) -> usize {
        cell.row() * self.columns() + cell.column()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
