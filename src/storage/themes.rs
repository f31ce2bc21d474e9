//! The player's own themes: one TOML file each, named as the theme is.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{files, text_file};
use crate::arcade::{
    player::{DOCUMENT_LIMIT, Notices, Themes},
    refusal::Refusal,
    text::in_words,
};

/// The built-in themes and those in the folder. One that is wrong is named and left out.
pub(super) fn load(world: &mut World, folder: &Path) -> Themes {
    let mut themes = Themes::default();
    let refusal = |cause: String, path: &Path| Refusal::new("bad_file", cause).at(path.display());
    let mut files: Vec<PathBuf> = match files::list(folder) {
        Ok(files) => files,
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Vec::new()
        }
        Err(error) => {
            Notices::left_alone(world, &refusal(format!("{}.", in_words(&error)), folder));
            Vec::new()
        }
    };
    files.retain(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")));
    files.sort();
    for file in files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let added = text_file::read_document(&file, DOCUMENT_LIMIT).and_then(|bytes| {
            themes
                .add(&name, &text_file::decode(&bytes).text)
                .map_err(|cause| refusal(cause, &file))
        });
        if let Err(refusal) = added {
            Notices::left_alone(world, &refusal);
        }
    }
    themes
}
