//! The help that the player has had with each deal. It is kept apart from the games, in
//! `help.jsonl`, so that it outlasts them.

use std::collections::HashSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Assists, Notices, Shelf, Storage, Write};
use crate::arcade::{
    registry::{Setup, Summary},
    text::fingerprint,
};

const FILE: &str = "help.jsonl";

/// What the player can learn about a deal, from the least to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Seen {
    /// A move was made. That is help only in a game with secrets.
    Played,
    Undo,
    Hint,
    /// Someone else's game was watched.
    Watched,
    /// A game with secrets came to its end, which shows them.
    Shown,
}

impl Assists {
    /// The help that was had in the game itself, and not in another of its deal.
    pub fn seen(self) -> Vec<Seen> {
        let mut seen = Vec::new();
        if self.undo {
            seen.push(Seen::Undo);
        }
        if self.hint {
            seen.push(Seen::Hint);
        }
        seen
    }
}

/// One line of the file.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct HelpFact {
    deal: String,
    /// The game that it happened in.
    pub id: String,
    pub seen: Seen,
}

/// What this run has noted, which counts even where nothing is stored.
#[derive(Resource, Default)]
pub(crate) struct HelpThisRun(HashSet<HelpFact>);

/// A deal stands for all the games that start alike and draw the same random numbers, whatever
/// their level is called.
pub(crate) struct Deal {
    /// A hash that `help.jsonl` stores, so the way that it is made must never change.
    name: String,
    /// `None` if every seed deals the same.
    seed: Option<String>,
    /// The score tables that its results may be in.
    tables: Vec<String>,
}

impl Deal {
    pub fn new(setup: &Setup, summary: &Summary) -> Self {
        let seed_matters = setup.game.seed_matters(&setup.key()) && !summary.ignores_seed;
        let seed = seed_matters.then(|| setup.seed().to_string());
        let mut parts = vec![setup.id().name().to_owned()];
        parts.extend(setup.document().map(|level| (setup.game.rules_of)(level.text())));
        match &summary.dealt_as {
            Some(kind) => parts.push(kind.clone()),
            None => {
                parts.extend(setup.values.iter().map(|(name, value)| format!("{name}={value}")))
            }
        }
        parts.extend(seed.clone());
        Self {
            name: format!("{:016x}", fingerprint(&parts.join("\n"))),
            seed,
            tables: setup.all_keys(),
        }
    }

    fn fact(&self, id: &str, seen: Seen) -> HelpFact {
        HelpFact { deal: self.name.clone(), id: id.to_owned(), seen }
    }

    /// Stores that this happened in the game with this id.
    pub fn note(&self, world: &mut World, id: &str, seen: Seen) {
        let fact = self.fact(id, seen);
        if world.resource_mut::<HelpThisRun>().0.insert(fact.clone()) {
            let line = serde_json::to_string(&fact).expect("a fact has only strings");
            Storage::put(world, [Write::Line(FILE, line)]);
        }
    }

    /// All that the player is known to have seen of this deal. The file is read afresh, since
    /// another copy of the program may have added to it.
    pub fn facts(&self, world: &mut World) -> Vec<HelpFact> {
        let mut facts: Vec<HelpFact> = world.resource::<HelpThisRun>().0.iter().cloned().collect();
        match world.resource::<Storage>().lines(FILE) {
            Ok(lines) => {
                let own = lines.iter().filter(|line| line.contains(&self.name));
                // A line that a crash cut short is skipped.
                facts.extend(own.filter_map(|line| serde_json::from_str::<HelpFact>(line).ok()));
            }
            Err(refusal) => Notices::left_alone(world, &refusal),
        }
        facts.retain(|fact| fact.deal == self.name);
        facts.extend(self.facts_in_games(world.resource::<Storage>()));
        facts
    }

    /// Works out from scores and saves whether this deal was played, and with what help.
    /// Those games may be older than `help.jsonl`, and so be missing from it.
    fn facts_in_games(&self, storage: &Storage) -> Vec<HelpFact> {
        let mut facts = Vec::new();
        let mut add = |table: &String, seed: &String, id: &str, assists: Assists| {
            if self.tables.contains(table) && self.seed.as_ref().is_none_or(|own| own == seed) {
                facts.push(self.fact(id, Seen::Played));
                facts.extend(assists.seen().into_iter().map(|seen| self.fact(id, seen)));
            }
        };
        for score in storage.scores_quietly() {
            add(&score.table, &score.seed, &score.id, score.assists());
        }
        for save in storage.readable_saves(Shelf::Unfinished) {
            add(&save.key(), &save.seed, &save.id, save.assists);
        }
        facts
    }
}
