//! A board as a value: what a level draws, a save stores and a snapshot copies.

use bevy::{ecs::archetype::Archetype, prelude::*};
use serde_json::Value;

use super::Grid;
use crate::{
    Stored,
    arcade::text::quoted,
    games::candy::{catalogue::Catalogue, level},
    prelude::*,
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
}

impl Slot {
    /// Reads one token of a level or save.
    pub fn parse(token: &str, catalogue: &Catalogue, colours: &[Colour]) -> Result<Self, String> {
        match (token, catalogue.piece(token)) {
            (".", _) => Ok(Self::Hole),
            ("?", _) => Ok(Self::Open),
            (_, Some(piece)) => match piece.colour() {
                Some(colour) if !colours.contains(&colour) => Err(level::outside_colours(colour)),
                _ => Ok(Self::Piece(piece)),
            },
            (_, None) => {
                let examples =
                    catalogue.kinds.iter().skip(1).map(|kind| Piece::colourless(kind).to_string());
                Err(format!(
                    "{} is not a token. Use R Y G B O ? . {}, with spaces between, or add the plugin that it needs.",
                    quoted(token),
                    examples.collect::<Vec<_>>().join(" "),
                ))
            }
        }
    }
}

impl Picture {
    /// A board that is all open.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            cells: size.cells().collect(),
            pieces: vec![None; size.rows() * size.columns()],
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn cells(&self) -> CellSet {
        self.cells
    }

    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        self.pieces[self.size.index(cell)]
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
            None => if self.cells.contains(cell) { "?" } else { "." }.to_owned(),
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

/// The query behind [`Picture`]'s copies, kept because building one takes longer than running it.
#[derive(Resource, Deref, DerefMut)]
struct Pieces(Option<QueryState<(Entity, &'static Archetype, &'static Cell, &'static mut Piece)>>);

impl Stored for Picture {
    fn capture(world: &mut World) -> Self {
        let grid = world.resource::<Grid>();
        let piece = |cell| world.get::<Piece>(grid.entity(cell)?).copied();
        Self { size: grid.size, cells: grid.cells, pieces: grid.size.cells().map(piece).collect() }
    }

    /// Bots restore thousands of times a move, so this keeps every entity that has a place in the
    /// picture and no other component to carry over.
    fn restore(&self, world: &mut World) {
        let cached = world.get_resource_mut::<Pieces>().and_then(|mut cached| cached.take());
        let mut pieces = cached.unwrap_or_else(|| world.query());
        let (mut kept, mut surplus) = (CellSet::default(), Vec::new());
        for (entity, archetype, &cell, mut piece) in pieces.iter_mut(world) {
            match self.piece(cell) {
                Some(wanted) if archetype.component_count() == 2 => {
                    *piece = wanted;
                    kept.insert(cell);
                }
                _ => surplus.push((entity, cell)),
            }
        }
        world.get_resource_or_insert_with(|| Pieces(None)).0 = Some(pieces);
        for (entity, cell) in surplus {
            world.despawn(entity);
            world.resource_mut::<Grid>().replace(cell, None);
        }
        for cell in (self.cells - kept).iter() {
            let entity = self.piece(cell).map(|piece| world.spawn((cell, piece)).id());
            world.resource_mut::<Grid>().replace(cell, entity);
        }
    }

    fn to_json(&self) -> Value {
        self.rows().into()
    }

    fn from_json(json: &Value, world: &mut World) -> Result<Self, Refusal> {
        let (level, catalogue) = (world.resource::<Level>(), world.resource::<Catalogue>());
        let (mut picture, size) = (level.board().clone(), level.size());
        let misfit = || Refusal::bad_save(format!("it must be {size}, as the set-up says."));
        let rows = json.as_array().filter(|rows| rows.len() == size.rows()).ok_or_else(misfit)?;
        for (row, text) in rows.iter().enumerate() {
            let tokens: Vec<&str> = text.as_str().unwrap_or_default().split_whitespace().collect();
            if tokens.len() != size.columns() {
                return Err(misfit());
            }
            for (column, token) in tokens.into_iter().enumerate() {
                let cell = Cell::new(row, column);
                let slot =
                    Slot::parse(token, catalogue, level.colours()).map_err(Refusal::bad_save)?;
                if slot == Slot::Open || (slot == Slot::Hole) == picture.cells.contains(cell) {
                    return Err(Refusal::bad_save(format!(
                        "{cell} cannot be `{token}` in this level."
                    )));
                }
                picture.set(cell, slot);
            }
        }
        Ok(picture)
    }
}
