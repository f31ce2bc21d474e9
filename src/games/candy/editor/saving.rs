//! Saving the draft, and going back to what was saved.

use std::path::{Component, Path, PathBuf};

use bevy::prelude::*;

use super::{
    draft::Draft,
    keeping,
    opening::{look_up, pack_for, text_of},
    reviewer::Reviewer,
};
use crate::{
    arcade::{
        player::{
            Deleted, FileKind, Ledger, LevelName, Notices, Origin, Pack, Storage, WholeFile, cannot,
        },
        refusal::Refusal,
        screen::Medium,
        text::quoted,
    },
    games::candy::level::rules_of,
};

/// Saves the draft, and returns what to tell the player. Unless `overwrites`, the only file that it
/// replaces is the draft's own, and only if that has not changed since the draft began.
/// An empty `name` means the draft's own file or, if it has none, a new one named after its title.
pub(super) fn save(world: &mut World, name: &str, overwrites: bool) -> Result<String, Refusal> {
    let path = match world.resource::<Draft>().origin.file() {
        Some(path) if name.is_empty() => path.to_owned(),
        None if name.is_empty() => {
            let path = create_under_free_name(world)?;
            let mut words = finish(world, path);
            // Nothing has asked for a name, and the field for one is far down the panel.
            if *world.resource::<Medium>() == Medium::Window
                && world.resource::<Draft>().pack.is_none()
            {
                words += " For a pack, give Save as, last in the panel, a name such as sweets/1.";
            }
            return Ok(words);
        }
        _ => path_of(name, world.resource::<Storage>())?,
    };
    let storage = world.resource::<Storage>();
    let is_player_data =
        storage.data_folder().is_some_and(|data| storage.within(data, &path).is_some());
    // This call is made only for its refusal, which comes if the player's data may not be written.
    if is_player_data {
        storage.writable_levels_folder()?;
    }
    // With `overwrites`, `replace` keeps a copy of any text that it replaces, and says where.
    let old_text_place = match storage.level_files().read_whole(&path)? {
        None => {
            check_new(storage, &path)?;
            let is_created = create(world, &path)?;
            if !is_created {
                return Err(changed_just_now(&path));
            }
            None
        }
        Some(existing) => {
            if !overwrites && let Some(cause) = objection(world, &path, &existing) {
                let command = format!("overwrite {name}");
                let advice = format!("Save under another name, or type `{}`.", command.trim());
                return Err(
                    Refusal::new("bad_file", format!("{cause} {advice}")).at(path.display())
                );
            }
            replace(world, &path, &existing, overwrites)?
        }
    };
    let mut words = finish(world, path);
    if let Some(place) = old_text_place {
        words += &format!(" The old text is {place}.");
    }
    Ok(words)
}

/// Replaces the draft with what its origin holds now, as a step that `undo` can take back. If the
/// origin cannot be read again, the draft goes back to the text that it began from.
pub(super) fn discard(world: &mut World) -> Result<(), Refusal> {
    let draft = world.resource::<Draft>();
    let is_readable = |text: &String| Draft::new(text, Origin::Blank, None).is_ok();
    let is_a_pipe = |file| world.resource::<Storage>().level_files().kind(file) == FileKind::Other;
    let origin_text = match draft.origin.file() {
        Some(file) if is_a_pipe(file) => None,
        _ => text_of(world, &draft.origin).ok().filter(is_readable),
    };
    let text = origin_text.unwrap_or_else(|| draft.base.clone());
    let mut draft = world.resource_mut::<Draft>();
    draft.rewrite(text.clone())?;
    draft.base = text;
    keeping::end(world);
    Ok(())
}

/// The file that `name` stands for. A name such as `sweets/first` means one of the player's levels.
/// One that ends in `.toml`, or has a part such as `..` or a leading `/`, is a path.
fn path_of(name: &str, storage: &Storage) -> Result<PathBuf, Refusal> {
    let is_a_path = name.to_lowercase().ends_with(".toml")
        || Path::new(name).components().any(|part| !matches!(part, Component::Normal(_)));
    let name = if !is_a_path {
        name.to_owned()
    } else if cfg!(target_family = "wasm") {
        // A web page has no files but the player's levels, so the path becomes a level's name.
        // The page keeps them in `/data/levels`: `/data/levels/sweets/a.toml` becomes `sweets/a`.
        let name = name.trim_start_matches("./").trim_start_matches('/');
        let name = Path::new(name.strip_prefix("data/levels/").unwrap_or(name));
        name.with_file_name(Pack::name_of(name)).to_string_lossy().into_owned()
    } else {
        return Ok(name.into());
    };
    let level_name = LevelName::parse(&name)?;
    let levels_folder = storage.writable_levels_folder()?;
    match storage.own_level(&name) {
        Some(existing_file) => Ok(existing_file),
        // The player has no such level yet, so the name must be fit for a new one.
        None => level_name.check_new(storage, None).map(|()| level_name.file(&levels_folder)),
    }
}

/// Refuses a new file among the player's levels that My levels would not show. A file outside the
/// folder of levels may have any name.
fn check_new(storage: &Storage, path: &Path) -> Result<(), Refusal> {
    let Some(relative) = storage.levels_folder().and_then(|levels| storage.within(&levels, path))
    else {
        return Ok(());
    };
    let without_toml = Pack::name_of(&relative);
    // `Path::ends_with` compares whole parts, so this holds if there was no `.toml` to take off.
    if relative.ends_with(&without_toml) {
        return Err(Refusal::new("bad_file", "a level's file ends in .toml.").at(path.display()));
    }
    // The file `sweets/first.toml` is checked as the level name `sweets/first`.
    LevelName::parse(&relative.with_file_name(without_toml).to_string_lossy())?
        .check_new(storage, None)
}

/// The reason not to save the draft over the existing file, or `None` if nothing would be lost.
fn objection(world: &World, path: &Path, existing: &WholeFile) -> Option<String> {
    let draft = world.resource::<Draft>();
    if existing.text.is_empty() || existing.text == draft.written() {
        return None;
    }
    if !draft.origin.is(&Origin::File(path.to_owned()), world.resource::<Storage>()) {
        return Some("something else is there.".to_owned());
    }
    if draft.base.is_empty() {
        return Some("it may have changed since this draft began.".to_owned());
    }
    if existing.text != draft.base {
        return Some("it has changed since this draft began.".to_owned());
    }
    // The file is as it was opened, so only bytes that could not be decoded can be lost.
    let line = existing.first_lossy_line?;
    Some(format!("line {line} has bytes that are not UTF-8, which would be lost."))
}

/// Writes the draft over a file, and refuses if the file has changed since `existing` was read.
/// With `keeps_old_text`, a copy of the old text is kept first. Returns words that say where that
/// copy is, or `None` if no copy was made.
fn replace(
    world: &mut World,
    path: &Path,
    existing: &WholeFile,
    keeps_old_text: bool,
) -> Result<Option<String>, Refusal> {
    let written = world.resource::<Draft>().written().to_owned();
    // A file that needs no change keeps even its encoding.
    if existing.text == written {
        return Ok(None);
    }
    // The player's results may be filed under the old text. The ledger records which file is which
    // level, so entering the file there before it changes keeps them with the level.
    if let Ok(level) = look_up(world, path) {
        let mut setup = world.resource::<Reviewer>().blank.clone();
        setup.document = Some(level);
        Ledger::enter(world, &mut setup);
    }
    let mut kept = None;
    if keeps_old_text && !existing.text.is_empty() {
        kept = Some(Deleted::keep(world, path, &existing.bytes)?);
    }
    let files = world.resource::<Storage>().level_files();
    if !files.replace(path, Some(&existing.bytes), written.as_bytes()).map_err(cannot("save"))? {
        return Err(changed_just_now(path));
    }
    Ok(kept)
}

/// Writes the draft to a new file, notes the file in the ledger of the player's levels, and puts it
/// last in its pack, if it is in one. Returns false if a file of that name exists already.
fn create(world: &mut World, path: &Path) -> Result<bool, Refusal> {
    let mut ledger = Ledger::read(world);
    let (draft, storage) = (world.resource::<Draft>(), world.resource::<Storage>());
    let created = storage.level_files().replace(path, None, draft.written().as_bytes());
    if !created.map_err(cannot("save"))? {
        return Ok(false);
    }
    ledger.note_new(storage, path, &rules_of(draft.text()));
    let is_in_pack = LevelName::of_file(storage, path).is_some_and(|name| name.pack.is_some());
    if is_in_pack && let Err(refusal) = Pack::put_last(storage, path) {
        world.resource_mut::<Notices>().tell(refusal.to_string());
    }
    ledger.write(world);
    Ok(true)
}

/// Saves a level that has no file yet. Its name comes from its title, with a number added if that
/// name is taken.
fn create_under_free_name(world: &mut World) -> Result<PathBuf, Refusal> {
    let (draft, storage) = (world.resource::<Draft>(), world.resource::<Storage>());
    let levels = storage.writable_levels_folder()?;
    let mut name = LevelName::of_title(&draft.file().get("name").unwrap_or_default());
    name.pack = draft.pack.clone();
    name.check_pack(storage, None)?;
    if name.pack.is_some() {
        let pack = Pack::in_folder(storage, &name.folder(&levels))?;
        // In a pack, the name starts with the level's place, as in `3-moat`.
        name.stem = format!("{}-{}", pack.map_or(0, |pack| pack.levels.len()) + 1, name.stem);
    }
    for name in name.numbered() {
        // The name must not mean any level yet, not even a built-in one.
        let is_not_found = |refusal: Refusal| refusal.code() == "no_file";
        let is_free = look_up(world, name.to_string().as_ref()).is_err_and(is_not_found)
            && name.check_new(world.resource::<Storage>(), None).is_ok();
        let path = name.file(&levels);
        if is_free && create(world, &path)? {
            return Ok(path);
        }
    }
    Err(Refusal::new("bad_file", "No name like its title is free. Give one, as in `save moat`."))
}

/// Marks the draft as saved in `path`, deletes its copy in `drafts/`, and returns the message that
/// tells the player where the level is.
fn finish(world: &mut World, path: PathBuf) -> String {
    let own_name = LevelName::of_file(world.resource::<Storage>(), &path);
    let words = match own_name.map(|name| name.to_string()) {
        Some(name) => {
            let found = look_up(world, name.as_ref()).ok();
            let storage = world.resource::<Storage>();
            // Another level of the same name may come first when `--level` looks it up.
            let is_hidden = found
                .is_some_and(|level| storage.hidden_by(&name, level.path.as_deref()).is_some());
            let mut message = format!("Saved in My levels, as {name}.");
            if is_hidden {
                let asker = if cfg!(target_family = "wasm") { "a link" } else { "--level" };
                message += &format!(" To {asker}, {} means another.", quoted(&name));
            }
            message
        }
        None => format!("Saved to {}.", path.display()),
    };
    let origin = Origin::File(path);
    let pack = pack_for(world, &origin);
    let mut draft = world.resource_mut::<Draft>();
    draft.base = draft.written().to_owned();
    draft.origin = origin;
    draft.pack = pack;
    keeping::end(world);
    words
}

/// The refusal for a file that was written by another program while the draft was being saved.
fn changed_just_now(path: &Path) -> Refusal {
    Refusal::new("bad_file", "another program has just written it. Try again.").at(path.display())
}
