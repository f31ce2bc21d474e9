//! What the player's levels are called, and which names will not do.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use unicode_normalization::UnicodeNormalization;

use super::{FileKind, Pack, file_name, with_slashes};
use crate::arcade::{player::Storage, refusal::Refusal, text::quoted};

/// The longest name, in bytes. Disks allow 255, and room is left for endings such as `.toml`.
const LONGEST: usize = 200;
/// How many characters of a title are kept in a name that is made from it.
const LONGEST_FROM_TITLE: usize = 44;
/// The search for a free numbered name gives up at this number.
const NUMBER_LIMIT: usize = 10_000;

/// One of the player's own levels, as in `moat` or `sweets/moat`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct LevelName {
    pub pack: Option<String>,
    /// The name of its file, without `.toml`.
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
    /// Splits `level` or `pack/level`, and refuses any other shape. It does not check the spelling.
    pub fn parse(name: &str) -> Result<Self, Refusal> {
        let name = with_slashes(name.as_ref());
        let parts: Vec<&str> = name.split('/').collect();
        let is_valid = parts.iter().all(|part| !["", ".", ".."].contains(part));
        match parts[..] {
            [stem] if is_valid => Ok(Self { pack: None, stem: stem.to_owned() }),
            [pack, stem] if is_valid => {
                Ok(Self { pack: Some(pack.to_owned()), stem: stem.to_owned() })
            }
            _ => Err(refuse_name(&name, "give a name such as `moat`, or `sweets/moat` for a pack")),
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
            words.join("-").chars().take(LONGEST_FROM_TITLE).collect()
        };
        Self { pack: None, stem }
    }

    /// The name of the level in this file, or `None` if the file is not among the player's levels.
    pub fn of_file(storage: &Storage, file: &Path) -> Option<Self> {
        let relative = storage.within(&storage.levels_folder()?, file)?;
        Self::parse(&relative.with_extension("").to_string_lossy()).ok()
    }

    /// The folder that this level is in. `levels` is the folder of all the player's levels.
    pub fn folder(&self, levels: &Path) -> PathBuf {
        self.pack.as_ref().map_or(levels.to_owned(), |pack| levels.join(pack))
    }

    /// The path of this level's file. `levels` is the folder of all the player's levels.
    pub fn file(&self, levels: &Path) -> PathBuf {
        self.folder(levels).join(format!("{}.toml", self.stem))
    }

    /// This name, and then the same with `-2`, `-3` and so on, to find one that is free.
    pub fn numbered(&self) -> impl Iterator<Item = Self> {
        let with_number = |number| Self { stem: format!("{}-{number}", self.stem), ..self.clone() };
        std::iter::once(self.clone()).chain((2..NUMBER_LIMIT).map(with_number))
    }

    /// Refuses a name for a new level that is taken, or would not work on every operating system.
    /// `renamed` is the file that is being renamed, which does not count as a clash.
    pub fn check_new(&self, storage: &Storage, renamed: Option<&Path>) -> Result<(), Refusal> {
        let levels = storage.writable_levels_folder()?;
        let folder = self.folder(&levels);
        self.check_pack(storage, renamed)?;
        check_spelling(&self.stem)?;
        if folded(&self.stem) == "pack" {
            return Err(refuse_name(&self.stem, "pack.toml is where a pack has its title"));
        }
        check_unlike(storage, &folder, &self.stem, renamed)
    }

    /// Checks only the pack in the name: an existing pack must have room, and a new one needs a
    /// usable name.
    pub fn check_pack(&self, storage: &Storage, renamed: Option<&Path>) -> Result<(), Refusal> {
        let levels = storage.writable_levels_folder()?;
        let Some(name) = &self.pack else { return Ok(()) };
        match Pack::in_folder(storage, &self.folder(&levels))? {
            // A level that is renamed within its pack needs no more room.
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

fn refuse_name(name: &str, cause: &str) -> Refusal {
    Refusal::new("bad_file", format!("{} will not do: {cause}.", quoted(name)))
}

/// Refuses a file name that some operating system cannot use, since players share their packs.
pub(crate) fn check_spelling(name: &str) -> Result<(), Refusal> {
    let folded_name = folded(name);
    // Windows takes `nul.txt` for the device `nul` too.
    let before_first_dot = folded_name.split('.').next().unwrap_or_default().trim_end();
    let cause = if name.starts_with('.') {
        "a name that starts with a dot is hidden".to_owned()
    } else if name.chars().any(char::is_control) {
        "it has a control character in it".to_owned()
    } else if let Some(symbol) = name.chars().find(|symbol| r#"<>:"/\|?*"#.contains(*symbol)) {
        format!("Windows allows no {symbol} in a name")
    } else if name.ends_with('.') || name.trim() != name {
        "Windows drops a dot or a space at the edge of a name".to_owned()
    } else if is_a_device(before_first_dot) {
        "Windows keeps that name for a device".to_owned()
    } else if folded_name.ends_with(".toml") {
        "only a level's file ends in .toml, and that is added for you".to_owned()
    } else if name.len() > LONGEST {
        format!("it is longer than the limit of {LONGEST} bytes")
    } else {
        return Ok(());
    };
    Err(refuse_name(name, &cause))
}

/// Whether Windows reserves this lower-case name for a device, as it does `nul` and `com1`.
fn is_a_device(name: &str) -> bool {
    match name.strip_prefix("com").or(name.strip_prefix("lpt")) {
        Some(number) => number.chars().count() == 1 && number.chars().all(char::is_numeric),
        None => ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&name),
    }
}

/// Refuses a name that a level or a pack in this folder has already, ignoring case. `renamed` is
/// the path that is being renamed, which does not count as a clash.
pub(super) fn check_unlike(
    storage: &Storage,
    folder: &Path,
    name: &str,
    renamed: Option<&Path>,
) -> Result<(), Refusal> {
    let Some(found) = Pack::in_folder(storage, folder)? else { return Ok(()) };
    let folded_name = folded(name);
    for path in found.levels.iter().chain(&found.subfolders) {
        let existing = Pack::name_of(path);
        if folded(&existing) != folded_name || Some(&**path) == renamed {
            continue;
        }
        let is_pack = storage.level_files().kind(path) == FileKind::Folder;
        let is_empty = || Pack::in_folder(storage, path).is_ok_and(|pack| Pack::is_empty(&pack));
        // A folder of exactly this name that has no levels may be used again.
        if is_pack && file_name(path) == name && is_empty() {
            continue;
        }
        let what = if is_pack { "pack" } else { "level" };
        let cause = if existing == name {
            format!("you have a {what} of that name")
        } else {
            format!("Windows and macOS would take it for your {what} {}", quoted(&existing))
        };
        return Err(refuse_name(name, &cause));
    }
    Ok(())
}
