//! The level that is open in the editor, with its undo and redo.

use bevy::prelude::*;
use jiff::Timestamp;

use super::{history::History, level_file::LevelFile, line_ends};
use crate::arcade::{
    player::{DOCUMENT_LIMIT, Origin, StoredDraft},
    refusal::Refusal,
};

#[derive(Resource)]
pub(super) struct Draft {
    /// The text that `save` writes. Before any edit, it is exactly the text that was opened.
    written: String,
    /// `written` as the rules read it: with no byte-order mark, and `\n` for every line end.
    text: String,
    /// `text`, parsed.
    file: LevelFile,
    undo: History,
    redo: History,
    /// The text when the level was opened or last saved. It is empty if that is not known.
    pub base: String,
    /// Where the level was opened from, or last saved to.
    pub origin: Origin,
    /// The player's pack that the level is in, or will join if it is saved with no name.
    pub pack: Option<String>,
    /// Whether the draft has changed since it was last stored in `drafts/`.
    pub needs_keeping: bool,
}

impl Draft {
    /// A draft of the text `written`, with nothing to undo. Refuses a text that is not TOML.
    pub fn new(written: &str, origin: Origin, pack: Option<String>) -> Result<Self, Refusal> {
        let (base, text) = (written.to_owned(), written.to_owned());
        Self::from_kept(StoredDraft { origin, pack, base, text, ..default() })
    }

    /// Restores a draft that was stored in `drafts/`.
    pub fn from_kept(kept: StoredDraft) -> Result<Self, Refusal> {
        let text = line_ends::plain(&kept.text);
        Ok(Self {
            file: LevelFile::parse(&text)?,
            text,
            written: kept.text,
            undo: History::of(kept.undo),
            redo: History::of(kept.redo),
            base: kept.base,
            origin: kept.origin,
            pack: kept.pack,
            needs_keeping: false,
        })
    }

    /// If there is nothing to undo, adds one step that lets `undo` go back to the text `written`.
    pub fn begin_history_at(&mut self, written: &str) {
        if self.undo.is_empty() && written != self.written {
            self.undo.push(written, &self.written);
        }
    }

    /// The draft in the form in which it is stored in `drafts/`.
    pub fn to_keep(&self, edited_at: Timestamp) -> StoredDraft {
        StoredDraft {
            edited_at,
            origin: self.origin.clone(),
            pack: self.pack.clone(),
            base: self.base.clone(),
            text: self.written.clone(),
            undo: self.undo.to_keep(),
            redo: self.redo.to_keep(),
        }
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn file(&self) -> &LevelFile {
        &self.file
    }

    /// Whether the text differs from what it was when the level was opened or last saved.
    pub fn is_modified(&self) -> bool {
        self.written != self.base
    }

    /// Changes the draft to match `edited`, as one step that can be undone. The file keeps its own
    /// line endings. Nothing happens if the text is the same.
    pub fn edit(&mut self, edited: &LevelFile) -> Result<(), Refusal> {
        let text = edited.text();
        if text == self.file.text() {
            return Ok(());
        }
        self.rewrite(line_ends::with_edits(&self.written, &text))
    }

    /// Replaces the whole text, line ends included, as one step of undo. Refuses a text that is too
    /// large or is not TOML.
    pub fn rewrite(&mut self, written: String) -> Result<(), Refusal> {
        // The limit is in MiB, and the shift turns it into bytes.
        if written.len() as u64 > DOCUMENT_LIMIT << 20 {
            let message =
                format!("That would make the level larger than the limit of {DOCUMENT_LIMIT} MiB.");
            return Err(Refusal::new("out_of_range", message));
        }
        if written != self.written {
            let before = self.replace_text(written)?;
            self.undo.push(&before, &self.written);
            self.redo = History::default();
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        let Some(earlier) = self.undo.text_before(&self.written)? else {
            return Err(Refusal::new("nothing_to_undo", "There is no edit to undo."));
        };
        let undone = self.replace_text(earlier)?;
        self.undo.pop();
        self.redo.push(&undone, &self.written);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        // The steps of `redo` are changes that `undo` made, so taking one back redoes an edit.
        let Some(later) = self.redo.text_before(&self.written)? else {
            return Err(Refusal::new("nothing_to_redo", "There is no edit to redo."));
        };
        let before = self.replace_text(later)?;
        self.redo.pop();
        self.undo.push(&before, &self.written);
        Ok(())
    }

    /// Replaces the text without recording a step of undo, and returns the old text.
    fn replace_text(&mut self, written: String) -> Result<String, Refusal> {
        let text = line_ends::plain(&written);
        self.file = LevelFile::parse(&text)?;
        self.text = text;
        self.needs_keeping = true;
        Ok(std::mem::replace(&mut self.written, written))
    }
}
