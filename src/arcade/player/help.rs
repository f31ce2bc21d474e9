//! The help, such as hints and undo, that the player has had with each [`Deal`]. It is kept in
//! `help.jsonl`, so that it is remembered after the games themselves are deleted.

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
    /// A move was made. That counts as help only in a game with secrets, such as hidden prizes.
    Played,
    Undo,
    Hint,
    /// Someone else's game was watched.
    Watched,
    /// A game with secrets came to its end, which shows them.
    Shown,
}

impl Assists {
    /// The help that was used in this game itself, leaving out other games of the same deal.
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

/// One line of `help.jsonl`: something that the player has seen of a deal.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct HelpFact {
    deal: String,
    /// The id of the game that it happened in.
    pub id: String,
    pub seen: Seen,
}

/// The facts noted since the program started. They count even in a run that writes no files.
#[derive(Resource, Default)]
pub(crate) struct HelpThisRun(HashSet<HelpFact>);

/// A deal stands for all the games that start alike and draw the same random numbers, whatever
/// their level is called.
pub(crate) struct Deal {
    /// A hash that `help.jsonl` stores, so the way that it is made must never change.
    name: String,
    /// `None` if the seed makes no difference to the game.
    seed: Option<String>,
    /// The score tables that its results may be in.
    tables: Vec<String>,
}

impl Deal {
    /// The deal of the game that has this set-up and summary.
    pub fn new(setup: &Setup, summary: &Summary) -> Self {
        let seed_matters = setup.game.seed_matters(&setup.key()) && !summary.ignores_seed;
        let seed = seed_matters.then(|| setup.seed().to_string());
        // The name is a hash of the game, the level's rules, the options and the seed. A game may
        // give `dealt_as` in place of its options, if some of them do not change what is dealt.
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

    /// Records what the player has seen in the game with this id, unless this run has done so.
    pub fn note(&self, world: &mut World, id: &str, seen: Seen) {
        let fact = self.fact(id, seen);
        let is_new = world.resource_mut::<HelpThisRun>().0.insert(fact.clone());
        if is_new {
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
                // Searching the text first saves parsing the lines of other deals.
                let ours = lines.iter().filter(|line| line.contains(&self.name));
                // A line that a crash cut short is skipped.
                facts.extend(ours.filter_map(|line| serde_json::from_str::<HelpFact>(line).ok()));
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
        let mut add_if_this_deal = |table: &String, seed: &String, id: &str, assists: Assists| {
            let has_same_seed = self.seed.as_ref().is_none_or(|deal_seed| deal_seed == seed);
            if self.tables.contains(table) && has_same_seed {
                facts.push(self.fact(id, Seen::Played));
                facts.extend(assists.seen().into_iter().map(|seen| self.fact(id, seen)));
            }
        };
        for score in storage.scores_quietly() {
            add_if_this_deal(&score.table, &score.seed, &score.id, score.assists());
        }
        for save in storage.readable_saves(Shelf::Unfinished) {
            add_if_this_deal(&save.key(), &save.seed, &save.id, save.assists);
        }
        facts
    }
}
