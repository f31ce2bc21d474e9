//! A tally for people, and for scripts.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::Tally;
use crate::{
    arcade::text::{counted, grouped},
    games::candy::level::{Level, MOVES_RANGE},
};

const MOST_BARS: u64 = 12;
const LONGEST_BAR: u64 = 40;

pub(super) struct Findings<'a> {
    pub level: &'a Level,
    pub bot: &'a str,
    pub first_seed: u64,
    pub tally: Tally,
    pub seconds: f64,
    /// The percentage that was asked for, and the move limit that gives it.
    pub suggestion: Option<(u64, Option<u64>)>,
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

    pub fn json(&self) -> Value {
        let tally = &self.tally;
        let mut json = json!({
            "bot": self.bot,
            "games": tally.games,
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
        });
        if let Some((_, moves)) = self.suggestion {
            json["suggested_moves"] = json!(moves);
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
            Some((percent, Some(moves))) => {
                writeln!(out, "Suggested  {} to win {percent}% of games", counted(moves, "move"))?
            }
            Some((percent, None)) => writeln!(
                out,
                "Suggested  no limit up to {} moves wins {percent}%",
                grouped(*MOVES_RANGE.end())
            )?,
            None => {}
        }
        writeln!(out)?;
        self.write_histogram(out)
    }

    fn write_histogram(&self, out: &mut dyn Write) -> io::Result<()> {
        // Scores have a long tail, so the last bar takes all that lies beyond most of them.
        let (low, high) = (self.tally.percentile(0), self.tally.percentile(99));
        let round_widths =
            (1..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let width = round_widths
            .into_iter()
            .find(|width| high / width - low / width < MOST_BARS)
            .unwrap_or(u64::MAX);
        let (first, last) = (low / width, high / width);
        let mut bars = vec![0; (last - first + 1) as usize];
        for (score, count) in &self.tally.scores {
            bars[((score / width).min(last) - first) as usize] += count;
        }
        let (tallest, digits) =
            (bars.iter().copied().max().unwrap_or(1), grouped(last * width).len());
        for (bar, count) in (first..).zip(bars) {
            let hashes = "#".repeat((count * LONGEST_BAR).div_ceil(tallest) as usize);
            writeln!(out, "{:>digits$}+ | {hashes} {}", grouped(bar * width), grouped(count))?;
        }
        Ok(())
    }
}
