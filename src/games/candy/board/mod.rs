//! The board: an entity with a [`Cell`] and a [`Piece`] for each candy, and an index of them.

mod artwork;
mod blast;
mod colour;
mod goals;
mod index;
mod kind;
mod lanes;
mod legal;
mod masks;
mod picture;
mod piece;
mod shape;
mod swap;

use bevy::{ecs::system::SystemParam, prelude::*};

pub use blast::Blast;
pub use colour::Colour;
pub use goals::{Goal, Goals};
pub(crate) use index::{Grid, index_strays, unindex_despawned};
pub use kind::Kind;
pub use lanes::Gravity;
pub use legal::LegalSwaps;
pub(crate) use masks::BoardMasks;
pub(crate) use picture::{Picture, Slot};
pub use piece::Piece;
pub(crate) use shape::RunForm;
pub use shape::{Run, Shape};
pub use swap::Swap;

use crate::arcade::{
    grid::{Cell, CellSet, Size},
    labels::GameId,
};

/// Names Candy where the API asks for a game.
pub const CANDY: GameId = GameId::new("candy");

/// Reads the board by cell, in a system. To change it, take [`BoardMut`] instead.
#[derive(SystemParam)]
pub struct Board<'w, 's> {
    grid: Res<'w, Grid>,
    pieces: Query<'w, 's, &'static Piece>,
}

impl Board<'_, '_> {
    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.grid.size
    }

    /// Every cell that is not a hole.
    pub fn cells(&self) -> CellSet {
        self.grid.cells
    }

    /// The entity at the cell, to add components of your own to.
    pub fn entity(&self, cell: Cell) -> Option<Entity> {
        self.grid.entity(cell)
    }

    /// The piece at the cell; `None` for a hole, an empty cell or a cell off the board.
    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        self.pieces.get(self.entity(cell)?).ok().copied()
    }

    /// Every piece, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> {
        self.cells().iter().filter_map(|cell| Some((cell, self.piece(cell)?)))
    }
}

/// Reads and changes the board, in a system, and updates the index of cells with each change. A
/// system cannot take it beside [`Board`], or beside a query for [`Cell`] or [`Piece`]: query your
/// own component, and find its entity with [`entity`](Self::entity).
///
/// Spawning goes through `Commands`, so a piece put on an empty cell is seen from the next system.
#[derive(SystemParam)]
pub struct BoardMut<'w, 's> {
    pub(crate) grid: ResMut<'w, Grid>,
    pieces: Query<'w, 's, (&'static mut Cell, &'static mut Piece)>,
    commands: Commands<'w, 's>,
}

impl BoardMut<'_, '_> {
    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.grid.size
    }

    /// The entity at the cell, even one that [`put`](Self::put) has only just spawned.
    pub fn entity(&self, cell: Cell) -> Option<Entity> {
        self.grid.entity(cell)
    }

    /// Every cell that is not a hole.
    pub fn cells(&self) -> CellSet {
        self.grid.cells
    }

    /// The piece at the cell; `None` for a hole, an empty cell or a cell off the board.
    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        self.pieces.get(self.grid.entity(cell)?).ok().map(|(_, piece)| *piece)
    }

    /// Every piece, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> {
        self.cells().iter().filter_map(|cell| Some((cell, self.piece(cell)?)))
    }

    /// The cells of the pieces that pass a test. It is much quicker than going through
    /// [`pieces`](Self::pieces).
    pub fn find(&self, is_wanted: impl Fn(&Piece) -> bool) -> CellSet {
        let wanted = self.pieces.iter().filter(|(_, piece)| is_wanted(piece));
        // A piece that was just removed is still in the query, so empty cells are left out.
        wanted.map(|(cell, _)| *cell).collect::<CellSet>() - self.grid.empty
    }

    /// The cells that wait to be filled.
    pub fn gaps(&self) -> CellSet {
        self.grid.empty
    }

    pub(crate) fn is_gap(&self, cell: Cell) -> bool {
        self.grid.empty.contains(cell)
    }

    /// Turns what is at the cell into `piece`, or spawns it if the cell is empty. On a hole it does
    /// nothing.
    pub fn put(&mut self, cell: Cell, piece: Piece) {
        match self.grid.entity(cell) {
            Some(entity) => match self.pieces.get_mut(entity) {
                Ok((_, mut old)) => *old = piece,
                // Its spawn is still queued, so the query cannot see it yet.
                Err(_) => drop(self.commands.entity(entity).insert(piece)),
            },
            None if self.grid.cells.contains(cell) => {
                self.fill_gap(cell, piece);
            }
            None => {}
        }
    }

    /// Puts a piece on an empty cell, and returns its entity. That is the entity of a removed piece
    /// if one has been kept for reuse, and otherwise a new one.
    #[inline(always)]
    pub(crate) fn fill_gap(&mut self, cell: Cell, piece: Piece) -> Entity {
        let spare = self.reuse_spare(cell, piece);
        let entity = spare.unwrap_or_else(|| self.commands.spawn((cell, piece)).id());
        self.grid.replace(cell, Some(entity));
        entity
    }

    /// Turns the entity of a removed piece into this piece, if one has been kept for reuse.
    #[inline]
    fn reuse_spare(&mut self, cell: Cell, piece: Piece) -> Option<Entity> {
        let spare = self.grid.spares.as_mut()?.pop()?;
        let (mut place, mut old) = self.pieces.get_mut(spare).ok()?;
        *place = cell;
        *old = piece;
        Some(spare)
    }

    /// Despawns what is at the cell, with no score. The cell fills at the next fall.
    pub fn remove(&mut self, cell: Cell) {
        // `remove_if` misses a piece whose spawn is still queued, so that one is despawned here.
        if self.remove_if(cell, |_| true).is_none()
            && let Some(entity) = self.grid.entity(cell)
        {
            self.grid.replace(cell, None);
            self.commands.entity(entity).try_despawn();
        }
    }

    /// Removes the piece at the cell if it passes the test, and returns it.
    #[inline]
    pub(crate) fn remove_if(&mut self, cell: Cell, test: fn(Piece) -> bool) -> Option<Piece> {
        let entity = self.grid.entity(cell)?;
        let (_, mut piece) = self.pieces.get_mut(entity).ok()?;
        let removed = *piece;
        if !test(removed) {
            return None;
        }
        self.grid.replace(cell, None);
        match &mut self.grid.spares {
            Some(spares) => {
                spares.push(entity);
                // The entity is kept for reuse, so queries still see it. As a plain candy it is
                // ignored by every mechanic.
                *piece = Piece::plain(Colour::Red);
            }
            None => self.commands.entity(entity).try_despawn(),
        }
        Some(removed)
    }

    /// Exchanges the contents of two cells, unless either is a hole.
    pub fn exchange(&mut self, a: Cell, b: Cell) {
        if self.grid.cells.contains(a) && self.grid.cells.contains(b) {
            let (from_a, from_b) = (self.grid.entity(a), self.grid.entity(b));
            self.set_entity(a, from_b);
            self.set_entity(b, from_a);
        }
    }

    /// Moves the piece at `from` to the empty cell `to` if it can fall, and returns whether it did.
    #[inline]
    pub(crate) fn drop_into(&mut self, from: Cell, to: Cell) -> bool {
        let Some(entity) = self.grid.entity(from) else { return false };
        match self.pieces.get_mut(entity) {
            Ok((mut place, piece)) if piece.falls() => *place = to,
            _ => return false,
        }
        let grid = &mut *self.grid;
        grid.replace(from, None);
        grid.replace(to, Some(entity));
        true
    }

    /// Puts `entity` at the cell, in the index and in its `Cell`. `None` marks the cell as empty.
    pub(crate) fn set_entity(&mut self, cell: Cell, entity: Option<Entity>) {
        self.grid.replace(cell, entity);
        let Some(entity) = entity else { return };
        match self.pieces.get_mut(entity) {
            Ok((mut place, _)) => *place = cell,
            // Its spawn is still queued, so the query cannot see it yet.
            Err(_) => drop(self.commands.entity(entity).insert(cell)),
        }
    }
}
