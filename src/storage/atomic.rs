//! Writing that survives a crash, and a second copy of the program.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

const LONGEST_WAIT: Duration = Duration::from_secs(3);
const TEMPORARY_PREFIX: &str = ".glyphcade-";

/// Adds the path to an error, which the standard library leaves out.
pub(super) fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| {
        let cause = error.to_string();
        // `tempfile` adds the name of its own file, which would mean nothing to a player.
        let cause = cause.split(" at path ").next().unwrap_or_default();
        io::Error::new(error.kind(), format!("{}: {cause}", path.display()))
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file, so that after a crash at any point it is either all old or all new.
pub(super) fn write(path: &Path, text: &str) -> io::Result<()> {
    // Settings are often a link into a folder of dotfiles, and should stay one.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = folder_of(&target);
    let replace = || {
        let create = |temporary: &Path| File::create_new(temporary);
        let mut file = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&target).map_err(|failed| failed.error)
    };
    replace().map_err(about(path))?;
    sync_folder(folder);
    Ok(())
}

/// Makes a rename outlast a power cut. Some platforms cannot open a folder, and need not.
pub(super) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Removes what writes that were cut off have left. Call it with the lock held.
pub(super) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Makes the folder, and keeps other copies of the program from writing in it until the result
/// is dropped.
pub(super) fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder).map_err(about(folder))?;
    let path = folder.join(".lock");
    let file = File::options().create(true).append(true).open(&path).map_err(about(folder))?;
    // A copy that was stopped while it held the lock must not hang this one, nor slow every move.
    static WAITED_IN_VAIN: AtomicBool = AtomicBool::new(false);
    let deadline =
        Instant::now() + if WAITED_IN_VAIN.load(Relaxed) { Duration::ZERO } else { LONGEST_WAIT };
    loop {
        let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        if !is_held || Instant::now() >= deadline {
            WAITED_IN_VAIN.store(is_held, Relaxed);
            break;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(file)
}
