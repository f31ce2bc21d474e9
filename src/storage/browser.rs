//! The functions of `files.rs` over a page's `localStorage`, in which a file is a key and its text.

use std::{
    collections::BTreeSet,
    io::{self, ErrorKind},
    path::{Component, Path, PathBuf},
};

use jiff::Timestamp;
use web_sys::Storage;

/// Other pages of the same site share the storage.
const PREFIX: &str = "glyphcade:";

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::other("the browser refuses this page its storage"))
}

fn key_of(path: &Path) -> String {
    let mut key = PREFIX.to_owned();
    for part in
        path.components().filter(|part| !matches!(part, Component::RootDir | Component::CurDir))
    {
        key += &format!("/{}", part.as_os_str().display());
    }
    key
}

/// Storage that is refused is read as empty. The first write then tells the player.
fn get(key: &str) -> Option<String> {
    storage().ok()?.get_item(key).ok()?
}

fn set(key: &str, text: &str) -> io::Result<()> {
    let full = |_| io::Error::new(ErrorKind::StorageFull, "the browser's storage is full");
    storage()?.set_item(key, text).map_err(full)
}

/// The rest of each key that starts so, in order.
fn keys_after(start: &str) -> BTreeSet<String> {
    let Ok(storage) = storage() else { return BTreeSet::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
    keys.filter_map(|key| Some(key.strip_prefix(start)?.to_owned())).collect()
}

pub(super) fn usual_folders() -> Option<[PathBuf; 2]> {
    Some(["/data".into(), "/data".into()])
}

pub(super) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let key = key_of(path);
    let text = get(&key).or_else(|| appended_to(&key)).ok_or(ErrorKind::NotFound)?;
    if text.len() as u64 > most { Err(ErrorKind::FileTooLarge.into()) } else { Ok(text.into()) }
}

fn appended_to(key: &str) -> Option<String> {
    let lines = keys_after(&format!("{key}//"));
    let text: String = lines.iter().filter_map(|line| get(&format!("{key}//{line}"))).collect();
    (!lines.is_empty()).then_some(text)
}

pub(super) fn is_folder(path: &Path) -> bool {
    list(path).is_ok_and(|paths| !paths.is_empty())
}

pub(super) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let within = keys_after(&format!("{}/", key_of(folder)));
    let names: BTreeSet<&str> = within.iter().filter_map(|rest| rest.split('/').next()).collect();
    Ok(names.into_iter().filter(|name| !name.is_empty()).map(|name| folder.join(name)).collect())
}

pub(super) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    set(&key_of(path), &String::from_utf8_lossy(bytes.as_ref()))
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    storage()?.remove_item(&key_of(path)).map_err(|_| ErrorKind::PermissionDenied.into())
}

/// Tabs have no lock to share, so each line gets a key of its own, which no other tab will write.
pub(super) fn append_line(path: &Path, line: &str) -> io::Result<()> {
    let (now, distinction) = (Timestamp::now().as_millisecond(), rand::random::<u32>());
    set(&format!("{}//{now}-{distinction:08x}", key_of(path)), &format!("{line}\n"))
}

// A key is written whole or not at all, and there are no links or folders, so the rest do nothing.

pub(super) struct Lock;

pub(super) fn lock(_: &Path) -> io::Result<Lock> {
    Ok(Lock)
}

pub(super) fn check_links(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn sweep(_: &Path) {}

pub(super) fn sweep_beside(_: &Path) {}

pub(super) fn sync_folder(_: &Path) {}
