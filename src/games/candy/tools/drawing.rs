//! A board or a floor as a level file draws it: one word for each cell.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use crate::arcade::grid::{Cell, Size};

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

    /// Its rows, with the columns lined up at least so wide.
    pub fn rows(&self, least_width: usize) -> Vec<String> {
        let width =
            self.words.iter().map(|word| word.chars().count().min(3)).fold(least_width, usize::max);
        let row = |words: &[String]| {
            let padded: Vec<String> = words.iter().map(|word| format!("{word:<width$}")).collect();
            padded.join(" ").trim_end().to_owned()
        };
        self.words.chunks(self.size.columns()).map(row).collect()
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

/// As a TOML value, for words that need no escaping.
impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"\"\"\n{}\n\"\"\"", self.rows(1).join("\n"))
    }
}
