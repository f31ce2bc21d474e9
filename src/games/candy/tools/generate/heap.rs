//! The pieces of a puzzle while it is built backwards.

use crate::{
    arcade::{
        grid::{Cell, Side},
        random::GameRng,
    },
    games::candy::{
        board::{Colour, Kind, Picture, Piece, Slot},
        level::DEFAULT_SIZE,
        tools::Drawing,
    },
};

/// The most pieces in a column.
const TALLEST: usize = 8;

/// A place in a [`Heap`].
#[derive(Clone, Copy, PartialEq)]
struct Place {
    column: usize,
    /// From 0 at the bottom.
    height: usize,
}

impl Place {
    /// The neighbouring place, or `None` if no cell could be there. Heights count up and rows count
    /// down, so `Up` and `Down` are swapped. That is harmless, since callers pick a random side.
    fn beside(self, side: Side) -> Option<Self> {
        let cell = Cell::new(self.height, self.column).beside(side)?;
        Some(Self { column: cell.column(), height: cell.row() })
    }
}

/// Candies at rest in columns, and at most one obstacle.
#[derive(Clone)]
pub(super) struct Heap {
    /// For each column, the colours of its loose candies from the bottom up.
    stacks: Vec<Vec<Colour>>,
    /// A piece that does not fall, such as icing or a lock. The candies of its column pass over it.
    obstacle: Option<(Place, Piece)>,
}

impl Heap {
    pub fn empty(columns: usize) -> Self {
        Self { stacks: vec![Vec::new(); columns], obstacle: None }
    }

    /// A random heap that one swap might turn into this one, or `None` if the attempt does not fit.
    /// If a kind of `obstacle` is given, that swap also breaks one.
    pub fn step_back(
        &self,
        colours: &[Colour],
        obstacle: Option<&'static Kind>,
        rng: &mut GameRng,
    ) -> Option<Self> {
        let mut earlier = self.clone();
        // The puzzle's last move swaps two colours and must clear both, so it needs two runs.
        if self.stacks.iter().all(Vec::is_empty) {
            earlier.insert(&self.random_run(rng), rng.pick(colours)?)?;
        }
        let mut run = earlier.random_run(rng);
        let colour = match obstacle {
            // A locked candy outlives its run, which takes only the lock. So one place of the run
            // is not inserted: the candy that is there already is locked, and gives the run its
            // colour.
            Some(kind) if kind.candy => earlier.lock(run.remove(rng.below(run.len())), kind)?,
            Some(kind) => {
                // Any other obstacle, such as icing, is broken by a run beside it.
                earlier.put_beside(&run, Piece::colourless(kind), rng)?;
                rng.pick(colours)?
            }
            None => rng.pick(colours)?,
        };
        earlier.insert(&run, colour)?;
        // Swapping one of the run's candies away leaves the swap back for the player to find.
        let in_run = rng.pick(&run)?;
        let side = rng.pick(&Side::ALL)?;
        earlier.swap(in_run, in_run.beside(side)?)?;
        Some(earlier)
    }

    /// The same candies with no icing or lock, or `None` if this heap has neither.
    pub fn without_obstacle(&self) -> Option<Self> {
        let (place, piece) = self.obstacle?;
        let mut plain = Self { stacks: self.stacks.clone(), obstacle: None };
        // A lock leaves its candy behind. Icing has no colour, and leaves nothing.
        if let Some(colour) = piece.colour() {
            let stack = &mut plain.stacks[place.column];
            stack.insert(place.height.min(stack.len()), colour);
        }
        Some(plain)
    }

    /// Three random places in a line, from the left or from the bottom. They may lie outside the
    /// heap. Two runs in three lie across.
    fn random_run(&self, rng: &mut GameRng) -> Vec<Place> {
        let is_across = rng.below(3) > 0;
        let column = rng.below(self.stacks.len());
        // The lower of two draws, since a low run is likelier to have something under it.
        let height = rng.below(TALLEST - 2).min(rng.below(TALLEST - 2));
        let place_at = |along| {
            if is_across {
                Place { column: column + along, height }
            } else {
                Place { column, height: height + along }
            }
        };
        (0..3).map(place_at).collect()
    }

    /// Where a place comes in its column's stack, which leaves the obstacle out. The obstacle's own
    /// place gives `None`.
    fn index_of(&self, place: Place) -> Option<usize> {
        match self.obstacle {
            Some((at, _)) if at == place => None,
            Some((at, _)) if at.column == place.column && at.height < place.height => {
                Some(place.height - 1)
            }
            _ => Some(place.height),
        }
    }

    /// The colour of the candy at a place. `None` if the place is empty or holds the obstacle.
    fn loose_colour(&self, place: Place) -> Option<Colour> {
        self.stacks.get(place.column)?.get(self.index_of(place)?).copied()
    }

    /// Inserts a candy at each place, lifting those above it. Returns `None` if one lacks room or
    /// support. The heap may then be half changed.
    fn insert(&mut self, places: &[Place], colour: Colour) -> Option<()> {
        for &place in places {
            let index = self.index_of(place)?;
            let stack = self.stacks.get_mut(place.column)?;
            if stack.len() < index || stack.len() >= TALLEST {
                return None;
            }
            stack.insert(index, colour);
        }
        Some(())
    }

    /// Turns the candy at a place into the obstacle, as a piece of this kind. Returns its colour,
    /// or `None` if the place has no candy. The heap must have no obstacle yet.
    fn lock(&mut self, place: Place, kind: &'static Kind) -> Option<Colour> {
        let colour = self.loose_colour(place)?;
        self.stacks[place.column].remove(place.height);
        self.obstacle = Some((place, Piece::new(kind, colour)));
        Some(colour)
    }

    /// Makes `piece` the obstacle, at a random place beside the run and within the heap. Returns
    /// `None` if the place that is drawn is in the run, or is neither in a column nor on top of
    /// one.
    fn put_beside(&mut self, run: &[Place], piece: Piece, rng: &mut GameRng) -> Option<()> {
        let place = rng.pick(run)?.beside(rng.pick(&Side::ALL)?)?;
        if run.contains(&place) || place.height > self.stacks.get(place.column)?.len() {
            return None;
        }
        self.obstacle = Some((place, piece));
        Some(())
    }

    /// Swaps the candies at two places. Returns `None` unless both places have a loose candy.
    fn swap(&mut self, first: Place, second: Place) -> Option<()> {
        let first_colour = self.loose_colour(first)?;
        let second_colour = self.loose_colour(second)?;
        for (place, colour) in [(first, second_colour), (second, first_colour)] {
            let index = self.index_of(place)?;
            self.stacks[place.column][index] = colour;
        }
        Some(())
    }

    /// The piece on a cell of the board, with the heap centred on the board's bottom row.
    fn piece_at(&self, cell: Cell) -> Option<Piece> {
        let margin = (DEFAULT_SIZE.columns() - self.stacks.len()) / 2;
        let column = cell.column().checked_sub(margin)?;
        let place = Place { column, height: DEFAULT_SIZE.rows() - 1 - cell.row() };
        match self.obstacle {
            Some((at, piece)) if at == place => Some(piece),
            _ => self.loose_colour(place).map(Piece::plain),
        }
    }

    /// The heap as a board for the solver: it stands on the bottom row, and there are no holes.
    pub fn picture(&self) -> Picture {
        let mut picture = Picture::new(DEFAULT_SIZE);
        // The cells round the heap stay empty, instead of getting random candies.
        picture.keeps_gaps = true;
        for cell in DEFAULT_SIZE.cells() {
            if let Some(piece) = self.piece_at(cell) {
                picture.set(cell, Slot::Piece(piece));
            }
        }
        picture
    }

    /// The heap in the middle of a board, with holes (`.`) all round the columns and rows that it
    /// uses. An empty cell within those is `_`.
    pub fn drawing(&self) -> Drawing {
        let rows = DEFAULT_SIZE.rows();
        let used: Vec<Cell> = self.picture().pieces().map(|(cell, _)| cell).collect();
        let top = used.iter().map(|cell| cell.row()).min().unwrap_or(rows);
        // There are `top` empty rows above the heap, so lifting it by half of them centres it.
        let lift = top / 2;
        Drawing::new(DEFAULT_SIZE, |cell| {
            // `piece_at` stands the heap on the bottom row, so look `lift` rows further down.
            let row = cell.row() + lift;
            let is_column_used = used.iter().any(|used| used.column() == cell.column());
            if !is_column_used || !(top..rows).contains(&row) {
                return ".".to_owned();
            }
            let piece = self.piece_at(Cell::new(row, cell.column()));
            piece.map_or("_".to_owned(), |piece| piece.to_string())
        })
    }
}
