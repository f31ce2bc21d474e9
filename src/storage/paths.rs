//! What files and the browser's storage both need of a path.

use std::{io, path::Path};

use crate::arcade::text::in_words;

/// Adds the path to an error, which the standard library leaves out.
pub(super) fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| {
        // A page's paths mean nothing to the player.
        if cfg!(target_family = "wasm") {
            return error;
        }
        io::Error::new(error.kind(), format!("{}: {}", path.display(), in_words(&error)))
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
