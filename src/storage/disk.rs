//! The player's folders.

use std::{
    collections::HashMap,
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::{
    files,
    level_files::SharedFiles,
    paths::{about, folder_of},
    scores_file, settings_file, text_file,
};
use crate::arcade::{
    player::{DRAFTS, LevelFiles, ListedSave, SAVE_LIMIT, Save, Score, Shelf, Store, Write},
    refusal::Refusal,
    text::{fingerprint, in_words},
};

#[derive(Clone)]
pub(super) struct Folders {
    data: PathBuf,
    pub settings: PathBuf,
}

impl Folders {
    pub fn new(data: &Path, config: &Path) -> Self {
        Self { data: data.to_owned(), settings: config.join("settings.toml") }
    }

    fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.data.join(if shelf == Shelf::Unfinished { "saves" } else { "replays" })
    }

    /// Whether this is the folder of saves or of replays, however it is spelled.
    fn is_shelf(&self, folder: &Path) -> bool {
        let Ok(folder) = folder.canonicalize() else { return false };
        let is_it = |shelf| self.shelf(shelf).canonicalize().is_ok_and(|path| path == folder);
        is_it(Shelf::Unfinished) || is_it(Shelf::Finished)
    }

    fn scores(&self) -> PathBuf {
        self.data.join("scores.jsonl")
    }
}

#[derive(Default)]
pub(super) struct Disk {
    folders: Option<Folders>,
    writable: bool,
    level_files: SharedFiles,
    record: Option<PathBuf>,
    /// Whether the record holds a game that one with no move yet should not replace.
    has_record: bool,
    /// By id, each game's file, and the fingerprint that this copy last read or wrote there.
    game_files: HashMap<String, (PathBuf, u64)>,
    /// For each shelf that has been written to, the order of its newest save.
    newest: HashMap<Shelf, i64>,
}

impl Disk {
    pub fn new(folders: Option<Folders>, writable: bool) -> Self {
        let data_folder = folders.as_ref().map(|folders| folders.data.clone());
        let level_files = SharedFiles { data_folder: if writable { data_folder } else { None } };
        Self { folders, writable, level_files, ..Self::default() }
    }

    /// Refuses a `--record` file that cannot be written, or that holds something other than a record.
    pub fn record_to(&mut self, path: &Path) -> Result<(), Refusal> {
        let refuse = |cause: &str| {
            Refusal::new("bad_file", format!("cannot record to {}: {cause}.", path.display()))
        };
        if let Ok(metadata) = fs::metadata(path) {
            let is_replay =
                || text_file::read(path, SAVE_LIMIT).is_ok_and(|text| Save::parse(&text).is_ok());
            self.has_record = metadata.len() > 0;
            if !metadata.is_file() || (self.has_record && !is_replay()) {
                return Err(refuse("it exists and is not a replay. Choose another name"));
            }
        }
        let folder = folder_of(path);
        if self.folders.as_ref().is_some_and(|own| own.is_shelf(folder)) {
            return Err(refuse("that folder holds your saved games. Choose another"));
        }
        // This file is made and dropped only to see whether the folder can be written to.
        tempfile::tempfile_in(folder)
            .map_err(|error| refuse(&format!("{}: {}", folder.display(), in_words(&error))))?;
        files::sweep_beside(path);
        self.record = Some(path.to_owned());
        Ok(())
    }

    /// The game's file, or `None` if another copy of the program has changed it since. The game
    /// then goes on in a new file, so that neither copy loses its moves.
    fn own_file(&self, id: &str) -> Option<PathBuf> {
        let (path, known) = self.game_files.get(id)?;
        let text = text_file::read(path, SAVE_LIMIT).ok()?;
        if fingerprint(&text) == *known { Some(path.clone()) } else { None }
    }

    /// Writes a game to a shelf, as the newest there, and returns its text. Call it with the lock held.
    fn shelve(&mut self, save: &Save, shelf: Shelf, path: &Path) -> io::Result<String> {
        let folder = folder_of(path);
        files::make_folder(folder)?;
        let newest = match self.newest.get(&shelf) {
            Some(newest) => *newest,
            // This is the first write to the shelf in this run.
            None => {
                files::sweep(folder);
                self.readable_saves(shelf).iter().map(ListedSave::order).max().unwrap_or_default()
            }
        };
        let order = save.saved_at.as_microsecond().max(newest.saturating_add(1));
        self.newest.insert(shelf, order);
        let mut save = save.clone();
        save.order = Some(order);
        let text = save.to_text();
        files::write(path, &text)?;
        Ok(text)
    }

    fn write_save(&mut self, folders: &Folders, save: &Save, shelf: Shelf) -> io::Result<()> {
        let folder = folders.shelf(shelf);
        let old = self.own_file(&save.id);
        let path = match &old {
            Some(old) if old.parent() == Some(&folder) => old.clone(),
            _ => folder.join(file_name(save, rand::random())),
        };
        let text = self.shelve(save, shelf, &path)?;
        let has_changed_shelves = old.is_some_and(|old| old != path);
        if has_changed_shelves && let Err(error) = self.remove_save(&save.id) {
            // The next try writes a new file, so this one would be a second copy.
            let _ = files::remove(&path);
            return Err(error);
        }
        self.adopt(&save.id, path, &text);
        Ok(())
    }

    fn write_replay(&mut self, folders: &Folders, save: &Save) -> io::Result<()> {
        // Undoing and redoing the last move gives the same name again.
        let name = file_name(save, fingerprint(&format!("{} {:?}", save.id, save.commands)));
        let path = folders.shelf(Shelf::Finished).join(name);
        self.shelve(&save.for_sharing(), Shelf::Finished, &path)?;
        Ok(())
    }

    fn write_record(&mut self, save: &Save, is_played: bool) -> io::Result<()> {
        if let Some(path) = &self.record
            && (is_played || !self.has_record)
        {
            files::write(path, save.for_sharing().to_text())?;
            self.has_record = is_played;
        }
        Ok(())
    }

    fn remove_save(&mut self, id: &str) -> io::Result<()> {
        if let Some(old) = self.own_file(id) {
            self.delete(&old)?;
            files::sync_folder(folder_of(&old));
        }
        self.game_files.remove(id);
        Ok(())
    }
}

/// A safe name for a save's file. An id may come from anyone's file, so only its digits are used.
/// A game's name is checked when it is registered.
fn file_name(save: &Save, distinction: u64) -> String {
    let digits = save.id.chars().filter(|c| c.is_ascii_digit() || *c == '-');
    // An id starts with the date and time of its deal, in the form of this example.
    let started: String = digits.take("20261225-110243".len()).collect();
    format!("{}-{started}-{distinction:016x}.json", save.game)
}

fn unreadable(folder: &Path, error: &io::Error) -> Refusal {
    Refusal::new("bad_file", format!("this folder cannot be read: {}.", in_words(error)))
        .at(folder.display())
}

impl Store for Disk {
    fn read_text(&self, path: &Path, limit: u64) -> Result<String, Refusal> {
        text_file::read(path, limit)
    }

    fn list(&self, folder: &Path) -> Result<Option<Vec<PathBuf>>, Refusal> {
        if !files::is_folder(folder) {
            return Ok(None);
        }
        files::list(folder).map(Some).map_err(|error| unreadable(folder, &error))
    }

    fn data_folder(&self) -> Option<&Path> {
        self.folders.as_ref().map(|folders| &*folders.data)
    }

    fn settings_folder(&self) -> Option<&Path> {
        self.folders.as_ref().map(|folders| folder_of(&folders.settings))
    }

    fn shelf(&self, shelf: Shelf) -> Result<Vec<Result<ListedSave, Refusal>>, Refusal> {
        let Some(folder) = self.folders.as_ref().map(|folders| folders.shelf(shelf)) else {
            return Ok(Vec::new());
        };
        let entries = match files::list(&folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                files::check_links(&folder).map(|()| Vec::new())
            }
            entries => entries,
        };
        let mut saves = Vec::new();
        for path in entries.map_err(|error| unreadable(&folder, &error))? {
            let is_json = path.extension().is_some_and(|ending| ending == "json");
            // A link to nowhere is read, so that it is reported. Reading a pipe would never end.
            let is_file_or_dead_link = path.is_file() || !path.exists();
            if !is_json || !is_file_or_dead_link {
                continue;
            }
            match text_file::read(&path, SAVE_LIMIT) {
                Ok(text) => saves.push(ListedSave::parse(path, &text)),
                // Another copy of the program has finished the game since the folder was listed.
                Err(refusal) if refusal.code() == "no_file" => {}
                Err(refusal) => saves.push(Err(refusal)),
            }
        }
        Ok(saves)
    }

    fn read_scores(&self, will_tell: bool) -> (Vec<Score>, Option<Refusal>) {
        let read =
            |folders: &Folders| scores_file::read(&folders.scores(), will_tell && self.writable);
        self.folders.as_ref().map(read).unwrap_or_default()
    }

    fn read_lines(&self, file: &str) -> Result<String, Refusal> {
        let Some(folder) = self.data_folder() else { return Ok(String::new()) };
        match text_file::read_bytes(&folder.join(file), text_file::NO_LIMIT) {
            Ok(bytes) => Ok(text_file::decode(&bytes).text),
            Err(refusal) if refusal.code() == "no_file" => Ok(String::new()),
            Err(refusal) => Err(refusal),
        }
    }

    fn level_files(&self) -> &dyn LevelFiles {
        &self.level_files
    }

    fn read_note(&self, name: &str) -> Option<String> {
        text_file::read(&self.folders.as_ref()?.data.join(name), 1).ok()
    }

    fn keeps_games(&self) -> bool {
        self.writable
    }

    fn is_recording(&self) -> bool {
        self.record.is_some()
    }

    fn adopt(&mut self, id: &str, path: PathBuf, text: &str) {
        self.game_files.insert(id.to_owned(), (path, fingerprint(text)));
    }

    fn file_of(&self, id: &str) -> Option<&Path> {
        self.game_files.get(id).map(|(path, _)| path.as_path())
    }

    fn write(&mut self, write: &Write) -> io::Result<()> {
        if let Write::Record { save, is_played } = write {
            return self.write_record(save, *is_played);
        }
        if !self.writable {
            return Ok(());
        }
        let homeless = || io::Error::other("there is no home folder; give one with --data-dir");
        let folders = self.folders.clone().ok_or_else(homeless)?;
        if let Write::Setting(setting, value) = write {
            return settings_file::set(&folders.settings, setting, value);
        }
        let _lock = files::lock(&folders.data)?;
        match write {
            Write::Score(score) => scores_file::append(&folders.scores(), score),
            Write::Save(save, shelf) => self.write_save(&folders, save, *shelf),
            Write::Replay(save) => self.write_replay(&folders, save),
            Write::RemoveSave(id) => self.remove_save(id),
            Write::Draft(name, Some(text)) => {
                let path = folders.data.join(DRAFTS).join(name);
                files::make_folder(folder_of(&path))?;
                files::sweep(folder_of(&path));
                files::write(&path, text)
            }
            Write::Line(file, line) => scores_file::append_line(&folders.data.join(file), line),
            Write::Draft(name, None) => self.delete(&folders.data.join(DRAFTS).join(name)),
            Write::Note(name, text) => files::write(&folders.data.join(name), text),
            // These need no lock on the data folder, and were written above.
            Write::Record { .. } | Write::Setting(..) => Ok(()),
        }
    }

    fn write_file(&self, path: &Path, text: &str) -> io::Result<()> {
        files::sweep_beside(path);
        files::write(path, text)
    }

    fn delete(&mut self, path: &Path) -> io::Result<()> {
        if !self.writable {
            return Err(io::Error::other("--json changes no player data without --data-dir"));
        }
        match files::remove(path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(about(path)(error)),
            _ => Ok(()),
        }
    }
}
