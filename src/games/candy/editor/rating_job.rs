//! Working out a rating: the greedy bot's win rate, or a puzzle's solutions.

use std::sync::{Arc, Mutex};

use super::{
    idle_pieces,
    rating::{Estimate, Rating, Reach},
};
use crate::{
    arcade::{
        background::progress,
        factory::Factory,
        grid::CellSet,
        refusal::Refusal,
        registry::Setup,
        text::{counted, grouped},
    },
    games::candy::{
        bots::Solver,
        level::MOVES_RANGE,
        tools::{Runner, Tally},
    },
};

/// As many games as `sim` plays by default, from the same seeds, so that the two agree.
const GAMES: u64 = 1000;
/// The casual bot plays only the first of those, to keep the wait short.
const CASUAL_GAMES: u64 = 200;
/// Rating stops early once its games add up to this many moves on a nine by nine board. A larger
/// board gets far fewer: see `Job::has_spent`.
const MOST_MOVES: u64 = 150_000;
/// Fewer games than this do not rule a move limit out.
const FEWEST_GAMES: u64 = 10;
const LONGEST_LIMIT: u64 = *MOVES_RANGE.end();
/// A lost game is played again with this many times the level's moves, but at least
/// `FEWEST_RETRY_MOVES`.
const RETRY_FACTOR: u64 = 3;
const FEWEST_RETRY_MOVES: u64 = 80;
/// If that wins too few games, each further limit is this many times the last.
const LIMIT_GROWTH: u64 = 4;

/// All that is needed to rate one text of the draft, away from the editor's world.
pub(super) struct Job {
    pub factory: Factory,
    pub setup: Setup,
    pub is_puzzle: bool,
    /// The level's own move limit.
    pub moves: u64,
    /// The number of cells on the board.
    pub cells: u64,
    /// The win rate to find a move limit for, in percent.
    pub aim: u64,
    /// Where the job publishes the rating so far.
    pub latest: Arc<Mutex<Rating>>,
}

impl Job {
    /// Rates the level. The rating, or the reason that there is none, is left in `latest`.
    pub async fn run(self) {
        let done = if self.is_puzzle { self.solve().await } else { self.play().await };
        if let Err(refusal) = done {
            self.publish(Rating::Failed(refusal));
        }
    }

    /// Replaces the rating that the editor reads.
    fn publish(&self, rating: Rating) {
        if let Ok(mut latest) = self.latest.lock() {
            *latest = rating;
        }
    }

    /// Searches for the puzzle's shortest wins and then for its idle pieces, and publishes each.
    async fn solve(&self) -> Result<(), Refusal> {
        let solution =
            Solver::of_setup(&self.factory, &self.setup)?.solve_with_progress(&[]).await?;
        self.publish(Rating::Puzzle(solution.clone(), CellSet::default()));
        let idle = idle_pieces::find(&self.factory, &self.setup, &solution).await?;
        self.publish(Rating::Puzzle(solution, idle));
        Ok(())
    }

    /// A runner in which a bot plays the level with `limit` moves. If the level fixes its seed, every
    /// game starts from the board that a player would get.
    fn runner(&self, bot: &str, limit: u64) -> Result<Runner, Refusal> {
        let mut setup = self.setup.clone();
        setup.set("moves", &limit.to_string())?;
        Ok(Runner::new(&self.factory, &setup, bot)?.on_the_levels_own_opening())
    }

    /// Whether the games have cost more than `most_moves` would on nine by nine (81 cells). A move
    /// costs the square of the board's area: there are more swaps to try, and each takes longer.
    fn has_spent(&self, tally: &Tally, most_moves: u64) -> bool {
        tally.moves * self.cells.pow(2) > most_moves * 81 * 81
    }

    /// How many of `games` must be won to reach the aim.
    fn wins_needed(&self, games: u64) -> u64 {
        (games * self.aim).div_ceil(100)
    }

    /// Plays the level again and again, and publishes the estimate after each game. A lost game is
    /// played again with a higher limit, to learn how many moves it takes.
    async fn play(&self) -> Result<(), Refusal> {
        let limit = (RETRY_FACTOR * self.moves).clamp(FEWEST_RETRY_MOVES, LONGEST_LIMIT);
        let mut runner = self.runner("greedy", self.moves)?;
        let mut casual_runner = self.runner("casual", self.moves)?;
        let mut casual = Tally::default();
        let mut long_runner = self.runner("greedy", limit)?;
        let (mut tally, mut second_tries) = (Tally::default(), Tally::default());
        loop {
            let seed = tally.games;
            let losses_before = tally.losses();
            runner.play(seed, &mut tally).await?;
            if tally.losses() > losses_before {
                long_runner.play(seed, &mut second_tries).await?;
            }
            if casual.games < CASUAL_GAMES {
                casual_runner.play(seed, &mut casual).await?;
            }
            progress::describe(&format!("Rating the level: {}", counted(tally.games, "game")));
            // Only lost games are tried again, so no seed is counted as a win twice.
            let all_tries = tally.clone().merge(second_tries.clone());
            let moves = all_tries.moves_for_wins(self.wins_needed(tally.games));
            let estimate = Estimate {
                games: tally.games,
                win_rate: tally.win_rate(),
                casual_rate: casual.win_rate(),
                interval: tally.win_rate_95(),
                stars: moves.and_then(|moves| all_tries.suggested_stars(moves)),
                moves,
                left_by_cell: tally.shares_left(),
                own_stars: tally.suggested_stars(self.moves),
                reach: Reach::Beyond(limit),
            };
            self.publish(Rating::Games(estimate.clone()));
            if tally.games == GAMES || self.has_spent(&all_tries, MOST_MOVES) {
                return self.raise_limit(estimate, limit).await;
            }
        }
    }

    /// If the estimate has no move limit yet, plays with higher and higher limits, until enough
    /// games are won or the limit is the highest that a level may have. `limit` is the highest that
    /// has been tried so far.
    async fn raise_limit(&self, mut estimate: Estimate, mut limit: u64) -> Result<(), Refusal> {
        while estimate.moves.is_none() && matches!(estimate.reach, Reach::Beyond(_)) {
            limit = (LIMIT_GROWTH * limit).min(LONGEST_LIMIT);
            let (mut runner, mut tally) = (self.runner("greedy", limit)?, Tally::default());
            while tally.games < GAMES
                && !self.falls_short(&tally)
                && !self.has_spent(&tally, 2 * MOST_MOVES)
            {
                runner.play(tally.games, &mut tally).await?;
                let games = counted(tally.games, "game");
                progress::describe(&format!("Trying {} moves: {games}", grouped(limit)));
                estimate.moves = tally.moves_for_wins(self.wins_needed(tally.games));
                estimate.stars = estimate.moves.and_then(|moves| tally.suggested_stars(moves));
                self.publish(Rating::Games(estimate.clone()));
            }
            estimate.reach = match limit {
                LONGEST_LIMIT if self.falls_short(&tally) => Reach::Never,
                LONGEST_LIMIT => Reach::Doubtful,
                _ => Reach::Beyond(limit),
            };
            self.publish(Rating::Games(estimate.clone()));
        }
        Ok(())
    }

    /// Whether the tally already shows that its move limit will not reach the aim.
    fn falls_short(&self, tally: &Tally) -> bool {
        // With this many losses, the aim would be missed even if all the other games were won.
        let has_lost_too_many = tally.losses() > GAMES - self.wins_needed(GAMES);
        // Too few games have no rate to go by, and none at all would divide by zero.
        if tally.games < FEWEST_GAMES {
            return has_lost_too_many;
        }
        let [_, highest_likely_rate] = tally.win_rate_95();
        has_lost_too_many || highest_likely_rate * 100.0 < self.aim as f64
    }
}
