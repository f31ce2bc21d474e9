//! A backup is one file that holds all the player's data, or one pack. See `docs/formats.md`.

mod format;
mod gathering;
mod kinds;
mod placing;
mod receipt;
mod reminder;
mod restoring;
mod writing;

use std::path::PathBuf;

pub(crate) use format::{BACKUP_LIMIT, Backup};
pub(crate) use receipt::Receipt;
pub(crate) use reminder::{note_backup, remind_to_back_up};

use super::{Storage, whole_path};
use crate::arcade::refusal::Refusal;
use kinds::Kind;

/// The two folders that the file names in a backup are relative to. They may be the same folder.
struct Roots {
    data: PathBuf,
    settings: PathBuf,
}

impl Roots {
    fn of(storage: &Storage) -> Result<Self, Refusal> {
        let (Some(data), Some(settings)) = (storage.data_folder(), storage.settings_folder())
        else {
            return Err(Refusal::new("bad_file", "There is no data folder."));
        };
        Ok(Self { data: whole_path(data), settings: whole_path(settings) })
    }

    /// The folder that this name in a backup is relative to.
    fn root_of(&self, name: &str) -> &PathBuf {
        let is_setting = name.starts_with(kinds::SETTINGS) || name.starts_with(kinds::THEMES);
        if is_setting { &self.settings } else { &self.data }
    }

    /// Where the file that has this name in a backup belongs on the player's disk.
    fn path_of(&self, name: &str) -> PathBuf {
        let mut path = self.root_of(name).clone();
        path.extend(name.split('/'));
        path
    }
}
