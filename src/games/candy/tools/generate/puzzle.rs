//! Builds a puzzle backwards from an empty board: it puts in a run, takes back a swap, and keeps the
//! step only if the solver finds one shortest line, a move longer than before.

use super::heap::Heap;
use crate::{
    arcade::{
        background::progress, factory::Factory, random::GameRng, refusal::Refusal, registry::Setup,
    },
    games::candy::{
        board::{BoardMasks, Colour, Kind, Swap},
        bots::Solver,
        level::DEFAULT_SIZE,
        tools::Drawing,
    },
};

/// How many times the generator starts from an empty board before it gives up.
const STARTS: usize = 300;
/// How many random heaps are tried for each move before a start counts as a dead end.
const TRIES_PER_MOVE: usize = 1500;
/// A puzzle of this many moves or more may have icing or a lock.
const MOVES_FOR_OBSTACLES: usize = 4;
/// A puzzle of this many moves or more is hard, and must not play itself after its first move.
const HARD: usize = 5;
/// With this many legal swaps, a position asks the player to choose.
const REAL_CHOICE: usize = 3;

/// Returns the level file of a puzzle with one solution of `moves` moves. `tell` is called with a
/// message for each start that comes to nothing. `blank` is a set-up of Candy with no level.
pub(super) async fn make_puzzle(
    factory: &Factory,
    blank: &Setup,
    moves: usize,
    seed: u64,
    tell: impl Fn(String),
) -> Result<String, Refusal> {
    let keys = format!("moves = {moves}\nrefill = false\n");
    let mut rng = GameRng::new(seed);
    let mut builder = Builder::new(factory, blank, &keys, moves, &mut rng)?;
    for start in 1..=STARTS {
        if let Some(heap) = builder.build(&mut rng).await {
            let board = heap.drawing();
            let text = format!(
                "# {moves} moves\nname = \"Puzzle {seed}\"\ntip = \"There is one way to do it.\"\n{keys}board = {board}\n"
            );
            // The drawing lifts the heap, and a mod may care where things are, so it is solved again.
            let mut solver = Solver::of_setup(factory, &blank.with_text(&text))?;
            let solution = solver.solve_as_task(&[]).await?;
            let line = solution.line.as_deref().unwrap_or_default();
            if solution.is_only_line_of(moves) && (moves < HARD || has_choices(&mut solver, line)?)
            {
                return Ok(text);
            }
        }
        tell(format!("Start {start} led to no puzzle of {moves} moves."));
    }
    let cause =
        format!("none of {STARTS} starts led to a puzzle of {moves} moves. Try another --seed.");
    Err(Refusal::new("bad_option", cause))
}

/// Whether the player has at least `REAL_CHOICE` legal swaps to choose from at two or more of the
/// moves of the solution `line`, not counting the first.
fn has_choices(solver: &mut Solver, line: &[Swap]) -> Result<bool, Refusal> {
    let legal_swaps = solver.count_swaps_along(line)?;
    Ok(legal_swaps.iter().skip(1).filter(|count| **count >= REAL_CHOICE).count() >= 2)
}

struct Builder {
    solver: Solver,
    moves: usize,
    /// The kind of piece, if any, that one of the moves must break.
    obstacle: Option<&'static Kind>,
}

impl Builder {
    /// A builder for puzzles of `moves` moves. `keys` is the lines of the level file that make it
    /// such a puzzle. It decides on the obstacle: icing (`#1`) for a third of the longer puzzles, a
    /// lock (`R&`) for a sixth, and otherwise none (`_`).
    fn new(
        factory: &Factory,
        blank: &Setup,
        keys: &str,
        moves: usize,
        rng: &mut GameRng,
    ) -> Result<Self, Refusal> {
        let token = match rng.below(6) {
            0 | 1 if moves >= MOVES_FOR_OBSTACLES => "#1",
            2 if moves >= MOVES_FOR_OBSTACLES => "R&",
            _ => "_",
        };
        // Any puzzle with no holes will do to set the solver up. Drawing the obstacle in it
        // switches that mechanic on.
        let solver_with = |token| {
            let board = Drawing::new(DEFAULT_SIZE, |cell| match (cell.row(), cell.column()) {
                (8, 0 | 1 | 3) => "R",
                (8, 2) => "G",
                (8, 8) => token,
                _ => "_",
            });
            Solver::of_setup(factory, &blank.with_text(&format!("{keys}board = {board}")))
        };
        // If a plugin has displaced the obstacle's mechanic, its token is refused, and the puzzles
        // have no obstacle.
        let solver = solver_with(token).or_else(|_| solver_with("_"))?;
        let obstacle = solver.level().piece(token).map(|piece| piece.kind());
        Ok(Self { solver, moves, obstacle })
    }

    /// Builds a heap backwards, one move at a time. Returns `None` at a dead end, or if the heap's
    /// obstacle makes no difference.
    async fn build(&mut self, rng: &mut GameRng) -> Option<Heap> {
        let mut colours = Colour::ALL;
        rng.shuffle(&mut colours);
        // A longer puzzle has more colours, and a wider heap.
        let colour_count = if self.moves < 4 { 3 } else { 4 };
        let colours = &colours[..colour_count];
        let columns = 3 + self.moves / 2 + rng.below(2);
        let mut heap = Heap::empty(columns);
        // The obstacle is broken by the first move or the second, and those are found last.
        let length_with_obstacle = self.moves - rng.below(2);
        for length in 1..=self.moves {
            progress::describe(&format!("Finding move {length} of {}", self.moves));
            let obstacle = if length == length_with_obstacle { self.obstacle } else { None };
            heap = self.find_earlier(&heap, length, colours, obstacle, rng).await?;
        }
        if let Some(plain) = heap.without_obstacle()
            && self.can_be_won(&plain).await
        {
            return None;
        }
        Some(heap)
    }

    /// A heap one move before `heap`, with just one shortest win, of `length` moves. If `obstacle`
    /// is given, that move breaks one. Returns `None` if no random try gives such a heap.
    async fn find_earlier(
        &mut self,
        heap: &Heap,
        length: usize,
        colours: &[Colour],
        obstacle: Option<&'static Kind>,
        rng: &mut GameRng,
    ) -> Option<Heap> {
        // The early moves need some wrong swaps to choose from too. That goes for the first move of
        // any puzzle, and for the second and third of a hard one.
        let least_swaps = if length == self.moves {
            self.moves.min(4)
        } else if self.moves >= HARD && length + 2 >= self.moves {
            REAL_CHOICE
        } else {
            1
        };
        for _ in 0..TRIES_PER_MOVE {
            let Some(earlier) = heap.step_back(colours, obstacle, rng) else { continue };
            // A quick check first, since solving is slow.
            if count_legal_swaps(&earlier) < least_swaps {
                continue;
            }
            self.solver.redraw(earlier.picture());
            if let Ok(solution) = self.solver.solve_as_task(&[]).await
                && solution.is_only_line_of(length)
            {
                return Some(earlier);
            }
        }
        None
    }

    /// Whether the solver finds any way to clear this heap within the puzzle's moves.
    async fn can_be_won(&mut self, heap: &Heap) -> bool {
        if count_legal_swaps(heap) == 0 {
            return false;
        }
        self.solver.redraw(heap.picture());
        self.solver.solve_as_task(&[]).await.is_ok_and(|solution| solution.line.is_some())
    }
}

/// How many swaps a player could make on this heap. A heap that already has a run counts as having
/// none, since a game would crush the run before the player could move.
fn count_legal_swaps(heap: &Heap) -> usize {
    // The list of shapes is empty, so only straight runs count as matches.
    let masks = BoardMasks::new(DEFAULT_SIZE, &[], heap.picture().pieces());
    // `if_ready` gives `None` for a board that has a run, or no legal swap.
    masks.if_ready().map_or(0, |legal| legal.list().len())
}
