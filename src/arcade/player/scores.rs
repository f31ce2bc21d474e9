//! Results, and how they rank.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    fmt,
};

use jiff::{civil::Date, tz::TimeZone};
use serde::{Deserialize, Serialize};

use super::{Assists, Save};
use crate::arcade::{
    refusal::Refusal,
    registry::{GameInfo, Registry, Setup, Summary, Win},
    screen::{Line, Role, Span},
    text::{counted, grouped, listed, printable, shortened},
};

const VERSION: u64 = 1;
/// How many results of each level or set-up people are shown. Scripts get all of them.
const SHOWN: usize = 10;

/// One line of the scores file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Score {
    version: u64,
    pub game: String,
    /// What it ranks within: the game, its level and its options.
    pub table: String,
    pub title: String,
    pub score: u64,
    pub moves: u64,
    pub stars: Option<u8>,
    pub seed: String,
    pub date: Date,
    /// The day on which the game was dealt, if that is not `date`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    begun: Option<Date>,
    pub undo: bool,
    pub hint: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub retried: bool,
    /// The game that it came from.
    pub id: String,
    /// The mods that it was won with, which its table names too.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub mods: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ranks_by_score: bool,
    /// The moves of a game with secrets. If its replay could not be written, they end its last save
    /// the same way again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<String>,
}

impl Score {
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
            date,
            begun: setup.begun.filter(|begun| *begun != date),
            undo: save.assists.undo,
            hint: save.assists.hint,
            retried: save.assists.retried,
            id: save.id.clone(),
            mods: save.mods.clone(),
            ranks_by_score: summary.ranks_by_score,
            commands: if setup.game.has_secrets() { save.commands.clone() } else { Vec::new() },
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
        let stars = self.stars.map(|stars| format!(", {}", counted(stars.into(), "star")));
        let helped = match (self.undo, self.hint) {
            (true, true) => ", with undo and hints",
            (true, false) => ", with undo",
            (false, true) => ", with hints",
            (false, false) => "",
        };
        let retried = if self.retried { ", on a second look" } else { "" };
        let (moves, points) = (counted(self.moves, "move"), grouped(self.score));
        format!("{moves}, score {points}{}{helped}{retried}", stars.unwrap_or_default())
    }

    fn begun(&self) -> Date {
        self.begun.unwrap_or(self.date)
    }

    /// Whether it is of a daily level that was begun after its day.
    pub fn is_late(&self, game: &GameInfo) -> bool {
        let day = game.daily.and_then(|daily| (daily.day_of)(&self.table));
        day.is_some_and(|day| day < self.begun())
    }

    pub fn as_win(&self) -> Win<'_> {
        Win { table: &self.table, begun: self.begun(), words: self }
    }

    /// The better of two results has the smaller key.
    pub fn rank_key(&self, by_score: bool) -> impl Ord + use<> {
        (by_score.then_some(Reverse(self.score)), self.moves, Reverse(self.score))
    }

    pub fn beats(&self, other: &Self) -> bool {
        self.rank_key(self.ranks_by_score) < other.rank_key(self.ranks_by_score)
    }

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
        for text in
            [&mut score.game, &mut score.table, &mut score.title, &mut score.seed, &mut score.id]
        {
            *text = shortened(&printable(text), 200);
        }
        Ok(score)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.words())
    }
}

/// The table of a set-up when it is played with these mods.
pub(crate) fn table_with(set_up: String, mods: &BTreeSet<String>) -> String {
    mods.iter().fold(set_up, |table, name| format!("{table} +{name}"))
}

/// The results of each level or set-up, best first. Equal ones rank unaided first, then oldest.
pub(crate) fn ranked(scores: &[Score]) -> Vec<Vec<&Score>> {
    // Undoing and redoing the last move ends one game twice.
    let mut seen = HashSet::new();
    let mut tables: BTreeMap<_, Vec<&Score>> = BTreeMap::new();
    for score in scores.iter().filter(|score| seen.insert((&score.id, score.moves, score.score))) {
        tables.entry((&score.game, &score.table)).or_default().push(score);
    }
    let mut tables: Vec<_> = tables.into_values().collect();
    for table in &mut tables {
        let by_score = table.iter().any(|score| score.ranks_by_score);
        table.sort_by_key(|score| (score.rank_key(by_score), score.is_assisted()));
    }
    tables.sort_by_key(|table| (&table[0].game, &table[0].title));
    tables
}

/// The best of some results, and the oldest of those that are equal.
pub(crate) fn best_in<'a>(scores: impl IntoIterator<Item = &'a Score>) -> Option<&'a Score> {
    scores.into_iter().reduce(|best, score| if score.beats(best) { score } else { best })
}

/// The tables that have one title and the same mods.
#[derive(Default)]
struct Namesakes<'a> {
    count: usize,
    /// How many of them have each word in their table's name.
    having: HashMap<&'a str, usize>,
}

/// Each table's title, with its flags and whatever else tells it from others of that title.
fn headings(tables: &[Vec<&Score>]) -> Vec<String> {
    let mut by_title: HashMap<_, Namesakes> = HashMap::new();
    for score in tables.iter().map(|table| table[0]) {
        let namesakes = by_title.entry((&score.title, &score.mods)).or_default();
        namesakes.count += 1;
        for part in score.table.split(' ').collect::<HashSet<_>>() {
            *namesakes.having.entry(part).or_default() += 1;
        }
    }
    let firsts = tables.iter().map(|table| table[0]);
    firsts.map(|score| heading(score, &by_title[&(&score.title, &score.mods)])).collect()
}

fn heading(score: &Score, namesakes: &Namesakes) -> String {
    let mut heading = score.title.clone();
    // With no level, the title is made from the flags, and so says them already.
    let has_level = score.table.split(' ').nth(1).is_some_and(|part| !part.contains('='));
    for part in score.table.split(' ') {
        let changes_the_level = has_level && part.contains('=');
        if !changes_the_level && namesakes.having[part] == namesakes.count {
            continue;
        }
        // A level file goes by a hash, of which a little is enough.
        let is_hash = part.len() == 16 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
        let words = if is_hash { format!("file {}", &part[..6]) } else { part.replace('=', " ") };
        if !score.title.split(", ").skip(1).any(|said| said == words) {
            heading += &format!(", {words}");
        }
    }
    if !score.mods.is_empty() {
        heading += &printable(&format!(", with {}", listed(&score.mods)));
    }
    heading
}

/// The scores for people.
pub(crate) fn score_lines(scores: &[Score], registry: &Registry) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let tables = ranked(scores);
    for (table, heading) in tables.iter().zip(headings(&tables)) {
        lines.push(Span::new(heading, Role::Strong).into());
        for (at, score) in table.iter().take(SHOWN).enumerate() {
            let game = registry.find(&score.game).ok();
            let rating = game
                .as_ref()
                .and_then(|game| game.rating)
                .map(|rate| format!(", rated {}", rate(score.score)));
            let late =
                if game.as_ref().is_some_and(|game| score.is_late(game)) { ", late" } else { "" };
            let result = format!("{:>3}. {score}{late}{}", at + 1, rating.unwrap_or_default());
            let mut origin = format!(", {}", score.date);
            if game.is_none_or(|game| game.seed_matters(&score.table)) {
                origin += &format!(", seed {}", score.seed);
            }
            lines.push(Line::from(result).then(Span::new(origin, Role::Dim)));
        }
        lines.push(Line::default());
    }
    if lines.pop().is_none() {
        lines.push("No scores yet. A finished game appears here, unless it was lost.".into());
    }
    lines
}
