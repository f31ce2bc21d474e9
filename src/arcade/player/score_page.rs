//! The scores as people read them.

use std::collections::{HashMap, HashSet};

use super::{Score, ranked};
use crate::arcade::{
    registry::Registry,
    screen::{Line, Role, Span},
    text::{listed, printable},
};

/// How many results are shown in each table. The JSON output has all of them.
const SHOWN: usize = 10;

/// The page of scores: a heading for each table (a level or set-up), then its results, best first.
pub(crate) fn score_lines(scores: &[Score], registry: &Registry) -> Vec<Line> {
    let tables = ranked(scores);
    if tables.is_empty() {
        return vec!["No scores yet. A finished game appears here, unless it was lost.".into()];
    }
    let mut lines: Vec<Line> = Vec::new();
    for (table, heading) in tables.iter().zip(headings(&tables)) {
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        lines.push(Span::new(heading, Role::Strong).into());
        for (rank, score) in (1..).zip(table.iter().take(SHOWN)) {
            lines.push(score_line(rank, score, registry));
        }
    }
    lines
}

/// One row of a table: the rank and the result, and then the date and any seed that matters.
fn score_line(rank: usize, score: &Score, registry: &Registry) -> Line {
    // The score may be of a game that this program does not have.
    let game = registry.find(&score.game).ok();
    let mut result = format!("{rank:>3}. {score}");
    if let Some(game) = &game {
        if score.is_late(game) {
            result += ", late";
        }
        if let Some(rate) = game.rating {
            result += &format!(", rated {}", rate(score.score));
        }
    }
    let mut origin = format!(", {}", score.date);
    if !score.ignores_seed && game.is_none_or(|game| game.seed_matters(&score.table)) {
        origin += &format!(", seed {}", score.seed);
    }
    Line::from(result).then(Span::new(origin, Role::Dim))
}

/// Counts for a group of tables that share a title and mods, and so need telling apart.
#[derive(Default)]
struct Namesakes<'a> {
    /// How many tables are in the group.
    count: usize,
    /// For each word of their names, how many of the tables have it.
    tables_with_word: HashMap<&'a str, usize>,
}

/// A heading for each table: its title, and whatever tells it from other tables of that title.
fn headings(tables: &[Vec<&Score>]) -> Vec<String> {
    let mut by_title: HashMap<_, Namesakes> = HashMap::new();
    // The best score of each table gives that table's name, title and mods.
    for score in tables.iter().map(|table| table[0]) {
        let namesakes = by_title.entry((&score.title, &score.mods)).or_default();
        namesakes.count += 1;
        let distinct_words: HashSet<&str> = score.table.split(' ').collect();
        for word in distinct_words {
            *namesakes.tables_with_word.entry(word).or_default() += 1;
        }
    }
    let firsts = tables.iter().map(|table| table[0]);
    firsts.map(|score| heading(score, &by_title[&(&score.title, &score.mods)])).collect()
}

/// The title, and each word of the table's name that is needed to tell it from its namesakes. A
/// table's name is the game, the level if any, and then `option=value` for each option.
fn heading(score: &Score, namesakes: &Namesakes) -> String {
    let mut heading = score.title.clone();
    // A level's title does not mention options, so they are always added. Any other title is made
    // from the options.
    let has_level = score.table.split(' ').nth(1).is_some_and(|part| !part.contains('='));
    for part in score.table.split(' ') {
        let changes_the_level = has_level && part.contains('=');
        let is_shared_by_all = namesakes.tables_with_word[part] == namesakes.count;
        if is_shared_by_all && !changes_the_level {
            continue;
        }
        // A level file is named by a hash of 16 digits. Six are enough to tell files apart.
        let is_hash = part.len() == 16 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
        let words = if is_hash { format!("file {}", &part[..6]) } else { part.replace('=', " ") };
        // After its first comma, a title may list some of the options already.
        let is_in_title = score.title.split(", ").skip(1).any(|said| said == words);
        if !is_in_title {
            heading += &format!(", {words}");
        }
    }
    if !score.mods.is_empty() {
        heading += &printable(&format!(", with {}", listed(&score.mods)));
    }
    heading
}
