//! The editor's unsaved work, as it is kept in `drafts/`.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Hold, LevelName, file_name, whole_path};
use crate::arcade::{
    player::{DRAFT_LIMIT, DRAFTS, Storage, Write},
    refusal::Refusal,
    text::{fingerprint, printable, shown_place},
};

const FORMAT: &str = "glyphcade-draft";
const VERSION: u64 = 2;
/// In version 1, this file names what the newest draft was opened from.
const LATEST: &str = "latest.txt";
/// The size limit of that file, in MiB.
const LATEST_LIMIT: u64 = 1;
/// Version 1 stored no times. Its newest draft is given this one, so that it sorts as newer than
/// the others, which are given second 0.
const LATEST_OF_VERSION_1: Timestamp = Timestamp::constant(1, 0);

/// What a draft was opened from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    #[default]
    Blank,
    BuiltIn(String),
    /// Where `save` writes it. The file need not be there yet.
    File(PathBuf),
}

impl Origin {
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// Whether the two are the same origin, however their paths are spelled.
    pub fn is(&self, other: &Self, storage: &Storage) -> bool {
        let files = storage.level_files();
        match (self, other) {
            (Self::File(one), Self::File(other)) => files.true_path(one) == files.true_path(other),
            _ => self == other,
        }
    }

    /// The origin as the player is shown it, such as "a new level" or "sweets/moat".
    pub fn in_words(&self, storage: &Storage) -> String {
        printable(&match self {
            Self::Blank => "a new level".to_owned(),
            Self::BuiltIn(name) => format!("a copy of {name}"),
            Self::File(path) => match LevelName::of_file(storage, path) {
                Some(name) => name.to_string(),
                None => shown_place(path.display()),
            },
        })
    }

    /// The file name that version 1 gives a draft of this origin, which is a hash of the origin.
    fn version_1_name(&self) -> String {
        let origin = match self {
            Self::Blank => String::new(),
            Self::BuiltIn(name) => name.clone(),
            Self::File(path) => whole_path(path).to_string_lossy().into_owned(),
        };
        format!("{:016x}.toml", fingerprint(&origin))
    }
}

/// One step of undo: at this byte of the text, `old` became `new`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct UndoStep {
    pub at: usize,
    pub old: String,
    pub new: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct StoredDraft {
    pub edited_at: Timestamp,
    pub origin: Origin,
    /// The pack that it joins if it is saved with no name.
    pub pack: Option<String>,
    /// The level's text before these edits. It is empty if that is not known.
    pub base: String,
    pub text: String,
    /// In `undo` and `redo`, the step to take next is at the end.
    pub undo: Vec<UndoStep>,
    pub redo: Vec<UndoStep>,
}

#[derive(Serialize, Deserialize)]
struct DraftFile {
    format: String,
    version: u64,
    #[serde(flatten)]
    draft: StoredDraft,
}

impl StoredDraft {
    /// Whether `edited_at` is a real time. It is not for a draft of version 1.
    pub fn knows_its_time(&self) -> bool {
        self.edited_at.as_second() > LATEST_OF_VERSION_1.as_second()
    }

    /// The write that stores this draft in `drafts/`, in a file of this name.
    pub fn into_write(mut self, name: &str, storage: &Storage) -> Write {
        if let Origin::File(path) = &mut self.origin {
            *path = storage.reference_to(path).into();
        }
        let file = DraftFile { format: FORMAT.to_owned(), version: VERSION, draft: self };
        Write::Draft(name.to_owned(), Some(serde_json::to_string(&file).expect("it is all text")))
    }

    /// Reads the JSON of a draft's file. The version is checked first, so that a draft from a newer
    /// version is not reported as damaged.
    fn parse(text: &str, storage: &Storage) -> Result<Self, Refusal> {
        let damaged = || Refusal::bad_save("this draft is damaged.");
        let json: serde_json::Value = serde_json::from_str(text).map_err(|_| damaged())?;
        if json["version"].as_u64().is_some_and(|version| version > VERSION) {
            let cause = "this draft is from a newer version of Glyphcade.";
            return Err(Refusal::new("newer_version", cause));
        }
        let DraftFile { mut draft, .. } = serde_json::from_value(json).map_err(|_| damaged())?;
        // The file holds a stored reference to the level, which is turned back into a real path.
        if let Origin::File(path) = &mut draft.origin {
            *path = storage.referred_to(&path.to_string_lossy());
        }
        Ok(draft)
    }
}

pub(crate) struct ListedDraft {
    /// The name of its file in `drafts/`.
    pub name: String,
    pub path: PathBuf,
    pub draft: Result<StoredDraft, Refusal>,
}

impl ListedDraft {
    /// Whether this draft was opened from `origin`. A draft of version 1 shows that by its file
    /// name.
    pub fn is_from(&self, origin: &Origin, storage: &Storage) -> bool {
        self.name == origin.version_1_name()
            || self.draft.as_ref().is_ok_and(|draft| draft.origin.is(origin, storage))
    }

    /// Whether the draft's `origin` can be trusted. A JSON draft stores it. A draft of version 1
    /// has only a hash of it, as its file name, so its `origin` is right only if it has that hash.
    pub fn knows_its_origin(&self) -> bool {
        let is_named_for = |draft: &StoredDraft| self.name == draft.origin.version_1_name();
        self.name.ends_with(".json") || self.draft.as_ref().is_ok_and(is_named_for)
    }
}

impl Storage {
    /// All the drafts, newest first, including those that still wait to be written.
    pub fn drafts(&self) -> Result<Vec<ListedDraft>, Refusal> {
        let Some(folder) = self.drafts_folder() else { return Ok(Vec::new()) };
        let mut drafts = Vec::new();
        for path in self.list(&folder)?.unwrap_or_default() {
            let name = file_name(&path);
            let is_draft =
                (name.ends_with(".json") || name.ends_with(".toml")) && !name.starts_with('.');
            // A waiting write will replace or remove this file.
            let is_stale = self.unwritten_drafts().any(|(unwritten, _)| unwritten == name);
            if !is_draft || is_stale {
                continue;
            }
            let draft = match self.read_text(&path, DRAFT_LIMIT) {
                Ok(text) => self.parse_draft(&folder, &name, text),
                // Another editor has just saved the level, and removed its draft.
                Err(refusal) if refusal.code() == "no_file" => continue,
                Err(refusal) => Err(refusal),
            };
            drafts.push(ListedDraft { name, path, draft });
        }
        for (name, text) in self.unwritten_drafts() {
            if let Some(text) = text {
                let draft = self.parse_draft(&folder, name, text.to_owned());
                drafts.push(ListedDraft { name: name.to_owned(), path: folder.join(name), draft });
            }
        }
        drafts.sort_by_cached_key(|listed| {
            (listed.draft.as_ref().ok().map(|draft| draft.edited_at), listed.name.clone())
        });
        drafts.reverse();
        Ok(drafts)
    }

    /// Reads the text of the draft `name` in `folder`. A `.toml` file is a draft of version 1.
    fn parse_draft(&self, folder: &Path, name: &str, text: String) -> Result<StoredDraft, Refusal> {
        if name.ends_with(".toml") {
            return Ok(self.version_1_draft(folder, name, text));
        }
        StoredDraft::parse(&text, self).map_err(|refusal| refusal.at(folder.join(name).display()))
    }

    /// Reads a draft of version 1, whose file holds only the level's text. The file's `name` is a
    /// hash of its origin, so the origin is known only if it is the one that `latest.txt` names.
    fn version_1_draft(&self, folder: &Path, name: &str, text: String) -> StoredDraft {
        let mut draft = StoredDraft { text, ..default() };
        // `latest.txt` holds a level's absolute path, or else the name of a built-in level.
        let latest = self.read_text(&folder.join(LATEST), LATEST_LIMIT).unwrap_or_default();
        let is_file = Path::new(&latest).has_root();
        let origin = if is_file { Origin::File(latest.into()) } else { Origin::BuiltIn(latest) };
        // A draft's name is a hash of its origin, so a match means that this is the newest draft.
        // But a missing or empty `latest.txt` gives `BuiltIn("")`, which has the same hash as
        // `Blank`. That match is ignored, so that a new level's draft stays `Blank`.
        if name == origin.version_1_name() && name != Origin::Blank.version_1_name() {
            draft.origin = origin;
            draft.edited_at = LATEST_OF_VERSION_1;
        }
        draft
    }

    /// Claims a draft for this editor. Returns `None` if another has it open.
    pub fn hold_draft(&self, name: &str) -> Option<Hold> {
        self.level_files().hold(&self.drafts_folder().unwrap_or_default().join(name))
    }

    /// The absolute path of `drafts/`, or `None` if this run stores nothing.
    fn drafts_folder(&self) -> Option<PathBuf> {
        if self.keeps_games() { Some(whole_path(self.data_folder()?).join(DRAFTS)) } else { None }
    }

    /// Updates the drafts that refer to a level or a pack, after it has moved from `from` to `to`.
    pub(super) fn move_drafts(world: &mut World, from: &Path, to: &Path) -> Result<(), Refusal> {
        for listed in world.resource::<Self>().drafts()? {
            let storage = world.resource::<Self>();
            let is_of_moved_level = listed.is_from(&Origin::File(from.to_owned()), storage);
            let Ok(mut draft) = listed.draft else { continue };
            // If a pack has moved, this is the path of the draft's level within it.
            let path_in_pack = draft.origin.file().and_then(|file| storage.within(from, file));
            // A draft with no file yet may still name the pack that it will be saved in.
            let joins_moved_pack = draft.pack.as_ref().is_some_and(|pack| {
                storage.levels_folder().is_some_and(|levels| levels.join(pack) == from)
            });
            if is_of_moved_level {
                draft.origin = Origin::File(to.to_owned());
            } else if let Some(path_in_pack) = path_in_pack {
                draft.origin = Origin::File(to.join(path_in_pack));
            } else if !joins_moved_pack {
                continue;
            }
            draft.pack = match draft.origin.file() {
                Some(file) => LevelName::of_file(storage, file).and_then(|name| name.pack),
                // Only a draft that will join the moved pack gets here without a file.
                None => Some(file_name(to)),
            };
            // A draft that another editor has open is skipped, since its next edit would undo this.
            let Some(_hold) = storage.hold_draft(&listed.name) else { continue };
            // A draft of version 1 is written again as JSON, and its old file is removed.
            let name = listed.name.replace(".toml", ".json");
            let mut writes = vec![draft.into_write(&name, storage)];
            if name != listed.name {
                writes.push(Write::Draft(listed.name, None));
            }
            Self::put(world, writes);
        }
        Ok(())
    }
}
