//! The simulator's report on a tally, as text for people and as JSON for scripts.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{
    Tally, charts,
    suggest::{Limit, Suggestion},
    tally::GameRow,
};
use crate::{
    arcade::{
        registry::Status,
        text::{counted, grouped, printable, shortened},
    },
    games::candy::level::{Level, MOVES_RANGE},
};

/// All that the report on one level says.
pub(super) struct Findings<'a> {
    pub level: &'a Level,
    /// The level's built-in name, or its file. The default game has none.
    pub name: Option<String>,
    pub bot: &'a str,
    pub first_seed: u64,
    pub tally: Tally,
    /// How long the games took to play.
    pub seconds: f64,
    /// Whether Ctrl+C came before all that was asked for was done.
    pub is_partial: bool,
    pub suggestion: Option<Suggestion>,
}

/// How a goal stood at the end of a lost game, on average.
struct MeanShortfall<'a> {
    goal: &'a str,
    left: f64,
    total: f64,
}

impl Findings<'_> {
    /// For each goal, how much of it was left at the end of a lost game, on average.
    fn shortfalls(&self) -> impl Iterator<Item = MeanShortfall<'_>> {
        let losses = self.tally.losses() as f64;
        self.tally.shortfalls.iter().map(move |(goal, sum)| MeanShortfall {
            goal,
            left: sum.left as f64 / losses,
            total: sum.total as f64 / losses,
        })
    }

    /// For each cell, row by row, the share of lost games in which it still had something to clear.
    fn left_by_cell(&self) -> Vec<Vec<f64>> {
        let size = self.level.size();
        let mut rows = vec![Vec::new(); size.rows()];
        for cell in size.cells() {
            rows[cell.row()].push(self.tally.share_left_at(cell));
        }
        rows
    }

    /// The `stars` that suit the level's own move limit. `None` if no game was won within it, or
    /// for a puzzle, which gets its stars from the solver.
    fn suggested_stars(&self) -> Option<[u64; 2]> {
        if self.level.is_puzzle {
            return None;
        }
        self.tally.suggested_stars(self.level.moves().into())
    }

    pub fn json(&self) -> Value {
        let tally = &self.tally;
        let left_when_lost: Map<String, Value> =
            self.shortfalls().map(|mean| (mean.goal.to_owned(), mean.left.into())).collect();
        let mut json = json!({
            "level": self.level.name,
            "name": self.name,
            "seed": self.first_seed.to_string(),
            "bot": self.bot,
            "games": tally.games,
            "partial": self.is_partial,
            "wins": tally.wins,
            "win_rate": tally.win_rate(),
            "win_rate_95": tally.win_rate_95(),
            "moves": tally.moves,
            "waves": tally.waves,
            "score": {
                "mean": tally.mean_score(),
                "p10": tally.percentile(10),
                "p50": tally.percentile(50),
                "p90": tally.percentile(90),
            },
            "left_when_lost": left_when_lost,
            "shuffles": tally.shuffles,
            "shuffled_games": tally.shuffled_games,
            "seconds": self.seconds,
            "win_rate_by_moves": tally.win_rate_by_moves(self.level.moves()),
            "stars": tally.stars(self.level),
            "suggested_stars": self.suggested_stars(),
            "lost_by": tally.lost_by,
            "left_by_cell": self.left_by_cell(),
        });
        if let Some(rows) = &tally.rows {
            json["each"] = rows.iter().map(|row| self.row_as_json(row)).collect();
        }
        if let Some(suggestion) = self.suggestion {
            match suggestion.limit {
                Limit::Moves(moves) => json["suggested_moves"] = moves.into(),
                Limit::NotFound => json["suggested_moves"] = Value::Null,
                Limit::OutOfReach { projected } => {
                    json["suggested_moves"] = Value::Null;
                    json["estimated_score"] = projected.into();
                }
            }
        }
        json
    }

    fn row_as_json(&self, row: &GameRow) -> Value {
        let stars = self.level.stars_for(row.moves.left());
        json!({
            "seed": row.seed.to_string(),
            "status": row.status,
            "score": row.score,
            "moves": row.moves.made(),
            "stars": if row.status == Status::Won { Some(stars) } else { None },
        })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_heading(out)?;
        self.write_wins_and_scores(out)?;
        self.write_losses_and_shuffles(out)?;
        self.write_suggestions(out)?;
        charts::left_by_cell(out, &self.tally, self.level)?;
        charts::win_rate_by_moves(out, &self.tally, self.level)?;
        charts::scores(out, &self.tally)
    }

    fn write_heading(&self, out: &mut dyn Write) -> io::Result<()> {
        let name = self.level.name.as_deref().unwrap_or("Candy");
        let limit = counted(self.level.moves().into(), "move");
        let target = match self.level.target() {
            Some(target) => format!(", target {}", grouped(target)),
            None => String::new(),
        };
        writeln!(out, "{name}: {}, {limit}{target}", self.level.size())?;
        if self.is_partial {
            writeln!(out, "This report is partial: it was stopped early.")?;
        }
        let games = counted(self.tally.games, "game");
        let moves = counted(self.tally.moves, "move");
        writeln!(
            out,
            "The {} bot played {games} from seed {}: {moves} in {:.2} s.\n",
            self.bot, self.first_seed, self.seconds
        )
    }

    /// Writes the win rate, the mean score with three percentiles, and how many wins earned one,
    /// two and three stars.
    fn write_wins_and_scores(&self, out: &mut dyn Write) -> io::Result<()> {
        let tally = &self.tally;
        let rate = tally.win_rate() * 100.0;
        let wins = counted(tally.wins, "win");
        let [low, high] = tally.win_rate_95().map(|rate| rate * 100.0);
        writeln!(out, "Win rate   {rate:.1}% ({wins}; 95% interval {low:.1}% to {high:.1}%)")?;
        let mean = grouped(tally.mean_score().round() as u64);
        let [p10, p50, p90] = [10, 50, 90].map(|percent| grouped(tally.percentile(percent)));
        writeln!(out, "Score      mean {mean}, p10 {p10}, p50 {p50}, p90 {p90}")?;
        if tally.wins > 0 {
            let [one, two, three] = tally.stars(self.level).map(grouped);
            writeln!(out, "Stars      {one} wins had one, {two} had two, and {three} had three")?;
        }
        Ok(())
    }

    fn write_losses_and_shuffles(&self, out: &mut dyn Write) -> io::Result<()> {
        let tally = &self.tally;
        for (reason, games) in &tally.lost_by {
            writeln!(out, "Lost       {}: {reason}", counted(*games, "game"))?;
        }
        for MeanShortfall { goal, left, total } in self.shortfalls() {
            let total = grouped(total.round() as u64);
            writeln!(out, "When lost  {goal}: {left:.1} of {total} left on average")?;
        }
        let shuffles = grouped(tally.shuffles);
        let shuffled = grouped(tally.shuffled_games);
        writeln!(out, "Shuffles   {shuffles}, in {shuffled} of {}", counted(tally.games, "game"))
    }

    fn write_suggestions(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(Suggestion { percent, limit }) = self.suggestion {
            let most = grouped(*MOVES_RANGE.end());
            let advice = match limit {
                Limit::Moves(moves) => {
                    format!("{} to win {percent}% of games", counted(moves, "move"))
                }
                Limit::NotFound => format!("no limit up to {most} moves wins {percent}%"),
                Limit::OutOfReach { projected } => format!(
                    "no limit, by an estimate from a few games: {most} moves would score about {}",
                    grouped(projected)
                ),
            };
            writeln!(out, "Suggested  {advice}")?;
        }
        if let Some([two, three]) = self.suggested_stars() {
            writeln!(out, "Suggested  stars = [{two}, {three}]")?;
        }
        Ok(())
    }

    pub const PACK_HEADING: &'static str =
        "Level                          Moves  Win rate  95% interval  Stars 1/2/3  Shuffled";

    /// The level's row in the table of a pack, under [`PACK_HEADING`](Self::PACK_HEADING).
    pub fn row(&self, name: &str) -> String {
        let tally = &self.tally;
        let as_percent = |share: f64| format!("{:.0}%", share * 100.0);
        let interval = tally.win_rate_95().map(as_percent).join(" to ");
        let stars = tally.stars(self.level).map(|wins| wins.to_string()).join("/");
        let shuffled = as_percent(tally.shuffled_games as f64 / tally.games as f64);
        // A note after the last column: the move limit that wins `percent` of games, or else that
        // the run was stopped early.
        let note = match self.suggestion {
            Some(Suggestion { percent, limit }) => match limit {
                Limit::Moves(moves) => format!("  {} for {percent}%", counted(moves, "move")),
                Limit::NotFound => format!("  no limit gives {percent}%"),
                Limit::OutOfReach { .. } => format!("  no limit gives {percent}%, by estimate"),
            },
            None if self.is_partial => format!("  partial: {}", counted(tally.games, "game")),
            None => String::new(),
        };
        format!(
            "{:<30} {:>5}  {:>8}  {interval:>12}  {stars:>11}  {shuffled:>8}{note}",
            shortened(&printable(name), 30),
            self.level.moves(),
            as_percent(tally.win_rate()),
        )
    }
}
