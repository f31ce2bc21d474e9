//! Finds and reads a set-up's *document*: the text, such as a level, that one of its options names.

use std::path::{Component, Path, PathBuf};

use bevy::prelude::*;

use super::{DOCUMENT_LIMIT, LevelName, Pack, Storage, whole_path};
use crate::arcade::{
    clock::Clock,
    refusal::Refusal,
    registry::{Document, Registry, Setup, Takes},
    text::{quoted, shown_place},
};

impl Setup {
    /// Sets an option as its flag would. A document, such as a level, is looked for among those of
    /// plugins, then the built-in ones, and then on the disk.
    pub(crate) fn give(
        &mut self,
        name: &str,
        value: &std::ffi::OsStr,
        world: &World,
    ) -> Result<(), Refusal> {
        let text = value.to_string_lossy();
        let Takes::Document(built_in) = self.option(name)?.takes else {
            return self.set(name, &text);
        };
        let storage = world.resource::<Storage>();
        let Some(shipped) = self.shipped_document(&text, built_in, world) else {
            return self.find_document(storage, name, value.as_ref());
        };
        // Some built-in documents give way to a file or level of the player's with the same name.
        // If `find_document` finds one, it has set `self.document` already.
        let found_players_own =
            shipped.gives_way && self.find_document(storage, name, value.as_ref()).is_ok();
        if !found_players_own {
            self.document = Some(shipped);
        }
        Ok(())
    }

    /// Like `give`, but a name that nothing else has may be that of a built-in series, such as
    /// `lessons`.
    pub(crate) fn give_or_series(
        &mut self,
        name: &str,
        value: &std::ffi::OsStr,
        world: &World,
    ) -> Result<(), Refusal> {
        let Err(refusal) = self.give(name, value, world) else { return Ok(()) };
        match world.resource::<Registry>().series_named(&self.game, &value.to_string_lossy()) {
            Some(series) if refusal.code() == "no_file" => {
                let built_in = Some(series.label.to_lowercase());
                self.document = Some(Document { built_in, is_pack: true, ..default() });
                Ok(())
            }
            _ => Err(refusal),
        }
    }

    /// Like `give`, for a value from a shared link. Anyone may have written that, so it can name a
    /// built-in level or one of the player's own, but no other file.
    pub(crate) fn give_from_link(
        &mut self,
        name: &str,
        value: &str,
        world: &World,
    ) -> Result<(), Refusal> {
        let Takes::Document(built_in) = self.option(name)?.takes else {
            return self.set(name, value);
        };
        self.document = self.shipped_document(value, built_in, world);
        if self.document.is_some() {
            return Ok(());
        }
        let storage = world.resource::<Storage>();
        // A root or a `..` could lead out of the player's levels.
        let is_a_name =
            Path::new(value).components().all(|part| matches!(part, Component::Normal(_)));
        if is_a_name && let Some(path) = storage.own_level_or_pack(value.trim_end_matches('/')) {
            return self.find_document(storage, name, &path);
        }
        let message = format!("No built-in {name} is called {}, and none of yours.", quoted(value));
        Err(Refusal::new("no_file", message))
    }

    /// The document of this name that comes with a plugin, or with the game.
    fn shipped_document(
        &self,
        name: &str,
        built_in: fn(&str) -> Option<Document>,
        world: &World,
    ) -> Option<Document> {
        // A name such as `daily` means a different level each day. Only the game's own levels go
        // by date, so those of plugins are looked up by the name as given.
        let dated = (self.game.dated_name)(name, world.resource::<Clock>().today());
        let name_today = dated.as_deref().unwrap_or(name);
        let from_plugins = &world.resource::<Registry>().additions(self.id()).documents;
        // A plugin's document has no file, so its origin is its name.
        let has_name = |document: &&Document| document.origin().eq_ignore_ascii_case(name.trim());
        from_plugins.iter().find(has_name).cloned().or_else(|| built_in(name_today))
    }

    /// Sets the document to the file at this path, or else to a level or pack that it names.
    fn find_document(
        &mut self,
        storage: &Storage,
        option: &str,
        path: &Path,
    ) -> Result<(), Refusal> {
        let has_packs = self.game.level_entry.is_some();
        let mut document = Document { path: Some(path.to_owned()), ..default() };
        // If the file can be read, it is the document.
        let Err(refusal) = document.read(storage) else {
            document.is_in_pack = has_packs && Pack::has_level(storage, path);
            self.document = Some(document);
            return Ok(());
        };
        if has_packs && let Some(document) = level_or_pack_named(storage, path)? {
            self.document = Some(document);
            return Ok(());
        }
        if refusal.code() != "no_file" {
            return Err(refusal);
        }
        let message =
            format!("{refusal} No built-in {option} has that name either, and none of yours.");
        Err(Refusal::new("no_file", message))
    }

    /// Reads the document from its file, if it came from one.
    pub(crate) fn read_document(&mut self, storage: &Storage) -> Result<(), Refusal> {
        match &mut self.document {
            Some(document) => document.read(storage),
            None => Ok(()),
        }
    }
}

impl Document {
    /// Reads the text from the document's file. A document from a save keeps its stored text if the
    /// file has gone.
    fn read(&mut self, storage: &Storage) -> Result<(), Refusal> {
        let Some(path) = &self.path else { return Ok(()) };
        match storage.read_text(path, DOCUMENT_LIMIT) {
            Ok(text) => {
                self.text = text.into();
                // Its rules may have changed, and with them the table of its results.
                self.table = None;
            }
            Err(refusal) if refusal.code() == "no_file" && self.is_stored => {}
            Err(refusal) => return Err(refusal),
        }
        Ok(())
    }
}

/// Looks up a name that is not the path of a file. It is tried as `folder/level` without `.toml`,
/// then as a pack, and then as one of the player's own levels.
fn level_or_pack_named(storage: &Storage, name: &Path) -> Result<Option<Document>, Refusal> {
    let read_level = |file: PathBuf, is_in_pack| {
        let mut level = Document { path: Some(file), is_in_pack, ..default() };
        level.read(storage)?;
        Ok(Some(level))
    };
    if let Some(folder) = name.parent()
        && folder != Path::new("")
        && let Some(stem) = name.file_name()
        && let Some(file) = Pack::level_in(storage, folder, &stem.to_string_lossy())
    {
        return read_level(file, true);
    }
    // A folder with no levels does not hide the player's level of the same name.
    let pack = Pack::find(storage, name)?;
    if Pack::is_empty(&pack)
        && let Some(file) = storage.own_level(&name.to_string_lossy())
    {
        let is_in_pack = Pack::has_level(storage, &file);
        return read_level(file, is_in_pack);
    }
    Ok(pack.map(|pack| Document { path: Some(pack.folder), is_pack: true, ..default() }))
}

impl Storage {
    /// The file of the player's own level of this name.
    pub fn own_level(&self, name: &str) -> Option<PathBuf> {
        let name = LevelName::parse(name).ok()?;
        Pack::level_in(self, &name.folder(&self.levels_folder()?), &name.stem)
    }

    /// The file of the player's level of this name, or else the folder of their pack of this name.
    fn own_level_or_pack(&self, name: &str) -> Option<PathBuf> {
        if let Some(file) = self.own_level(name) {
            return Some(file);
        }
        let folder = self.levels_folder()?.join(LevelName::parse(name).ok()?.to_string());
        let pack = Pack::in_folder(self, &folder).ok()?;
        if Pack::is_empty(&pack) { None } else { Some(folder) }
    }

    /// A warning, if the player has a level or pack of this name but the name led elsewhere: to the
    /// file or folder `found`, or to something built in if that is `None`.
    pub fn hidden_by(&self, name: &str, found: Option<&Path>) -> Option<String> {
        let name = name.trim_end_matches('/');
        let players_own = self.own_level_or_pack(name)?;
        let files = self.level_files();
        let meant = match found {
            Some(found) if files.true_path(found) == files.true_path(&players_own) => return None,
            Some(found) => shown_place(whole_path(found).display()),
            None => "the built-in one".to_owned(),
        };
        Some(format!(
            "Here {} means {meant}, which hides yours. That is in My levels.",
            quoted(name)
        ))
    }
}
