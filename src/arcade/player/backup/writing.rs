//! Putting a backup in a file that the player has named, and reading one from there.

use std::path::Path;

use super::{BACKUP_LIMIT, Backup, Kind, Roots};
use crate::arcade::{
    player::{FileKind, Storage, cannot},
    refusal::Refusal,
};

impl Backup {
    pub fn read_file(storage: &Storage, path: &Path) -> Result<Self, Refusal> {
        let text = storage.read_text(path, BACKUP_LIMIT)?;
        Self::parse(&text).map_err(|refusal| refusal.at(path.display()))
    }

    /// Writes the backup to `path`. A file that is there already is overwritten only if it is a
    /// backup too. A backup of one pack overwrites only a backup of the same pack.
    pub fn write_file(&self, storage: &Storage, path: &Path) -> Result<(), Refusal> {
        let refuse = |cause: &str| {
            let message = format!("{cause}. Choose another name.");
            Err(Refusal::new("bad_file", message).at(path.display()))
        };
        if is_among_the_players_files(storage, path)? {
            return refuse("the game keeps its own files there");
        }
        let kind = storage.level_files().kind(path);
        if kind == FileKind::Folder || kind == FileKind::Other {
            return refuse("it is not a regular file");
        }
        if kind == FileKind::File {
            let Ok(earlier) = Self::read_file(storage, path) else {
                return refuse("it exists and is not a backup that this version can read");
            };
            if self.pack.is_some() && earlier.pack != self.pack {
                return refuse("it is a backup of something else");
            }
        }
        storage.write_file(path, &self.to_text()?).map_err(cannot("write the file"))
    }
}

/// Whether a file here would be taken for a save, a level or the like.
fn is_among_the_players_files(storage: &Storage, path: &Path) -> Result<bool, Refusal> {
    let Roots { data, settings } = Roots::of(storage)?;
    Ok([data, settings].iter().any(|root| {
        let relative_path = storage.within(root, path).unwrap_or_default();
        let name = relative_path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Kind::of(&name).is_some()
    }))
}
