//! The player's own themes: one TOML file each, named as the theme is.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use super::{files, text_file};
use crate::arcade::{
    player::{DOCUMENT_LIMIT, Themes},
    refusal::Refusal,
    text::in_words,
};

/// The built-in themes and those in the folder, and why any others were left out.
pub(super) fn load(folder: &Path) -> (Themes, Vec<Refusal>) {
    let mut themes = Themes::default();
    let files = match theme_files(folder) {
        Ok(files) => files,
        Err(refusal) => return (themes, vec![refusal]),
    };
    let mut faults = Vec::new();
    for file in files {
        if let Err(refusal) = add_theme(&mut themes, &file) {
            faults.push(refusal);
        }
    }
    (themes, faults)
}

/// The `.toml` files in the folder, sorted by name. A missing folder has none.
fn theme_files(folder: &Path) -> Result<Vec<PathBuf>, Refusal> {
    let mut paths = match files::list(folder) {
        Ok(paths) => paths,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Vec::new()
        }
        Err(error) => {
            let cause = format!("{}.", in_words(&error));
            return Err(Refusal::new("bad_file", cause).at(folder.display()));
        }
    };
    paths.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")));
    paths.sort();
    Ok(paths)
}

fn add_theme(themes: &mut Themes, file: &Path) -> Result<(), Refusal> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let bytes = text_file::read_document(file, DOCUMENT_LIMIT)?;
    let text = text_file::decode(&bytes).text;
    themes.add(&name, &text).map_err(|cause| Refusal::new("bad_file", cause).at(file.display()))
}
