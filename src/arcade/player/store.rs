//! The `Store` trait, through which the arcade reads and writes the player's files.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{LevelFiles, ListedSave, Save, Score};
use crate::arcade::refusal::Refusal;

/// The largest level or settings file, in MiB.
pub(crate) const DOCUMENT_LIMIT: u64 = 1;
/// The largest save or replay, in MiB.
pub(crate) const SAVE_LIMIT: u64 = 16;
/// The largest draft, in MiB: two texts of a level and its steps of undo, with room for JSON's escapes.
pub(crate) const DRAFT_LIMIT: u64 = 32;

/// The folder of the editor's unsaved work, within the data folder.
pub(crate) const DRAFTS: &str = "drafts";

/// The two folders of stored games: saves that can be continued, and replays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shelf {
    Unfinished,
    Finished,
}

/// One change to the player's files. Repeating it does no harm, so a failed one can be retried.
pub(crate) enum Write {
    Score(Score),
    /// The game as it stands, in place of its last save.
    Save(Save, Shelf),
    /// A game that was scored. Its replay stays, whatever becomes of the game afterwards.
    Replay(Save),
    /// Takes away the last save of the game with this id, once its replay is kept.
    RemoveSave(String),
    /// The game for the `--record` file. One with no moves (`is_played` is false) does not replace
    /// one that has some.
    Record {
        save: Save,
        is_played: bool,
    },
    /// Work in the editor that is not saved, by its name in `drafts/`. With no text, it is removed.
    Draft(String, Option<String>),
    /// The name of a file in the data folder, and a line to append to it.
    Line(&'static str, String),
    /// One setting, and its value in TOML.
    Setting(&'static str, String),
    /// The name and the whole text of a small file that the program keeps in the data folder.
    Note(&'static str, String),
}

/// The player's files. Where there is nowhere to write, writing succeeds and does nothing.
pub(crate) trait Store: Send + Sync {
    /// Reads a text file of at most `limit` MiB.
    fn read_text(&self, path: &Path, limit: u64) -> Result<String, Refusal>;
    /// What is in a folder, or `None` if there is no such folder.
    fn list(&self, folder: &Path) -> Result<Option<Vec<PathBuf>>, Refusal>;
    /// The folder of the player's data, if there is one.
    fn data_folder(&self) -> Option<&Path>;
    /// The folder of the settings and the themes, if there is one.
    fn settings_folder(&self) -> Option<&Path>;
    /// The saves on a shelf. The outer error is for a folder that cannot be read, and each inner
    /// error is for one file.
    fn shelf(&self, shelf: Shelf) -> Result<Vec<Result<ListedSave, Refusal>>, Refusal>;
    /// The saves on a shelf, without any that cannot be read.
    fn readable_saves(&self, shelf: Shelf) -> Vec<ListedSave> {
        self.shelf(shelf).unwrap_or_default().into_iter().filter_map(Result::ok).collect()
    }
    /// The finished games that are not among these scores, which is to say the lost ones. It is
    /// quicker than reading the whole shelf, and may list a few scored games too.
    fn unscored_replays(&self, _scores: &[Score]) -> Vec<ListedSave> {
        self.readable_saves(Shelf::Finished)
    }
    /// The stored scores, and a refusal for any damaged lines. If the caller `will_tell` the player,
    /// the same lines are not reported again.
    fn read_scores(&self, will_tell: bool) -> (Vec<Score>, Option<Refusal>);
    /// The text of a file that [`Write::Line`] adds to. It is empty if there is none yet.
    fn read_lines(&self, file: &str) -> Result<String, Refusal>;
    /// The text that [`Write::Note`] stored under this name, if it can be read.
    fn read_note(&self, name: &str) -> Option<String>;

    /// The operations on level files, which other programs may change at any time.
    fn level_files(&self) -> &dyn LevelFiles;

    /// Whether the player's data may be written in this run.
    fn keeps_games(&self) -> bool;
    /// Whether `--record` has named a file.
    fn is_recording(&self) -> bool;

    /// Makes `path` the file that the game with this id is saved to. `text` is what the file holds
    /// now, so that a change by another copy of the program can be noticed.
    fn adopt(&mut self, id: &str, path: PathBuf, text: &str);
    /// The file that this program last read the game from, or saved it to.
    fn file_of(&self, id: &str) -> Option<&Path>;
    /// Makes one change at once. `Storage::put` also keeps a failed write, to try it again.
    fn write(&mut self, write: &Write) -> io::Result<()>;
    /// Writes a file that the player has named, whole or not at all.
    fn write_file(&self, path: &Path, text: &str) -> io::Result<()>;
    /// Deletes a file. It is no error if the file has gone already.
    fn delete(&mut self, path: &Path) -> io::Result<()>;
}
