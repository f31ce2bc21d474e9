//! A board or a floor as a level file draws it: one word for each cell.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use crate::arcade::grid::{Cell, Size};

/// Columns are padded to at most this width. A longer word sticks out of its column.
const WIDEST_COLUMN: usize = 3;

#[derive(Clone, PartialEq)]
pub(crate) struct Drawing {
    size: Size,
    /// In reading order.
    words: Vec<String>,
}

impl Drawing {
    pub fn new<W: ToString>(size: Size, word_at: impl FnMut(Cell) -> W) -> Self {
        Self { size, words: size.cells().map(word_at).map(|word| word.to_string()).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &str)> {
        self.size.cells().zip(self.words.iter().map(String::as_str))
    }

    /// The rows as text, with every word padded to the same width, which is at least `least_width`.
    pub fn rows(&self, least_width: usize) -> Vec<String> {
        let longest_word = self.words.iter().map(|word| word.chars().count()).max().unwrap_or(0);
        let width = longest_word.min(WIDEST_COLUMN).max(least_width);
        let mut rows = Vec::new();
        for words in self.words.chunks(self.size.columns()) {
            let padded: Vec<String> = words.iter().map(|word| format!("{word:<width$}")).collect();
            rows.push(padded.join(" ").trim_end().to_owned());
        }
        rows
    }
}

impl Index<Cell> for Drawing {
    type Output = String;

    fn index(&self, cell: Cell) -> &String {
        &self.words[self.size.index(cell)]
    }
}

impl IndexMut<Cell> for Drawing {
    fn index_mut(&mut self, cell: Cell) -> &mut String {
        &mut self.words[self.size.index(cell)]
    }
}

/// Writes the drawing as a multi-line TOML string. The words are not escaped.
impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"\"\"\n{}\n\"\"\"", self.rows(1).join("\n"))
    }
}
