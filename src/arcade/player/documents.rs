//! The options of a set-up that name a file.

use std::path::Path;

use bevy::prelude::*;

use super::{DOCUMENT_LIMIT, Pack, Storage};
use crate::arcade::{
    clock::Clock,
    refusal::Refusal,
    registry::{Document, Registry, Setup, Takes},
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
                    format!("{refusal} No built-in {name} has that name either."),
                ),
                _ => refusal,
            })?;
        }
        Ok(())
    }

    /// Returns whether the name is that of a pack, or of a level in one.
    fn look_in_packs(
        &mut self,
        storage: &Storage,
        name: &Path,
        is_file: bool,
    ) -> Result<bool, Refusal> {
        if is_file {
            let folder = name.parent().filter(|folder| folder != &Path::new(""));
            let pack = Pack::in_folder(storage, folder.unwrap_or(Path::new(".")));
            let is_in_pack = pack.is_ok_and(|pack| pack.is_some_and(|pack| pack.has_manifest));
            self.document = self.document.take().map(|level| Document { is_in_pack, ..level });
        } else if let Some(level) = Pack::find_level(storage, name) {
            self.document = Some(Document { path: Some(level), is_in_pack: true, ..default() });
            self.read_document(storage)?;
        } else if let Some(pack) = Pack::find(storage, name)? {
            self.document = Some(Document { path: Some(pack.folder), is_pack: true, ..default() });
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Reads the document from its file, if it came from one.
    pub(crate) fn read_document(&mut self, storage: &Storage) -> Result<(), Refusal> {
        if let Some(Document { path: Some(path), text, is_stored, .. }) = &mut self.document {
            match storage.read_text(path, DOCUMENT_LIMIT) {
                Ok(read) => *text = read.into(),
                Err(refusal) if refusal.code() == "no_file" && *is_stored => {}
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(())
    }
}
