//! The level in hand, with every text that it has had.

use std::{collections::VecDeque, path::PathBuf};

use bevy::prelude::*;

use super::level_file::LevelFile;
use crate::arcade::{player::DOCUMENT_LIMIT, refusal::Refusal};

/// The oldest steps of undo go once they all take this many bytes: after 100,000 on a usual level.
const UNDO_LIMIT: usize = 64 << 20;

#[derive(Resource)]
pub(super) struct Draft {
    text: String,
    file: LevelFile,
    earlier: VecDeque<String>,
    undone: Vec<String>,
    /// The text that it was opened or last saved with.
    pub saved_text: String,
    /// Where `save` writes it.
    pub path: Option<PathBuf>,
    /// What opens it again: its whole path, a built-in level's name, or nothing for a new level.
    pub source: String,
}

impl Draft {
    pub fn new(text: &str, path: Option<PathBuf>, source: String) -> Result<Self, Refusal> {
        let (file, text) = (LevelFile::parse(text)?, text.to_owned());
        Ok(Self {
            saved_text: text.clone(),
            text,
            file,
            earlier: default(),
            undone: default(),
            path,
            source,
        })
    }

    /// Until it is edited, this is the file byte for byte.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn file(&self) -> &LevelFile {
        &self.file
    }

    pub fn is_modified(&self) -> bool {
        self.text != self.saved_text
    }

    /// One step that `undo` takes back, unless it changes nothing.
    pub fn edit(&mut self, edited: &LevelFile) -> Result<(), Refusal> {
        if edited.text() == self.file.text() { Ok(()) } else { self.rewrite(edited.text()) }
    }

    pub fn rewrite(&mut self, text: String) -> Result<(), Refusal> {
        if text.len() as u64 > DOCUMENT_LIMIT << 20 {
            let message =
                format!("That would make the level larger than the limit of {DOCUMENT_LIMIT} MiB.");
            return Err(Refusal::new("out_of_range", message));
        }
        let before = self.show(text)?;
        self.earlier.push_back(before);
        self.undone.clear();
        while self.earlier.iter().map(String::len).sum::<usize>() > UNDO_LIMIT {
            self.earlier.pop_front();
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        let nothing = || Refusal::new("nothing_to_undo", "There is no edit to undo.");
        let text = self.earlier.pop_back().ok_or_else(nothing)?;
        self.show(text).map(|undone| self.undone.push(undone))
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        let nothing = || Refusal::new("nothing_to_redo", "There is no edit to redo.");
        let text = self.undone.pop().ok_or_else(nothing)?;
        self.show(text).map(|before| self.earlier.push_back(before))
    }

    /// Returns the text that was there.
    fn show(&mut self, text: String) -> Result<String, Refusal> {
        self.file = LevelFile::parse(&text)?;
        Ok(std::mem::replace(&mut self.text, text))
    }
}
