//! The real `Store`, which keeps saves, replays, scores and drafts in the player's folders.

use std::{
    collections::{HashMap, HashSet},
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::{
    files,
    level_files::SharedFiles,
    paths::{about, folder_of},
    scores_file, settings_file,
    text_file::{self, NOTE_LIMIT},
};
use crate::arcade::{
    player::{DRAFTS, LevelFiles, ListedSave, SAVE_LIMIT, Save, Score, Shelf, Store, Write},
    refusal::Refusal,
    text::{fingerprint, in_words},
};

#[derive(Clone)]
pub(super) struct Folders {
    data: PathBuf,
    /// The settings file itself, not its folder.
    pub settings: PathBuf,
}

impl Folders {
    pub fn new(data: &Path, config: &Path) -> Self {
        Self { data: data.to_owned(), settings: config.join("settings.toml") }
    }

    /// The folder of unfinished saves, or of finished replays.
    fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.data.join(if shelf == Shelf::Unfinished { "saves" } else { "replays" })
    }

    /// Whether this is the folder of saves or of replays, however it is spelled.
    fn is_shelf(&self, folder: &Path) -> bool {
        let Ok(folder) = folder.canonicalize() else { return false };
        let is_folder_of =
            |shelf| self.shelf(shelf).canonicalize().is_ok_and(|path| path == folder);
        is_folder_of(Shelf::Unfinished) || is_folder_of(Shelf::Finished)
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
    /// The file that `--record` names.
    record: Option<PathBuf>,
    /// Whether that file holds a game worth keeping. A game with no moves does not overwrite it.
    has_record: bool,
    /// For each game's id: its file, and a hash of the text that this run last read or wrote there.
    game_files: HashMap<String, (PathBuf, u64)>,
    /// For each shelf that has been written to, the `Save::order` of its newest save.
    newest: HashMap<Shelf, i64>,
}

impl Disk {
    /// A store in these folders, if there are any. Unless it is `writable`, it changes no player
    /// data.
    pub fn new(folders: Option<Folders>, writable: bool) -> Self {
        let data_folder = folders.as_ref().map(|folders| folders.data.clone());
        let level_files = SharedFiles { data_folder: if writable { data_folder } else { None } };
        Self { folders, writable, level_files, ..Self::default() }
    }

    /// Sets the `--record` file. Refuses one that is unwritable, or holds anything but a replay.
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
        if self.folders.as_ref().is_some_and(|folders| folders.is_shelf(folder)) {
            return Err(refuse("that folder holds your saved games. Choose another"));
        }
        // This file is made and dropped only to see whether the folder can be written to.
        tempfile::tempfile_in(folder)
            .map_err(|error| refuse(&format!("{}: {}", folder.display(), in_words(&error))))?;
        files::sweep_beside(path);
        self.record = Some(path.to_owned());
        Ok(())
    }

    /// The file that this run keeps the game in. It is `None` if there is none, or if another copy
    /// of the program has changed it. The game then goes on in a new file, so that neither copy
    /// loses its moves.
    fn own_file(&self, id: &str) -> Option<PathBuf> {
        let (path, known_hash) = self.game_files.get(id)?;
        let text = text_file::read(path, SAVE_LIMIT).ok()?;
        if fingerprint(&text) == *known_hash { Some(path.clone()) } else { None }
    }

    /// Writes a game to `path`, as the newest on its shelf, and returns the text written. Call it
    /// with the data folder locked.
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
        // The order is the time of saving, but it goes up even if the clock has been set back.
        let order = save.saved_at.as_microsecond().max(newest.saturating_add(1));
        self.newest.insert(shelf, order);
        let mut save = save.clone();
        save.order = Some(order);
        let text = save.to_text();
        files::write(path, &text)?;
        Ok(text)
    }

    /// Replaces a game's last save. If the game has changed shelves, its old file is removed.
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
            // The retry will write another new file, so the one just written would be a duplicate.
            let _ = files::remove(&path);
            return Err(error);
        }
        self.adopt(&save.id, path, &text);
        Ok(())
    }

    /// Adds a scored game to the replays, without the path of its level.
    fn write_replay(&mut self, folders: &Folders, save: &Save) -> io::Result<()> {
        // The name depends on the moves, so undoing and redoing the last one adds no second replay.
        let name = file_name(save, fingerprint(&format!("{} {:?}", save.id, save.commands)));
        let path = folders.shelf(Shelf::Finished).join(name);
        self.shelve(&save.for_sharing(), Shelf::Finished, &path)?;
        Ok(())
    }

    /// Writes the `--record` file, if there is one. `is_played` is false for a game with no moves.
    fn write_record(&mut self, save: &Save, is_played: bool) -> io::Result<()> {
        if let Some(path) = &self.record
            && (is_played || !self.has_record)
        {
            files::write(path, save.for_sharing().to_text())?;
            self.has_record = is_played;
        }
        Ok(())
    }

    /// Deletes a game's save, unless another copy of the program has changed that file.
    fn remove_save(&mut self, id: &str) -> io::Result<()> {
        if let Some(old) = self.own_file(id) {
            self.delete(&old)?;
            files::sync_folder(folder_of(&old));
        }
        self.game_files.remove(id);
        Ok(())
    }
}

/// A safe name for a save's file. The id may come from a stranger's file, so only its digits and
/// hyphens are used. The game's name is safe, since it was checked when the game was registered.
/// `suffix` tells apart the files of games that were begun in the same second.
fn file_name(save: &Save, suffix: u64) -> String {
    format!("{}-{suffix:016x}.json", start_of_file_name(&save.game, &save.id))
}

/// The game's name, and the second in which the game with this id was begun.
fn start_of_file_name(game: &str, id: &str) -> String {
    let digits = id.chars().filter(|c| c.is_ascii_digit() || *c == '-');
    // An id starts with the date and time of its deal, in the form of this example.
    let started: String = digits.take("20261225-110243".len()).collect();
    format!("{game}-{started}")
}

/// Reads what a list needs of a file on a shelf. It returns `None` for anything but a save's file.
fn read_listed(path: PathBuf) -> Option<Result<ListedSave, Refusal>> {
    let is_json = path.extension().is_some_and(|ending| ending == "json");
    // A link to nowhere is read, so that it is reported. Reading a pipe would never end.
    let is_file_or_dead_link = path.is_file() || !path.exists();
    if !is_json || !is_file_or_dead_link {
        return None;
    }
    match text_file::read(&path, SAVE_LIMIT) {
        Ok(text) => Some(ListedSave::parse(path, &text)),
        // Another copy of the program has finished the game since the folder was listed.
        Err(refusal) if refusal.code() == "no_file" => None,
        Err(refusal) => Some(Err(refusal)),
    }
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
            // A missing folder is an empty shelf, unless a broken link is why it is missing.
            Err(error) if error.kind() == ErrorKind::NotFound => {
                files::check_links(&folder).map(|()| Vec::new())
            }
            entries => entries,
        };
        let paths = entries.map_err(|error| unreadable(&folder, &error))?;
        Ok(paths.into_iter().filter_map(read_listed).collect())
    }

    fn unscored_replays(&self, scores: &[Score]) -> Vec<ListedSave> {
        let Some(folders) = &self.folders else { return Vec::new() };
        // A file's name tells the second in which its game was begun. Only if that second has more
        // files than scored games are its files read.
        let mut scored: HashMap<String, HashSet<&str>> = HashMap::new();
        for score in scores {
            scored.entry(start_of_file_name(&score.game, &score.id)).or_default().insert(&score.id);
        }
        let mut by_second: HashMap<String, Vec<PathBuf>> = HashMap::new();
        for path in files::list(&folders.shelf(Shelf::Finished)).unwrap_or_default() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let (start, _suffix) = name.rsplit_once('-').unwrap_or_default();
            by_second.entry(start.to_owned()).or_default().push(path.clone());
        }
        by_second.retain(|start, paths| paths.len() > scored.get(start).map_or(0, HashSet::len));
        by_second.into_values().flatten().filter_map(|path| read_listed(path)?.ok()).collect()
    }

    fn read_scores(&self, will_tell: bool) -> (Vec<Score>, Option<Refusal>) {
        let Some(folders) = &self.folders else { return (Vec::new(), None) };
        scores_file::read(&folders.scores(), will_tell && self.writable)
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
        let path = self.data_folder()?.join(name);
        text_file::read(&path, NOTE_LIMIT).ok()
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
        // The `--record` file is not player data, so it is written even in a read-only run.
        if let Write::Record { save, is_played } = write {
            return self.write_record(save, *is_played);
        }
        if !self.writable {
            return Ok(());
        }
        let no_home_folder =
            || io::Error::other("there is no home folder; give one with --data-dir");
        let folders = self.folders.clone().ok_or_else(no_home_folder)?;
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
