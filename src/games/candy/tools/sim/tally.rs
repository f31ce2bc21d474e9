//! The totals of a batch of games. They are all whole-number counts, so the order in which games
//! are added makes no difference. Memory grows with the number of different scores, not of games.

use std::collections::BTreeMap;

use crate::{
    arcade::{
        grid::{Cell, cells_named_in},
        registry::{Setup, Status},
    },
    games::candy::{
        board::{Goals, Piece},
        bots::Position,
        level::Level,
        rules::{LastMove, Moves, Trial},
    },
};

/// A plugin may word every loss differently, so only this many reasons are told apart.
const MOST_REASONS: usize = 100;

/// How many games had each value.
type Counts = BTreeMap<u64, u64>;

/// How much of a goal was left, and how much there was, each summed over the lost games.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(crate) struct Shortfall {
    pub left: u128,
    pub total: u128,
}

/// How one game ended.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct GameRow {
    pub seed: u64,
    pub status: Status,
    pub score: u64,
    pub moves: Moves,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Tally {
    /// A row for each game, in no set order. It is `None` unless they are asked for.
    pub rows: Option<Vec<GameRow>>,
    pub games: u64,
    pub wins: u64,
    pub moves: u64,
    pub waves: u64,
    pub shuffles: u64,
    /// How many games had at least one shuffle.
    pub shuffled_games: u64,
    pub scores: Counts,
    /// How many moves each win took.
    moves_to_win: Counts,
    /// How many moves each win had left.
    spare_moves: Counts,
    /// For each goal, by name, how far the lost games fell short.
    pub shortfalls: BTreeMap<String, Shortfall>,
    /// How many games were lost for each reason.
    pub lost_by: BTreeMap<String, u64>,
    /// In how many lost games each cell still had something to clear.
    left_by_cell: BTreeMap<Cell, u64>,
}

/// The value of the game that comes `rank`th, counting from 1, when the games are sorted from the
/// lowest value up. `None` if there are too few games.
fn value_at(counts: &Counts, rank: u64) -> Option<u64> {
    let mut seen = 0;
    for (&value, &count) in counts {
        seen += count;
        if seen >= rank {
            return Some(value);
        }
    }
    None
}

fn add_counts<K: Ord>(mine: &mut BTreeMap<K, u64>, theirs: BTreeMap<K, u64>) {
    for (value, count) in theirs {
        *mine.entry(value).or_default() += count;
    }
}

/// Drops the cell from a reason like "The fuse at e4 burnt down", so that reasons which differ only
/// in their cell are counted together.
fn without_cells(reason: &str) -> String {
    let mut general = reason.to_owned();
    for cell in cells_named_in(reason) {
        general = general.replace(&format!(" at {cell}"), "");
    }
    general
}

/// Whether a piece at the end of a lost game should have been cleared: it is in the way, or a goal
/// still asks for its sort.
fn is_to_clear(piece: Piece, level: &Level, goals: &Goals) -> bool {
    let is_wanted = |name| goals.get(name).is_some_and(|goal| goal.left() > 0);
    !piece.is_candy()
        || !piece.falls()
        // "candies" is the goal of a puzzle: to leave none on the board.
        || (level.is_puzzle && is_wanted("candies"))
        || (!piece.is_special() && piece.kind().group().is_some_and(is_wanted))
}

impl Tally {
    /// Adds the finished game that a trial holds.
    pub fn add(&mut self, trial: &mut Trial, shuffles: u64) {
        let end = Position::of(&trial.world);
        let moves = *trial.world.resource::<Moves>();
        if let Some(rows) = &mut self.rows {
            rows.push(GameRow {
                seed: trial.world.resource::<Setup>().seed(),
                status: end.status(),
                score: end.score(),
                moves,
            });
        }
        self.games += 1;
        self.moves += u64::from(moves.made());
        self.shuffles += shuffles;
        self.shuffled_games += u64::from(shuffles > 0);
        *self.scores.entry(end.score()).or_default() += 1;
        if end.status() == Status::Won {
            self.wins += 1;
            *self.moves_to_win.entry(moves.made().into()).or_default() += 1;
            *self.spare_moves.entry(moves.left().into()).or_default() += 1;
        } else {
            self.add_loss(trial);
        }
    }

    /// Adds what only a lost game has: how far each goal fell short, why the game was lost, and
    /// which cells still had something to clear.
    fn add_loss(&mut self, trial: &mut Trial) {
        // A cell that still has a floor, such as jelly, counts as not cleared.
        let mut to_clear = trial.floor();
        let world = &trial.world;
        let end = Position::of(world);
        for goal in end.goals() {
            let shortfall = Shortfall { left: goal.left().into(), total: goal.total().into() };
            self.add_shortfall(goal.name().to_owned(), shortfall);
        }

        let reason = world.resource::<LastMove>().why_lost(end.status(), world.resource::<Moves>());
        let reason = reason.map_or("Out of moves.".to_owned(), without_cells);
        let has_room = self.lost_by.len() < MOST_REASONS || self.lost_by.contains_key(&reason);
        let reason = if has_room { reason } else { "Other.".to_owned() };
        *self.lost_by.entry(reason).or_default() += 1;

        let level = world.resource::<Level>();
        let goals = world.resource::<Goals>();
        for (cell, piece) in end.pieces() {
            if is_to_clear(piece, level, goals) {
                to_clear.insert(cell);
            }
        }
        for cell in to_clear.iter() {
            *self.left_by_cell.entry(cell).or_default() += 1;
        }
    }

    fn add_shortfall(&mut self, goal: String, more: Shortfall) {
        let sum = self.shortfalls.entry(goal).or_default();
        sum.left += more.left;
        sum.total += more.total;
    }

    pub fn merge(mut self, other: Self) -> Self {
        if let Some(rows) = other.rows {
            self.rows.get_or_insert_default().extend(rows);
        }
        self.games += other.games;
        self.wins += other.wins;
        self.moves += other.moves;
        self.waves += other.waves;
        self.shuffles += other.shuffles;
        self.shuffled_games += other.shuffled_games;
        add_counts(&mut self.scores, other.scores);
        add_counts(&mut self.moves_to_win, other.moves_to_win);
        add_counts(&mut self.spare_moves, other.spare_moves);
        add_counts(&mut self.lost_by, other.lost_by);
        add_counts(&mut self.left_by_cell, other.left_by_cell);
        for (goal, more) in other.shortfalls {
            self.add_shortfall(goal, more);
        }
        self
    }

    pub fn losses(&self) -> u64 {
        self.games - self.wins
    }

    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    /// The win rate's 95% confidence interval, by Wilson's method, which is accurate near 0 and 1.
    pub fn win_rate_95(&self) -> [f64; 2] {
        // 95% of a normal distribution lies within this many standard deviations of its mean.
        const Z: f64 = 1.959_964;
        let rate = self.win_rate();
        let games = self.games as f64;
        let centre = rate + Z * Z / (2.0 * games);
        let spread = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
        let [low, high] = [centre - spread, centre + spread].map(|end| end / (1.0 + Z * Z / games));
        // Rounding errors must not put an end outside 0 to 1, or on the wrong side of the rate.
        [low.clamp(0.0, rate), high.clamp(rate, 1.0)]
    }

    pub fn mean_score(&self) -> f64 {
        let mut points = 0;
        for (&score, &games) in &self.scores {
            points += u128::from(score) * u128::from(games);
        }
        points as f64 / self.games as f64
    }

    /// The score at this percentile. It goes by nearest rank, so it is a score that some game had.
    pub fn percentile(&self, percent: u64) -> u64 {
        value_at(&self.scores, (self.games * percent).div_ceil(100)).unwrap_or_default()
    }

    /// The lowest move limit within which `wins` games were won. `None` if there are too few wins.
    pub fn moves_for_wins(&self, wins: u64) -> Option<u64> {
        value_at(&self.moves_to_win, wins)
    }

    /// The share of games that were won within one move (at index 0), within two, and so on.
    pub fn win_rate_by_moves(&self, limit: u32) -> Vec<f64> {
        // A win can take more moves than the limit, if a plugin has granted some.
        let longest = self.moves_to_win.keys().copied().fold(limit.into(), u64::max);
        let mut wins = 0;
        let mut rates = Vec::new();
        for moves in 1..=longest {
            wins += self.moves_to_win.get(&moves).unwrap_or(&0);
            rates.push(wins as f64 / self.games as f64);
        }
        rates
    }

    /// How many wins had one, two and three stars.
    pub fn stars(&self, level: &Level) -> [u64; 3] {
        let mut wins = [0; 3];
        for (spare, count) in &self.spare_moves {
            // A win has at least one star, so one star is index 0.
            wins[usize::from(level.stars_for(*spare as u32)) - 1] += count;
        }
        wins
    }

    /// How many moves must be left for two stars and for three under this move limit, such that
    /// half the wins get at least two and a fifth get three. `None` if no game was won within it.
    pub fn suggested_stars(&self, limit: u64) -> Option<[u64; 2]> {
        let wins: u64 = self.moves_to_win.range(..=limit).map(|(_, count)| count).sum();
        if wins == 0 {
            return None;
        }
        let moves_of_best_half = self.moves_for_wins(wins.div_ceil(2))?;
        let moves_of_best_fifth = self.moves_for_wins(wins.div_ceil(5))?;
        let two = (limit - moves_of_best_half).max(1);
        let three = (limit - moves_of_best_fifth).max(two + 1);
        // A win takes at least one move, so at most `limit - 1` can be left.
        Some([two, three].map(|spare| spare.min(limit - 1)))
    }

    /// Each cell that a lost game left something on, with its [share](Self::share_left_at).
    pub fn shares_left(&self) -> Vec<(Cell, f64)> {
        self.left_by_cell.keys().map(|cell| (*cell, self.share_left_at(*cell))).collect()
    }

    /// The share of lost games in which the cell still had something to clear.
    pub fn share_left_at(&self, cell: Cell) -> f64 {
        self.left_by_cell.get(&cell).map_or(0.0, |games| *games as f64 / self.losses() as f64)
    }
}
