//! What a special can do when it fires.

use super::{Colour, Goals, Piece};
use crate::arcade::{
    grid::{Cell, CellSet, MAX_SIDE},
    random::GameRng,
};

/// A special going off. Its [`Kind`](super::Kind) gets one of these and says what it hits, and
/// plugins may then [change it](crate::candy::Wave::change_blasts).
///
/// Any special that it hits fires too. Nothing leaves the board until all have fired.
pub struct Blast<'a> {
    pub(crate) centre: Cell,
    pub(crate) specials: &'a [Piece],
    /// Every cell of the board that is not a hole.
    pub(crate) cells: CellSet,
    pub(crate) piece: &'a dyn Fn(Cell) -> Option<Piece>,
    /// What the wave had hit before this blast, and the blockers that lie beside its runs.
    pub(crate) touched: CellSet,
    pub(crate) hit: CellSet,
    pub(crate) spared: CellSet,
    pub(crate) goals: &'a Goals,
    pub(crate) rng: &'a mut GameRng,
}

impl Blast<'_> {
    /// What goes off: one special, or the two pieces of a swap that makes a blast of its own.
    pub fn specials(&self) -> &[Piece] {
        self.specials
    }

    /// The cells that this wave has not hit so far, leaving out the blockers beside its runs.
    pub fn untouched(&self) -> CellSet {
        self.cells - self.touched - self.hit
    }

    /// The level's goals. Each knows the cells where a hit would help it.
    pub fn goals(&self) -> &Goals {
        self.goals
    }

    /// The game's random number generator, for a blast that picks its cells by chance.
    pub fn rng(&mut self) -> &mut GameRng {
        self.rng
    }

    /// The special's cell. For a swap of two specials, it is the cell that the picked one moved to.
    pub fn centre(&self) -> Cell {
        self.centre
    }

    /// The piece at a cell, hit already or not.
    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        (self.piece)(cell)
    }

    /// Hits one cell. A hole, or a cell off the board, is passed over.
    pub fn hit(&mut self, cell: Cell) {
        if self.cells.contains(cell) {
            self.hit.insert(cell);
        }
    }

    /// Hits every cell that passes the test.
    pub fn hit_where(&mut self, test: impl Fn(Cell) -> bool) {
        self.hit = self.hit | self.cells.iter().filter(|cell| test(*cell)).collect();
    }

    /// Stops this blast from hitting a cell, even if `hit` is called for the cell later. A run or
    /// another blast may still hit the cell.
    pub fn spare(&mut self, cell: Cell) {
        self.spared.insert(cell);
    }

    /// Spares every cell that passes the test. With `|_| true`, the blast is stopped.
    pub fn spare_where(&mut self, test: impl Fn(Cell) -> bool) {
        self.spared = self.spared | self.cells.iter().filter(|cell| test(*cell)).collect();
    }

    /// Hits its row, and `reach` rows on either side.
    pub fn hit_rows(&mut self, reach: usize) {
        self.hit_area(reach, MAX_SIDE);
    }

    /// Hits its column, and `reach` columns on either side.
    pub fn hit_columns(&mut self, reach: usize) {
        self.hit_area(MAX_SIDE, reach);
    }

    /// Hits the square that reaches `reach` cells to each side.
    pub fn hit_square(&mut self, reach: usize) {
        self.hit_area(reach, reach);
    }

    /// Hits every candy of this colour.
    pub fn hit_colour(&mut self, colour: Colour) {
        let piece = self.piece;
        self.hit_where(|cell| piece(cell).and_then(Piece::colour) == Some(colour));
    }

    /// Hits every candy of the colour that the board has most of, as a colour bomb does.
    pub(crate) fn hit_commonest_colour(&mut self) {
        let mut cells = [CellSet::default(); Colour::ALL.len()];
        for cell in self.cells.iter() {
            if let Some(colour) = self.piece(cell).and_then(Piece::colour) {
                cells[colour as usize].insert(cell);
            }
        }
        // The first colour must win a tie. `max_by_key` takes the last of equals, hence `rev`.
        self.hit = self.hit | cells.into_iter().rev().max_by_key(CellSet::len).unwrap_or_default();
    }

    /// Hits every cell that is at most this many rows and columns from the centre.
    fn hit_area(&mut self, rows: usize, columns: usize) {
        self.hit = self.hit | self.cells.around(self.centre, rows, columns);
    }
}
