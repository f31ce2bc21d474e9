//! A tally for people, and for scripts.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{Suggestion, Tally, charts};
use crate::{
    arcade::{
        grid::Cell,
        text::{counted, grouped, printable, shortened},
    },
    games::candy::level::{Level, MOVES_RANGE},
};

pub(super) struct Findings<'a> {
    pub level: &'a Level,
    pub bot: &'a str,
    pub first_seed: u64,
    pub tally: Tally,
    pub seconds: f64,
    /// Whether Ctrl+C came before all that was asked for was done.
    pub is_partial: bool,
    /// The percentage that was asked for, and the move limit that gives it.
    pub suggestion: Option<(u64, Suggestion)>,
}

impl Findings<'_> {
    /// For each goal, the mean that was left in lost games and the mean that there was.
    fn shortfalls(&self) -> impl Iterator<Item = (&String, f64, f64)> {
        let losses = self.tally.losses() as f64;
        self.tally
            .shortfalls
            .iter()
            .map(move |(goal, sum)| (goal, sum.left as f64 / losses, sum.total as f64 / losses))
    }

    /// They suit the level's own move limit. A puzzle's stars need no suggesting.
    fn suggested_stars(&self) -> Option<[u64; 2]> {
        if self.level.is_puzzle {
            return None;
        }
        self.tally.suggested_stars(self.level.moves().into())
    }

    pub fn json(&self) -> Value {
        let (tally, size) = (&self.tally, self.level.size());
        let row = |row| {
            (0..size.columns()).map(move |column| tally.share_left_at(Cell::new(row, column)))
        };
        let mut json = json!({
            "bot": self.bot,
            "games": tally.games,
            "partial": self.is_partial,
            "wins": tally.wins,
            "win_rate": tally.win_rate(),
            "win_rate_95": tally.win_rate_95(),
            "moves": tally.moves,
            "waves": tally.waves,
            "score": {"mean": tally.mean_score(), "p10": tally.percentile(10), "p50": tally.percentile(50), "p90": tally.percentile(90)},
            "left_when_lost": self.shortfalls().map(|(goal, left, _)| (goal.clone(), left.into())).collect::<Map<_, _>>(),
            "shuffles": tally.shuffles,
            "shuffled_games": tally.shuffled_games,
            "seconds": self.seconds,
            "win_rate_by_moves": tally.win_rate_by_moves(self.level.moves()),
            "stars": tally.stars(self.level),
            "suggested_stars": self.suggested_stars(),
            "lost_by": tally.lost_by,
            "left_by_cell": (0..size.rows()).map(|at| row(at).collect()).collect::<Vec<Vec<f64>>>(),
        });
        match self.suggestion {
            Some((_, Suggestion::Moves(moves))) => json["suggested_moves"] = moves.into(),
            Some((_, Suggestion::NoLimit)) => json["suggested_moves"] = Value::Null,
            Some((_, Suggestion::OutOfReach { projected })) => {
                json["suggested_moves"] = Value::Null;
                json["estimated_score"] = projected.into();
            }
            None => {}
        }
        json
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (tally, level) = (&self.tally, self.level);
        let target = level
            .target()
            .map(|target| format!(", target {}", grouped(target)))
            .unwrap_or_default();
        let name = level.name.as_deref().unwrap_or("Candy");
        writeln!(
            out,
            "{name}: {}, {}{target}",
            level.size(),
            counted(level.moves().into(), "move")
        )?;
        if self.is_partial {
            writeln!(out, "This report is partial: it was stopped early.")?;
        }
        let (games, moves) = (counted(tally.games, "game"), counted(tally.moves, "move"));
        writeln!(
            out,
            "The {} bot played {games} from seed {}: {moves} in {:.2} s.\n",
            self.bot, self.first_seed, self.seconds
        )?;

        let [low, high] = tally.win_rate_95().map(|rate| rate * 100.0);
        let (rate, wins) = (tally.win_rate() * 100.0, counted(tally.wins, "win"));
        writeln!(out, "Win rate   {rate:.1}% ({wins}; 95% interval {low:.1}% to {high:.1}%)")?;
        let [p10, p50, p90] = [10, 50, 90].map(|percent| grouped(tally.percentile(percent)));
        writeln!(
            out,
            "Score      mean {}, p10 {p10}, p50 {p50}, p90 {p90}",
            grouped(tally.mean_score().round() as u64)
        )?;
        if tally.wins > 0 {
            let [one, two, three] = tally.stars(level).map(grouped);
            writeln!(out, "Stars      one in {one} wins, two in {two}, three in {three}")?;
        }
        for (reason, games) in &tally.lost_by {
            writeln!(out, "Lost       {}: {reason}", counted(*games, "game"))?;
        }
        for (goal, left, total) in self.shortfalls() {
            writeln!(
                out,
                "When lost  {goal}: {left:.1} of {} left on average",
                grouped(total.round() as u64)
            )?;
        }
        writeln!(
            out,
            "Shuffles   {}, in {} of {games}",
            grouped(tally.shuffles),
            grouped(tally.shuffled_games)
        )?;
        match self.suggestion {
            Some((percent, Suggestion::Moves(moves))) => {
                writeln!(out, "Suggested  {} to win {percent}% of games", counted(moves, "move"))?
            }
            Some((_, Suggestion::OutOfReach { projected })) => writeln!(
                out,
                "Suggested  no limit, by an estimate from a few games: {} moves would score about {}",
                grouped(*MOVES_RANGE.end()),
                grouped(projected)
            )?,
            Some((percent, Suggestion::NoLimit)) => writeln!(
                out,
                "Suggested  no limit up to {} moves wins {percent}%",
                grouped(*MOVES_RANGE.end())
            )?,
            None => {}
        }
        if let Some([two, three]) = self.suggested_stars() {
            writeln!(out, "Suggested  stars = [{two}, {three}]")?;
        }
        charts::left_by_cell(out, tally, level)?;
        charts::win_rate_by_moves(out, tally, level)?;
        charts::scores(out, tally)
    }

    pub const PACK_HEADING: &'static str =
        "Level                          Moves  Win rate  95% interval  Stars 1/2/3  Shuffled";

    /// Its row in the table of a pack.
    pub fn row(&self, name: &str) -> String {
        let (tally, percent) = (&self.tally, |share: f64| format!("{:.0}%", share * 100.0));
        let interval = tally.win_rate_95().map(percent).join(" to ");
        let stars = tally.stars(self.level).map(|wins| wins.to_string()).join("/");
        let shuffled = percent(tally.shuffled_games as f64 / tally.games as f64);
        let suggested = match self.suggestion {
            Some((rate, Suggestion::Moves(moves))) => {
                format!("  {} for {rate}%", counted(moves, "move"))
            }
            Some((rate, Suggestion::NoLimit)) => format!("  no limit gives {rate}%"),
            Some((rate, Suggestion::OutOfReach { .. })) => {
                format!("  no limit gives {rate}%, by estimate")
            }
            None if self.is_partial => format!("  partial: {}", counted(tally.games, "game")),
            None => String::new(),
        };
        format!(
            "{:<30} {:>5}  {:>8}  {interval:>12}  {stars:>11}  {shuffled:>8}{suggested}",
            shortened(&printable(name), 30),
            self.level.moves(),
            percent(tally.win_rate()),
        )
    }
}
