//! What a batch of games adds up to. It holds whole-number counts only, so it is the same in any
//! order, and it grows with the number of different scores, not of games.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    arcade::registry::Status,
    games::candy::{bots::Position, rules::Moves},
};

/// How many games had each value.
type Counts = BTreeMap<u64, u64>;

#[derive(Default, Clone, Copy)]
pub(super) struct Shortfall {
    /// Summed over the lost games.
    pub left: u128,
    pub total: u128,
}

#[derive(Default)]
pub(super) struct Tally {
    pub games: u64,
    pub wins: u64,
    pub moves: u64,
    pub waves: u64,
    pub shuffles: u64,
    pub shuffled_games: u64,
    pub scores: Counts,
    moves_to_win: Counts,
    pub shortfalls: BTreeMap<String, Shortfall>,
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

impl Tally {
    /// Adds the finished game that the world holds.
    pub fn add(&mut self, world: &World, shuffles: u64) {
        let (end, moves) = (Position::of(world), u64::from(world.resource::<Moves>().made()));
        self.games += 1;
        self.moves += moves;
        self.shuffles += shuffles;
        self.shuffled_games += u64::from(shuffles > 0);
        *self.scores.entry(end.score()).or_default() += 1;
        if end.status() == Status::Won {
            self.wins += 1;
            *self.moves_to_win.entry(moves).or_default() += 1;
        } else {
            for goal in end.goals() {
                self.add_shortfall(
                    goal.name().to_owned(),
                    Shortfall { left: goal.left().into(), total: goal.total().into() },
                );
            }
        }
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
        for (mine, theirs) in
            [(&mut self.scores, other.scores), (&mut self.moves_to_win, other.moves_to_win)]
        {
            theirs.into_iter().for_each(|(value, count)| *mine.entry(value).or_default() += count);
        }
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
}
