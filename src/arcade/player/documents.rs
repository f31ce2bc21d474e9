//! The options of a set-up that name a file.

use bevy::prelude::*;

use super::{DOCUMENT_LIMIT, Storage};
use crate::arcade::{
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
        let shipped = &world.resource::<Registry>().additions(self.id()).documents;
        let is_it = |document: &&Document| document.origin().eq_ignore_ascii_case(text.trim());
        self.document = shipped.iter().find(is_it).cloned().or_else(|| built_in(&text));
        if self.document.is_none() {
            self.document = Some(Document { path: Some(value.into()), ..default() });
            self.read_document(world.resource()).map_err(|refusal| match refusal.code() {
                "no_file" => Refusal::new(
                    "no_file",
                    format!("{refusal} No built-in {name} has that name either."),
                ),
                _ => refusal,
            })?;
        }
        Ok(())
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
