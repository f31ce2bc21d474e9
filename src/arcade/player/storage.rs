//! Reading and writing the player's data, and what happens when the disk says no: the write waits
//! in memory, and is tried again at every command and on leaving.

use std::{
    collections::BTreeMap,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use jiff::Timestamp;

use super::{ListedSave, Notices, SAVE_LIMIT, Save, Score, Shelf, Store, Write};
use crate::arcade::{
    refusal::Refusal,
    text::{in_words, printable, warn},
};

/// How many files that cannot be read are named one by one.
const FAULTS_NAMED: usize = 5;
/// What stands for the folder of games that are not yet written.
const UNSAVED: &str = "(unsaved)";

/// What an outage is told for. One does not hide another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Games,
    Record,
    Settings,
}

impl Topic {
    fn verb(self) -> &'static str {
        match self {
            Self::Games => "save",
            Self::Record => "record",
            Self::Settings => "keep the settings",
        }
    }
}

/// Why writes are failing.
struct Outage {
    cause: String,
    is_full: bool,
}

impl Outage {
    fn of(error: &io::Error) -> Self {
        let is_full = matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
        Self { cause: printable(&in_words(error)), is_full }
    }

    /// With the remedy, if the player has one at hand. It has no full stop.
    fn words(&self, topic: Topic) -> String {
        let mut words = format!("Cannot {}: {}", topic.verb(), self.cause);
        if self.is_full && topic == Topic::Games {
            words += ". To make room, delete games under Replays";
        }
        words
    }
}

impl Write {
    fn topic(&self) -> Topic {
        match self {
            Self::Score(_)
            | Self::Save(..)
            | Self::Replay(_)
            | Self::RemoveSave(_)
            | Self::Draft(..)
            | Self::Line(..) => Topic::Games,
            Self::Record { .. } => Topic::Record,
            Self::Setting(..) | Self::Note(..) => Topic::Settings,
        }
    }

    /// Whether it makes an earlier write pointless.
    fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Save(new, _), Self::Save(old, _)) => new.id == old.id,
            (Self::Save(save, _), Self::RemoveSave(id))
            | (Self::RemoveSave(id), Self::Save(save, _)) => save.id == *id,
            (Self::Record { is_played: new, .. }, Self::Record { is_played: old, .. }) => {
                *new || !old
            }
            (Self::Draft(new, _), Self::Draft(old, _)) => new == old,
            (Self::Setting(new, _), Self::Setting(old, _))
            | (Self::Note(new, _), Self::Note(old, _)) => new == old,
            _ => false,
        }
    }

    /// Whether it has to wait for an earlier write that has just failed, or would only fail too.
    fn waits_for(&self, failed: &Self) -> bool {
        match (self, failed) {
            (Self::Save(_, shelf), Self::Save(_, failed)) => shelf == failed,
            (Self::RemoveSave(_), Self::Replay(_)) => true,
            _ => std::mem::discriminant(self) == std::mem::discriminant(failed),
        }
    }

    /// The game that it would put on a shelf, and what stands for its path until then.
    fn shelved(&self) -> Option<(&Save, Shelf, PathBuf)> {
        let (save, shelf) = match self {
            Self::Save(save, shelf) => (save, *shelf),
            Self::Replay(save) => (save, Shelf::Finished),
            _ => return None,
        };
        Some((save, shelf, stand_in(&save.id, save.saved_at)))
    }
}

fn stand_in(id: &str, saved_at: Timestamp) -> PathBuf {
    Path::new(UNSAVED).join(format!("{id} at {saved_at}"))
}

#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Storage {
    #[deref]
    store: Box<dyn Store>,
    unwritten: Vec<Write>,
    outages: BTreeMap<Topic, Outage>,
}

impl Storage {
    pub fn new(store: impl Store + 'static) -> Self {
        Self { store: Box::new(store), unwritten: Vec::new(), outages: BTreeMap::new() }
    }

    /// What the player should see for as long as the game is not being saved or recorded.
    pub fn warning(&self) -> Option<String> {
        let (topic, outage) = self.outages.iter().find(|(topic, _)| **topic != Topic::Settings)?;
        Some(outage.words(*topic))
    }

    /// Writes now if it can, and later if not.
    pub fn put(world: &mut World, writes: impl IntoIterator<Item = Write>) {
        writes.into_iter().for_each(|write| Self::put_later(world, write));
        Self::try_again(world);
    }

    /// Writes at the next command, or on leaving.
    pub fn put_later(world: &mut World, write: Write) {
        let unwritten = &mut world.resource_mut::<Self>().into_inner().unwritten;
        unwritten.retain(|earlier| !write.replaces(earlier));
        unwritten.push(write);
    }

    /// Writes what is waiting, and tells of each outage that begins or ends.
    pub fn try_again(world: &mut World) {
        for news in world.resource_mut::<Self>().write_all() {
            world.resource_mut::<Notices>().tell(news);
        }
    }

    fn write_all(&mut self) -> Vec<String> {
        let (mut outages, mut failed) = (BTreeMap::new(), Vec::new());
        for write in std::mem::take(&mut self.unwritten) {
            if failed.iter().any(|at: &usize| write.waits_for(&self.unwritten[*at])) {
                self.unwritten.push(write);
            } else if let Err(error) = self.store.write(&write) {
                outages.entry(write.topic()).or_insert_with(|| Outage::of(&error));
                failed.push(self.unwritten.len());
                self.unwritten.push(write);
            }
        }
        let mut news = Vec::new();
        for (topic, outage) in outages.iter().filter(|(topic, _)| !self.outages.contains_key(topic))
        {
            news.push(format!("{}. Play on: every command tries again.", outage.words(*topic)));
        }
        for topic in self.outages.keys().filter(|topic| !outages.contains_key(topic)) {
            news.push(format!("Able to {} again. Nothing was lost.", topic.verb()));
        }
        self.outages = outages;
        news
    }

    /// A save, and the text of its file unless it is still unwritten.
    pub fn read_save(&self, path: &Path) -> Result<(Save, Option<String>), Refusal> {
        let mut unwritten = self.unwritten.iter().filter_map(Write::shelved);
        if let Some((save, ..)) = unwritten.find(|(.., stand_in)| stand_in == path) {
            return Ok((save.clone(), None));
        }
        let text = self.read_text(path, SAVE_LIMIT)?;
        Ok((Save::parse(&text).map_err(|refusal| refusal.at(path.display()))?, Some(text)))
    }

    /// The lines of a file that is only ever added to, those that are still unwritten included.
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

    /// The drafts that wait to be written, by name, or to be removed if they have no text.
    pub(super) fn unwritten_drafts(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.unwritten.iter().filter_map(|write| match write {
            Write::Draft(name, text) => Some((name.as_str(), text.as_deref())),
            _ => None,
        })
    }

    /// Where a game is now, which may have been written since a list named it.
    pub fn written_to(&self, path: &Path) -> PathBuf {
        if !path.starts_with(UNSAVED) {
            return path.to_owned();
        }
        let shelves = [Shelf::Unfinished, Shelf::Finished].into_iter();
        let mut saves = shelves.flat_map(|shelf| self.shelf(shelf)).flatten().flatten();
        let written = saves.find(|save| stand_in(&save.id, save.saved_at) == path);
        written.map_or(path.to_owned(), |save| save.path)
    }

    /// The saves on a shelf, newest first, those that are still unwritten included.
    pub fn list(world: &mut World, shelf: Shelf) -> Result<Vec<ListedSave>, Refusal> {
        let storage = world.resource::<Self>();
        let unwritten: Vec<_> = storage.unwritten.iter().rev().filter_map(Write::shelved).collect();
        let here = unwritten.iter().filter(|(_, on, _)| *on == shelf);
        let mut saves: Vec<ListedSave> = here
            .flat_map(|(save, _, path)| ListedSave::parse(path.clone(), &save.to_text()))
            .collect();
        let found = match storage.shelf(shelf) {
            Err(refusal) if saves.is_empty() => return Err(refusal),
            found => found.unwrap_or_default(),
        };
        let (mut stored, mut faults) = (Vec::new(), Vec::new());
        let is_stale = |listed: &ListedSave| {
            shelf == Shelf::Unfinished && unwritten.iter().any(|(save, ..)| save.id == listed.id)
        };
        for listed in found {
            match listed {
                Ok(listed) if is_stale(&listed) => {}
                Ok(listed) => stored.push(listed),
                Err(fault) => faults.push(fault),
            }
        }
        faults.iter().take(FAULTS_NAMED).for_each(|fault| Notices::left_alone(world, fault));
        if faults.len() > FAULTS_NAMED {
            let more = format!("{} more files there cannot be read.", faults.len() - FAULTS_NAMED);
            world.resource_mut::<Notices>().tell_once(&more);
        }
        stored.sort_by(|a, b| (b.order(), &b.path).cmp(&(a.order(), &a.path)));
        saves.append(&mut stored);
        Ok(saves)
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

    /// The same in the middle of a game, where damaged ones are better left for later.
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

    /// Deletes a save or replay that a list has named, whether or not it has been written.
    pub fn delete_game(&mut self, path: &Path) -> Result<(), Refusal> {
        let is_it = |write: &Write| write.shelved().is_some_and(|(.., stand_in)| stand_in == path);
        if let Some(at) = self.unwritten.iter().position(is_it) {
            if let Write::Save(save, _) = self.unwritten.remove(at) {
                // The game may be on the disk as it stood before.
                self.unwritten.push(Write::RemoveSave(save.id));
            }
            return Ok(());
        }
        let path = self.written_to(path);
        let refuse =
            |error| Refusal::new("bad_file", format!("Cannot delete: {}.", in_words(&error)));
        self.delete(&path).map_err(refuse)
    }
}

/// The last try. It is here so that every way of leaving has it, in anyone's `App`.
impl Drop for Storage {
    fn drop(&mut self) {
        self.write_all().into_iter().for_each(warn);
        for (topic, Outage { cause, .. }) in &self.outages {
            warn(format!("Still cannot {}: {cause}. What was waiting is lost.", topic.verb()));
        }
    }
}
