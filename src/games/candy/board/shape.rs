//! Runs, and the shapes that plugins add to them.

use super::{Colour, Kind};
use crate::arcade::grid::{Cell, ones};

/// A pattern of candies of one colour that counts as a run: it is matched, it makes a swap legal,
/// and no board is dealt with one. Register it with [`add_shape`](crate::candy::CandyApp::add_shape).
///
/// ```
/// use glyphcade::prelude::*;
///
/// static SQUARE: Shape = Shape::new(&["XX", "XX"], &Kind::WRAPPED);
/// ```
///
/// It is not turned or mirrored, so add each way that it may lie.
#[derive(Debug)]
pub struct Shape {
    /// Bit `c` of entry `r` stands for the cell `r` down and `c` along from its top left corner.
    rows: [u32; Self::MAX_SIDE],
    pub(crate) reward: &'static Kind,
}

impl Shape {
    const MAX_SIDE: usize = 5;

    /// A shape drawn with `X` for a candy and `.` for any cell. A match that holds it leaves
    /// `reward`, unless it earns a colour bomb.
    ///
    /// # Panics
    /// If it has fewer than three candies, is larger than 5x5, or has none in its first row or
    /// column. In a `static`, that is a compile error.
    pub const fn new(drawing: &[&str], reward: &'static Kind) -> Self {
        assert!(drawing.len() <= Self::MAX_SIDE, "a shape has five rows at most");
        let (mut rows, mut row, mut candies, mut columns) = ([0; Self::MAX_SIDE], 0, 0, 0);
        while row < drawing.len() {
            let (marks, mut column) = (drawing[row].as_bytes(), 0);
            assert!(marks.len() <= Self::MAX_SIDE, "a shape has five columns at most");
            while column < marks.len() {
                if marks[column] == b'X' {
                    rows[row] |= 1 << column;
                    candies += 1;
                }
                column += 1;
            }
            columns |= rows[row];
            row += 1;
        }
        assert!(candies >= 3, "a shape has at least three candies, drawn as X");
        assert!(rows[0] != 0 && columns & 1 == 1, "a shape starts in its first row and column");
        Self { rows, reward }
    }

    /// Its candies as (down, along) from its top left corner, in reading order.
    pub(crate) fn offsets(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..Self::MAX_SIDE).flat_map(|down| ones(self.rows[down]).map(move |along| (down, along)))
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Form {
    Row(usize),
    Column(usize),
    Shape(&'static Shape),
}

/// Three or more adjacent candies of one colour in a line, or in a plugin's [`Shape`].
#[derive(Debug, Clone, Copy)]
pub struct Run {
    pub(crate) colour: Colour,
    /// Its top left corner.
    pub(crate) start: Cell,
    pub(crate) form: Form,
}

impl Run {
    /// The colour of its candies.
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let run = *self;
        (0..run.len()).map(move |index| run.cell(index))
    }

    pub(crate) fn len(&self) -> usize {
        match self.form {
            Form::Row(len) | Form::Column(len) => len,
            Form::Shape(shape) => shape.offsets().count(),
        }
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let (down, along) = match self.form {
            Form::Row(_) => (0, index),
            Form::Column(_) => (index, 0),
            Form::Shape(shape) => shape.offsets().nth(index).unwrap_or_default(),
        };
        Cell::new(self.start.row() + down, self.start.column() + along)
    }

    pub(crate) fn is_line_of_three(&self) -> bool {
        matches!(self.form, Form::Row(3) | Form::Column(3))
    }

    pub(crate) fn holds(&self, cell: Cell) -> bool {
        self.cells().any(|own| own == cell)
    }
}
