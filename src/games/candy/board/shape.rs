//! Runs, and the shapes that plugins add to them.

use super::{Colour, Kind};
use crate::arcade::grid::Cell;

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
    /// The first `len` are the places of its candies, in reading order. The rest are unused.
    offsets: [Offset; Self::MAX_SIDE * Self::MAX_SIDE],
    len: usize,
    /// The special that a match with this shape leaves.
    pub(crate) reward: &'static Kind,
}

/// Rows down and columns to the right, from a shape's top left corner.
pub(super) type Offset = (usize, usize);

impl Shape {
    pub(super) const MAX_SIDE: usize = 5;

    /// A shape drawn with `X` for a candy and `.` for any cell. A match that holds it leaves
    /// `reward`, unless it earns a colour bomb.
    ///
    /// # Panics
    /// If it has fewer than three candies, is larger than 5x5, or has none in its first row or
    /// column. In a `static`, that is a compile error.
    pub const fn new(drawing: &[&str], reward: &'static Kind) -> Self {
        assert!(drawing.len() <= Self::MAX_SIDE, "a shape has five rows at most");
        let mut offsets = [(0, 0); Self::MAX_SIDE * Self::MAX_SIDE];
        let mut len = 0;
        let mut has_first_column = false;
        // A `const fn` cannot have `for` loops.
        let mut row = 0;
        while row < drawing.len() {
            let marks = drawing[row].as_bytes();
            let mut column = 0;
            assert!(marks.len() <= Self::MAX_SIDE, "a shape has five columns at most");
            while column < marks.len() {
                if marks[column] == b'X' {
                    offsets[len] = (row, column);
                    len += 1;
                    has_first_column |= column == 0;
                }
                column += 1;
            }
            row += 1;
        }
        assert!(len >= 3, "a shape has at least three candies, drawn as X");
        assert!(
            offsets[0].0 == 0 && has_first_column,
            "a shape starts in its first row and column"
        );
        Self { offsets, len, reward }
    }

    /// The places of its candies, in reading order.
    pub(crate) fn offsets(&self) -> impl Iterator<Item = Offset> {
        self.offsets[..self.len].iter().copied()
    }

    /// The steps down and to the right that lead from its corner to its candies.
    pub(super) fn seen_from_corner(&self) -> impl Iterator<Item = (isize, isize)> {
        self.offsets().map(|(down, along)| (down as isize, along as isize))
    }

    /// The steps down and to the right that lead from one of its candies to each of the others.
    pub(super) fn seen_from(&self, (row, column): Offset) -> impl Iterator<Item = (isize, isize)> {
        let steps = self.seen_from_corner();
        steps
            .map(move |(down, along)| (down - row as isize, along - column as isize))
            .filter(|step| *step != (0, 0))
    }
}

/// How a run's candies lie. A row or a column comes with its length.
#[derive(Debug, Clone, Copy)]
pub(crate) enum RunForm {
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
    pub(crate) form: RunForm,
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
            RunForm::Row(len) | RunForm::Column(len) => len,
            RunForm::Shape(shape) => shape.len,
        }
    }

    /// Its cell at this index, counting from 0 in reading order.
    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let (down, along) = match self.form {
            RunForm::Row(_) => (0, index),
            RunForm::Column(_) => (index, 0),
            RunForm::Shape(shape) => shape.offsets[index],
        };
        Cell::new(self.start.row() + down, self.start.column() + along)
    }

    pub(crate) fn is_line_of_three(&self) -> bool {
        matches!(self.form, RunForm::Row(3) | RunForm::Column(3))
    }

    /// Whether the cell is one of its cells.
    pub(crate) fn holds(&self, cell: Cell) -> bool {
        self.cells().any(|in_run| in_run == cell)
    }
}
