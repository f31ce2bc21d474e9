//! The index from cells to entities, and keeping it right.

use bevy::prelude::*;

use super::Piece;
use crate::arcade::grid::{Cell, CellSet, MAX_SIDE, Size};

/// Finds the entity at a cell. The pieces themselves live on the entities only.
#[derive(Resource, Default)]
pub(crate) struct Grid {
    pub size: Size,
    /// Every cell that is not a hole.
    pub cells: CellSet,
    /// The cells that wait to be filled.
    pub empty: CellSet,
    /// Whether empty cells are never refilled, as in a puzzle.
    pub keeps_gaps: bool,
    /// The entities of removed pieces, kept to be reused for new ones. It is `None` in a world that
    /// despawns them, as the played one does.
    pub spares: Option<Vec<Entity>>,
    entities: [[Option<Entity>; MAX_SIDE]; MAX_SIDE],
}

impl Grid {
    /// The index of a board with no piece yet.
    pub fn new(size: Size, cells: CellSet, keeps_gaps: bool) -> Self {
        Self { size, cells, keeps_gaps, empty: cells, ..default() }
    }

    pub fn entity(&self, cell: Cell) -> Option<Entity> {
        self.entities[cell.row()][cell.column()]
    }

    /// Indexes `entity` at the cell, or with `None` marks the cell as empty. Returns the entity
    /// that was there.
    pub fn replace(&mut self, cell: Cell, entity: Option<Entity>) -> Option<Entity> {
        match entity {
            Some(_) => self.empty.remove(cell),
            None => self.empty.insert(cell),
        }
        std::mem::replace(&mut self.entities[cell.row()][cell.column()], entity)
    }
}

/// Marks a cell as empty when its piece is despawned without going through `BoardMut`.
pub(crate) fn unindex_despawned(
    gone: On<Remove, Piece>,
    cells: Query<&Cell>,
    mut grid: ResMut<Grid>,
) {
    if let Ok(&cell) = cells.get(gone.entity)
        && grid.entity(cell) == Some(gone.entity)
    {
        grid.replace(cell, None);
    }
}

/// Indexes the strays: pieces that were spawned or moved without going through `BoardMut`. Each
/// replaces what was on its cell, and one on a hole is despawned.
pub(crate) fn index_strays(
    pieces: Query<(Entity, &Cell), With<Piece>>,
    mut grid: ResMut<Grid>,
    mut commands: Commands,
) {
    // First empty the cells whose indexed entity has moved away or is gone.
    for cell in grid.cells.iter() {
        let is_there = |entity| pieces.get(entity).is_ok_and(|(_, place)| *place == cell);
        if grid.entity(cell).is_some_and(|entity| !is_there(entity)) {
            grid.replace(cell, None);
        }
    }
    let strays: Vec<_> =
        pieces.iter().filter(|(entity, cell)| grid.entity(**cell) != Some(*entity)).collect();
    for (entity, &cell) in strays {
        let is_on_board = grid.cells.contains(cell);
        let evicted = if is_on_board { grid.replace(cell, Some(entity)) } else { Some(entity) };
        if let Some(evicted) = evicted {
            commands.entity(evicted).despawn();
        }
    }
}
