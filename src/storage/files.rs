//! The basic operations on real files. In a web page, `browser.rs` takes this module's place.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;

pub(super) use super::atomic::{
    check_links, hold, lock, lock_without_a_file, make_folder, sweep, sweep_beside, sync_folder,
    write,
};
use crate::arcade::player::{FileKind, whole_path};

/// Keeps other copies of the program from writing, until it is dropped.
pub(super) type Lock = File;

/// The platform's folders for data, and for settings.
pub(super) fn usual_folders() -> Option<[PathBuf; 2]> {
    let dirs = ProjectDirs::from("", "", "glyphcade")?;
    Some([dirs.data_dir().to_owned(), dirs.config_dir().to_owned()])
}

/// Reads a whole file. Fails with `FileTooLarge` if there are more than `most` bytes.
pub(super) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > most) {
        return Err(ErrorKind::FileTooLarge.into());
    }
    // A pipe has no length to check first, so one byte past the limit is read to find out.
    let mut bytes = Vec::new();
    file.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

pub(super) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub(super) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub(super) fn remove_all(path: &Path) -> io::Result<()> {
    if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
}

pub(super) fn remove_if_empty(folder: &Path) {
    // This fails for a folder that is not empty, which is then left alone.
    let _ = fs::remove_dir(folder);
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// What is at a path, following links.
pub(super) fn kind(path: &Path) -> FileKind {
    match fs::metadata(path) {
        Ok(found) if found.is_file() => FileKind::File,
        Ok(found) if found.is_dir() => FileKind::Folder,
        // `metadata` also fails for a link to nowhere, which is `Other` since the link exists.
        Err(_) if !path.is_symlink() => FileKind::Missing,
        _ => FileKind::Other,
    }
}

/// The absolute path, with links and `..` resolved in the part of it that exists.
pub(super) fn true_path(path: &Path) -> PathBuf {
    let path = whole_path(path);
    if let Ok(found) = fs::canonicalize(&path) {
        return found;
    }
    // Nothing is at this path, so resolve its folder and put the name back on.
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => true_path(folder).join(name),
        _ => path,
    }
}

/// Appends a whole line, or fails and adds nothing. Call it with the data folder locked.
pub(super) fn append_line(path: &Path, line: &str) -> io::Result<()> {
    let mut file =
        File::options().create(true).truncate(false).read(true).write(true).open(path)?;
    // If a crash cut the last line short, end it first, so that the new line stands alone.
    let mut last_byte = [b'\n'];
    // Seeking fails in an empty file, which has no line to end.
    if file.seek(SeekFrom::End(-1)).is_ok() {
        file.read_exact(&mut last_byte)?;
    }
    let missing_newline = if last_byte == [b'\n'] { "" } else { "\n" };
    let end = file.stream_position()?;
    let text = format!("{missing_newline}{line}\n");
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    if written.is_err() {
        // Cut off whatever part of the line was written.
        let _ = file.set_len(end);
    }
    written
}
