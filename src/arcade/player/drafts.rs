//! The editor's unsaved work.

use super::{DOCUMENT_LIMIT, DRAFTS, Storage};

impl Storage {
    pub fn read_draft(&self, name: &str) -> Option<String> {
        if let Some((_, text)) = self.unwritten_drafts().find(|(known, _)| *known == name) {
            return text.map(str::to_owned);
        }
        let path = self.data_folder().filter(|_| self.keeps_games())?.join(DRAFTS).join(name);
        self.read_text(&path, DOCUMENT_LIMIT).ok()
    }
}
