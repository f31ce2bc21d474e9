//! `keep` and `edit`, for a level that is in no file: one from a link, or one that was just made.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Play;
use crate::arcade::{
    player::{DOCUMENT_LIMIT, Ledger, LevelName, Pack, Storage, cannot},
    refusal::Refusal,
    registry::{Reply, Setup, Takes, ToEdit},
    session::{Answer, editing, lifecycle},
};

impl Play {
    /// Whether typing `word`, which is `keep` or `edit`, would put the level in My levels. It would
    /// not if a plugin has added a command of that name.
    pub fn keeps_level_on(&self, world: &World, word: &str) -> bool {
        let Some(level) = self.setup.document() else { return false };
        let is_in_no_file = level.path.is_none() && level.built_in.is_none();
        is_in_no_file
            && !self.is_test
            && self.setup.game.level_entry.is_some()
            && !lifecycle::has_command(world, word)
    }

    /// Handles `keep`: puts the level in My levels, and says what it is called there.
    pub(super) fn keep_level(&self, world: &mut World) -> Result<Reply, Refusal> {
        let (_, words) = keep(world, &self.setup)?;
        Ok(Reply::says(words))
    }

    /// Handles `edit`: puts the level in My levels, and opens that file in the editor.
    pub(super) fn keep_and_edit_level(&self, world: &mut World) -> Result<Answer, Refusal> {
        let (file, words) = keep(world, &self.setup)?;
        Ok(Answer::from(editing::open(world, &ToEdit::Named(file))?).saying(words))
    }
}

/// Puts the level in My levels, unless it is there. Returns its file, and what to tell the player.
fn keep(world: &mut World, setup: &Setup) -> Result<(PathBuf, String), Refusal> {
    let text = setup.document().map(|level| level.text()).unwrap_or_default();
    let storage = world.resource::<Storage>();
    let levels = storage.writable_levels_folder().map_err(|_| {
        let message = "There is no data folder to keep it in. With --json, give --data-dir.";
        Refusal::new("bad_file", message)
    })?;
    let (file, outcome) = match file_with_text(storage, &levels, text)? {
        Some(file) => (file, "It is in My levels already"),
        None => (create(world, setup, &levels, text)?, "Kept in My levels"),
    };
    let name = LevelName::of_file(world.resource(), &file).map(|name| name.to_string());
    Ok((file, format!("{outcome}, as {}.", name.unwrap_or_default())))
}

/// Finds a level of the player's that has this text. It searches by text, and in the packs too,
/// since a level that was kept earlier may have been renamed or moved.
fn file_with_text(
    storage: &Storage,
    levels: &Path,
    text: &str,
) -> Result<Option<PathBuf>, Refusal> {
    let Some(top_folder) = Pack::in_folder(storage, levels)? else { return Ok(None) };
    let mut files = top_folder.levels;
    for folder in &top_folder.subfolders {
        if let Ok(Some(pack)) = Pack::in_folder(storage, folder) {
            files.extend(pack.levels);
        }
    }
    // `read_text` gives `\n` for every line end, so the text is compared in that form.
    let text = text.replace('\r', "\n");
    let has_the_text = |file: &PathBuf| {
        storage.read_text(file, DOCUMENT_LIMIT).is_ok_and(|stored| stored.trim() == text.trim())
    };
    Ok(files.into_iter().find(has_the_text))
}

/// Writes the level to a new file in the folder `levels`. The file is named after the level's
/// title, with a number added if that name is taken.
fn create(world: &mut World, setup: &Setup, levels: &Path, text: &str) -> Result<PathBuf, Refusal> {
    let title = setup.game.level_entry.map(|entry| entry("", text).label).unwrap_or_default();
    let mut ledger = Ledger::read(world);
    let storage = world.resource::<Storage>();
    for name in LevelName::of_title(&title).numbered() {
        if is_taken(world, setup, &name) || name.check_new(storage, None).is_err() {
            continue;
        }
        let file = name.file(levels);
        // With `None` as the expected contents, it writes only if there is no such file.
        let written = storage.level_files().replace(&file, None, text.as_bytes());
        if written.map_err(cannot("keep it"))? {
            // The ledger records which table of scores each level file has.
            ledger.note_new(storage, &file, &(setup.game.rules_of)(text));
            ledger.write(world);
            return Ok(file);
        }
    }
    Err(Refusal::new("bad_file", "Cannot keep it: every name like its title is taken."))
}

/// Whether the name already opens something, such as a built-in level that would hide the new one.
fn is_taken(world: &World, setup: &Setup, name: &LevelName) -> bool {
    let mut options = setup.game.options.iter();
    let Some(option) = options.find(|option| matches!(option.takes, Takes::Document(_))) else {
        return false;
    };
    Setup::new(setup.game.clone()).give(option.name, name.stem.as_ref(), world).is_ok()
}
