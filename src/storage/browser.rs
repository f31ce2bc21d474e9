//! The functions of `files.rs` over a page's `localStorage`, in which a file is a key and its text.

use std::{
    collections::BTreeSet,
    io::{self, ErrorKind},
    path::{Component, Path, PathBuf},
};

use jiff::{SignedDuration, Timestamp};
use web_sys::{
    Storage,
    wasm_bindgen::{JsCast, closure::Closure},
};

use crate::arcade::player::{FileKind, Hold};

/// Starts every key, since other pages of the same site share the storage.
const PREFIX: &str = "glyphcade:";
/// A claim on a draft expires after this long, since a tab that is killed cannot give it up.
const LONGEST_HOLD: SignedDuration = SignedDuration::from_hours(12);

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::other("the browser refuses this page its storage"))
}

/// The key that stands for a path, such as `glyphcade:/data/settings.toml`.
fn key_of(path: &Path) -> String {
    let mut key = PREFIX.to_owned();
    for part in
        path.components().filter(|part| !matches!(part, Component::RootDir | Component::CurDir))
    {
        key += &format!("/{}", part.as_os_str().display());
    }
    key
}

/// The text under a key, if any. If the browser denies access, every key reads as missing, and the
/// first write reports the fault.
fn get(key: &str) -> Option<String> {
    storage().ok()?.get_item(key).ok()?
}

/// Stores text under a key. If the browser rejects it, the storage is taken to be full.
fn set(key: &str, text: &str) -> io::Result<()> {
    let full = |_| io::Error::new(ErrorKind::StorageFull, "the browser's storage is full");
    storage()?.set_item(key, text).map_err(full)
}

fn unset(key: &str) {
    if let Ok(storage) = storage() {
        let _ = storage.remove_item(key);
    }
}

/// The keys that begin with `start`, sorted, each with `start` cut off.
fn keys_after(start: &str) -> BTreeSet<String> {
    let Ok(storage) = storage() else { return BTreeSet::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
    keys.filter_map(|key| Some(key.strip_prefix(start)?.to_owned())).collect()
}

/// The folders for data, and for settings. In a page they are the same made-up folder, whose name
/// only becomes part of the keys.
pub(super) fn usual_folders() -> Option<[PathBuf; 2]> {
    Some(["/data".into(), "/data".into()])
}

/// Reads a file, whether it was written whole or line by line. Fails if it is over `most` bytes.
pub(super) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let key = key_of(path);
    let text = get(&key).or_else(|| appended_to(&key)).ok_or(ErrorKind::NotFound)?;
    if text.len() as u64 > most { Err(ErrorKind::FileTooLarge.into()) } else { Ok(text.into()) }
}

/// Joins the lines that `append_line` stored for this file, each under `{key}//{time}-{random}`.
/// Returns `None` if there are none.
fn appended_to(key: &str) -> Option<String> {
    let lines = keys_after(&format!("{key}//"));
    let text: String = lines.iter().filter_map(|line| get(&format!("{key}//{line}"))).collect();
    (!lines.is_empty()).then_some(text)
}

/// The storage has no real folders, so a path counts as one if any key lies under it.
pub(super) fn is_folder(path: &Path) -> bool {
    list(path).is_ok_and(|paths| !paths.is_empty())
}

/// The files and folders directly in a folder, worked out from the keys that lie under it.
pub(super) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let inner_paths = keys_after(&format!("{}/", key_of(folder)));
    let names: BTreeSet<&str> =
        inner_paths.iter().filter_map(|path| path.split('/').next()).collect();
    // An empty name comes from the `//` in the key of an appended line, which is no file.
    Ok(names.into_iter().filter(|name| !name.is_empty()).map(|name| folder.join(name)).collect())
}

pub(super) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    set(&key_of(path), &String::from_utf8_lossy(bytes.as_ref()))
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    storage()?.remove_item(&key_of(path)).map_err(|_| ErrorKind::PermissionDenied.into())
}

/// The keys at or under a path, each with the path's own key cut off. So a file gives `""`, and a
/// folder gives endings such as `"/moat.toml"`.
fn endings_under(path: &Path) -> Vec<String> {
    let mut endings = keys_after(&key_of(path));
    endings.retain(|ending| ending.is_empty() || ending.starts_with('/'));
    endings.into_iter().collect()
}

pub(super) fn remove_all(path: &Path) -> io::Result<()> {
    for ending in endings_under(path) {
        unset(&(key_of(path) + &ending));
    }
    Ok(())
}

/// Moves a file or a folder. The old keys are removed before the new ones are set, so that this
/// works in a full storage. If setting the new ones fails, the old ones are put back.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let (from_key, to_key) = (key_of(from), key_of(to));
    let mut texts = Vec::new();
    for ending in endings_under(from) {
        if let Some(text) = get(&format!("{from_key}{ending}")) {
            texts.push((ending, text));
        }
    }
    if texts.is_empty() {
        return Err(ErrorKind::NotFound.into());
    }
    let put_under = |key: &str| -> io::Result<()> {
        for (ending, text) in &texts {
            set(&format!("{key}{ending}"), text)?;
        }
        Ok(())
    };
    remove_all(from)?;
    if let Err(error) = put_under(&to_key) {
        remove_all(to)?;
        put_under(&from_key)?;
        return Err(error);
    }
    Ok(())
}

pub(super) fn kind(path: &Path) -> FileKind {
    if get(&key_of(path)).is_some() {
        FileKind::File
    } else if is_folder(path) {
        FileKind::Folder
    } else {
        FileKind::Missing
    }
}

/// The path as its key spells it: from the root, and with no `.` parts.
pub(super) fn true_path(path: &Path) -> PathBuf {
    key_of(path).split_off(PREFIX.len()).into()
}

/// A key that tells other tabs that this one has a draft open, and since when.
#[derive(Clone)]
struct Claim {
    key: String,
    since: String,
}

impl Claim {
    /// Removes the key, unless another tab has claimed the draft since.
    fn give_up(&self) {
        if get(&self.key).as_ref() == Some(&self.since) {
            unset(&self.key);
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.give_up();
    }
}

/// Claims a draft for this tab. Returns `None` if it is claimed already.
pub(super) fn hold(draft: &Path) -> Option<Hold> {
    let key = key_of(&draft.with_added_extension("lock"));
    let now = Timestamp::now();
    let since = get(&key).and_then(|since| since.parse::<Timestamp>().ok());
    if since.is_some_and(|since| now.duration_since(since) < LONGEST_HOLD) {
        return None;
    }
    let claim = Claim { key, since: now.to_string() };
    // If the claim cannot be stored, the draft is edited without one.
    let _ = set(&claim.key, &claim.since);
    // Rust drops nothing when a page is left, so a listener gives the claim up. If it cannot be
    // added, the claim ends after `LONGEST_HOLD`.
    let on_leaving = claim.clone();
    let give_up = Closure::<dyn Fn()>::new(move || on_leaving.give_up()).into_js_value();
    let _ =
        web_sys::window()?.add_event_listener_with_callback("pagehide", give_up.unchecked_ref());
    Some(Box::new(claim))
}

/// Adds a line to a file. Tabs have no lock to share, so each line gets a key of its own, which no
/// other tab will write. The time in the key keeps the lines in order.
pub(super) fn append_line(path: &Path, line: &str) -> io::Result<()> {
    let (now, random) = (Timestamp::now().as_millisecond(), rand::random::<u32>());
    set(&format!("{}//{now}-{random:08x}", key_of(path)), &format!("{line}\n"))
}

// The functions below do nothing in a browser. A key is written whole or not at all, and there are
// no locks, links or folders.

pub(super) struct Lock;

pub(super) fn lock(_: &Path) -> io::Result<Lock> {
    Ok(Lock)
}

pub(super) fn lock_without_a_file(_: &Path) -> io::Result<Option<Lock>> {
    Ok(None)
}

pub(super) fn remove_if_empty(_: &Path) {}

pub(super) fn check_links(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn sweep(_: &Path) {}

pub(super) fn sweep_beside(_: &Path) {}

pub(super) fn sync_folder(_: &Path) {}
