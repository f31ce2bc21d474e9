//! Helpers for paths, shared by real files and the browser's storage.

use std::{io, path::Path};

use crate::arcade::text::in_words;

/// Returns a function for `map_err` that adds the path to an error, as `std::fs` does not.
pub(super) fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| {
        // In a web page, paths are only storage keys, which mean nothing to the player.
        if cfg!(target_family = "wasm") {
            return error;
        }
        io::Error::new(error.kind(), format!("{}: {}", path.display(), in_words(&error)))
    }
}

/// The folder that holds this path. It is `.` for a bare file name.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
