//! The records: for each *mode*, or way to play, such as the campaign, how many games were played
//! and won, and the bests.

use std::collections::HashSet;

use bevy::prelude::*;
use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::{Score, Shelf, Storage, collection::charms_met, feats_done};
use crate::arcade::{
    registry::{Feat, Registry},
    screen::{Line, Medium, Role, Span},
    text::{bars, counted, grouped, printable},
};

/// How many of a mode's latest scores its chart shows.
const CHARTED: usize = 24;
/// The width of the bar that shows the share of games won, in characters.
const BAR_WIDTH: usize = 10;

#[derive(Default)]
struct ModeRecord {
    title: String,
    /// The games that have had a move, finished or not.
    played: u64,
    /// The score of each win, oldest first. A game that cannot be lost is won by finishing it.
    scores: Vec<u64>,
    best_score: Option<u64>,
    fewest_moves: Option<u64>,
}

pub(crate) struct Records {
    /// By the name that JSON gives each mode, in the order in which they were first won.
    modes: IndexMap<String, ModeRecord, std::hash::RandomState>,
    /// Each feat, and whether it is done.
    feats: Vec<(&'static Feat, bool)>,
    charms: Vec<Line>,
}

impl Records {
    /// Works out the records from the player's scores, replays and saves.
    pub fn read(world: &mut World) -> Self {
        let scores = Storage::scores(world);
        let storage = world.resource::<Storage>();
        let registry = world.resource::<Registry>();
        let mut records = Self { modes: default(), feats: Vec::new(), charms: Vec::new() };
        // A game that was undone and won again has several scores, but is one game.
        let mut counted_games = HashSet::new();
        for score in &scores {
            let record = records.of_game(registry, &score.game, &score.table);
            let is_new_game = counted_games.insert(score.id.clone());
            if score.lost {
                record.played += u64::from(is_new_game);
            } else {
                record.note_win(score, is_new_game);
            }
        }
        // Games with no score, whether lost or unfinished, still count as played.
        let mut not_won = storage.unscored_replays(&scores);
        not_won.extend(storage.readable_saves(Shelf::Unfinished));
        records.charms = charms_met(registry, &scores, &not_won);
        for save in not_won {
            if counted_games.insert(save.id.clone()) {
                records.of_game(registry, &save.game, &save.key()).played += 1;
            }
        }
        for (game, _) in &registry.games {
            let done = feats_done(storage, game, &scores);
            for feat in game.feats {
                records.feats.push((feat, done.iter().any(|done| done.name == feat.name)));
            }
        }
        records
    }

    /// The record of the mode that a game counts towards, which is added if it is new. `key` is the
    /// [key](crate::arcade::registry::Setup::key) of the game's set-up.
    fn of_game(&mut self, registry: &Registry, game: &str, key: &str) -> &mut ModeRecord {
        // The result may be of a game that this program does not have.
        let known =
            registry.games.iter().map(|(known, _)| known).find(|known| known.id.name() == game);
        let mode = known.and_then(|known| (known.mode_of)(key));
        // A game with no modes has one record, which is named after the game.
        let name = mode.unwrap_or(game).to_lowercase().replace(' ', "_");
        let title = mode.or(known.map(|known| known.title)).unwrap_or(game);
        self.modes
            .entry(name)
            .or_insert_with(|| ModeRecord { title: printable(title), ..default() })
    }

    /// The page that people read. Speech gets no charts.
    pub fn lines(&self, medium: Medium) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        if self.modes.is_empty() {
            lines.extend(["Nothing has been played yet.".into(), Line::default()]);
        }
        for mode in self.modes.values() {
            lines.extend(mode.lines(medium));
            lines.push(Line::default());
        }
        lines.extend(self.charms.clone());
        let done = self.feats.iter().filter(|(_, is_done)| *is_done).count();
        lines
            .push(Span::new(format!("Feats: {done} of {}", self.feats.len()), Role::Strong).into());
        for (feat, is_done) in &self.feats {
            let (mark, role) = match (is_done, medium) {
                (true, Medium::Speech) => ("Done:", Role::Text),
                (false, Medium::Speech) => ("To do:", Role::Text),
                (true, _) => ("✓", Role::Green),
                (false, _) => ("·", Role::Dim),
            };
            let name = Span::new(format!("{mark} {}", feat.name), role);
            lines.push(Line::from(name).then(Span::new(format!(": {}", feat.about), Role::Dim)));
        }
        lines
    }

    /// An object with a field for each mode that has been played.
    pub fn to_json(&self) -> Value {
        let mut fields = Map::new();
        for (name, mode) in &self.modes {
            let record = json!({
                "played": mode.played,
                "won": mode.scores.len(),
                "best_score": mode.best_score,
                "fewest_moves": mode.fewest_moves,
            });
            fields.insert(name.clone(), record);
        }
        fields.into()
    }

    /// An object that says of each feat, by its name, whether it is done.
    pub fn feats_to_json(&self) -> Value {
        self.feats.iter().map(|(feat, is_done)| (feat.name, *is_done)).collect()
    }
}

impl ModeRecord {
    /// Counts a win. If its game has been counted before, the win may only improve the bests.
    fn note_win(&mut self, win: &Score, is_new_game: bool) {
        if is_new_game {
            self.played += 1;
            self.scores.push(win.score);
        }
        // A result that is told in the game's own words has no score to chart or to beat.
        if win.result.is_some() {
            return;
        }
        self.best_score = self.best_score.max(Some(win.score));
        // Results rank by either score or fewest moves. Only in the latter is a quick win a record.
        if !win.ranks_by_score {
            self.fewest_moves = Some(self.fewest_moves.unwrap_or(u64::MAX).min(win.moves));
        }
    }

    /// This mode's part of the page: its title, the games played and won with a bar of the share
    /// won, its bests, and a chart of its latest scores. Speech gets no bar and no chart.
    fn lines(&self, medium: Medium) -> Vec<Line> {
        let won = self.scores.len() as u64;
        let shows_charts = medium != Medium::Speech;
        let mut tally =
            Line::from(format!("  {} played, {} won", grouped(self.played), grouped(won)));
        if shows_charts {
            let filled = (won * BAR_WIDTH as u64 / self.played.max(1)) as usize;
            tally = tally
                .then(Span::new(format!("  {}", "█".repeat(filled)), Role::Green))
                .then(Span::new("░".repeat(BAR_WIDTH - filled), Role::Dim));
        }
        let mut lines = vec![Span::new(self.title.clone(), Role::Strong).into(), tally];
        if let Some(score) = self.best_score {
            let mut bests = format!("  Best score {}", grouped(score));
            if let Some(moves) = self.fewest_moves {
                bests += &format!(", quickest {}", counted(moves, "move"));
            }
            lines.push(bests.into());
        }
        if shows_charts && won > 1 && self.best_score.is_some() {
            let latest = &self.scores[self.scores.len().saturating_sub(CHARTED)..];
            let label = Span::new("  Scores ", Role::Dim);
            lines.push(Line::from(label).then(Span::new(bars(latest), Role::Blue)));
        }
        lines
    }
}
