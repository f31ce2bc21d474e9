//! Results, and how they rank.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashSet},
    fmt,
};

use jiff::{civil::Date, tz::TimeZone};
use serde::{Deserialize, Serialize};

use super::{Assists, Save};
use crate::arcade::{
    refusal::Refusal,
    registry::{GameInfo, Setup, Summary, Win},
    text::{counted, grouped, printable, shortened},
};

const VERSION: u64 = 1;
/// The most characters that are kept of each text in a stored score.
const LONGEST_TEXT: usize = 200;

/// One line of the scores file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Score {
    version: u64,
    pub game: String,
    /// The name of the table that it is ranked in, made of the game, its level and its options.
    pub table: String,
    pub title: String,
    pub score: u64,
    pub moves: u64,
    pub stars: Option<u8>,
    pub seed: String,
    /// Whether every seed deals this same game, so that lists leave the seed out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignores_seed: bool,
    pub date: Date,
    /// The day on which the game was dealt, if that is not `date`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    begun: Option<Date>,
    pub undo: bool,
    pub hint: bool,
    /// The player had help with the same deal in another game, or had seen its secrets.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub retried: bool,
    /// The id of the game that it came from.
    pub id: String,
    /// The mods that it was won with, which its table names too.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub mods: BTreeSet<String>,
    /// Whether the highest score ranks first, and not the fewest moves.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ranks_by_score: bool,
    /// The moves, kept only for a game with secrets, such as hidden prizes. If the replay could not
    /// be written, the game's last save is still there. These moves are then played on that save,
    /// so that the player cannot finish it differently.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<String>,
    /// For a daily game: which attempt at the deal it was, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<usize>,
    /// For a daily game: the points that each move made, for the chart in the result to share.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gains: Vec<u64>,
    /// Whether the game was lost. Only a tour gets a score then.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lost: bool,
    /// What the score counts the wins of, such as "stop", if it is not points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counts: Option<String>,
    /// The game's own words for the result, such as "2 misses", in place of its moves and score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
    /// For a tour: the charms that were offered, and those held at its end.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub met: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub held: Vec<String>,
}

/// Such as "score 9,320", or "5 stops won" for a score that `counts` stops.
pub(crate) fn score_in_words(score: u64, counts: Option<&str>) -> String {
    match counts {
        Some(noun) => format!("{} won", counted(score, noun)),
        None => format!("score {}", grouped(score)),
    }
}

impl Score {
    /// The result of the finished game in `save`. The caller fills in `lost`, and for a daily game
    /// `attempt` and `gains`.
    pub fn new(save: &Save, setup: &Setup, summary: &Summary) -> Self {
        let date = save.saved_at.to_zoned(TimeZone::UTC).date();
        Self {
            version: VERSION,
            game: save.game.clone(),
            table: table_with(setup.key() + summary.table_suffix, &save.mods),
            title: save.title.clone(),
            score: summary.score,
            moves: setup.game.moves_in(&save.commands) as u64,
            stars: summary.stars,
            seed: save.seed.clone(),
            ignores_seed: summary.ignores_seed,
            date,
            begun: setup.begun.filter(|begun| *begun != date),
            undo: save.assists.undo,
            hint: save.assists.hint,
            retried: save.assists.retried,
            id: save.id.clone(),
            mods: save.mods.clone(),
            ranks_by_score: summary.ranks_by_score,
            commands: if setup.game.has_secrets() { save.commands.clone() } else { Vec::new() },
            attempt: None,
            gains: Vec::new(),
            lost: false,
            counts: summary.counts.map(str::to_owned),
            result: summary.words.clone(),
            met: summary.met.clone(),
            held: summary.held.clone(),
        }
    }

    pub fn assists(&self) -> Assists {
        Assists { undo: self.undo, hint: self.hint, retried: self.retried }
    }

    pub fn is_assisted(&self) -> bool {
        self.undo || self.hint || self.retried
    }

    /// Such as "14 moves, score 9,320, 2 stars, with undo".
    pub fn words(&self) -> String {
        let score = score_in_words(self.score, self.counts.as_deref());
        let moves_and_score = || format!("{}, {score}", counted(self.moves, "move"));
        let mut words = self.result.clone().unwrap_or_else(moves_and_score);
        if let Some(stars) = self.stars {
            words += &format!(", {}", counted(stars.into(), "star"));
        }
        words + &self.help_in_words()
    }

    /// What follows a result that had help, such as ", with undo". It is empty for any other.
    pub fn help_in_words(&self) -> String {
        let in_this_game = match (self.undo, self.hint) {
            (true, true) => ", with undo and hints",
            (true, false) => ", with undo",
            (false, true) => ", with hints",
            (false, false) => "",
        };
        let earlier = if self.retried { ", on a second look" } else { "" };
        format!("{in_this_game}{earlier}")
    }

    fn begun(&self) -> Date {
        self.begun.unwrap_or(self.date)
    }

    /// Whether it is of a daily level that was begun after its day.
    pub fn is_late(&self, game: &GameInfo) -> bool {
        let day = game.daily.and_then(|daily| (daily.day_of)(&self.table));
        day.is_some_and(|day| day < self.begun())
    }

    /// This result in the form that a game reads, as it does to judge its feats. A result with no
    /// stars counts as one star.
    pub fn as_win(&self) -> Win<'_> {
        Win {
            table: &self.table,
            begun: self.begun(),
            score: self.score,
            stars: self.stars.unwrap_or(1),
            is_helped: self.is_assisted(),
            words: self,
        }
    }

    /// A sort key that is smaller for a better result: fewest moves, then highest score. With
    /// `by_score`, the highest score comes before both.
    pub fn rank_key(&self, by_score: bool) -> impl Ord + use<> {
        let highest_score = Reverse(self.score);
        (by_score.then_some(highest_score), self.moves, highest_score)
    }

    pub fn beats(&self, other: &Self) -> bool {
        self.rank_key(self.ranks_by_score) < other.rank_key(self.ranks_by_score)
    }

    /// Reads one line of the scores file. A line from a newer version is refused as that, and not
    /// as damaged.
    pub fn parse(line: &str) -> Result<Self, Refusal> {
        #[derive(Deserialize)]
        struct Stamp {
            version: u64,
        }
        let is_newer =
            || serde_json::from_str(line).is_ok_and(|Stamp { version }| version > VERSION);
        let mut score = match serde_json::from_str::<Self>(line) {
            Ok(score) if score.version <= VERSION => score,
            _ if is_newer() => {
                let cause = "this score is from a newer version of Glyphcade.";
                return Err(Refusal::new("newer_version", cause));
            }
            _ => return Err(Refusal::bad_save("this score is damaged.")),
        };
        // The file may have been edited, so its texts are made safe and short enough to show.
        let texts =
            [&mut score.game, &mut score.table, &mut score.title, &mut score.seed, &mut score.id];
        for text in texts.into_iter().chain(&mut score.counts).chain(&mut score.result) {
            *text = shortened(&printable(text), LONGEST_TEXT);
        }
        Ok(score)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.words())
    }
}

/// The name of the table for a set-up's key and these mods: the key, then ` +name` for each mod.
pub(crate) fn table_with(set_up: String, mods: &BTreeSet<String>) -> String {
    mods.iter().fold(set_up, |table, name| format!("{table} +{name}"))
}

/// The results of each level or set-up, best first. Equal ones rank unaided first, then oldest.
/// The tables are in order of game, then title.
pub(crate) fn ranked(scores: &[Score]) -> Vec<Vec<&Score>> {
    // Undoing and redoing the last move stores the same result twice, so repeats are skipped.
    let mut seen = HashSet::new();
    let mut tables: BTreeMap<_, Vec<&Score>> = BTreeMap::new();
    for score in scores {
        if seen.insert((&score.id, score.moves, score.score)) {
            tables.entry((&score.game, &score.table)).or_default().push(score);
        }
    }
    let mut tables: Vec<_> = tables.into_values().collect();
    for table in &mut tables {
        // A sort needs one rule for the whole table, so it goes by score if any result asks for it.
        let by_score = table.iter().any(|score| score.ranks_by_score);
        // The sort is stable, so ties keep the order of `scores`: the order they were stored in.
        table.sort_by_key(|score| (score.rank_key(by_score), score.is_assisted()));
    }
    tables.sort_by_key(|table| (&table[0].game, &table[0].title));
    tables
}

/// The best of some results, and the oldest of those that are equal.
pub(crate) fn best_in<'a>(scores: impl IntoIterator<Item = &'a Score>) -> Option<&'a Score> {
    scores.into_iter().reduce(|best, score| if score.beats(best) { score } else { best })
}
