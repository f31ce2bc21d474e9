//! A board as a value: what a level draws, a save stores and a snapshot copies.

use bevy::{ecs::archetype::Archetype, prelude::*};

use super::{Board, Grid, Piece};
use crate::arcade::{
    grid::{Cell, CellSet, Size},
    registry::Anonymous,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Slot {
    Hole,
    /// Waits for a random candy.
    Open,
    Piece(Piece),
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Picture {
    size: Size,
    /// Every cell that is not a hole.
    cells: CellSet,
    /// In reading order.
    pieces: Vec<Option<Piece>>,
    /// Whether a cell with no piece is empty for good, and not open.
    pub keeps_gaps: bool,
}

impl Picture {
    /// A board that is all open.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            cells: size.cells().collect(),
            pieces: vec![None; size.rows() * size.columns()],
            keeps_gaps: false,
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn cells(&self) -> CellSet {
        self.cells
    }

    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        self.size.contains(cell).then(|| self.pieces[self.size.index(cell)])?
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> {
        self.size.cells().zip(&self.pieces).filter_map(|(cell, piece)| Some((cell, (*piece)?)))
    }

    pub fn set(&mut self, cell: Cell, slot: Slot) {
        self.pieces[self.size.index(cell)] = match slot {
            Slot::Piece(piece) => Some(piece),
            Slot::Open | Slot::Hole => None,
        };
        if slot == Slot::Hole {
            self.cells.remove(cell);
        }
    }

    /// One string a row, as a level writes it.
    pub fn rows(&self) -> Vec<String> {
        let token = |cell| match self.piece(cell) {
            Some(piece) => piece.to_string(),
            None if !self.cells.contains(cell) => ".".to_owned(),
            None => if self.keeps_gaps { "_" } else { "?" }.to_owned(),
        };
        let row = |row| {
            (0..self.size.columns())
                .map(|column| token(Cell::new(row, column)))
                .collect::<Vec<_>>()
                .join(" ")
        };
        (0..self.size.rows()).map(row).collect()
    }
}

/// What [`Picture::put_on_board`] needs, kept because building it takes longer than using it.
#[derive(Resource)]
struct Pieces {
    query: QueryState<(Entity, &'static Archetype, &'static Cell, &'static mut Piece)>,
    anonymous: Anonymous,
}

impl FromWorld for Pieces {
    fn from_world(world: &mut World) -> Self {
        let piece = world.register_component::<Piece>();
        Self { query: world.query(), anonymous: Anonymous::new(world, Some(piece)) }
    }
}

impl Picture {
    pub fn of(board: &Board) -> Self {
        let pieces = board.size().cells().map(|cell| board.piece(cell)).collect();
        Self { size: board.size(), cells: board.cells(), pieces, keeps_gaps: board.grid.keeps_gaps }
    }

    pub fn of_world(world: &World) -> Self {
        let grid = world.resource::<Grid>();
        let piece = |cell| world.get::<Piece>(grid.entity(cell)?).copied();
        Self {
            size: grid.size,
            cells: grid.cells,
            pieces: grid.size.cells().map(piece).collect(),
            keeps_gaps: grid.keeps_gaps,
        }
    }

    /// Bots do this thousands of times a move, so it keeps every entity that has a place in the
    /// picture and no plugin's component to carry over.
    pub fn put_on_board(&self, world: &mut World) {
        let (mut kept, mut surplus) = (CellSet::default(), Vec::new());
        world.init_resource::<Pieces>();
        world.resource_scope(|world, pieces: Mut<Pieces>| {
            let Pieces { query, anonymous } = pieces.into_inner();
            for (entity, archetype, &cell, mut piece) in query.iter_mut(world) {
                match self.piece(cell) {
                    Some(wanted) if anonymous.holds(archetype) => {
                        *piece = wanted;
                        kept.insert(cell);
                    }
                    _ => surplus.push(entity),
                }
            }
        });
        for entity in surplus {
            world.despawn(entity);
        }
        for cell in (self.cells - kept).iter() {
            let entity = self.piece(cell).map(|piece| world.spawn((cell, piece)).id());
            world.resource_mut::<Grid>().replace(cell, entity);
        }
    }
}
