//! A pack is a folder of level files, and the order in which they are played.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use super::{FileKind, cannot, file_name, whole_path};
use crate::arcade::{
    player::{DOCUMENT_LIMIT, Storage},
    refusal::Refusal,
    text::{grouped, printable, shortened, with_author, with_plain_spaces},
};

const MANIFEST: &str = "pack.toml";
/// The file that lists a pack's files in order, one to a line. A pack needs none while its levels
/// are played in the order of their names.
pub(super) const ORDER: &str = "play-order.txt";
const MOST_LEVELS: usize = 1000;
/// The most characters that are shown of a pack's name, and of its description.
const LONGEST_NAME: usize = 48;
const LONGEST_ABOUT: usize = 240;

pub(crate) struct Pack {
    pub folder: PathBuf,
    pub levels: Vec<PathBuf>,
    /// The folders in it, which may be further packs.
    pub subfolders: Vec<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Manifest {
    name: String,
    about: String,
    author: String,
}

impl Pack {
    /// The pack that `name` means: the folder at that path if it has levels, or else the player's
    /// own pack of that name, or else the folder with no levels. `None` if there is no such folder.
    pub fn find(storage: &Storage, name: &Path) -> Result<Option<Self>, Refusal> {
        let at_path = Self::in_folder(storage, name)?;
        match storage.levels_folder() {
            // An empty name would lead to the folder of all the player's levels.
            Some(levels) if Self::is_empty(&at_path) && !name.as_os_str().is_empty() => {
                Ok(Self::in_folder(storage, &levels.join(name))?.or(at_path))
            }
            _ => Ok(at_path),
        }
    }

    /// Lists a folder's levels and subfolders in playing order. Returns `None` if it is no folder.
    pub fn in_folder(storage: &Storage, folder: &Path) -> Result<Option<Self>, Refusal> {
        let Some(mut paths) = storage.list(folder)? else { return Ok(None) };
        // Editors and macOS leave hidden files beside the real ones.
        paths.retain(|path| !file_name(path).starts_with('.'));
        let order = storage.read_text(&folder.join(ORDER), DOCUMENT_LIMIT).unwrap_or_default();
        let places: HashMap<&str, usize> = order.lines().map(str::trim).zip(0..).collect();
        // The files that the order file lists come first, and the rest follow by name.
        paths.sort_by_cached_key(|path| {
            let name = file_name(path);
            let place = places.get(name.trim()).copied().unwrap_or(usize::MAX);
            (place, with_numbers_padded(&name.to_lowercase()), name)
        });
        let mut pack =
            Self { folder: folder.to_owned(), levels: Vec::new(), subfolders: Vec::new() };
        let files = storage.level_files();
        for path in paths {
            let name = file_name(&path).to_lowercase();
            // `Pack.toml` is the manifest only on a disk that ignores letter case.
            let is_manifest = name == MANIFEST
                && files.true_path(&path) == files.true_path(&folder.join(MANIFEST));
            if files.kind(&path) == FileKind::Folder {
                pack.subfolders.push(path);
            } else if name.ends_with(".toml") && !is_manifest {
                pack.levels.push(path);
            }
        }
        Ok(Some(pack))
    }

    /// Whether there is no such folder, or it has no level.
    pub fn is_empty(pack: &Option<Self>) -> bool {
        pack.as_ref().is_none_or(|pack| pack.levels.is_empty())
    }

    /// Whether this file is part of a pack: its folder is one of the player's packs, or has a
    /// `pack.toml`. Finishing such a level leads on to the next.
    pub fn has_level(storage: &Storage, file: &Path) -> bool {
        let is_in_players_pack =
            super::LevelName::of_file(storage, file).is_some_and(|name| name.pack.is_some());
        is_in_players_pack
            || storage.level_files().kind(&file.with_file_name(MANIFEST)) == FileKind::File
    }

    /// The level in this folder whose file name, without `.toml`, is `stem`.
    pub fn level_in(storage: &Storage, folder: &Path, stem: &str) -> Option<PathBuf> {
        // The usual name is tried first, since listing the folder is slow. `pack.toml` is no level.
        let usual = folder.join(format!("{stem}.toml"));
        if stem != "pack" && storage.level_files().kind(&usual) == FileKind::File {
            return Some(usual);
        }
        let levels = Self::in_folder(storage, folder).ok()??.levels;
        levels.into_iter().find(|level| Self::name_of(level) == stem)
    }

    /// The name of a level's file without its ending, or of a pack's folder.
    pub fn name_of(path: &Path) -> String {
        let name = file_name(path);
        match name.rsplit_once('.') {
            Some((stem, ending)) if ending.eq_ignore_ascii_case("toml") => stem.to_owned(),
            _ => name,
        }
    }

    /// The name of the pack's folder, fit to show. The path is made absolute first, so that a pack
    /// opened as `.` has a name too.
    pub fn folder_name(&self) -> String {
        printable(&file_name(&whole_path(&self.folder)))
    }

    /// Refuses if adding `more` levels would make the pack too large.
    pub fn check_room_for(&self, more: usize) -> Result<(), Refusal> {
        if self.levels.len() + more <= MOST_LEVELS {
            return Ok(());
        }
        let cause = format!("a pack has {} levels at most.", grouped(MOST_LEVELS as u64));
        Err(Refusal::new("bad_file", cause).at(self.folder.display()))
    }

    /// Refuses a pack that has another inside it, as unpacking an archive often leaves it.
    pub fn check_depth(&self, storage: &Storage) -> Result<(), Refusal> {
        let has_levels =
            |inner| Self::in_folder(storage, inner).is_ok_and(|pack| !Self::is_empty(&pack));
        match self.subfolders.iter().find(|inner| has_levels(inner)) {
            Some(inner) => {
                let cause = "this pack lies one folder too deep. Move it up by one.";
                Err(Refusal::new("no_file", cause).at(inner.display()))
            }
            None => Ok(()),
        }
    }

    /// The pack's name and description, from `pack.toml`, shortened for display. The name
    /// defaults to the folder's.
    pub fn title(&self, storage: &Storage) -> Result<(String, String), Refusal> {
        let path = self.folder.join(MANIFEST);
        let text = match storage.read_text(&path, DOCUMENT_LIMIT) {
            Err(refusal) if refusal.code() == "no_file" => String::new(),
            text => text?,
        };
        // Text that is copied from a web page may have no-break spaces, which TOML refuses.
        let Manifest { name, about, author } =
            toml::from_str(&with_plain_spaces(&text)).map_err(|error| {
                Refusal::new("bad_file", format!("{}.", error.message().trim())).at(path.display())
            })?;
        let name = if name.trim().is_empty() { self.folder_name() } else { name };
        let shown = |text: &str, limit| shortened(printable(text).trim(), limit);
        Ok((shown(&name, LONGEST_NAME), with_author(shown(&about, LONGEST_ABOUT), &author)))
    }

    /// The list that this path is in: the subfolders if it is one of them, and else the levels.
    pub(super) fn list_with(&mut self, path: &Path) -> &mut Vec<PathBuf> {
        let is_subfolder = self.subfolders.iter().any(|folder| folder == path);
        if is_subfolder { &mut self.subfolders } else { &mut self.levels }
    }

    /// Its order, as the text of the [`ORDER`] file.
    pub(super) fn order(&self) -> String {
        self.subfolders.iter().chain(&self.levels).map(|path| file_name(path) + "\n").collect()
    }

    /// Writes the order of `levels` and `subfolders` to the order file, unless the folder would be
    /// read in that order anyway.
    pub(super) fn keep_order(&self, storage: &Storage) -> Result<(), Refusal> {
        let Some(found) = Self::in_folder(storage, &self.folder)? else { return Ok(()) };
        if found.levels == self.levels && found.subfolders == self.subfolders {
            return Ok(());
        }
        let files = storage.level_files();
        let path = self.folder.join(ORDER);
        let text = self.order();
        // This tries again if another copy of the program writes between the read and the write.
        loop {
            let old = files.read_whole(&path)?.map(|file| file.bytes);
            let replaced = files.replace(&path, old.as_deref(), text.as_bytes());
            if replaced.map_err(cannot("keep the order of the levels"))? {
                return Ok(());
            }
        }
    }

    /// Makes a level the last of its pack.
    pub fn put_last(storage: &Storage, level: &Path) -> Result<(), Refusal> {
        let folder = level.parent().unwrap_or(level);
        let Some(mut pack) = Self::in_folder(storage, folder)? else { return Ok(()) };
        // False sorts first and the sort is stable, so only this level moves.
        pack.levels.sort_by_key(|path| path == level);
        pack.keep_order(storage)
    }
}

/// Pads each run of digits with zeros to a width of 20, so that `9-moat` sorts before `10-vault`.
fn with_numbers_padded(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let padded = |run: &[char]| {
        let text = String::from_iter(run);
        if run[0].is_ascii_digit() { format!("{text:0>20}") } else { text }
    };
    letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(padded).collect()
}
