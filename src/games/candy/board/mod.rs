//! The board: an entity with a [`Cell`] and a [`Piece`] for each candy, and an index of them.

mod colour;
mod picture;
mod piece;

use bevy::{ecs::system::SystemParam, prelude::*};

pub use colour::Colour;
pub(crate) use picture::{Picture, Slot};
pub use piece::{Kind, Piece};

use crate::{Cell, CellSet, Size, arcade::grid::MAX_SIDE};

/// Finds the entity at a cell. The pieces themselves live on the entities only.
#[derive(Resource, Default)]
pub(crate) struct Grid {
    pub size: Size,
    /// Every cell that is not a hole.
    pub cells: CellSet,
    /// The cells that wait to be filled.
    pub empty: CellSet,
    entities: [[Option<Entity>; MAX_SIDE]; MAX_SIDE],
}

impl Grid {
    /// The index of a board with no piece yet.
    pub fn new(size: Size, cells: CellSet) -> Self {
        Self { size, cells, empty: cells, ..default() }
    }

    pub fn entity(&self, cell: Cell) -> Option<Entity> {
        self.entities[cell.row()][cell.column()]
    }

    /// Indexes `entity` at the cell, and returns the one that was there.
    pub fn replace(&mut self, cell: Cell, entity: Option<Entity>) -> Option<Entity> {
        match entity {
            Some(_) => self.empty.remove(cell),
            None => self.empty.insert(cell),
        }
        std::mem::replace(&mut self.entities[cell.row()][cell.column()], entity)
    }
}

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

/// Changes the board, in a system, and keeps its index right. Move, spawn and despawn pieces
/// through this only. It reads too, and a system cannot take it beside [`Board`].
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

    /// Turns what is at the cell into `piece`, or spawns it if the cell is empty. A hole stays one.
    pub fn put(&mut self, cell: Cell, piece: Piece) {
        match self.grid.entity(cell) {
            Some(entity) => match self.pieces.get_mut(entity) {
                Ok((_, mut old)) => *old = piece,
                Err(_) => drop(self.commands.entity(entity).insert(piece)),
            },
            None if self.grid.cells.contains(cell) => {
                let entity = self.commands.spawn((cell, piece)).id();
                self.grid.replace(cell, Some(entity));
            }
            None => {}
        }
    }

    /// Despawns what is at the cell, with no score. The cell fills at the next fall.
    pub fn remove(&mut self, cell: Cell) {
        if let Some(entity) = self.grid.entity(cell) {
            self.grid.replace(cell, None);
            self.commands.entity(entity).despawn();
        }
    }

    /// Exchanges the contents of two cells, unless either is a hole.
    pub fn exchange(&mut self, a: Cell, b: Cell) {
        if self.grid.cells.contains(a) && self.grid.cells.contains(b) {
            let (from_a, from_b) = (self.grid.entity(a), self.grid.entity(b));
            self.settle(a, from_b);
            self.settle(b, from_a);
        }
    }

    /// Moves the piece at `from` to the empty cell `to`, if it is one that falls.
    pub(crate) fn drop_into(&mut self, from: Cell, to: Cell) -> bool {
        let Some(entity) = self.grid.entity(from) else { return false };
        match self.pieces.get_mut(entity) {
            Ok((mut place, piece)) if piece.kind.falls => *place = to,
            _ => return false,
        }
        self.grid.replace(from, None);
        self.grid.replace(to, Some(entity));
        true
    }

    /// Makes `entity` the one at the cell.
    pub(crate) fn settle(&mut self, cell: Cell, entity: Option<Entity>) {
        self.grid.replace(cell, entity);
        let Some(entity) = entity else { return };
        match self.pieces.get_mut(entity) {
            Ok((mut place, _)) => *place = cell,
            Err(_) => drop(self.commands.entity(entity).insert(cell)),
        }
    }
}
