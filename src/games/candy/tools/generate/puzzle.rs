//! Builds a puzzle backwards from an empty board: it puts in a run, takes back a swap, and keeps the
//! step only if the solver finds one shortest line, a move longer than before.

use crate::{
    arcade::{
        background::progress,
        factory::Factory,
        grid::{Cell, Side},
        random::GameRng,
        refusal::Refusal,
        registry::Setup,
    },
    games::candy::{
        board::{BoardMasks, Colour, Picture, Piece, Slot},
        bots::Solver,
        level::DEFAULT_SIZE,
        tools::Drawing,
    },
};

/// How many times the generator starts from an empty board before it gives up.
const STARTS: usize = 300;
/// How many random heaps are tried for each move before a start counts as a dead end.
const TRIES_PER_MOVE: usize = 1500;
/// The most candies in a column.
const TALLEST: usize = 8;

/// The candies of a puzzle, stacked in columns with no gaps.
#[derive(Clone)]
struct Heap {
    /// For each column, its colours from the bottom up.
    stacks: Vec<Vec<Colour>>,
}

/// A place in a [`Heap`].
#[derive(Clone, Copy)]
struct Place {
    column: usize,
    /// From 0 at the bottom.
    height: usize,
}

impl Place {
    /// The neighbouring place. Up and down are swapped, which is harmless since the side is random.
    fn beside(self, side: Side) -> Option<Self> {
        let cell = Cell::new(self.height, self.column).beside(side)?;
        Some(Self { column: cell.column(), height: cell.row() })
    }
}

impl Heap {
    fn get(&self, place: Place) -> Option<Colour> {
        self.stacks.get(place.column)?.get(place.height).copied()
    }

    /// Inserts a run of three candies at a random place, lifting those above it, and returns its
    /// places. Returns `None` if it lacks room or support there. The heap may then be half changed.
    fn insert_run(&mut self, colours: &[Colour], rng: &mut GameRng) -> Option<[Place; 3]> {
        let colour = rng.pick(colours)?;
        let is_across = rng.below(3) > 0;
        let column = rng.below(self.stacks.len());
        // The lower of two draws, since a low run is likelier to have something under it.
        let height = rng.below(TALLEST - 2).min(rng.below(TALLEST - 2));
        let run = [0, 1, 2].map(|along| {
            if is_across {
                Place { column: column + along, height }
            } else {
                Place { column, height: height + along }
            }
        });
        for place in run {
            let stack = self.stacks.get_mut(place.column)?;
            if stack.len() < place.height || stack.len() >= TALLEST {
                return None;
            }
            stack.insert(place.height, colour);
        }
        Some(run)
    }

    /// A random heap that one swap might turn into this one, or `None` if the attempt does not fit.
    fn step_back(&self, colours: &[Colour], rng: &mut GameRng) -> Option<Self> {
        let mut earlier = self.clone();
        // The puzzle's last move swaps two colours and must clear both, so it needs two runs.
        if self.stacks.iter().all(Vec::is_empty) {
            earlier.insert_run(colours, rng)?;
        }
        let run = earlier.insert_run(colours, rng)?;
        let in_run = rng.pick(&run)?;
        let side = rng.pick(&Side::ALL)?;
        earlier.swap(in_run, in_run.beside(side)?)?;
        Some(earlier)
    }

    /// Swaps the candies at two places. Returns `None` unless both places have a candy.
    fn swap(&mut self, first: Place, second: Place) -> Option<()> {
        let first_colour = self.get(first)?;
        let second_colour = self.get(second)?;
        self.stacks[first.column][first.height] = second_colour;
        self.stacks[second.column][second.height] = first_colour;
        Some(())
    }

    /// The colour on a cell of the board, with the heap centred on the board's bottom row.
    fn colour_at(&self, cell: Cell) -> Option<Colour> {
        let margin = (DEFAULT_SIZE.columns() - self.stacks.len()) / 2;
        let column = cell.column().checked_sub(margin)?;
        self.get(Place { column, height: DEFAULT_SIZE.rows() - 1 - cell.row() })
    }

    /// The heap as a board for the solver: it stands on the bottom row, and there are no holes.
    fn picture(&self) -> Picture {
        let mut picture = Picture::new(DEFAULT_SIZE);
        // The cells round the heap stay empty, instead of getting random candies. Unlike holes,
        // they are part of the board.
        picture.keeps_gaps = true;
        for cell in DEFAULT_SIZE.cells() {
            if let Some(colour) = self.colour_at(cell) {
                picture.set(cell, Slot::Piece(Piece::plain(colour)));
            }
        }
        picture
    }

    /// The heap in the middle of a board, with holes (`.`) all round the rectangle that it takes
    /// up. An empty cell within that rectangle is `_`.
    fn drawing(&self) -> Drawing {
        let rows = DEFAULT_SIZE.rows();
        let height = self.stacks.iter().map(Vec::len).max().unwrap_or_default();
        let used_rows = rows - height..rows;
        let lift = (rows - height) / 2;
        Drawing::new(DEFAULT_SIZE, |cell| {
            // `colour_at` stands the heap on the bottom row, so look `lift` rows further down.
            let row = cell.row() + lift;
            let is_column_used = self.colour_at(Cell::new(rows - 1, cell.column())).is_some();
            if !is_column_used || !used_rows.contains(&row) {
                return ".";
            }
            self.colour_at(Cell::new(row, cell.column())).map_or("_", Colour::letter)
        })
    }
}

/// Returns the level file of a puzzle with one solution of `moves` moves. `tell` is called with a
/// message for each start that comes to a dead end.
pub(super) async fn make_puzzle(
    factory: &Factory,
    blank: &Setup,
    moves: usize,
    seed: u64,
    tell: impl Fn(String),
) -> Result<String, Refusal> {
    let keys = format!("moves = {moves}\nrefill = false\n");
    // Any puzzle with no holes will do to set the solver up.
    let placeholder = Drawing::new(DEFAULT_SIZE, |cell| match (cell.row(), cell.column()) {
        (8, 0 | 1 | 3) => "R",
        (8, 2) => "G",
        _ => "_",
    });
    let mut solver =
        Solver::of_setup(factory, &blank.with_text(&format!("{keys}board = {placeholder}")))?;
    let mut rng = GameRng::new(seed);
    for start in 1..=STARTS {
        let Some(heap) = build(&mut solver, moves, &mut rng).await else {
            tell(format!("Start {start} led to no puzzle of {moves} moves."));
            continue;
        };
        let text = format!(
            "# {moves} moves\nname = \"Puzzle {seed}\"\ntip = \"Leave no candy. There is one way to do it.\"\n{keys}board = {}\n",
            heap.drawing()
        );
        // The drawing lifts the heap, and a mod may care where things are, so it is solved again.
        let solution =
            Solver::of_setup(factory, &blank.with_text(&text))?.solve_as_task(&[]).await?;
        if solution.is_only_line_of(moves) {
            return Ok(text);
        }
    }
    let cause =
        format!("none of {STARTS} starts led to a puzzle of {moves} moves. Try another --seed.");
    Err(Refusal::new("bad_option", cause))
}

/// Builds a heap backwards, one move at a time. Returns `None` at a dead end.
async fn build(solver: &mut Solver, moves: usize, rng: &mut GameRng) -> Option<Heap> {
    let mut colours = Colour::ALL;
    rng.shuffle(&mut colours);
    let colour_count = if moves < 4 { 3 } else { 4 };
    let colours = &colours[..colour_count];
    let columns = 3 + moves / 2 + rng.below(2);
    let mut heap = Heap { stacks: vec![Vec::new(); columns] };
    for length in 1..=moves {
        progress::describe(&format!("Finding move {length} of {moves}"));
        // The puzzle's first move is found last. It needs some wrong swaps to choose from too.
        let least_swaps = if length == moves { moves.min(4) } else { 1 };
        heap = find_earlier(&heap, length, least_swaps, colours, solver, rng).await?;
    }
    Some(heap)
}

/// A heap one move before this one, with at least `least_swaps` legal swaps, and just one shortest
/// win, of `length` moves.
async fn find_earlier(
    heap: &Heap,
    length: usize,
    least_swaps: usize,
    colours: &[Colour],
    solver: &mut Solver,
    rng: &mut GameRng,
) -> Option<Heap> {
    for _ in 0..TRIES_PER_MOVE {
        let Some(earlier) = heap.step_back(colours, rng) else { continue };
        let picture = earlier.picture();
        // A quick check first, since solving is slow.
        let legal = BoardMasks::new(DEFAULT_SIZE, &[], picture.pieces()).if_ready();
        if legal.is_none_or(|legal| legal.list().len() < least_swaps) {
            continue;
        }
        solver.redraw(picture);
        if let Ok(solution) = solver.solve_as_task(&[]).await
            && solution.is_only_line_of(length)
        {
            return Some(earlier);
        }
    }
    None
}
