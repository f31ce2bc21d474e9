//! The player's own levels: their names, packs and drafts, and what becomes of deleted ones.

mod arranging;
mod drafts;
mod files;
mod ledger;
mod names;
mod packs;
mod trash;

use std::{
    io,
    path::{Path, PathBuf},
};

pub(crate) use arranging::{delete_level, move_level, rename_level, restore};
pub(crate) use drafts::{ListedDraft, Origin, StoredDraft, UndoStep};
pub(crate) use files::{FileKind, Hold, LevelFiles, WholeFile};
pub(crate) use ledger::Ledger;
pub(crate) use names::{LevelName, check_spelling, folded};
pub(crate) use packs::Pack;
pub(crate) use trash::Deleted;

use super::Storage;
use crate::arcade::{refusal::Refusal, text::in_words};

impl Storage {
    /// Where the player's own levels and packs are.
    pub fn levels_folder(&self) -> Option<PathBuf> {
        Some(whole_path(self.data_folder()?).join("levels"))
    }

    /// The folder of the player's levels, or why it may not be changed.
    pub fn writable_levels_folder(&self) -> Result<PathBuf, Refusal> {
        let cause = match self.levels_folder() {
            Some(folder) if self.keeps_games() => return Ok(folder),
            Some(_) => "--json changes none of your own levels without --data-dir.",
            None => "There is no data folder.",
        };
        Err(Refusal::new("bad_file", format!("{cause} Give a file, such as `save mine.toml`.")))
    }

    /// The path relative to `folder`, or `None` if it lies outside. If the two do not match as they
    /// are written, they are compared again with links and `..` resolved.
    pub fn within(&self, folder: &Path, path: &Path) -> Option<PathBuf> {
        let whole = whole_path(path);
        if let Ok(relative) = whole.strip_prefix(whole_path(folder))
            && !relative.iter().any(|part| part == "..")
        {
            return Some(relative.to_owned());
        }
        let files = self.level_files();
        Some(files.true_path(path).strip_prefix(files.true_path(folder)).ok()?.to_owned())
    }

    /// The path as the ledger and drafts store it. It is relative to the data folder if it lies in
    /// there, since that folder may move, and is absolute otherwise.
    fn reference_to(&self, path: &Path) -> String {
        match self.data_folder().and_then(|data| self.within(data, path)) {
            Some(relative) => with_slashes(&relative),
            None => self.level_files().true_path(path).to_string_lossy().into_owned(),
        }
    }

    /// Turns a result of [`Self::reference_to`] back into a path.
    fn referred_to(&self, reference: &str) -> PathBuf {
        self.data_folder().map(whole_path).unwrap_or_default().join(reference)
    }
}

/// The absolute path. A web page has no current folder, so there the path is returned as it is.
pub(crate) fn whole_path(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The path as text, with `/` between its parts on every platform.
fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns a function for `map_err` that makes a refusal such as "Cannot save: the disk is full."
pub(crate) fn cannot(verb: &'static str) -> impl Fn(io::Error) -> Refusal {
    move |error| Refusal::new("bad_file", format!("Cannot {verb}: {}.", in_words(&error)))
}
