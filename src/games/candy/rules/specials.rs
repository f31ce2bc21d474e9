//! `Step::Fire`, and what swapping specials does.

use bevy::prelude::*;

use crate::{arcade::grid::MAX_SIDE, games::candy::board::Grid, prelude::*};

/// A special going off. Its [`Kind`] gets one of these, and says what it hits.
///
/// Nothing leaves the board until every special has fired, so their order does not matter.
pub struct Blast<'a> {
    centre: Cell,
    cells: &'a CellSet,
    piece: &'a dyn Fn(Cell) -> Option<Piece>,
    hit: &'a mut CellSet,
    /// Every bomb in a wave hits the same colour, so only the first needs to count.
    bomb_fired: bool,
}

impl Blast<'_> {
    /// Where the special lies.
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
        *self.hit = *self.hit | self.cells.iter().filter(|cell| test(*cell)).collect();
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

    pub(crate) fn hit_commonest_colour(&mut self) {
        if std::mem::replace(&mut self.bomb_fired, true) {
            return;
        }
        let mut cells = [CellSet::default(); Colour::ALL.len()];
        for cell in self.cells.iter() {
            if let Some(colour) = self.piece(cell).and_then(Piece::colour) {
                cells[colour as usize].insert(cell);
            }
        }
        // Of equals, `max_by_key` takes the last, and the first colour wins a tie.
        *self.hit =
            *self.hit | cells.into_iter().rev().max_by_key(CellSet::len).unwrap_or_default();
    }

    fn hit_area(&mut self, rows: usize, columns: usize) {
        let span = |centre: usize, reach| {
            (centre.saturating_sub(reach), centre.saturating_add(reach).min(MAX_SIDE - 1))
        };
        let ((top, bottom), (left, right)) =
            (span(self.centre.row(), rows), span(self.centre.column(), columns));
        let columns = (2 << right) - (1 << left);
        for row in top..=bottom {
            self.hit.rows[row] |= self.cells.rows[row] & columns;
        }
    }
}

pub(super) fn fire_specials(wave: ResMut<Wave>, board: Board) {
    let (wave, cells) = (wave.into_inner(), board.cells());
    let piece = &|cell| board.piece(cell);
    let mut blast =
        Blast { centre: default(), cells: &cells, piece, hit: &mut wave.hit, bomb_fired: false };
    let mut done = wave.spent;
    loop {
        let fresh = *blast.hit - done;
        if fresh.is_empty() {
            return;
        }
        done = done | fresh;
        for cell in fresh.iter() {
            if let Some(piece) = board.piece(cell)
                && let Some(fire) = piece.kind.blast
            {
                wave.fired.push((cell, piece));
                blast.centre = cell;
                fire(&mut blast);
            }
        }
    }
}

/// If either swapped candy is a bomb, or both are special, makes their hits and returns true.
pub(super) fn hit_with_swapped_specials(
    wave: &mut Wave,
    grid: &Grid,
    pieces: &mut Query<(&Cell, &mut Piece)>,
) -> bool {
    let Swap { from, to } = wave.swap();
    let piece_at = |cell| pieces.get(grid.entity(cell)?).ok().map(|(_, piece)| *piece);
    let (Some(a), Some(b)) = (piece_at(from), piece_at(to)) else { return false };
    let is_bomb = |piece: Piece| piece.is(&Kind::BOMB);
    if is_bomb(a) != is_bomb(b) {
        let (bomb, partner, other) = if is_bomb(a) { (from, to, b) } else { (to, from, a) };
        wave.spent.insert(bomb);
        wave.hit = wave.hit | [bomb, partner].into_iter().collect();
        spread_over_colour(other, wave, pieces);
        return true;
    }
    if !(a.is_special() && b.is_special()) {
        return false;
    }
    let swapped: CellSet = [from, to].into_iter().collect();
    wave.hit = wave.hit | swapped;
    let mut blast = Blast {
        centre: to,
        cells: &grid.cells,
        piece: &piece_at,
        hit: &mut wave.hit,
        bomb_fired: false,
    };
    let count = |test: fn(Piece) -> bool| usize::from(test(a)) + usize::from(test(b));
    match (count(is_striped), count(|piece| piece.is(&Kind::WRAPPED))) {
        _ if is_bomb(a) => blast.hit_square(MAX_SIDE),
        (0, 2) => blast.hit_square(2),
        (2, reach @ 0) | (1, reach @ 1) => {
            blast.hit_rows(reach);
            blast.hit_columns(reach);
        }
        // A plugin's special has no line in the table, so both fire as usual.
        _ => return true,
    }
    wave.spent = swapped;
    true
}

/// Hits every candy of the model's colour, and first makes the plain ones special like it.
fn spread_over_colour(model: Piece, wave: &mut Wave, pieces: &mut Query<(&Cell, &mut Piece)>) {
    let Some(colour) = model.colour() else { return };
    for (&cell, mut piece) in pieces.iter_mut().filter(|(_, piece)| piece.colour() == Some(colour))
    {
        wave.hit.insert(cell);
        if piece.is(&Kind::PLAIN) {
            let kind = match (is_striped(model), (cell.row() + cell.column()) % 2) {
                (true, 0) => &Kind::STRIPED_ACROSS,
                (true, _) => &Kind::STRIPED_DOWN,
                (false, _) => model.kind,
            };
            *piece = Piece::new(kind, colour);
        }
    }
}

fn is_striped(piece: Piece) -> bool {
    piece.is(&Kind::STRIPED_ACROSS) || piece.is(&Kind::STRIPED_DOWN)
}
