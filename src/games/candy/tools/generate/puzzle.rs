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

const STARTS: usize = 300;
const TRIES_A_STEP: usize = 1500;
const TALLEST: usize = 8;

/// Candies at rest: for each column, its colours from the bottom up.
#[derive(Clone)]
struct Heap(Vec<Vec<Colour>>);

impl Heap {
    fn insert_run(&mut self, colours: &[Colour], rng: &mut GameRng) -> Option<[(usize, usize); 3]> {
        let (colour, is_across) = (rng.pick(colours)?, rng.below(3) > 0);
        let (column, height) =
            (rng.below(self.0.len()), rng.below(TALLEST - 2).min(rng.below(TALLEST - 2)));
        let run = [0, 1, 2]
            .map(|at| if is_across { (column + at, height) } else { (column, height + at) });
        for (column, height) in run {
            let stack =
                self.0.get_mut(column).filter(|stack| (height..TALLEST).contains(&stack.len()))?;
            stack.insert(height, colour);
        }
        Some(run)
    }

    /// A heap that one swap might turn into this one.
    fn step_back(&self, colours: &[Colour], rng: &mut GameRng) -> Option<Self> {
        let mut earlier = self.clone();
        // A swap takes two candies, so the last move of all must crush two runs.
        if self.0.iter().all(Vec::is_empty) {
            earlier.insert_run(colours, rng)?;
        }
        let run = earlier.insert_run(colours, rng)?;
        let (column, height) = rng.pick(&run)?;
        let other = Cell::new(height, column).beside(rng.pick(&Side::ALL)?)?;
        let theirs = *earlier.0.get(other.column())?.get(other.row())?;
        earlier.0[other.column()][other.row()] =
            std::mem::replace(&mut earlier.0[column][height], theirs);
        Some(earlier)
    }

    /// How many columns of holes are to its left.
    fn margin(&self) -> usize {
        (DEFAULT_SIZE.columns() - self.0.len()) / 2
    }

    fn colour_at(&self, cell: Cell) -> Option<Colour> {
        let stack = self.0.get(cell.column().checked_sub(self.margin())?)?;
        stack.get(DEFAULT_SIZE.rows() - 1 - cell.row()).copied()
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::new(DEFAULT_SIZE);
        picture.keeps_gaps = true;
        for cell in DEFAULT_SIZE.cells() {
            if let Some(colour) = self.colour_at(cell) {
                picture.set(cell, Slot::Piece(Piece::plain(colour)));
            }
        }
        picture
    }

    /// In a box that fits it, in the middle of the board.
    fn drawing(&self) -> Drawing {
        let height = self.0.iter().map(Vec::len).max().unwrap_or_default();
        let lift = (DEFAULT_SIZE.rows() - height) / 2;
        let is_used =
            |column: usize| self.colour_at(Cell::new(DEFAULT_SIZE.rows() - 1, column)).is_some();
        Drawing::new(DEFAULT_SIZE, |cell| {
            let row = cell.row() + lift;
            if !is_used(cell.column())
                || !(DEFAULT_SIZE.rows() - height..DEFAULT_SIZE.rows()).contains(&row)
            {
                return ".";
            }
            self.colour_at(Cell::new(row, cell.column())).map_or("_", Colour::letter)
        })
    }
}

pub(super) async fn make_puzzle(
    factory: &Factory,
    blank: &Setup,
    moves: usize,
    seed: u64,
    tell: impl Fn(String),
) -> Result<String, Refusal> {
    let keys = format!("moves = {moves}\nrefill = false\n");
    // Any puzzle with no holes will do to set the solver up.
    let first = Drawing::new(DEFAULT_SIZE, |cell| match (cell.row(), cell.column()) {
        (8, 0 | 1 | 3) => "R",
        (8, 2) => "G",
        _ => "_",
    });
    let mut solver =
        Solver::of_setup(factory, &blank.with_text(&format!("{keys}board = {first}")))?;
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
        // A mod may care where on the board things are.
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

async fn build(solver: &mut Solver, moves: usize, rng: &mut GameRng) -> Option<Heap> {
    let mut colours = Colour::ALL;
    rng.shuffle(&mut colours);
    let colours = &colours[..if moves < 4 { 3 } else { 4 }];
    let mut heap = Heap(vec![Vec::new(); 3 + moves / 2 + rng.below(2)]);
    'steps: for length in 1..=moves {
        progress::describe(&format!("Finding move {length} of {moves}"));
        // The first move needs wrong ones beside it.
        let least_openings = if length == moves { moves.min(4) } else { 1 };
        for _ in 0..TRIES_A_STEP {
            let Some(earlier) = heap.step_back(colours, rng) else { continue };
            let picture = earlier.picture();
            let openings = BoardMasks::new(DEFAULT_SIZE, &[], picture.pieces()).if_ready();
            if openings.is_none_or(|openings| openings.list().len() < least_openings) {
                continue;
            }
            solver.redraw(picture);
            if solver
                .solve_as_task(&[])
                .await
                .is_ok_and(|solution| solution.is_only_line_of(length))
            {
                heap = earlier;
                continue 'steps;
            }
        }
        return None;
    }
    Some(heap)
}
