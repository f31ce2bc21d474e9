//! The options of a set-up that name a file.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{DOCUMENT_LIMIT, LevelName, Pack, Storage, whole_path};
use crate::arcade::{
    clock::Clock,
    refusal::Refusal,
    registry::{Document, Registry, Setup, Takes},
    text::quoted,
};

impl Setup {
    /// Gives any option, as a flag does: a document is looked up or read.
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
        let dated = (self.game.dated_name)(&text, world.resource::<Clock>().today());
        let shipped = &world.resource::<Registry>().additions(self.id()).documents;
        let is_it = |document: &&Document| document.origin().eq_ignore_ascii_case(text.trim());
        self.document = shipped
            .iter()
            .find(is_it)
            .cloned()
            .or_else(|| built_in(dated.as_deref().unwrap_or(&text)));
        if self.document.is_none() {
            self.document = Some(Document { path: Some(value.into()), ..default() });
            let read = self.read_document(world.resource());
            if self.game.level_entry.is_some()
                && self.look_in_packs(world.resource(), value.as_ref(), read.is_ok())?
            {
                return Ok(());
            }
            read.map_err(|refusal| match refusal.code() {
                "no_file" => Refusal::new(
                    "no_file",
                    format!(
                        "{refusal} No built-in {name} has that name either, and none of yours."
                    ),
                ),
                _ => refusal,
            })?;
        }
        Ok(())
    }

    /// Returns whether the name is that of a pack, of a level in one, or of a level of the player's.
    fn look_in_packs(
        &mut self,
        storage: &Storage,
        name: &Path,
        is_file: bool,
    ) -> Result<bool, Refusal> {
        let text = name.to_string_lossy();
        let in_folder = || {
            let folder = name.parent().filter(|folder| folder != &Path::new(""))?;
            Pack::level_in(storage, folder, &name.file_name()?.to_string_lossy())
        };
        if is_file {
            let is_in_pack = Pack::has_level(storage, name);
            self.document = self.document.take().map(|level| Document { is_in_pack, ..level });
        } else if let Some(level) = in_folder() {
            self.document = Some(Document { path: Some(level), is_in_pack: true, ..default() });
            self.read_document(storage)?;
        } else {
            let pack = Pack::find(storage, name)?;
            match (storage.own_level(&text), pack) {
                (Some(level), pack) if Pack::is_empty(&pack) => {
                    let is_in_pack = Pack::has_level(storage, &level);
                    self.document = Some(Document { path: Some(level), is_in_pack, ..default() });
                    self.read_document(storage)?;
                }
                (_, Some(pack)) => {
                    let path = Some(pack.folder);
                    self.document = Some(Document { path, is_pack: true, ..default() });
                }
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Reads the document from its file, if it came from one.
    pub(crate) fn read_document(&mut self, storage: &Storage) -> Result<(), Refusal> {
        if let Some(Document { path: Some(path), text, is_stored, table, .. }) = &mut self.document
        {
            match storage.read_text(path, DOCUMENT_LIMIT) {
                Ok(read) => (*text, *table) = (read.into(), None),
                Err(refusal) if refusal.code() == "no_file" && *is_stored => {}
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(())
    }
}

impl Storage {
    /// The file of the player's own level of this name.
    pub fn own_level(&self, name: &str) -> Option<PathBuf> {
        let name = LevelName::parse(name).ok()?;
        Pack::level_in(self, &name.folder(&self.levels_folder()?), &name.stem)
    }

    /// What to tell a player whose own level or pack has the name by which something else was
    /// found: this file or folder, or with none, something built in.
    pub fn hidden_by(&self, name: &str, found: Option<&Path>) -> Option<String> {
        let name = name.trim_end_matches('/');
        let own_pack = || {
            let folder = self.levels_folder()?.join(LevelName::parse(name).ok()?.to_string());
            if Pack::is_empty(&Pack::in_folder(self, &folder).ok()?) { None } else { Some(folder) }
        };
        let own = self.own_level(name).or_else(own_pack)?;
        let files = self.level_files();
        let meant = match found {
            Some(found) if files.true_path(found) == files.true_path(&own) => return None,
            Some(found) => whole_path(found).display().to_string(),
            None => "the built-in one".to_owned(),
        };
        Some(format!(
            "Here {} means {meant}, which hides yours. That is in My levels.",
            quoted(name)
        ))
    }
}
