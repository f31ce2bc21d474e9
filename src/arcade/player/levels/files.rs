//! The file operations that the editor and the My levels screen need. Other programs may change
//! the same files at any time.

use std::{
    any::Any,
    io,
    path::{Path, PathBuf},
};

use crate::arcade::refusal::Refusal;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Missing,
    File,
    Folder,
    /// A pipe, a device, or a link to nowhere.
    Other,
}

/// A text file exactly as it is.
pub(crate) struct WholeFile {
    pub bytes: Vec<u8>,
    /// The decoded text. It keeps the file's line ends, and any UTF-8 byte-order mark.
    pub text: String,
    /// The number, from 1, of the first line with invalid bytes. Saving `text` would lose them.
    pub first_lossy_line: Option<usize>,
}

/// Tells other copies of the program that this one has a draft open, until it is dropped.
pub(crate) type Hold = Box<dyn Any + Send + Sync>;

pub(crate) trait LevelFiles {
    fn kind(&self, path: &Path) -> FileKind;
    /// The absolute path with links and `..` resolved, for comparisons. The file need not exist.
    fn true_path(&self, path: &Path) -> PathBuf;
    /// `None` if there is no such file. Anything but a regular file is refused.
    fn read_whole(&self, path: &Path) -> Result<Option<WholeFile>, Refusal>;
    /// Writes a file and makes its folder, but only if the file still holds the `expected` bytes,
    /// or is missing when that is `None`. Returns whether it wrote.
    fn replace(&self, path: &Path, expected: Option<&[u8]>, bytes: &[u8]) -> io::Result<bool>;
    /// Moves a file or a folder, unless something has the new name. Returns whether it did.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<bool>;
    /// Removes a file, or a folder with all that is in it.
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// Removes a folder only if it is empty, since another program may just have added to it.
    fn remove_if_empty(&self, folder: &Path);
    /// Locks the draft at this path. Returns `None` if another copy of the program has locked it.
    fn hold(&self, draft: &Path) -> Option<Hold>;
}
