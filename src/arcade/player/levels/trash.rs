//! Where deleted and overwritten levels wait. Each deletion is a folder in `trash/`, in which the
//! level or pack lies as it did in `levels/`.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use jiff::civil::DateTime;

use super::{LevelName, Pack, cannot, file_name, whole_path};
use crate::arcade::{
    clock::Clock,
    player::{Storage, Write},
    refusal::Refusal,
};

/// The format of the time that starts the name of each folder in the trash.
const TIME: &str = "%Y%m%d-%H%M%S";

/// One deletion: a level, or a pack with its levels.
pub(crate) struct Deleted {
    /// Its folder in `trash/`.
    pub folder: PathBuf,
    pub time: Option<DateTime>,
    /// If the levels were in a pack, the subfolder that holds them. It has the pack's name.
    pub pack: Option<PathBuf>,
    /// Never empty.
    pub levels: Vec<PathBuf>,
}

impl Deleted {
    /// All that is in the trash, newest first.
    pub fn list(storage: &Storage) -> Result<Vec<Self>, Refusal> {
        let Some(trash) = trash(storage) else { return Ok(Vec::new()) };
        let mut folders = storage.list(&trash)?.unwrap_or_default();
        // The names start with the time, so this puts the oldest first.
        folders.sort();
        folders.iter().rev().filter_map(|folder| Self::read(storage, folder).transpose()).collect()
    }

    /// Reads one folder of the trash. Returns `None` if it holds no level.
    pub fn read(storage: &Storage, folder: &Path) -> Result<Option<Self>, Refusal> {
        let Some(mut found) = Pack::in_folder(storage, folder)? else { return Ok(None) };
        // A deletion has at most one subfolder: the pack that its levels were in.
        let pack = found.subfolders.pop();
        let mut levels = found.levels;
        if let Some(pack) = &pack {
            levels = Pack::in_folder(storage, pack)?.map(|pack| pack.levels).unwrap_or_default();
        }
        let name = file_name(folder);
        // The name starts with the time, which takes 15 characters in the form of `TIME`.
        let time = name.get(..15).and_then(|time| DateTime::strptime(TIME, time).ok());
        if levels.is_empty() {
            return Ok(None);
        }
        Ok(Some(Self { folder: folder.to_owned(), time, pack, levels }))
    }

    /// The name that one of its levels had before it was deleted.
    pub fn name_of(&self, level: &Path) -> LevelName {
        LevelName { pack: self.pack.as_deref().map(file_name), stem: Pack::name_of(level) }
    }

    /// The name of its one level, or else of its pack.
    pub fn name(&self) -> String {
        match &self.pack {
            Some(pack) if self.levels.len() > 1 => file_name(pack),
            _ => self.name_of(&self.levels[0]).to_string(),
        }
    }

    /// An unused path in the trash, or `None` if this run stores nothing.
    pub(super) fn new_folder(world: &World) -> Option<PathBuf> {
        let storage = world.resource::<Storage>();
        if !storage.keeps_games() {
            return None;
        }
        let now = world.resource::<Clock>().now();
        let time = now.strftime(TIME);
        // The nanoseconds sort the deletions of one second. The random part keeps two copies of the
        // program from choosing the same name.
        let name = format!("{time}-{:09}-{:04x}", now.subsec_nanosecond(), rand::random::<u16>());
        Some(trash(storage)?.join(name))
    }

    /// Removes a draft, and puts its text in the trash as a level. If the draft cannot be read, its
    /// whole file is moved there.
    pub fn take_draft(world: &mut World, name: &str) -> Result<(), Refusal> {
        let storage = world.resource::<Storage>();
        let gone =
            || Refusal::new("no_file", "Another editor has taken that draft up, or ended it.");
        let listed =
            storage.drafts()?.into_iter().find(|draft| draft.name == name).ok_or_else(gone)?;
        match &listed.draft {
            Ok(draft) => {
                // The copy is named after the draft's level file, or "draft" if it has none.
                let file = draft.origin.file().unwrap_or(Path::new("draft"));
                Self::keep(world, file, draft.text.as_bytes())?;
            }
            Err(_) => {
                // A run with no trash lists no drafts either, so `gone` is only a fallback here.
                let to = Self::new_folder(world).ok_or_else(gone)?.join("damaged-draft.toml");
                storage.level_files().rename(&listed.path, &to).map_err(cannot("delete"))?;
            }
        }
        // Writing a draft with no text removes it.
        Storage::put(world, [Write::Draft(listed.name, None)]);
        Ok(())
    }

    /// Stores `bytes`, the text that `file` is about to lose, in the trash. Returns words that tell
    /// the player where the copy is.
    pub fn keep(world: &World, file: &Path, bytes: &[u8]) -> Result<String, Refusal> {
        let storage = world.resource::<Storage>();
        // This returns false, and writes nothing, if the path is taken.
        let write_new = |copy: &Path| {
            storage.level_files().replace(copy, None, bytes).map_err(cannot("keep the old text"))
        };
        if let Some(folder) = Self::new_folder(world) {
            let name = match LevelName::of_file(storage, file) {
                Some(name) => name,
                // The file is not among the player's own levels.
                None => LevelName { pack: None, stem: listable_stem(&Pack::name_of(file)) },
            };
            write_new(&name.file(&folder))?;
            return Ok("under Deleted, in My levels".to_owned());
        }
        // With no trash, the copy goes beside the file, under the first free name.
        let mut copy = file.with_added_extension("old");
        let mut number = 1;
        while !write_new(&copy)? {
            number += 1;
            copy = file.with_added_extension(format!("old{number}"));
        }
        Ok(format!("in {}", copy.display()))
    }
}

/// The name, or a stand-in if a file of that name would not be listed as a level.
fn listable_stem(stem: &str) -> String {
    if super::names::check_spelling(stem).is_ok() && !stem.eq_ignore_ascii_case("pack") {
        stem.to_owned()
    } else {
        "level".to_owned()
    }
}

/// The absolute path of `trash/`, or `None` if there is no data folder.
fn trash(storage: &Storage) -> Option<PathBuf> {
    Some(whole_path(storage.data_folder()?).join("trash"))
}
