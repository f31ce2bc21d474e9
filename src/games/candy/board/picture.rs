//! A board as a value: what a level draws, a save stores and a snapshot copies.

use bevy::{
    ecs::{archetype::Archetype, system::SystemState},
    prelude::*,
};

use super::{Board, BoardMut, Colour, Grid, Piece};
use crate::arcade::{
    grid::{Cell, CellSet, Size},
    registry::BareEntities,
};

/// What a picture has at one cell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Slot {
    Hole,
    /// A cell with no piece. It gets a random candy, unless the picture `keeps_gaps`.
    Open,
    Piece(Piece),
}

/// A board's cells and pieces, with no entities.
#[derive(Debug, Clone, Default)]
pub(crate) struct Picture {
    size: Size,
    /// Every cell that is not a hole.
    cells: CellSet,
    /// The piece on each cell, holes included, in reading order.
    pieces: Vec<Option<Piece>>,
    /// Whether a cell with no piece stays empty, as in a puzzle, instead of getting a random candy.
    pub keeps_gaps: bool,
}

impl Picture {
    /// A board with no holes and no pieces.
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
        if self.size.contains(cell) { self.pieces[self.size.index(cell)] } else { None }
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> {
        self.size.cells().zip(&self.pieces).filter_map(|(cell, piece)| Some((cell, (*piece)?)))
    }

    /// Puts a piece, no piece or a hole at the cell. A cell that has been made a hole stays one.
    pub fn set(&mut self, cell: Cell, slot: Slot) {
        self.pieces[self.size.index(cell)] = match slot {
            Slot::Piece(piece) => Some(piece),
            Slot::Open | Slot::Hole => None,
        };
        if slot == Slot::Hole {
            self.cells.remove(cell);
        }
    }

    /// One string of tokens for each row, as a level writes it. `.` is a hole. A cell with no piece
    /// is `_` if it stays empty, and `?` if it gets a random candy.
    pub fn rows(&self) -> Vec<String> {
        (0..self.size.rows()).map(|row| self.row(row)).collect()
    }

    fn row(&self, row: usize) -> String {
        // A cell takes up to two characters and a space.
        let mut tokens = String::with_capacity(3 * self.size.columns());
        for column in 0..self.size.columns() {
            let cell = Cell::new(row, column);
            if column > 0 {
                tokens.push(' ');
            }
            match self.piece(cell) {
                Some(piece) => {
                    tokens.push_str(piece.colour().map_or("", Colour::letter));
                    tokens.push_str(piece.kind.mark);
                }
                None if !self.cells.contains(cell) => tokens.push('.'),
                None => tokens.push(if self.keeps_gaps { '_' } else { '?' }),
            }
        }
        tokens
    }
}

/// What [`Picture::put_on_board`] needs, kept because building it takes longer than using it.
#[derive(Resource, Default)]
struct CachedAccess(Option<Box<BoardAccess>>);

/// The means to change the board from outside a system.
struct BoardAccess {
    board: SystemState<BoardMut<'static, 'static>>,
    query: QueryState<(Entity, &'static Archetype, &'static Cell, &'static mut Piece)>,
    /// Tells whether a piece's entity is free of components that plugins have added.
    bare: BareEntities,
}

impl BoardAccess {
    fn new(world: &mut World) -> Box<Self> {
        let piece = world.register_component::<Piece>();
        let bare = BareEntities::new(world, Some(piece));
        Box::new(Self { board: SystemState::new(world), query: world.query(), bare })
    }
}

impl Picture {
    /// Copies the board, from inside a system.
    pub fn of(board: &Board) -> Self {
        let pieces = board.size().cells().map(|cell| board.piece(cell)).collect();
        Self { size: board.size(), cells: board.cells(), pieces, keeps_gaps: board.grid.keeps_gaps }
    }

    /// Copies the board, from outside a system.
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

    /// Makes the world's board match the picture. Bots do this thousands of times a move, so it
    /// keeps what entities it can.
    pub fn put_on_board(&self, world: &mut World) {
        // The cached access is taken out of the world while it is used on that world.
        let cached = world.get_resource_or_init::<CachedAccess>().0.take();
        let mut access = cached.unwrap_or_else(|| BoardAccess::new(world));
        let board = access.board.get_mut(world).expect("a level is in play");
        // Only a world that reuses the entities of removed pieces has `spares`.
        match board.grid.spares {
            Some(_) => self.overwrite_pieces(board),
            None => self.rebuild(world, &mut access),
        }
        world.resource_mut::<CachedAccess>().0 = Some(access);
    }

    /// Overwrites the pieces in place, in a trial world that reuses entities. No system there asks
    /// what has changed, so change detection is skipped.
    fn overwrite_pieces(&self, mut board: BoardMut) {
        // Each gap takes back an entity that was kept for reuse. The red is overwritten below.
        for cell in board.gaps().iter() {
            board.put(cell, Piece::plain(Colour::Red));
        }
        let tables = board.pieces.contiguous_iter_mut().expect("both are in tables");
        for (mut cells, mut pieces) in tables {
            let cells = cells.bypass_change_detection();
            let pieces = pieces.bypass_change_detection();
            for (cell, piece) in cells.iter().zip(pieces) {
                if let Some(wanted) = &self.pieces[self.size.index(*cell)] {
                    *piece = *wanted;
                }
            }
        }
    }

    /// Despawns and spawns pieces to match the picture. An entity is kept only if the picture has a
    /// piece on its cell and no plugin has added a component to it.
    fn rebuild(&self, world: &mut World, BoardAccess { query, bare, .. }: &mut BoardAccess) {
        let mut kept = CellSet::default();
        let mut surplus = Vec::new();
        for (entity, archetype, cell, mut piece) in query.iter_mut(world) {
            match self.piece(*cell) {
                Some(wanted) if bare.holds(archetype) => {
                    *piece = wanted;
                    kept.insert(*cell);
                }
                _ => surplus.push(entity),
            }
        }
        for entity in surplus {
            world.despawn(entity);
        }
        for cell in (self.cells - kept).iter() {
            let entity = self.piece(cell).map(|piece| world.spawn((cell, piece)).id());
            world.resource_mut::<Grid>().replace(cell, entity);
        }
    }
}
