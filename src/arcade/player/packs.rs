//! A pack is a folder of level files, played in the order of their names.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{DOCUMENT_LIMIT, Storage};
use crate::arcade::{
    refusal::Refusal,
    text::{grouped, printable, shortened},
};

const MANIFEST: &str = "pack.toml";
const MOST_LEVELS: usize = 1000;

pub(crate) struct Pack {
    pub folder: PathBuf,
    pub levels: Vec<PathBuf>,
    /// Whatever else is in the folder, which may be further packs.
    pub others: Vec<PathBuf>,
    pub has_manifest: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Manifest {
    name: String,
    about: String,
}

impl Storage {
    /// Where the player's own levels and packs are.
    pub fn levels_folder(&self) -> Option<PathBuf> {
        Some(self.data_folder()?.join("levels"))
    }
}

impl Pack {
    /// The pack in this folder, or else the player's own of this name.
    pub fn find(storage: &Storage, name: &Path) -> Result<Option<Self>, Refusal> {
        match (Self::in_folder(storage, name)?, storage.levels_folder()) {
            (None, Some(own)) if !name.as_os_str().is_empty() => {
                Self::in_folder(storage, &own.join(name))
            }
            (found, _) => Ok(found),
        }
    }

    pub fn in_folder(storage: &Storage, folder: &Path) -> Result<Option<Self>, Refusal> {
        let Some(mut paths) = storage.list(folder)? else { return Ok(None) };
        // Editors and macOS leave hidden files beside the real ones.
        paths.retain(|path| !name_of(path).starts_with('.'));
        paths.sort_by_cached_key(|path| (with_numbers_padded(&name_of(path)), path.clone()));
        let has_manifest = paths.extract_if(.., |path| name_of(path) == MANIFEST).count() > 0;
        let (levels, others): (Vec<_>, _) =
            paths.into_iter().partition(|path| name_of(path).ends_with(".toml"));
        if levels.len() > MOST_LEVELS {
            let cause = format!("a pack has {} levels at most.", grouped(MOST_LEVELS as u64));
            return Err(Refusal::new("bad_file", cause).at(folder.display()));
        }
        Ok(Some(Self { folder: folder.to_owned(), levels, others, has_manifest }))
    }

    /// The file that `PACK/NAME` stands for.
    pub fn find_level(storage: &Storage, name: &Path) -> Option<PathBuf> {
        let (pack, stem) = (Self::find(storage, name.parent()?).ok()??, name.file_name()?);
        pack.levels.into_iter().find(|level| level.file_stem() == Some(stem))
    }

    pub fn folder_name(&self) -> String {
        let folder = whole_path(&self.folder);
        printable(&folder.file_name().unwrap_or_default().to_string_lossy())
    }

    /// Its name and what it is about, from `pack.toml` as far as that says.
    pub fn title(&self, storage: &Storage) -> Result<[String; 2], Refusal> {
        let path = self.folder.join(MANIFEST);
        let text = if self.has_manifest {
            storage.read_text(&path, DOCUMENT_LIMIT)?
        } else {
            String::new()
        };
        let Manifest { name, about } =
            toml::from_str(&text.replace('\u{a0}', " ")).map_err(|error| {
                Refusal::new("bad_file", format!("{}.", error.message().trim())).at(path.display())
            })?;
        let name = if name.trim().is_empty() { self.folder_name() } else { name };
        Ok([(name, 48), (about, 240)]
            .map(|(text, limit)| shortened(printable(&text).trim(), limit)))
    }
}

/// The path from the root. A page has no current folder, and its paths are whole already.
pub(crate) fn whole_path(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Sorts `9-moat` before `10-vault`.
fn with_numbers_padded(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let padded = |run: &[char]| {
        let text = String::from_iter(run);
        if run[0].is_ascii_digit() { format!("{text:0>20}") } else { text }
    };
    letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(padded).collect()
}
