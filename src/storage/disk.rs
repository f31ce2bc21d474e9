//! The player's folders.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use super::{atomic, text_file};
use crate::arcade::{
    player::{DOCUMENT_LIMIT, Listed, SAVE_LIMIT, Save, Score, Shelf, Store, with_setting},
    refusal::Refusal,
};

const SETTINGS_TEMPLATE: &str = include_str!("../../assets/settings.toml");
/// In MiB: about a quarter of a million results.
const SCORES_LIMIT: u64 = 64;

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

    fn scores(&self) -> PathBuf {
        self.data.join("scores.jsonl")
    }
}

#[derive(Default)]
pub(super) struct Disk {
    folders: Option<Folders>,
    writable: bool,
    record: Option<PathBuf>,
    /// Whether the record holds a game that one with no move yet should not replace.
    has_record: bool,
    /// The file of the game in play, and its text when this copy last read or wrote it.
    current: Option<(PathBuf, String)>,
    swept: bool,
}

impl Disk {
    pub fn new(folders: Option<Folders>, writable: bool) -> Self {
        Self { folders, writable, ..Self::default() }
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
        let folder = atomic::folder_of(path);
        let mut shelves = self
            .folders
            .iter()
            .flat_map(|own| [Shelf::Unfinished, Shelf::Finished].map(|shelf| own.shelf(shelf)));
        if shelves.any(|shelf| {
            shelf.canonicalize().is_ok_and(|shelf| Some(shelf) == folder.canonicalize().ok())
        }) {
            return Err(refuse("that folder holds your saved games. Choose another"));
        }
        tempfile::tempfile_in(folder)
            .map_err(|error| refuse(&atomic::about(folder)(error).to_string()))?;
        self.record = Some(path.to_owned());
        Ok(())
    }

    fn writable_folders(&self) -> Option<&Folders> {
        self.folders.as_ref().filter(|_| self.writable)
    }
}

impl Store for Disk {
    fn read_text(&self, path: &Path, limit: u64) -> Result<String, Refusal> {
        text_file::read(path, limit)
    }

    fn shelf(&self, shelf: Shelf) -> Vec<Result<Listed, Refusal>> {
        let entries = self
            .folders
            .iter()
            .flat_map(|folders| fs::read_dir(folders.shelf(shelf)))
            .flatten()
            .flatten();
        let is_save = |path: &PathBuf| {
            path.extension().is_some_and(|extension| extension == "json") && path.is_file()
        };
        let read = |path: PathBuf| {
            text_file::read(&path, SAVE_LIMIT).and_then(|text| Listed::parse(path, &text))
        };
        entries.map(|entry| entry.path()).filter(is_save).map(read).collect()
    }

    fn read_scores(&self) -> Vec<Result<Score, Refusal>> {
        let Some(path) = self.folders.as_ref().map(Folders::scores) else { return Vec::new() };
        // Read as bytes, so that a line torn inside a letter spoils no other.
        let bytes = match text_file::read_bytes(&path, SCORES_LIMIT) {
            Ok(bytes) => bytes,
            Err(refusal) if refusal.code() == "no_file" => Vec::new(),
            Err(refusal) => return vec![Err(refusal)],
        };
        let text = String::from_utf8_lossy(&bytes);
        let lines = text
            .trim_start_matches('\u{feff}')
            .lines()
            .zip(1..)
            .filter(|(line, _)| !line.trim().is_empty());
        lines
            .map(|(line, number)| {
                Score::parse(line)
                    .map_err(|why| why.at(format!("{}, line {number}", path.display())))
            })
            .collect()
    }

    fn writes_anything(&self) -> bool {
        self.writable_folders().is_some() || self.is_recording()
    }

    fn is_recording(&self) -> bool {
        self.record.is_some()
    }

    fn begin(&mut self, resumed: Option<(PathBuf, String)>) {
        self.current = resumed;
    }

    fn write_save(&mut self, save: &Save, shelf: Shelf) -> io::Result<()> {
        let Some(folders) = self.writable_folders() else { return Ok(()) };
        let (_lock, folder) = (atomic::lock(&folders.data)?, folders.shelf(shelf));
        fs::create_dir_all(&folder).map_err(atomic::about(&folder))?;
        if !std::mem::replace(&mut self.swept, true) {
            atomic::sweep(&folder);
        }
        // If another copy has played this game on, that file is now its own, and ours branches off.
        let unchanged = |(path, text): &&(PathBuf, String)| {
            text_file::read(path, SAVE_LIMIT).is_ok_and(|now| now == *text)
        };
        let ours = self.current.as_ref().filter(unchanged).map(|(path, _)| path.clone());
        let same_name =
            ours.as_ref().and_then(|path| path.file_name()).map(|name| folder.join(name));
        let path = same_name
            .filter(|path| Some(path) == ours.as_ref() || !path.exists())
            .unwrap_or_else(|| {
                folder.join(format!(
                    "{}-{}-{:08x}.json",
                    save.game,
                    save.saved_at.strftime("%Y%m%d-%H%M%S"),
                    rand::random::<u32>()
                ))
            });
        let text = save.to_text();
        atomic::write(&path, &text)?;
        self.current = Some((path.clone(), text));
        match ours.filter(|old| *old != path) {
            Some(old) => fs::remove_file(&old)
                .map_err(atomic::about(&old))
                .map(|()| atomic::sync_folder(atomic::folder_of(&old))),
            None => Ok(()),
        }
    }

    fn write_record(&mut self, save: &Save, is_played: bool) -> io::Result<()> {
        let Some(path) = self.record.as_ref().filter(|_| is_played || !self.has_record) else {
            return Ok(());
        };
        self.has_record = is_played;
        atomic::write(path, &save.to_text())
    }

    fn add_score(&mut self, score: &Score) -> io::Result<()> {
        let Some(folders) = self.writable_folders() else { return Ok(()) };
        let (_lock, path) = (atomic::lock(&folders.data)?, folders.scores());
        let append = || {
            let mut file = File::options().create(true).read(true).append(true).open(&path)?;
            // A line that a crash cut short must not swallow this one.
            let mut last = [b'\n'];
            if file.seek(SeekFrom::End(-1)).is_ok() {
                file.read_exact(&mut last)?;
            }
            let lead = if last == [b'\n'] { "" } else { "\n" };
            file.write_all(format!("{lead}{}\n", serde_json::to_string(score)?).as_bytes())?;
            file.sync_all()
        };
        append().map_err(atomic::about(&path))
    }

    fn remember(&mut self, setting: &str, value: &str) -> io::Result<()> {
        let Some(Folders { settings: path, .. }) = self.writable_folders() else { return Ok(()) };
        let _lock = atomic::lock(atomic::folder_of(path))?;
        let text = match text_file::read(path, DOCUMENT_LIMIT) {
            Ok(text) => text,
            Err(refusal) if refusal.code() == "no_file" => SETTINGS_TEMPLATE.to_owned(),
            Err(refusal) => {
                return Err(io::Error::other(refusal.to_string().trim_end_matches('.')));
            }
        };
        atomic::write(path, &with_setting(&text, setting, value))
    }
}
