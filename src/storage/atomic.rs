//! Writes files safely, even if the program crashes or a second copy of it is running.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::paths::{about, folder_of};
use crate::arcade::{player::Hold, text::fingerprint};

/// How long to wait for another copy of the program to release a lock.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
const TEMPORARY_PREFIX: &str = ".glyphcade-";

/// Fails if the path, or a folder above it, is a broken link, such as one to an unplugged drive.
/// Such a path must not be taken for a file that has yet to be made.
pub(super) fn check_links(path: &Path) -> io::Result<()> {
    for link in path.ancestors().filter(|link| !link.exists()) {
        if let Ok(target) = fs::read_link(link) {
            let cause =
                format!("{} is a link to {}, which is not there", link.display(), target.display());
            return Err(io::Error::other(cause));
        }
    }
    Ok(())
}

/// The file that `path` leads to through any links. A write replaces that file and keeps the link,
/// since settings are often a link into a folder of dotfiles.
fn target_of(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// What the name of a temporary file for this target starts with.
fn temporary_stem(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    format!("{TEMPORARY_PREFIX}{:016x}-", fingerprint(&name))
}

/// Replaces a file, so that after a crash at any point it is either all old or all new. The file
/// keeps its permissions. Writing to a read-only file fails.
pub(super) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    check_links(path)?;
    let target = target_of(path);
    replace(&target, bytes.as_ref()).map_err(about(path))?;
    sync_folder(folder_of(&target));
    Ok(())
}

/// Writes a temporary file beside the target, and renames it over the target.
fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = fs::metadata(target).map(|old| old.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    // `tempfile_in` would make a file that only its owner can read, and put jargon in the errors.
    // Dropping `temporary` removes the file, so a failure leaves nothing behind.
    let (file, mut temporary) = tempfile::Builder::new()
        .prefix(&temporary_stem(target))
        .make_in(folder_of(target), |path| File::create_new(path))?
        .into_parts();
    write_and_close(file, bytes, permissions)?;
    // Unlike `persist`, this succeeds on Windows while another program has the target open.
    fs::rename(&temporary, target)?;
    // The file has been renamed, so there is nothing left to remove.
    temporary.disable_cleanup(true);
    Ok(())
}

/// Fills a new file, gives it any `permissions`, and waits until the bytes are on the disk.
fn write_and_close(
    mut file: File,
    bytes: &[u8],
    permissions: Option<fs::Permissions>,
) -> io::Result<()> {
    if let Some(permissions) = permissions {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(permissions);
    }
    file.write_all(bytes)?;
    file.sync_all()
}

/// Flushes a folder to the disk, so that a rename in it outlasts a power cut. Errors are ignored,
/// since some platforms cannot open a folder.
pub(super) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Removes the temporary files that interrupted writes have left in a folder. Call it with the data
/// folder locked, so that no other copy of the program is in the middle of a write.
pub(super) fn sweep(folder: &Path) {
    remove_named(folder, TEMPORARY_PREFIX);
}

/// Removes the temporary files that interrupted writes of this one file have left. It is for a
/// folder in which other files may be being written.
pub(super) fn sweep_beside(path: &Path) {
    let target = target_of(path);
    remove_named(folder_of(&target), &temporary_stem(&target));
}

/// Removes the files whose names start with `stem`. Errors are ignored: the next sweep tries again.
fn remove_named(folder: &Path, stem: &str) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        if entry.file_name().to_string_lossy().starts_with(stem) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

pub(super) fn make_folder(folder: &Path) -> io::Result<()> {
    check_links(folder)?;
    fs::create_dir_all(folder).map_err(about(folder))
}

/// Makes the folder, and keeps other copies of the program from writing in it until the result
/// is dropped.
pub(super) fn lock(folder: &Path) -> io::Result<File> {
    make_folder(folder)?;
    let path = folder.join(".lock");
    // Windows cannot lock a file that is open for appending only.
    let file = File::options()
        .create(true)
        .truncate(false)
        .read(true)
        .write(true)
        .open(&path)
        .map_err(about(folder))?;
    wait_for_lock(&file)?;
    Ok(file)
}

/// Locks the folder itself, so that no `.lock` file is left outside the data folder. Windows cannot
/// lock a folder, so there it returns `None`.
pub(super) fn lock_without_a_file(folder: &Path) -> io::Result<Option<File>> {
    let Ok(folder) = File::open(folder) else { return Ok(None) };
    wait_for_lock(&folder)?;
    Ok(Some(folder))
}

/// The lock on a draft, in a file beside it. The system lets go of it if the program is killed.
struct DraftLock {
    path: PathBuf,
    _file: File,
}

impl Drop for DraftLock {
    fn drop(&mut self) {
        // A file that is left behind does no harm, since it is no longer locked.
        let _ = fs::remove_file(&self.path);
    }
}

/// Claims a draft. Returns `None` if another copy of the program has it.
pub(super) fn hold(draft: &Path) -> Option<Hold> {
    let path = folder_of(draft).join(format!(".{}.lock", draft.file_name()?.display()));
    // If no lock file can be made, no draft can be written either, so the claim needs no lock.
    let Ok(file) = make_folder(folder_of(draft)).and_then(|()| File::create(&path)) else {
        return Some(Box::new(()));
    };
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => None,
        _ => Some(Box::new(DraftLock { path, _file: file })),
    }
}

/// Locks a file. Fails if another copy of the program holds the lock for over `LONGEST_WAIT`.
fn wait_for_lock(file: &File) -> io::Result<()> {
    // Another copy may have been suspended while it held the lock. So after one timeout, later
    // calls do not wait, or every move would be slow.
    static TIMED_OUT_LAST_TIME: AtomicBool = AtomicBool::new(false);
    let timeout = if TIMED_OUT_LAST_TIME.load(Relaxed) { Duration::ZERO } else { LONGEST_WAIT };
    let started = Instant::now();
    // Any other error means that this file system has no locks, and so nothing to wait for.
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        if started.elapsed() >= timeout {
            TIMED_OUT_LAST_TIME.store(true, Relaxed);
            return Err(io::Error::other(
                "another copy of the program is stuck in the middle of writing",
            ));
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    TIMED_OUT_LAST_TIME.store(false, Relaxed);
    Ok(())
}
