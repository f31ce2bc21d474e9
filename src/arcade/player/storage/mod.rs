//! Reading and writing the player's data, and what happens when a write fails: the write waits
//! in memory, and is tried again at every command and on leaving.

mod outage;
mod saves;

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Notices, Score, Store, Write};
use crate::arcade::{refusal::Refusal, text::warn};
use outage::{Outage, Topic};

impl Write {
    /// Whether this write makes an earlier one that is still waiting unnecessary.
    fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Save(new, _), Self::Save(old, _)) => new.id == old.id,
            (Self::Save(save, _), Self::RemoveSave(id))
            | (Self::RemoveSave(id), Self::Save(save, _)) => save.id == *id,
            // For the `--record` file, a game with no move yet does not replace one that has moves.
            (
                Self::Record { is_played: new_has_moves, .. },
                Self::Record { is_played: old_has_moves, .. },
            ) => *new_has_moves || !old_has_moves,
            (Self::Draft(new, _), Self::Draft(old, _)) => new == old,
            (Self::Setting(new, _), Self::Setting(old, _))
            | (Self::Note(new, _), Self::Note(old, _)) => new == old,
            _ => false,
        }
    }

    /// Whether to hold this write back, given that an earlier one has just failed. Either it must
    /// come after that one, or it is of the same kind and would fail too.
    fn waits_for(&self, failed: &Self) -> bool {
        match (self, failed) {
            (Self::Save(_, shelf), Self::Save(_, failed)) => shelf == failed,
            // A finished game keeps its last save until its replay is written.
            (Self::RemoveSave(_), Self::Replay(_)) => true,
            _ => std::mem::discriminant(self) == std::mem::discriminant(failed),
        }
    }
}

/// The disk, and the writes that it has refused so far.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Storage {
    #[deref]
    store: Box<dyn Store>,
    unwritten: Vec<Write>,
    /// Why writes failed at the last try, for each topic that had a failure.
    outages: BTreeMap<Topic, Outage>,
}

impl Storage {
    pub fn new(store: impl Store + 'static) -> Self {
        Self { store: Box::new(store), unwritten: Vec::new(), outages: BTreeMap::new() }
    }

    /// The warning to show for as long as games cannot be saved or recorded, or `None` if they can.
    /// A failure to keep the settings gives no lasting warning.
    pub fn warning(&self) -> Option<String> {
        let (topic, outage) = self.outages.iter().find(|(topic, _)| **topic != Topic::Settings)?;
        Some(outage.words(*topic))
    }

    /// Tries these writes now. Any that fails is kept, and tried again later.
    pub fn put(world: &mut World, writes: impl IntoIterator<Item = Write>) {
        for write in writes {
            world.resource_mut::<Self>().put_later(write);
        }
        Self::try_again(world);
    }

    /// Queues a write, to be tried at the next command or on leaving.
    pub fn put_later(&mut self, write: Write) {
        self.unwritten.retain(|earlier| !write.replaces(earlier));
        self.unwritten.push(write);
    }

    /// Tries the waiting writes, and tells the player if writing has begun to fail or works again.
    pub fn try_again(world: &mut World) {
        for news in world.resource_mut::<Self>().write_all() {
            world.resource_mut::<Notices>().tell(news);
        }
    }

    /// Tries each waiting write, and keeps those that fail or must wait. Returns a message for each
    /// topic, such as saving games, whose writes have begun to fail or work again.
    fn write_all(&mut self) -> Vec<String> {
        let mut outages = BTreeMap::new();
        // The places in `unwritten` of the writes that were tried and failed.
        let mut failed: Vec<usize> = Vec::new();
        for write in std::mem::take(&mut self.unwritten) {
            if failed.iter().any(|at| write.waits_for(&self.unwritten[*at])) {
                self.unwritten.push(write);
            } else if let Err(error) = self.store.write(&write) {
                outages.entry(Topic::of(&write)).or_insert_with(|| Outage::of(&error));
                failed.push(self.unwritten.len());
                self.unwritten.push(write);
            }
        }
        let mut news = Vec::new();
        for (topic, outage) in &outages {
            if !self.outages.contains_key(topic) {
                news.push(format!("{}. Play on: every command tries again.", outage.words(*topic)));
            }
        }
        for topic in self.outages.keys() {
            if !outages.contains_key(topic) {
                news.push(format!("Able to {} again. Nothing was lost.", topic.verb()));
            }
        }
        self.outages = outages;
        news
    }

    /// The lines of a file that is only ever added to, including those that wait to be written.
    pub fn lines(&self, file: &str) -> Result<Vec<String>, Refusal> {
        let mut lines: Vec<String> = self.read_lines(file)?.lines().map(str::to_owned).collect();
        for write in &self.unwritten {
            if let Write::Line(its_file, line) = write
                && *its_file == file
            {
                lines.push(line.clone());
            }
        }
        Ok(lines)
    }

    /// The writes that the disk has refused so far.
    pub(super) fn unwritten(&self) -> &[Write] {
        &self.unwritten
    }

    /// The name and text of each draft that waits to be written. One with no text is to be removed.
    pub(super) fn unwritten_drafts(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.unwritten.iter().filter_map(|write| match write {
            Write::Draft(name, text) => Some((name.as_str(), text.as_deref())),
            _ => None,
        })
    }

    /// All the scores. The player is told of any that cannot be read.
    pub fn scores(world: &mut World) -> Vec<Score> {
        let storage = world.resource::<Self>();
        let (mut scores, fault) = storage.read_scores(true);
        scores.extend(storage.unwritten_scores());
        if let Some(fault) = fault {
            Notices::left_alone(world, &fault);
        }
        scores
    }

    /// All the scores. It gives no warning about damaged ones, which would interrupt a game.
    pub fn scores_quietly(&self) -> Vec<Score> {
        let (mut scores, _) = self.read_scores(false);
        scores.extend(self.unwritten_scores());
        scores
    }

    fn unwritten_scores(&self) -> impl Iterator<Item = Score> {
        self.unwritten.iter().filter_map(|write| match write {
            Write::Score(score) => Some(score.clone()),
            _ => None,
        })
    }
}

/// Tries the waiting writes one last time, however the program or a host's `App` ends.
impl Drop for Storage {
    fn drop(&mut self) {
        self.write_all().into_iter().for_each(warn);
        for (topic, Outage { cause, .. }) in &self.outages {
            warn(format!("Still cannot {}: {cause}. What was waiting is lost.", topic.verb()));
        }
    }
}
