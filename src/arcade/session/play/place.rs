//! Finding the game in play again, after a page is reloaded.

#![cfg_attr(
    not(any(test, target_family = "wasm")),
    expect(dead_code, reason = "only a page is reloaded")
)]

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Play;
use crate::arcade::player::{Shelf, Storage};

impl Play {
    /// A text by which to find this game again: its id, and on a second line its file, if it has
    /// one. Two tabs that continue one game share its id, but each saves to a file of its own.
    pub fn place(&self, storage: &Storage) -> String {
        match storage.file_of(&self.id) {
            Some(file) => format!("{}\n{}", self.id, file.display()),
            None => self.id.clone(),
        }
    }

    /// The unfinished save that a [place](Self::place) stands for, if it is still there.
    pub fn save_at(world: &mut World, place: &str) -> Option<PathBuf> {
        let mut lines = place.lines();
        let id = lines.next()?;
        let file = lines.next().map(Path::new);
        let mut saves = Storage::list(world, Shelf::Unfinished).ok()?.into_iter();
        let save = saves.find(|save| save.id == id && file.is_none_or(|file| file == save.path))?;
        Some(save.path)
    }
}
