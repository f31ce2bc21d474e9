//! The ledger gives each level file a lasting id. Results are stored under that id and the level's
//! rules, so they survive a new title or file name, and a copy starts with none.
//!
//! A *table* is the name under which a set of results is stored.

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{FileKind, Pack, file_name};
use crate::arcade::{
    player::{Notices, Storage, Write},
    registry::Setup,
    text::fingerprint,
};

const FILE: &str = "levels.jsonl";

/// One line of the ledger. A later line about the same level or file overrules an earlier one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Entry {
    /// The level's id, which stays the same wherever its file goes.
    level: String,
    /// Its path, as `Storage::reference_to` gives it.
    file: String,
    /// A hash of its rules.
    rules: String,
    /// A hash of its whole text. Scores from before the ledger use this as their table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// The tables that its results have on other devices, which a restore has brought here.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    also: BTreeSet<String>,
}

impl Entry {
    /// The name under which the results of this level, with these rules, are stored.
    fn table(&self) -> String {
        hash(&format!("{} {}", self.level, self.rules))
    }
}

fn hash(text: &str) -> String {
    format!("{:016x}", fingerprint(text))
}

#[derive(Default)]
pub(crate) struct Ledger {
    /// The latest entry of each level.
    levels: HashMap<String, Entry>,
    /// For each file, the id of its level.
    level_in_file: HashMap<String, String>,
    /// The latest entry for each table.
    tables: HashMap<String, Entry>,
    /// The levels whose files are gone, by the hash of their rules. They may have been renamed.
    /// It is `None` until it is first needed.
    missing: Option<HashMap<String, Vec<Entry>>>,
    /// The new entries that `write` has yet to store.
    unwritten: Vec<Entry>,
}

impl Ledger {
    /// Reads the ledger. If that fails, the player is told and an empty ledger is returned.
    pub fn read(world: &mut World) -> Self {
        match world.resource::<Storage>().lines(FILE) {
            Ok(lines) => Self::of_text(&lines.join("\n")),
            Err(refusal) => {
                Notices::left_alone(world, &refusal);
                Self::default()
            }
        }
    }

    /// Stores what has been noted since it was read.
    pub fn write(&mut self, world: &mut World) {
        let entries = self.unwritten.drain(..);
        let lines: Vec<String> =
            entries.filter_map(|entry| serde_json::to_string(&entry).ok()).collect();
        if !lines.is_empty() && world.resource::<Storage>().keeps_games() {
            Storage::put(world, [Write::Line(FILE, lines.join("\n"))]);
        }
    }

    /// Fills in the score table of a game that is about to start, if its level is a file and has no
    /// table yet. The ledger is saved, as the level may be new to it.
    pub fn enter(world: &mut World, setup: &mut Setup) {
        if setup.document().is_some_and(|level| level.path.is_some() && level.table.is_none()) {
            let mut ledger = Self::read(world);
            ledger.identify(world.resource::<Storage>(), setup);
            ledger.write(world);
        }
    }

    /// If the set-up's level is a file, fills in the score table that its results are in.
    pub fn identify(&mut self, storage: &Storage, setup: &mut Setup) {
        let rules_of = setup.game.rules_of;
        let Some(level) = &mut setup.document else { return };
        let Some(path) = &level.path else { return };
        if storage.level_files().kind(path) != FileKind::File {
            return;
        }
        let entry = self.entry_for(storage, path, &rules_of(&level.text), Some(level.hash()));
        level.table = Some(entry.table());
        // Results from before the ledger, or from another device, are in other tables.
        level.other_tables = entry.text.iter().chain(&entry.also).cloned().collect();
        self.note(entry);
    }

    /// Notes a file that the editor has just made. It gets no hash of its text, since no score from
    /// before the ledger can belong to it.
    pub fn note_new(&mut self, storage: &Storage, path: &Path, rules: &str) {
        let entry = self.entry_for(storage, path, rules, None);
        self.note(entry);
    }

    /// Notes that a file has been moved, or a folder with all that is in it.
    pub fn note_move(&mut self, storage: &Storage, from: &Path, to: &Path) {
        let (from, to) = (storage.reference_to(from), storage.reference_to(to));
        let mut moved = Vec::new();
        for entry in self.levels.values() {
            // The file must be `from` itself or lie inside it: `sweets-2` is not in `sweets`.
            if let Some(path_inside) = entry.file.strip_prefix(&from)
                && (path_inside.is_empty() || path_inside.starts_with('/'))
            {
                moved.push(Entry { file: format!("{to}{path_inside}"), ..entry.clone() });
            }
        }
        for entry in moved {
            self.note(entry);
        }
    }

    /// Updates a save's level path after any renames, so that `next` and `new` find the file.
    pub fn follow(world: &mut World, setup: &mut Setup) {
        let Some(level) = &mut setup.document else { return };
        let Some(table) = &level.table else { return };
        let ledger = Self::read(world);
        // A save that came from a backup may name the table that its level had on another device.
        let restored = || ledger.tables.values().find(|entry| entry.also.contains(table));
        let Some(entry) = ledger.tables.get(table).or_else(restored) else { return };
        // That entry may be an old one. The level's latest entry says where its file is now.
        let Some(latest) = ledger.levels.get(&entry.level) else { return };
        let storage = world.resource::<Storage>();
        let file = storage.referred_to(&latest.file);
        if level.path.as_ref().is_some_and(|path| storage.reference_to(path) != latest.file) {
            level.is_in_pack = Pack::has_level(storage, &file);
            level.path = Some(file);
        }
    }

    /// The entry for a file. Its id is the one that the file has already, or else that of a
    /// vanished file with the same rules, or else a new one. `text` is a hash of the file's text.
    fn entry_for(
        &mut self,
        storage: &Storage,
        path: &Path,
        rules: &str,
        text: Option<String>,
    ) -> Entry {
        let file = storage.reference_to(path);
        let rules = hash(rules);
        let level = match self.level_in_file.get(&file) {
            Some(level) => level.clone(),
            None => {
                self.take_missing(storage, path, &rules).unwrap_or_else(|| self.new_level(&file))
            }
        };
        let mut entry = Entry { level, file, rules, text, also: BTreeSet::new() };
        // The first hash of the text is kept, since old results are stored under it.
        if let Some(known) = self.tables.get(&entry.table()) {
            entry.text.clone_from(&known.text);
            entry.also.clone_from(&known.also);
        }
        entry
    }

    /// Returns the id of a missing level with these rules, which has probably moved to `path`.
    /// A level that had the same file name is preferred. A level is skipped if another file beside
    /// `path` has its old name, since that file is the likelier match.
    fn take_missing(&mut self, storage: &Storage, path: &Path, rules: &str) -> Option<String> {
        let missing = self.missing.get_or_insert_with(|| missing_levels(storage, &self.levels));
        let candidates = missing.get_mut(rules)?;
        let name_of = |entry: &Entry| file_name(entry.file.as_ref());
        let has_likelier_file = |entry: &Entry| {
            storage.level_files().kind(&path.with_file_name(name_of(entry))) != FileKind::Missing
        };
        let same_name = candidates.iter().position(|entry| name_of(entry) == file_name(path));
        let best =
            same_name.or_else(|| candidates.iter().position(|entry| !has_likelier_file(entry)))?;
        Some(candidates.swap_remove(best).level)
    }

    /// An unused id. It is made from the file's name, so that two running programs choose the same.
    fn new_level(&self, file: &str) -> String {
        let mut level = hash(file);
        while self.levels.contains_key(&level) {
            level = hash(&level);
        }
        level
    }

    /// Adds an entry and queues it to be written, unless it is its level's latest entry already.
    fn note(&mut self, entry: Entry) {
        if self.levels.get(&entry.level) != Some(&entry) {
            self.unwritten.push(entry.clone());
            self.index(entry);
        }
    }

    /// Updates the indexes with an entry, which overrules the last one about its level.
    fn index(&mut self, entry: Entry) {
        // Forget the level's old file, unless another level has taken that file over.
        if let Some(before) = self.levels.insert(entry.level.clone(), entry.clone())
            && self.level_in_file.get(&before.file) == Some(&entry.level)
        {
            self.level_in_file.remove(&before.file);
        }
        self.level_in_file.insert(entry.file.clone(), entry.level.clone());
        self.tables.insert(entry.table(), entry);
    }
}

/// Taking in the ledger of a backup.
impl Ledger {
    /// The lines to add to the player's ledger, so that restored levels keep their results. `own`
    /// is the text of that ledger, and `theirs` of the backup's. `landed` maps each file's name in
    /// the backup to its name here.
    ///
    /// The backup's lines cannot just be copied. Two devices may give one id to different levels,
    /// or different ids to one level, so a copied line could cut a level off from its results.
    pub fn lines_to_adopt(
        own: &str,
        theirs: &str,
        landed: &HashMap<String, String>,
    ) -> Vec<String> {
        let mut ledger = Self::of_text(own);
        let their_ledger = Self::of_text(theirs);
        // For each level id in the backup, its id here, or `None` if the level is left out.
        let mut ids: HashMap<String, Option<String>> = HashMap::new();
        // Overruled lines are read too, since each version of a level's rules has its own table.
        for entry in entries_in(theirs) {
            // The level's latest path in the backup. This line may name an older one.
            let their_file = &their_ledger.levels[&entry.level].file;
            // Skip a level whose file has since been taken over by another level.
            if their_ledger.level_in_file.get(their_file) != Some(&entry.level) {
                continue;
            }
            let file_here = landed.get(their_file);
            let id = ids.entry(entry.level.clone()).or_insert_with(|| match file_here {
                Some(file) => Some(ledger.id_for_restored(&entry.level, file)),
                // The backup lacks the level's file. Keep the level if its id and path are unused.
                None if ledger.levels.contains_key(&entry.level) => None,
                None if ledger.level_in_file.contains_key(their_file) => None,
                None => Some(entry.level.clone()),
            });
            if let Some(id) = id {
                ledger.adopt(&entry, id, file_here.unwrap_or(their_file));
            }
        }
        // `adopt` has queued in `unwritten` the entries that the player's ledger lacked.
        ledger.unwritten.iter().filter_map(|entry| serde_json::to_string(entry).ok()).collect()
    }

    fn of_text(text: &str) -> Self {
        let mut ledger = Self::default();
        for entry in entries_in(text) {
            ledger.index(entry);
        }
        ledger
    }

    /// The id for a level restored to `file`: the id which that file has here already, or else its
    /// id in the backup, or a new one if another level here has that.
    fn id_for_restored(&self, their_id: &str, file: &str) -> String {
        match self.level_in_file.get(file) {
            Some(id_here) => id_here.clone(),
            None if self.levels.contains_key(their_id) => self.new_level(file),
            None => their_id.to_owned(),
        }
    }

    /// Makes the results of the backup's entry `theirs` count for the level with this id and file.
    fn adopt(&mut self, theirs: &Entry, id: &str, file: &str) {
        let mut entry = Entry { level: id.to_owned(), file: file.to_owned(), ..theirs.clone() };
        let table = entry.table();
        let known = self.tables.get(&table);
        // If the ledger here has this table already, keep what it says about it.
        if let Some(known) = known {
            entry.text.clone_from(&known.text);
            entry.also.extend(known.also.iter().cloned());
        }
        entry.also.insert(theirs.table());
        entry.also.extend(theirs.text.clone());
        // `also` need not repeat the two tables that the entry has anyway.
        entry.also.retain(|other| *other != table && Some(other) != entry.text.as_ref());
        // Add a line only if it says something new, so that a second restore adds nothing.
        if known.is_none_or(|known| known.also != entry.also) {
            self.note(entry);
        }
    }
}

fn entries_in(text: &str) -> impl Iterator<Item = Entry> {
    // A line that a crash cut short is skipped.
    text.lines().filter_map(|line| serde_json::from_str(line).ok())
}

/// The levels whose files are gone, by the hash of their rules.
fn missing_levels(
    storage: &Storage,
    levels: &HashMap<String, Entry>,
) -> HashMap<String, Vec<Entry>> {
    let mut missing: HashMap<String, Vec<Entry>> = HashMap::new();
    for entry in levels.values() {
        let file = storage.referred_to(&entry.file);
        if storage.level_files().kind(&file) == FileKind::Missing {
            missing.entry(entry.rules.clone()).or_default().push(entry.clone());
        }
    }
    missing
}
