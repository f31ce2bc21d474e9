//! Opening and saving, and keeping unsaved work through a crash.

use std::{
    ffi::OsStr,
    path::{Component, Path, PathBuf},
};

use bevy::prelude::*;

use super::{draft::Draft, review::Reviewer};
use crate::{
    arcade::{
        player::{DOCUMENT_LIMIT, Notices, Pack, Storage, Write, whole_path},
        refusal::Refusal,
        registry::ToEdit,
        text::{fingerprint, quoted},
    },
    games::candy::{level::DEFAULT_SIZE, tools::Drawing},
};

/// The backup that names the level whose backup is newest.
const LATEST: &str = "latest.txt";

/// The folder among the player's levels that was last saved to, such as `sweets/`.
#[derive(Resource, Default)]
pub(super) struct LastPack(pub String);

fn backup_name(source: &str) -> String {
    format!("{:016x}.toml", fingerprint(source))
}

/// Opens a level. With none it goes on with the one in hand, or with the latest unsaved work.
pub(super) fn open(world: &mut World, level: &ToEdit) -> Result<(), Refusal> {
    world.init_resource::<LastPack>();
    if let ToEdit::Named(level) = level {
        return open_source(world, level.as_os_str());
    }
    if world.contains_resource::<Draft>() {
        return Ok(());
    }
    let latest = world.resource::<Storage>().read_draft(LATEST).unwrap_or_default();
    open_source(world, latest.as_ref()).or_else(|refusal| {
        Notices::left_alone(world, &refusal);
        open_source(world, OsStr::new(""))
    })
}

/// An empty name is a new level, and so is a file that is not there.
pub(super) fn open_source(world: &mut World, name: &OsStr) -> Result<(), Refusal> {
    let mut setup = world.resource::<Reviewer>().blank.clone();
    let new = format!("moves = 20\nboard = {}\n", Drawing::new(DEFAULT_SIZE, |_| "?"));
    let (text, path) = match setup.give("level", name, world).and_then(|()| setup.complete()) {
        _ if name.is_empty() => (new, None),
        Ok(()) => setup
            .document()
            .map(|level| (level.text().to_owned(), level.path.clone()))
            .unwrap_or_default(),
        Err(refusal) if refusal.code() == "no_file" => (new, Some(name.into())),
        Err(refusal) => return Err(refusal),
    };
    let built_in = setup.document().and_then(|level| level.built_in.clone());
    let source = path.as_deref().map(source_of).or(built_in).unwrap_or_default();
    let mut draft =
        Draft::new(&text, path, source).map_err(|refusal| refusal.at(name.display()))?;
    let backup = world.resource::<Storage>().read_draft(&backup_name(&draft.source));
    if backup.filter(|backup| *backup != text).is_some_and(|backup| draft.rewrite(backup).is_ok()) {
        let told = "This is the work that you had not saved. Undo takes it back.";
        world.resource_mut::<Notices>().tell(told);
    }
    take_up(world, draft);
    Ok(())
}

fn source_of(path: &Path) -> String {
    whole_path(path).to_string_lossy().into_owned()
}

fn take_up(world: &mut World, draft: Draft) {
    let own = world.resource::<Storage>().levels_folder().map(|own| source_of(&own));
    let pack = own.and_then(|own| {
        Path::new(&draft.source).parent()?.strip_prefix(own).ok()?.to_str().map(str::to_owned)
    });
    if draft.path.is_some() {
        let pack = pack.filter(|pack| !pack.is_empty()).map(|pack| pack + "/");
        world.insert_resource(LastPack(pack.unwrap_or_default()));
    }
    world.insert_resource(draft);
    super::review::review(world);
}

/// Keeps a copy of the draft for as long as it differs from its file.
pub(super) fn back_up(world: &mut World) {
    let draft = world.resource::<Draft>();
    let [text, source] =
        [draft.text(), &draft.source].map(|text| draft.is_modified().then(|| text.to_owned()));
    let writes =
        [Write::Draft(backup_name(&draft.source), text), Write::Draft(LATEST.to_owned(), source)];
    Storage::put(world, writes);
}

/// A name such as `sweets/first` is among the player's levels, and anything else is a path.
fn path_of(name: &str, storage: &Storage) -> Result<PathBuf, Refusal> {
    let path = Path::new(name);
    if name.to_lowercase().ends_with(".toml")
        || path.components().any(|part| !matches!(part, Component::Normal(_)))
    {
        return Ok(path.to_owned());
    }
    if name.ends_with('/')
        || path.components().count() > 2
        || path.file_name() == Some(OsStr::new("pack"))
    {
        let message = format!(
            "{} will not do. Give a name such as `moat`, or `sweets/moat` for a pack.",
            quoted(name)
        );
        return Err(Refusal::new("bad_file", message));
    }
    let homeless = || {
        Refusal::new("bad_file", "There is no data folder. Give a file, such as `save mine.toml`.")
    };
    let folder = storage.levels_folder().filter(|_| storage.keeps_games()).ok_or_else(homeless)?;
    Ok(folder.join(format!("{name}.toml")))
}

/// The level's name in letters, digits and hyphens.
fn file_stem(draft: &Draft) -> String {
    let name = draft.file().get("name").unwrap_or_default().to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "untitled".to_owned()
    } else {
        words.join("-").chars().take(48).collect()
    }
}

/// A level with no file yet gets one by its name, which is no other level's.
fn free_path(world: &World) -> Result<PathBuf, Refusal> {
    let (storage, stem) = (world.resource::<Storage>(), file_stem(world.resource()));
    let pack = &world.resource::<LastPack>().0;
    // A pack is played in the order of its names, so a number puts the level last.
    let own = storage.levels_folder().filter(|_| !pack.is_empty());
    let stem = match own.and_then(|own| Pack::in_folder(storage, &own.join(pack)).ok()?) {
        Some(found) => format!("{pack}{}-{stem}", found.levels.len() + 1),
        None => stem,
    };
    for number in 1.. {
        let is_plain = number == 1 && !stem.ends_with("pack");
        let path =
            path_of(&if is_plain { stem.clone() } else { format!("{stem}-{number}") }, storage)?;
        if storage.read_text(&path, DOCUMENT_LIMIT).is_err() {
            return Ok(path);
        }
    }
    unreachable!("a folder has only so many files")
}

/// Unless `overwrites`, it replaces no file but the one that it opened, as that was.
pub(super) fn save(world: &mut World, name: &str, overwrites: bool) -> Result<String, Refusal> {
    let (draft, storage) = (world.resource::<Draft>(), world.resource::<Storage>());
    let path = match &draft.path {
        Some(path) if name.is_empty() => path.clone(),
        None if name.is_empty() => free_path(world)?,
        _ => path_of(name, storage)?,
    };
    let (text, old_source) = (draft.text().to_owned(), draft.source.clone());
    let there = storage.read_text(&path, DOCUMENT_LIMIT);
    let is_safe = match &there {
        Ok(there) => {
            there.is_empty()
                || *there == text
                || (source_of(&path) == old_source && *there == draft.saved_text)
        }
        Err(refusal) => refusal.code() == "no_file",
    };
    if !is_safe && !overwrites {
        let fix = format!("overwrite {name}");
        let cause =
            format!("something else is there. Save under another name, or type `{}`.", fix.trim());
        return Err(Refusal::new("bad_file", cause).at(path.display()));
    }
    // A file that needs no change keeps even its encoding.
    if there.as_ref() != Ok(&text) {
        let written = {
            let files = world.resource::<Storage>().level_files();
            let old = files.read_whole(&path)?.map(|file| file.bytes);
            files.replace(&path, old.as_deref(), text.as_bytes())
        };
        written.map_err(|error| Refusal::new("bad_file", format!("Cannot save: {error}.")))?;
    }
    let mut draft = world.remove_resource::<Draft>().expect("a level is open");
    (draft.saved_text, draft.source, draft.path) = (text, source_of(&path), Some(path.clone()));
    take_up(world, draft);
    Storage::put(world, [Write::Draft(backup_name(&old_source), None)]);
    back_up(world);
    let own = world.resource::<Storage>().levels_folder().and_then(|own| {
        Some(Path::new(&source_of(&path)).strip_prefix(source_of(&own)).ok()?.with_extension(""))
    });
    Ok(match own {
        Some(name) => format!("Saved in My levels, as {}.", name.display()),
        None => format!("Saved to {}.", path.display()),
    })
}
