//! Level files, which another editor or a text editor may change at any moment.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8};

use super::{
    files,
    paths::{about, folder_of},
    text_file,
};
use crate::arcade::{
    player::{DOCUMENT_LIMIT, FileKind, Hold, LevelFiles, WholeFile},
    refusal::Refusal,
    text::BYTE_ORDER_MARK,
};

#[derive(Default)]
pub(super) struct SharedFiles {
    /// `None` where no player data may be written.
    pub data_folder: Option<PathBuf>,
}

impl SharedFiles {
    /// Keeps other copies of the program from writing this file until the result is dropped.
    /// A file in the data folder takes that folder's lock. Elsewhere no lock file is left behind.
    fn lock(&self, path: &Path) -> io::Result<Option<files::Lock>> {
        files::make_folder(folder_of(path))?;
        match &self.data_folder {
            Some(data) if self.true_path(path).starts_with(self.true_path(data)) => {
                files::lock(data).map(Some)
            }
            _ => files::lock_without_a_file(folder_of(&self.true_path(path))),
        }
    }
}

impl LevelFiles for SharedFiles {
    fn kind(&self, path: &Path) -> FileKind {
        files::kind(path)
    }

    fn true_path(&self, path: &Path) -> PathBuf {
        files::true_path(path)
    }

    fn read_whole(&self, path: &Path) -> Result<Option<WholeFile>, Refusal> {
        let refuse = |cause| Err(Refusal::new("bad_file", cause).at(path.display()));
        match files::kind(path) {
            FileKind::Missing => return Ok(None),
            FileKind::Folder => return refuse("it is a folder."),
            FileKind::Other => return refuse("it is not a regular file."),
            FileKind::File => {}
        }
        let bytes = text_file::read_document(path, DOCUMENT_LIMIT)?;
        let decoded = text_file::decode(&bytes);
        // Lines are numbered from 1.
        let mut first_lossy_line = None;
        if decoded.is_lossy {
            let is_lossy = |line: &str| line.contains(char::REPLACEMENT_CHARACTER);
            first_lossy_line = decoded.text.lines().position(is_lossy).map(|index| index + 1);
        }
        // Decoding drops the byte-order mark. A UTF-8 one is put back, so that saving keeps it.
        let has_mark = Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding == UTF_8);
        let text =
            if has_mark { format!("{BYTE_ORDER_MARK}{}", decoded.text) } else { decoded.text };
        Ok(Some(WholeFile { bytes, text, first_lossy_line }))
    }

    /// Writes the file only if it still holds `expected`, and returns whether it did so. `None`
    /// means that the file must not exist yet.
    fn replace(&self, path: &Path, expected: Option<&[u8]>, bytes: &[u8]) -> io::Result<bool> {
        let _lock = self.lock(path)?;
        // The shift turns MiB into bytes.
        let found = match files::read(path, DOCUMENT_LIMIT << 20) {
            Ok(found) => Some(found),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(about(path)(error)),
        };
        if found.as_deref() != expected {
            return Ok(false);
        }
        files::sweep_beside(path);
        files::write(path, bytes)?;
        Ok(true)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<bool> {
        let _lock = self.lock(to)?;
        // On a disk that ignores case, renaming `moat` to `Moat` finds the same file at `to`.
        let is_same_file = from != to && files::true_path(from) == files::true_path(to);
        if files::kind(to) != FileKind::Missing && !is_same_file {
            return Ok(false);
        }
        files::rename(from, to).map_err(about(from))?;
        files::sync_folder(folder_of(to));
        Ok(true)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        files::remove_all(path).map_err(about(path))
    }

    fn remove_if_empty(&self, folder: &Path) {
        files::remove_if_empty(folder);
    }

    /// Locks a draft against other copies of the program until the `Hold` is dropped. Returns
    /// `None` if another copy has locked it.
    fn hold(&self, draft: &Path) -> Option<Hold> {
        // With no data folder, no draft is ever written, so an empty `Hold` with no lock will do.
        if self.data_folder.is_none() {
            return Some(Box::new(()));
        }
        files::hold(draft)
    }
}
