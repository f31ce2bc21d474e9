//! Finds the shortest wins of a level that has no chance in it. It plays every line (a sequence of
//! swaps) on the real rules, one move deeper each time.

use bevy::{
    prelude::*,
    tasks::{block_on, futures_lite::future::yield_now},
};

use crate::{
    arcade::{
        background::{progress, wait_for},
        factory::Factory,
        random::GameRng,
        refusal::Refusal,
        registry::{SavedParts, Setup, Status},
        text::grouped,
    },
    games::candy::{
        board::{CANDY, LegalSwaps, Picture, Swap},
        level::Level,
        rules::{Moves, Trial, play_move},
    },
};

/// The limit of one search, as moves tried times cells on the board: 200,000 moves on nine by nine.
/// The limit is on work and not on time, so that an answer is the same on every machine.
const BUDGET: usize = 200_000 * 81;
/// The most moves in a line. A deeper search would exceed the budget unless its moves were forced.
const DEEPEST: u32 = 64;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Solution {
    /// One of the shortest winning lines, if any line wins.
    pub line: Option<Vec<Swap>>,
    /// How many winning lines are that short.
    pub count: u64,
    /// Whether the search ended within its budget.
    pub is_complete: bool,
}

impl Solution {
    /// Whether any line wins, or `None` if the search ran out before it could tell.
    pub fn is_solvable(&self) -> Option<bool> {
        if self.line.is_some() || self.is_complete { Some(self.line.is_some()) } else { None }
    }

    /// The number of shortest wins, in words. It is not 0 where the search has only run out.
    pub fn count_in_words(&self) -> String {
        if self.is_solvable().is_some() { grouped(self.count) } else { "unknown".to_owned() }
    }

    /// Whether the shortest win takes exactly this many moves, and no other win is as short.
    pub fn is_only_line_of(&self, moves: usize) -> bool {
        self.is_complete
            && self.count == 1
            && self.line.as_ref().is_some_and(|line| line.len() == moves)
    }
}

pub(crate) struct Solver {
    trial: Trial,
    /// What is left of the budget.
    moves_to_try: usize,
    /// The swaps that lead to the position being searched.
    line: Vec<Swap>,
    found: Solution,
    /// Whether some line reached the depth limit unfinished, so that a deeper search may win.
    goes_deeper: bool,
}

/// How many moves a search may try on this level's board.
fn budget(world: &World) -> usize {
    BUDGET / world.resource::<Level>().size().cells().count()
}

impl Solver {
    /// A solver for the level that the world has open.
    pub fn new(world: &mut World) -> Result<Self, Refusal> {
        Trial::like(world).map(Self::of_trial)
    }

    /// A solver for the level of this set-up, which need not be open in any world.
    pub fn of_setup(factory: &Factory, setup: &Setup) -> Result<Self, Refusal> {
        Trial::new(factory, setup).map(Self::of_trial)
    }

    fn of_trial(trial: Trial) -> Self {
        let moves_to_try = budget(&trial.world);
        Self { trial, moves_to_try, line: Vec::new(), found: default(), goes_deeper: false }
    }

    /// Lets it try this many moves, in place of the usual budget.
    pub fn set_budget(&mut self, moves: usize) {
        self.moves_to_try = moves;
    }

    /// Switches to another board, which must have the same cells, and resets the budget.
    pub fn redraw(&mut self, board: Picture) {
        self.trial.world.resource_mut::<Level>().redraw(board);
        self.moves_to_try = budget(&self.trial.world);
    }

    pub fn level(&self) -> &Level {
        self.trial.world.resource::<Level>()
    }

    /// How many swaps are legal before each move of this line.
    pub fn count_swaps_along(&mut self, line: &[Swap]) -> Result<Vec<usize>, Refusal> {
        // Starts the level afresh. The solver's lines have no chance in them, so any seed will do.
        self.trial.deal(0)?;
        let mut counts = Vec::new();
        for &swap in line {
            counts.push(self.trial.world.resource::<LegalSwaps>().list().len());
            play_move(&mut self.trial.world, swap);
        }
        Ok(counts)
    }

    /// Solves the position after the `played` swaps. Repeated calls draw on the same budget.
    pub fn solve_after(&mut self, played: &[Swap]) -> Result<Solution, Refusal> {
        wait_for("Trying swaps", self.solve_with_progress(played))
    }

    /// Like `solve_after`, but as a task, whose progress is the share of the budget that it has
    /// used.
    pub async fn solve_with_progress(&mut self, played: &[Swap]) -> Result<Solution, Refusal> {
        progress::count_to(self.moves_to_try as u64);
        self.solve_as_task(played).await
    }

    /// Finds the shortest wins after the `played` swaps, by searching one move deep, then two, and
    /// so on. It yields now and then, so that it can be cancelled.
    pub async fn solve_as_task(&mut self, played: &[Swap]) -> Result<Solution, Refusal> {
        // Only lines with no chance in them count, so any seed will do.
        self.trial.deal(0)?;
        for &swap in played {
            if self.trial.world.resource::<LegalSwaps>().contains(swap) {
                play_move(&mut self.trial.world, swap);
            }
        }
        let world = &mut self.trial.world;
        let legal = world.resource::<LegalSwaps>().list();
        let moves_left = world.resource::<Moves>().left();
        let start = SavedParts::of(world, CANDY).snapshot(world);
        self.goes_deeper = false;
        for depth in 1..=moves_left.min(DEEPEST) {
            self.trial.restore(&start);
            self.goes_deeper = false;
            self.search(&legal, depth).await;
            // Stop at a win, when every line has ended, or when the budget is spent.
            if self.found.line.is_some() || !self.goes_deeper || self.moves_to_try == 0 {
                break;
            }
        }
        let mut found = std::mem::take(&mut self.found);
        // The answer is sure if the budget lasted, and the search found a win or ran out of lines.
        found.is_complete = self.moves_to_try > 0 && (found.line.is_some() || !self.goes_deeper);
        Ok(found)
    }

    /// Tries every line of up to `depth` moves from the position that the trial holds, whose swaps
    /// are `legal`. It counts the wins in `self.found`, which also keeps the first of them.
    async fn search(&mut self, legal: &[Swap], depth: u32) {
        yield_now().await;
        progress::advance(legal.len() as u64);
        let world = &mut self.trial.world;
        let position = SavedParts::of(world, CANDY).snapshot(world);
        for &swap in legal {
            if self.moves_to_try == 0 {
                return;
            }
            self.moves_to_try -= 1;
            self.trial.restore(&position);
            self.line.push(swap);
            match self.play_without_chance(swap) {
                Some(Status::Won) => {
                    self.found.count += 1;
                    self.found.line.get_or_insert_with(|| self.line.clone());
                }
                Some(Status::Playing) if depth > 1 => {
                    let legal = self.trial.world.resource::<LegalSwaps>().list();
                    // An async function can call itself only through a box.
                    Box::pin(self.search(&legal, depth - 1)).await;
                }
                Some(Status::Playing) => self.goes_deeper = true,
                // The game is over without a win, or the move depended on chance.
                _ => {}
            }
            self.line.pop();
        }
    }

    /// Plays a swap and returns the status after it. It returns `None` if the move drew a random
    /// number, as when the level's scripted `drops` run out, since such a move proves nothing.
    fn play_without_chance(&mut self, swap: Swap) -> Option<Status> {
        let world = &mut self.trial.world;
        // The generator's next number changes only if the move draws from the generator.
        let next_number = |world: &World| world.resource::<GameRng>().clone().next_seed();
        let before = next_number(world);
        play_move(world, swap);
        // Nothing calls `App::update` on a trial world, so its lists of removals would only grow.
        world.clear_trackers();
        if next_number(world) == before { Some(*world.resource::<Status>()) } else { None }
    }
}

/// Sets how many moves earn each star in a puzzle that has been won, by solving it for its shortest
/// win.
pub(crate) fn settle_stars(world: &mut World) {
    let _shown = progress::begin("Working out the stars");
    // Half a search would give the wrong stars, so here Ctrl+C ends the program instead.
    block_on(settle_stars_as_task(world));
}

/// Like `settle_stars`, but as a task. If the solver finds no win, the moves made count as the
/// fewest.
pub(crate) async fn settle_stars_as_task(world: &mut World) {
    let fewest = match shortest_win(world).await {
        Some(line) => line.len() as u32,
        None => world.resource::<Moves>().made(),
    };
    world.resource_mut::<Level>().set_fewest_moves(fewest);
}

/// A shortest winning line from the start of the world's level, or `None` if the solver finds none.
async fn shortest_win(world: &mut World) -> Option<Vec<Swap>> {
    let mut solver = Solver::new(world).ok()?;
    solver.solve_with_progress(&[]).await.ok()?.line
}
