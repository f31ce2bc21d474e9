//! What the player's levels are called, and which names will not do.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use unicode_normalization::UnicodeNormalization;

use super::{FileKind, Pack, file_name, with_slashes};
use crate::arcade::{player::Storage, refusal::Refusal, text::quoted};

/// In bytes. Disks allow 255, and an ending is added.
const LONGEST: usize = 200;

/// One of the player's own levels, as in `moat` or `sweets/moat`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct LevelName {
    pub pack: Option<String>,
    pub stem: String,
}

impl fmt::Display for LevelName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.pack {
            Some(pack) => write!(f, "{pack}/{}", self.stem),
            None => f.write_str(&self.stem),
        }
    }
}

impl LevelName {
    pub fn parse(name: &str) -> Result<Self, Refusal> {
        let name = with_slashes(name.as_ref());
        let parts: Vec<&str> = name.split('/').collect();
        let is_sound = parts.iter().all(|part| !["", ".", ".."].contains(part));
        match parts[..] {
            [stem] if is_sound => Ok(Self { pack: None, stem: stem.to_owned() }),
            [pack, stem] if is_sound => {
                Ok(Self { pack: Some(pack.to_owned()), stem: stem.to_owned() })
            }
            _ => Err(will_not_do(&name, "give a name such as `moat`, or `sweets/moat` for a pack")),
        }
    }

    /// A name for a level with this title, in letters, digits and hyphens.
    pub fn of_title(title: &str) -> Self {
        let title = title.to_lowercase();
        let words: Vec<&str> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem = if words.is_empty() {
            "untitled".to_owned()
        } else {
            words.join("-").chars().take(44).collect()
        };
        Self { pack: None, stem }
    }

    /// The name of a file among the player's levels.
    pub fn of_file(storage: &Storage, file: &Path) -> Option<Self> {
        let rest = storage.within(&storage.levels_folder()?, file)?;
        Self::parse(&rest.with_extension("").to_string_lossy()).ok()
    }

    pub fn folder(&self, levels: &Path) -> PathBuf {
        self.pack.as_ref().map_or(levels.to_owned(), |pack| levels.join(pack))
    }

    pub fn file(&self, levels: &Path) -> PathBuf {
        self.folder(levels).join(format!("{}.toml", self.stem))
    }

    /// This name, and then the same with `-2`, `-3` and so on, to find one that is free.
    pub fn numbered(&self) -> impl Iterator<Item = Self> {
        let with = |number| Self { stem: format!("{}-{number}", self.stem), ..self.clone() };
        std::iter::once(self.clone()).chain((2..10_000).map(with))
    }

    /// Refuses a name under which a new level would be hidden, here or on another computer.
    /// `renamed` is the file that is being renamed, which does not count as a clash.
    pub fn check_new(&self, storage: &Storage, renamed: Option<&Path>) -> Result<(), Refusal> {
        let levels = storage.writable_levels_folder()?;
        let folder = self.folder(&levels);
        self.check_pack(storage, renamed)?;
        check_spelling(&self.stem)?;
        if folded(&self.stem) == "pack" {
            return Err(will_not_do(&self.stem, "pack.toml is where a pack has its title"));
        }
        check_unlike(storage, &folder, &self.stem, renamed)
    }

    /// Checks only the pack in the name: an existing pack must have room, and a new one needs a
    /// usable name.
    pub fn check_pack(&self, storage: &Storage, renamed: Option<&Path>) -> Result<(), Refusal> {
        let levels = storage.writable_levels_folder()?;
        let Some(name) = &self.pack else { return Ok(()) };
        match Pack::in_folder(storage, &self.folder(&levels))? {
            Some(pack) if renamed.and_then(Path::parent) == Some(&pack.folder) => Ok(()),
            Some(pack) if !pack.levels.is_empty() => pack.check_room_for(1),
            _ => {
                check_spelling(name)?;
                check_unlike(storage, &levels, name, renamed)
            }
        }
    }
}

/// The name in a form that is equal for any two names that Windows or macOS treat as one.
pub(crate) fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

fn will_not_do(name: &str, cause: &str) -> Refusal {
    Refusal::new("bad_file", format!("{} will not do: {cause}.", quoted(name)))
}

/// Packs are passed on, so a name has to suit every system.
pub(crate) fn check_spelling(name: &str) -> Result<(), Refusal> {
    let small = folded(name);
    let cause = if name.starts_with('.') {
        "a name that starts with a dot is hidden".to_owned()
    } else if name.chars().any(char::is_control) {
        "it has a control character in it".to_owned()
    } else if let Some(sign) = name.chars().find(|sign| r#"<>:"/\|?*"#.contains(*sign)) {
        format!("Windows allows no {sign} in a name")
    } else if name.ends_with('.') || name.trim() != name {
        "Windows drops a dot or a space at the edge of a name".to_owned()
    } else if is_a_device(small.split('.').next().unwrap_or_default().trim_end()) {
        "Windows keeps that name for a device".to_owned()
    } else if small.ends_with(".toml") {
        "only a level's file ends in .toml, and that is added for you".to_owned()
    } else if name.len() > LONGEST {
        format!("it is longer than the limit of {LONGEST} bytes")
    } else {
        return Ok(());
    };
    Err(will_not_do(name, &cause))
}

fn is_a_device(name: &str) -> bool {
    match name.strip_prefix("com").or(name.strip_prefix("lpt")) {
        Some(number) => number.chars().count() == 1 && number.chars().all(char::is_numeric),
        None => ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&name),
    }
}

/// Refuses a name that a level or a pack in this folder has, in capitals or not.
pub(super) fn check_unlike(
    storage: &Storage,
    folder: &Path,
    name: &str,
    renamed: Option<&Path>,
) -> Result<(), Refusal> {
    let Some(found) = Pack::in_folder(storage, folder)? else { return Ok(()) };
    let small = folded(name);
    for path in found.levels.iter().chain(&found.subfolders) {
        let theirs = Pack::name_of(path);
        if folded(&theirs) != small || Some(&**path) == renamed {
            continue;
        }
        let is_pack = storage.level_files().kind(path) == FileKind::Folder;
        let is_empty = || Pack::in_folder(storage, path).is_ok_and(|pack| Pack::is_empty(&pack));
        // A folder of exactly this name that has no levels may be used again.
        if is_pack && file_name(path) == name && is_empty() {
            continue;
        }
        let what = if is_pack { "pack" } else { "level" };
        let cause = if theirs == name {
            format!("you have a {what} of that name")
        } else {
            format!("Windows and macOS would take it for your {what} {}", quoted(&theirs))
        };
        return Err(will_not_do(name, &cause));
    }
    Ok(())
}
