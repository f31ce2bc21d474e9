//! What a batch of games adds up to. It holds whole-number counts only, so it is the same in any
//! order, and it grows with the number of different scores, not of games.

use std::collections::BTreeMap;

use crate::{
    arcade::{
        grid::{Cell, cells_named_in},
        registry::Status,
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

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(crate) struct Shortfall {
    /// Summed over the lost games.
    pub left: u128,
    pub total: u128,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Tally {
    pub games: u64,
    pub wins: u64,
    pub moves: u64,
    pub waves: u64,
    pub shuffles: u64,
    pub shuffled_games: u64,
    pub scores: Counts,
    moves_to_win: Counts,
    /// How many moves each win had left.
    spare_moves: Counts,
    pub shortfalls: BTreeMap<String, Shortfall>,
    pub lost_by: BTreeMap<String, u64>,
    /// In how many lost games each cell still had something to clear.
    left_by_cell: BTreeMap<Cell, u64>,
}

/// The smallest value that at least `rank` games are at or below.
fn value_at(counts: &Counts, rank: u64) -> Option<u64> {
    let mut seen = 0;
    let reaches = |(_, count): &(&u64, &u64)| {
        seen += **count;
        seen >= rank
    };
    counts.iter().find(reaches).map(|(value, _)| *value)
}

fn add_counts<K: Ord>(mine: &mut BTreeMap<K, u64>, theirs: BTreeMap<K, u64>) {
    theirs.into_iter().for_each(|(value, count)| *mine.entry(value).or_default() += count);
}

/// One reason for "The fuse at e4 burnt down" and the same at any other cell.
fn without_cells(reason: &str) -> String {
    cells_named_in(reason)
        .fold(reason.to_owned(), |reason, cell| reason.replace(&format!(" at {cell}"), ""))
}

/// What is in the way counts, and so does a drawn sort of candy that a goal still asks for.
fn is_to_clear(piece: Piece, level: &Level, goals: &Goals) -> bool {
    let is_wanted = |name| goals.get(name).is_some_and(|goal| goal.left() > 0);
    !piece.is_candy()
        || !piece.falls()
        || (level.is_puzzle && is_wanted("candies"))
        || (!piece.is_special() && piece.kind().group().is_some_and(is_wanted))
}

impl Tally {
    /// Adds the finished game that a trial holds.
    pub fn add(&mut self, trial: &mut Trial, shuffles: u64) {
        let (end, moves) = (Position::of(&trial.world), *trial.world.resource::<Moves>());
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

    fn add_loss(&mut self, trial: &mut Trial) {
        let mut left = trial.floor();
        let (world, end) = (&trial.world, Position::of(&trial.world));
        for goal in end.goals() {
            let shortfall = Shortfall { left: goal.left().into(), total: goal.total().into() };
            self.add_shortfall(goal.name().to_owned(), shortfall);
        }

        let reason = world.resource::<LastMove>().why_lost(end.status(), world.resource());
        let reason = reason.map_or("Out of moves.".to_owned(), without_cells);
        let has_room = self.lost_by.len() < MOST_REASONS || self.lost_by.contains_key(&reason);
        *self.lost_by.entry(if has_room { reason } else { "Other.".to_owned() }).or_default() += 1;

        let (level, goals) = (world.resource::<Level>(), world.resource::<Goals>());
        for (cell, _) in end.pieces().filter(|(_, piece)| is_to_clear(*piece, level, goals)) {
            left.insert(cell);
        }
        left.iter().for_each(|cell| *self.left_by_cell.entry(cell).or_default() += 1);
    }

    fn add_shortfall(&mut self, goal: String, more: Shortfall) {
        let sum = self.shortfalls.entry(goal).or_default();
        sum.left += more.left;
        sum.total += more.total;
    }

    pub fn merge(mut self, other: Self) -> Self {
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
        other.shortfalls.into_iter().for_each(|(goal, more)| self.add_shortfall(goal, more));
        self
    }

    pub fn losses(&self) -> u64 {
        self.games - self.wins
    }

    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    /// Wilson's 95% interval, which stays honest near 0 and 1.
    pub fn win_rate_95(&self) -> [f64; 2] {
        const Z: f64 = 1.959_964;
        let (rate, games) = (self.win_rate(), self.games as f64);
        let centre = rate + Z * Z / (2.0 * games);
        let spread = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
        let [low, high] = [centre - spread, centre + spread].map(|end| end / (1.0 + Z * Z / games));
        [low.clamp(0.0, rate), high.clamp(rate, 1.0)]
    }

    pub fn mean_score(&self) -> f64 {
        self.scores
            .iter()
            .map(|(score, count)| u128::from(*score) * u128::from(*count))
            .sum::<u128>() as f64
            / self.games as f64
    }

    /// By nearest rank, so it is a score that some game had.
    pub fn percentile(&self, percent: u64) -> u64 {
        value_at(&self.scores, (self.games * percent).div_ceil(100)).unwrap_or_default()
    }

    /// The fewest moves within which so many games were won.
    pub fn moves_for_wins(&self, wins: u64) -> Option<u64> {
        value_at(&self.moves_to_win, wins)
    }

    /// For one move, two moves and so on, the share of games that were won within so many.
    pub fn win_rate_by_moves(&self, limit: u32) -> Vec<f64> {
        // A plugin may have granted more.
        let longest = self.moves_to_win.keys().copied().fold(limit.into(), u64::max);
        let mut wins = 0;
        let rate = |moves| {
            wins += self.moves_to_win.get(&moves).unwrap_or(&0);
            wins as f64 / self.games as f64
        };
        (1..=longest).map(rate).collect()
    }

    /// How many wins had one, two and three stars.
    pub fn stars(&self, level: &Level) -> [u64; 3] {
        let mut wins = [0; 3];
        for (spare, count) in &self.spare_moves {
            wins[usize::from(level.stars_for(*spare as u32)) - 1] += count;
        }
        wins
    }

    /// The `stars` that would give half the wins within this limit two, and a fifth three.
    pub fn suggested_stars(&self, limit: u64) -> Option<[u64; 2]> {
        let wins: u64 = self.moves_to_win.range(..=limit).map(|(_, count)| count).sum();
        let spare = |share| Some(limit - self.moves_for_wins(wins.div_ceil(share))?);
        let two = (wins > 0).then(|| spare(2))??.max(1);
        let three = spare(5)?.max(two + 1);
        // No game is won without a move.
        Some([two, three].map(|spare| spare.min(limit - 1)))
    }

    /// The share of lost games in which the cell still had something to clear.
    pub fn share_left_at(&self, cell: Cell) -> f64 {
        self.left_by_cell.get(&cell).map_or(0.0, |games| *games as f64 / self.losses() as f64)
    }
}
