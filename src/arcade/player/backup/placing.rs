//! Choosing a name for each file of a backup, so that none takes the place of the player's own.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::Path,
};

use super::{
    Backup, Kind, Roots,
    kinds::{check, pack_of, split_ending},
};
use crate::arcade::{
    player::{DOCUMENT_LIMIT, FileKind, Storage, folded},
    text::fingerprint,
};

/// In bytes. A longer name is cut before it gets a number, so that it stays within the limit.
const LONGEST_NUMBERED: usize = 190;

/// A file that the restore will write.
pub(super) struct NewFile {
    pub kind: Kind,
    pub name: String,
    pub text: String,
}

/// The player's files as they will be after the restore. It writes nothing.
pub(super) struct Placer<'a> {
    storage: &'a Storage,
    roots: &'a Roots,
    /// The fingerprint of each file's text, by the file's name.
    files: HashMap<String, u64>,
    /// The names of the files and packs, as Windows and macOS compare them.
    taken: HashSet<String>,
    /// The games and drafts, whose names mean nothing to the player.
    nameless: HashSet<(Kind, u64)>,
    /// The name that each file of the backup has here, whether it is new or not.
    pub landed: HashMap<String, String>,
    pub new_files: Vec<NewFile>,
}

impl<'a> Placer<'a> {
    /// Starts from the files that the player has now. `own` is a backup of those.
    pub fn new(storage: &'a Storage, roots: &'a Roots, own: &Backup) -> Self {
        let mut placer = Self {
            storage,
            roots,
            files: HashMap::new(),
            taken: HashSet::new(),
            nameless: HashSet::new(),
            landed: HashMap::new(),
            new_files: Vec::new(),
        };
        for (name, text) in &own.files {
            if let Some(kind) = Kind::of(name) {
                placer.note(kind, name, text);
            }
        }
        placer
    }

    /// Chooses a name for each file of the backup, and fills in `landed` and `new_files`. Files of
    /// lines, such as the scores, are skipped, since a restore merges those.
    pub fn place_all(&mut self, backup: &Backup) {
        let mut packs: BTreeMap<&str, Vec<NewFile>> = BTreeMap::new();
        let mut drafts = Vec::new();
        let mut others = Vec::new();
        for (name, text) in &backup.files {
            let Some(kind) = Kind::of(name).filter(|kind| !kind.has_lines()) else { continue };
            let file = NewFile { kind, name: name.clone(), text: text.clone() };
            match pack_of(name) {
                Some(pack) => packs.entry(pack).or_default().push(file),
                None if kind == Kind::Draft => drafts.push(file),
                None => others.push(file),
            }
        }
        self.place_packs(packs);
        self.place_files(others, None);
        // Drafts go last, since each refers to a level whose name may just have changed.
        for draft in &mut drafts {
            self.follow_its_level(draft);
        }
        self.place_files(drafts, None);
    }

    /// Places each pack's files in the pack's own folder, or in a numbered one such as `sweets-2`
    /// if that is taken. Packs that can keep their names go first, so that no other takes those.
    fn place_packs(&mut self, packs: BTreeMap<&str, Vec<NewFile>>) {
        let mut clashing = Vec::new();
        for (pack, files) in packs {
            if self.suits_pack(pack, &files) {
                self.place_files(files, None);
            } else {
                clashing.push((pack, files));
            }
        }
        for (pack, files) in clashing {
            let mut number = 2;
            while !self.suits_pack(&numbered(pack, number), &files) {
                number += 1;
            }
            self.place_files(files, Some(&numbered(pack, number)));
        }
    }

    /// Whether the backup's pack with these `files` may go in `folder`. It may if that name is
    /// free, or if the pack that is there has one of its levels, with the same name and text.
    fn suits_pack(&self, folder: &str, files: &[NewFile]) -> bool {
        let has_levels = files.iter().any(|file| file.kind == Kind::Level);
        let is_shared = |file: &NewFile| {
            // Only a pack with no levels is recognised by its title or order file.
            let identifies_pack = file.kind == Kind::Level || !has_levels;
            identifies_pack && self.has(&moved_to(folder, &file.name), &file.text)
        };
        // `--level moat` opens the pack `moat` rather than the level `moat.toml` beside it.
        let would_hide_a_level = self.taken.contains(&folded(&format!("{folder}.toml")));
        (self.is_free(folder) && !would_hide_a_level) || files.iter().any(is_shared)
    }

    /// Gives each file its own name, or a numbered one if that is taken. With a `folder`, the files
    /// go there instead of their own folder. Files that can keep their names go first, so that no
    /// other takes those.
    fn place_files(&mut self, files: Vec<NewFile>, folder: Option<&str>) {
        let mut clashing = Vec::new();
        for file in files {
            let wanted = folder.map_or(file.name.clone(), |folder| moved_to(folder, &file.name));
            if !self.try_name(&file, &wanted) {
                clashing.push((file, wanted));
            }
        }
        for (file, wanted) in clashing {
            let mut number = 2;
            while !self.try_name(&file, &other_name(file.kind, &wanted, number)) {
                number += 1;
            }
        }
    }

    /// Tries to place the file under this name, and returns false if it needs another. A file that
    /// the player has already counts as placed, but is not added to `new_files`.
    fn try_name(&mut self, file: &NewFile, name: &str) -> bool {
        let NewFile { kind, text, .. } = file;
        // The player has this game or draft already, under whatever name.
        if self.nameless.contains(&(*kind, fingerprint(text))) {
            return true;
        }
        if !self.has(name, text) {
            if !self.is_free(name) || names_a_file_to_save_to(file, name) {
                return false;
            }
            self.note(*kind, name, text);
            self.new_files.push(NewFile { kind: *kind, name: name.to_owned(), text: text.clone() });
        }
        self.landed.insert(file.name.clone(), name.to_owned());
        true
    }

    /// Rewrites a draft so that it refers to its level by the name that the restore gives that
    /// level.
    fn follow_its_level(&self, draft: &mut NewFile) {
        // The player has this draft already. If it were changed, it would be added a second time.
        if self.nameless.contains(&(Kind::Draft, fingerprint(&draft.text))) {
            return;
        }
        // A draft that is not JSON, or was not opened from a file, has nothing to rewrite.
        let Ok(mut json) = serde_json::from_str::<serde_json::Value>(&draft.text) else { return };
        let Some(level) = json["origin"]["file"].as_str() else { return };
        // A backup is anyone's file, so saving its draft must not write outside My levels.
        if !matches!(check(level, ""), Ok(Kind::Level)) {
            json["origin"] = "blank".into();
            json["pack"] = serde_json::Value::Null;
            draft.text = json.to_string();
            return;
        }
        let Some(new_name) = self.landed.get(level).filter(|name| *name != level) else { return };
        json["origin"]["file"] = new_name.as_str().into();
        json["pack"] = pack_of(new_name).and_then(|pack| pack.strip_prefix("levels/")).into();
        draft.text = json.to_string();
    }

    /// Records that the player has, or will have, this file, so that its name counts as taken.
    fn note(&mut self, kind: Kind, name: &str, text: &str) {
        let hash = fingerprint(text);
        self.files.insert(name.to_owned(), hash);
        self.taken.insert(folded(name));
        self.taken.extend(pack_of(name).map(folded));
        if matches!(kind, Kind::Save | Kind::Replay | Kind::Draft) {
            self.nameless.insert((kind, hash));
        }
    }

    /// Whether the player has, or will have, a file of this name with exactly this text.
    fn has(&self, name: &str, text: &str) -> bool {
        if let Some(hash) = self.files.get(name) {
            return *hash == fingerprint(text);
        }
        // `files` lacks those that an earlier restore renamed to `*.restored-1`, so look in storage.
        let path = self.roots.path_of(name);
        self.storage.level_files().kind(&path) == FileKind::File
            && self.storage.read_text(&path, DOCUMENT_LIMIT).is_ok_and(|stored| stored == text)
    }

    /// Whether nothing has this name, either on the disk or among the files placed so far.
    fn is_free(&self, name: &str) -> bool {
        !self.taken.contains(&folded(name))
            && self.storage.level_files().kind(&self.roots.path_of(name)) == FileKind::Missing
    }
}

/// Whether `file`, if given this `name`, would be the draft note and hold a path with a root.
///
/// Saving the newest draft of version 1 would write to that path, and a backup may come from
/// anyone. So such a note is put aside under a name that nothing reads, and the draft opens as a
/// new level.
fn names_a_file_to_save_to(file: &NewFile, name: &str) -> bool {
    Kind::of(name) == Some(Kind::DraftNote) && Path::new(&file.text).has_root()
}

/// The name that a file has once it is in `folder`, in place of its own folder.
fn moved_to(folder: &str, name: &str) -> String {
    format!("{folder}/{}", name.rsplit('/').next().unwrap_or_default())
}

/// The name with `-number` added. Its last part is first cut to [`LONGEST_NUMBERED`] bytes.
fn numbered(name: &str, number: usize) -> String {
    let start_of_last_part = name.rfind('/').map_or(0, |slash| slash + 1);
    let end = name.floor_char_boundary(start_of_last_part + LONGEST_NUMBERED);
    format!("{}-{number}", &name[..end])
}

/// The name to try for a file that cannot keep `name`, such as `moat-2.toml` for `moat.toml`.
/// `number` starts at 2, since `name` itself was the first try.
fn other_name(kind: Kind, name: &str, number: usize) -> String {
    // A file of which there can be only one is put aside, under an ending that nothing reads.
    // Those endings count from `.restored-1`.
    if matches!(kind, Kind::Settings | Kind::PackFile | Kind::DraftNote) {
        return format!("{name}.restored-{}", number - 1);
    }
    let (stem, ending) = split_ending(name);
    numbered(stem, number) + ending
}
