//! Reading the player's files into a backup.

use std::path::Path;

use super::{
    Backup, Kind, Receipt, Roots,
    kinds::{FEATS, HELP, LEDGER, SCORES, SETTINGS, THEMES, check, is_whole_line, lines_of},
};
use crate::arcade::{
    player::{FileKind, Shelf, Storage, Write},
    refusal::Refusal,
    text::fingerprint,
};

/// The most parts that a name in a backup can have, as in `levels/sweets/moat.toml`.
const DEEPEST: usize = 3;

/// Builds a backup a file at a time. Files go by their names in it, such as `levels/moat.toml`.
struct Gatherer<'a> {
    storage: &'a Storage,
    roots: Roots,
    backup: Backup,
    left_out: Vec<Refusal>,
}

impl Backup {
    /// Backs up all the player's data. The receipt names any file that had to be left out.
    pub fn of_everything(storage: &Storage) -> Result<(Self, Receipt), Refusal> {
        let mut gatherer = Gatherer::new(storage)?;
        for name in ["levels", "drafts", "saves", "replays", THEMES, SETTINGS] {
            gatherer.add_path(name);
        }
        for name in [SCORES, HELP, FEATS, LEDGER] {
            match storage.read_lines(name) {
                Ok(text) => gatherer.add_lines(name, &text),
                Err(refusal) => gatherer.left_out.push(refusal),
            }
        }
        // Writes that are still waiting are included, since a full disk calls for a backup.
        for write in storage.unwritten() {
            gatherer.add_unwritten(write);
        }
        Ok(gatherer.finish())
    }

    /// Backs up one of the player's packs, with none of its results.
    pub fn of_pack(storage: &Storage, folder: &Path) -> Result<(Self, Receipt), Refusal> {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let mut gatherer = Gatherer::new(storage)?;
        gatherer.add_path(&format!("levels/{name}"));
        // If nothing was gathered, say why a file was left out. If none was, the pack has gone.
        if gatherer.backup.files.is_empty() {
            let gone = || Refusal::new("no_file", "That pack is no longer there.");
            return Err(gatherer.left_out.pop().unwrap_or_else(gone));
        }
        gatherer.backup.pack = Some(name.into_owned());
        Ok(gatherer.finish())
    }
}

impl<'a> Gatherer<'a> {
    fn new(storage: &'a Storage) -> Result<Self, Refusal> {
        let roots = Roots::of(storage)?;
        Ok(Self { storage, roots, backup: Backup::empty(), left_out: Vec::new() })
    }

    /// Returns the backup, and a receipt that counts its files and says why any were left out.
    fn finish(self) -> (Backup, Receipt) {
        let mut receipt = Receipt::default();
        for (name, text) in &self.backup.files {
            if let Some(kind) = Kind::of(name) {
                receipt.count(kind, text);
            }
        }
        receipt.left_out = self.left_out;
        (self.backup, receipt)
    }

    /// Adds a file, or all that is in a folder, to the backup. What fails is noted in `left_out`.
    fn add_path(&mut self, name: &str) {
        if let Err(refusal) = self.try_to_add_path(name) {
            self.left_out.push(refusal);
        }
    }

    /// Does the work of `add_path`. A missing path, a hidden file and a file of no known [`Kind`]
    /// are skipped without a refusal.
    fn try_to_add_path(&mut self, name: &str) -> Result<(), Refusal> {
        let path = self.roots.path_of(name);
        let refuse = |cause| Err(Refusal::new("bad_file", cause).at(path.display()));
        match self.storage.level_files().kind(&path) {
            FileKind::Missing => {}
            FileKind::Other => return refuse("it is not a regular file."),
            FileKind::Folder if name.split('/').count() >= DEEPEST => {
                return refuse("it lies one folder too deep.");
            }
            FileKind::Folder => {
                for child in self.storage.list(&path)?.unwrap_or_default() {
                    let child_name = child.file_name().unwrap_or_default().to_string_lossy();
                    if child_name.contains(char::REPLACEMENT_CHARACTER) {
                        let cause = "a name in it is not UTF-8 text.";
                        self.left_out.push(Refusal::new("bad_file", cause).at(path.display()));
                    } else if !child_name.starts_with('.') {
                        self.add_path(&format!("{name}/{child_name}"));
                    }
                }
            }
            FileKind::File => {
                if let Some(kind) = Kind::of(name) {
                    let text = self.storage.read_text(&path, kind.limit())?;
                    self.add(name, text);
                }
            }
        }
        Ok(())
    }

    /// Adds one file's text. A file that fails the checks is left out, since it would make a
    /// restore refuse the whole backup.
    fn add(&mut self, name: &str, text: String) {
        match check(name, &text) {
            Ok(_) => {
                self.backup.files.insert(name.to_owned(), text);
            }
            Err(refusal) => self.left_out.push(refusal.at(self.roots.path_of(name).display())),
        }
    }

    /// Appends the lines of `text` to the backup's file of this name, and skips damaged ones.
    fn add_lines(&mut self, name: &str, text: &str) {
        // A restore turns a `\r` into a line end, which would cut the line in two.
        for line in lines_of(text).filter(|line| is_whole_line(line) && !line.contains('\r')) {
            let file = self.backup.files.entry(name.to_owned()).or_default();
            file.push_str(line);
            file.push('\n');
        }
    }

    /// Adds the data of a write that has not reached the disk.
    fn add_unwritten(&mut self, write: &Write) {
        let (folder, save) = match write {
            Write::Save(save, Shelf::Unfinished) => ("saves", save),
            Write::Save(save, Shelf::Finished) | Write::Replay(save) => ("replays", save),
            Write::Score(score) => {
                return self.add_lines(SCORES, &serde_json::to_string(score).unwrap_or_default());
            }
            Write::Line(file, lines) => return self.add_lines(file, lines),
            Write::Draft(name, Some(text)) => {
                return self.add(&format!("drafts/{name}"), text.clone());
            }
            _ => return,
        };
        let text = save.to_text();
        // The game has no file yet, so it is named by a hash of its text.
        self.add(&format!("{folder}/{}-{:016x}.json", save.game, fingerprint(&text)), text);
    }
}
