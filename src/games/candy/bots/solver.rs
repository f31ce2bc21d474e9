//! Finds the shortest wins of a level that has no chance in it, by playing every line on the real
//! rules, one move deeper each time.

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
    },
    games::candy::{
        board::{CANDY, LegalSwaps, Picture, Swap},
        level::Level,
        rules::{Moves, Trial, play_move},
    },
};

/// The most cells that one search may play moves on: 200,000 moves on nine by nine. It is not a
/// time, so that an answer is the same on every machine.
const BUDGET: usize = 200_000 * 81;
/// Deeper than this, no search with a choice in it would end within the budget.
const DEEPEST: u32 = 64;

#[derive(Clone, Default)]
pub(crate) struct Solution {
    /// One of the shortest lines, if any wins.
    pub line: Option<Vec<Swap>>,
    /// How many lines are that short.
    pub count: u64,
    /// Whether the search ended within its budget.
    pub is_complete: bool,
}

impl Solution {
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
    /// Whether a line was still going when it reached the depth.
    goes_deeper: bool,
}

fn budget(world: &World) -> usize {
    BUDGET / world.resource::<Level>().size().cells().count()
}

impl Solver {
    /// For the level that the world has open.
    pub fn new(world: &mut World) -> Result<Self, Refusal> {
        Trial::like(world).map(Self::of_trial)
    }

    pub fn of_setup(factory: &Factory, setup: &Setup) -> Result<Self, Refusal> {
        Trial::new(factory, setup).map(Self::of_trial)
    }

    fn of_trial(trial: Trial) -> Self {
        let moves_to_try = budget(&trial.world);
        Self { trial, moves_to_try, line: Vec::new(), found: default(), goes_deeper: false }
    }

    /// Takes another board with the same cells, and a fresh budget.
    pub fn redraw(&mut self, board: Picture) {
        self.trial.world.resource_mut::<Level>().redraw(board);
        self.moves_to_try = budget(&self.trial.world);
    }

    /// Solves the position after these swaps. All its searches share one budget.
    pub fn solve_after(&mut self, played: &[Swap]) -> Result<Solution, Refusal> {
        wait_for("Trying swaps", self.solve_with_progress(played))
    }

    /// The same as a task, which counts the swaps that it tries against its budget.
    pub async fn solve_with_progress(&mut self, played: &[Swap]) -> Result<Solution, Refusal> {
        progress::count_to(self.moves_to_try as u64);
        self.solve_as_task(played).await
    }

    /// The search itself. It pauses now and then, so that it can be cancelled.
    pub async fn solve_as_task(&mut self, played: &[Swap]) -> Result<Solution, Refusal> {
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
            if self.found.line.is_some() || !self.goes_deeper || self.moves_to_try == 0 {
                break;
            }
        }
        let mut found = std::mem::take(&mut self.found);
        found.is_complete = self.moves_to_try > 0 && (found.line.is_some() || !self.goes_deeper);
        Ok(found)
    }

    /// Tries every line of up to `depth` moves from the position that the trial holds.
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
                    Box::pin(self.search(&legal, depth - 1)).await;
                }
                Some(Status::Playing) => self.goes_deeper = true,
                _ => {}
            }
            self.line.pop();
        }
    }

    /// A move that draws a random number, as when the `drops` run out, proves nothing.
    fn play_without_chance(&mut self, swap: Swap) -> Option<Status> {
        let world = &mut self.trial.world;
        let next_number = |world: &World| world.resource::<GameRng>().clone().next_seed();
        let before = next_number(world);
        play_move(world, swap);
        world.clear_trackers();
        if next_number(world) == before { Some(*world.resource::<Status>()) } else { None }
    }
}

/// A puzzle's stars go by the fewest moves that it can be won in.
pub(crate) fn settle_stars(world: &mut World) {
    let _shown = progress::begin("Working out the stars");
    // Half a search would give the wrong stars, so here Ctrl+C ends the program instead.
    block_on(settle_stars_as_task(world));
}

pub(crate) async fn settle_stars_as_task(world: &mut World) {
    let fewest = match shortest_win(world).await {
        Some(line) => line.len() as u32,
        None => world.resource::<Moves>().made(),
    };
    world.resource_mut::<Level>().set_fewest_moves(fewest);
}

async fn shortest_win(world: &mut World) -> Option<Vec<Swap>> {
    let mut solver = Solver::new(world).ok()?;
    solver.solve_with_progress(&[]).await.ok()?.line
}
