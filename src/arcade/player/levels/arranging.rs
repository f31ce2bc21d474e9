//! Renaming, moving, deleting and restoring the player's levels and packs. Each takes the path of
//! a level's file or of a pack's folder. A level keeps its results wherever it goes, and its
//! drafts when it is renamed.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{
    Deleted, FileKind, Ledger, LevelName, Pack, cannot, file_name,
    names::{check_spelling, check_unlike},
    packs::ORDER,
};
use crate::arcade::{
    player::{DOCUMENT_LIMIT, Storage},
    refusal::Refusal,
    text::quoted,
};

/// Renames a level or a pack, and returns its new path. A level stays in its pack, unless the name
/// is `pack/level`, or `/level` for no pack.
pub(crate) fn rename_level(world: &mut World, from: &Path, name: &str) -> Result<PathBuf, Refusal> {
    let storage = world.resource::<Storage>();
    let levels = storage.writable_levels_folder()?;
    // The folder is listed before the move, while its order still has the old name.
    let mut siblings = siblings_of(storage, from)?;
    let to = if storage.level_files().kind(from) == FileKind::Folder {
        new_path_of_pack(storage, &levels, from, name)?
    } else {
        new_name_of_level(storage, from, name)?.file(&levels)
    };
    if to == from {
        return Ok(to);
    }
    if !move_with_results(world, from, &to, "rename")? {
        return Err(Refusal::new("bad_file", format!("{} is taken.", quoted(name))));
    }
    Storage::move_drafts(world, from, &to)?;
    let storage = world.resource::<Storage>();
    if to.parent() == from.parent() {
        // It stays in its folder, so it keeps its place in the order under the new name.
        for path in siblings.levels.iter_mut().chain(&mut siblings.subfolders) {
            if path == from {
                path.clone_from(&to);
            }
        }
        siblings.keep_order(storage)?;
    } else {
        Pack::put_last(storage, &to)?;
        remove_pack_if_empty(storage, &siblings.folder);
    }
    Ok(to)
}

/// Checks a pack's new name, and returns the folder that the pack will have.
fn new_path_of_pack(
    storage: &Storage,
    levels: &Path,
    from: &Path,
    name: &str,
) -> Result<PathBuf, Refusal> {
    let name = LevelName::parse(name.trim_end_matches('/'))?;
    if name.pack.is_some() {
        return Err(Refusal::new("bad_file", "A pack cannot go inside another."));
    }
    check_spelling(&name.stem)?;
    check_unlike(storage, levels, &name.stem, Some(from))?;
    Ok(levels.join(name.stem))
}

/// Checks a level's new name. A name with no `/` keeps the level in its present pack.
fn new_name_of_level(storage: &Storage, from: &Path, name: &str) -> Result<LevelName, Refusal> {
    let mut new = LevelName::parse(name.strip_prefix('/').unwrap_or(name))?;
    if !name.contains('/') {
        new.pack = LevelName::of_file(storage, from).and_then(|old| old.pack);
    }
    new.check_new(storage, Some(from))?;
    Ok(new)
}

/// Swaps a level or a pack with its neighbour in the playing order. No file is moved.
pub(crate) fn move_level(storage: &Storage, path: &Path, neighbour: &Path) -> Result<(), Refusal> {
    // This refuses if the player's levels may not be changed.
    storage.writable_levels_folder()?;
    let mut siblings = siblings_of(storage, path)?;
    // This borrows the folder's list of levels, or of packs, so the swap changes `siblings`.
    let paths = siblings.list_with(path);
    let place_of =
        |wanted| paths.iter().position(|path| path == wanted).ok_or_else(|| gone(wanted));
    let (one, other) = (place_of(path)?, place_of(neighbour)?);
    paths.swap(one, other);
    siblings.keep_order(storage)
}

/// Moves a level or a pack to the trash.
pub(crate) fn delete_level(world: &mut World, path: &Path) -> Result<(), Refusal> {
    let storage = world.resource::<Storage>();
    let levels = storage.writable_levels_folder()?;
    let siblings = siblings_of(storage, path)?;
    let relative_path = storage.within(&levels, path).ok_or_else(|| gone(path))?;
    let trash_folder = Deleted::new_folder(world).ok_or_else(|| gone(path))?;
    // The folder in the trash is new, so the name cannot be taken.
    move_with_results(world, path, &trash_folder.join(relative_path), "delete")?;
    let storage = world.resource::<Storage>();
    // The old order is kept so that a restore can put it back in its place. If this write fails, it
    // is restored to the end of the list.
    let order_file = trash_folder.join(ORDER);
    let _ = storage.level_files().replace(&order_file, None, siblings.order().as_bytes());
    remove_pack_if_empty(storage, &siblings.folder);
    Ok(())
}

/// Brings back what a folder of the trash holds, under its old name if that is free. Returns where
/// it is now.
pub(crate) fn restore(world: &mut World, folder: &Path) -> Result<PathBuf, Refusal> {
    let storage = world.resource::<Storage>();
    let levels = storage.writable_levels_folder()?;
    let deleted = Deleted::read(storage, folder)?.ok_or_else(|| gone(folder))?;
    let first_name = deleted.name_of(&deleted.levels[0]);
    let restored = match &deleted.pack {
        // A lone level goes back into its pack if it can. Otherwise the whole folder comes back.
        Some(pack) if deleted.levels.len() > 1 || !can_rejoin_pack(storage, &first_name, pack) => {
            restore_pack(world, pack, &levels)?
        }
        _ => restore_level(world, &deleted.levels[0], &first_name, &levels)?,
    };
    let storage = world.resource::<Storage>();
    // This note says where the level or pack stood in its list before it was deleted.
    let order = storage.read_text(&folder.join(ORDER), DOCUMENT_LIMIT).unwrap_or_default();
    // The folder in the trash holds no level now, so it is not listed even if removing it fails.
    let _ = storage.level_files().remove(folder);
    restore_position(storage, &restored, &order)?;
    Ok(restored)
}

/// Puts a restored level or pack back in its old place: before the first sibling that used to
/// follow it, or else last. `old_order` lists the file names as they stood before the deletion.
fn restore_position(storage: &Storage, path: &Path, old_order: &str) -> Result<(), Refusal> {
    // Its own name and those that followed it. Empty if it came back under a name not listed.
    let later: HashSet<&str> =
        old_order.lines().skip_while(|name| *name != file_name(path)).collect();
    let mut siblings = siblings_of(storage, path)?;
    // `path` is already among the folder's levels or its packs. Move it within that list.
    let paths = siblings.list_with(path);
    paths.retain(|other| other != path);
    let place = paths.iter().position(|other| later.contains(&*file_name(other)));
    paths.insert(place.unwrap_or(paths.len()), path.to_owned());
    siblings.keep_order(storage)
}

/// Whether a deleted level can go back into its pack by itself: its folder in the trash holds
/// nothing else, and the pack can take one more level.
fn can_rejoin_pack(storage: &Storage, name: &LevelName, in_trash: &Path) -> bool {
    let paths = storage.list(in_trash).ok().flatten().unwrap_or_default();
    paths.iter().filter(|path| file_name(path) != ORDER).count() == 1
        && name.check_pack(storage, None).is_ok()
}

/// Moves a deleted pack back among `levels`, and returns its new path. If its name is taken, it
/// gets the first numbered name that is free.
fn restore_pack(world: &mut World, pack: &Path, levels: &Path) -> Result<PathBuf, Refusal> {
    let old_name = LevelName { pack: None, stem: file_name(pack) };
    for name in old_name.numbered() {
        let to = levels.join(&name.stem);
        let is_free = check_unlike(world.resource::<Storage>(), levels, &name.stem, None).is_ok();
        if is_free && move_with_results(world, pack, &to, "restore")? {
            return Ok(to);
        }
    }
    Err(no_free_name(pack))
}

/// Moves a level's file from the trash back among the player's levels, and returns its new path.
/// It tries `old_name`, then the same with `-2`, `-3` and so on, until one is free.
fn restore_level(
    world: &mut World,
    in_trash: &Path,
    old_name: &LevelName,
    levels_root: &Path,
) -> Result<PathBuf, Refusal> {
    for name in old_name.numbered() {
        let to = name.file(levels_root);
        // A name is taken if a level or a pack in the same folder has it, ignoring case.
        let is_free =
            check_unlike(world.resource::<Storage>(), &name.folder(levels_root), &name.stem, None)
                .is_ok();
        if is_free && move_with_results(world, in_trash, &to, "restore")? {
            return Ok(to);
        }
    }
    Err(no_free_name(in_trash))
}

/// Moves a file or a folder, and notes that in the ledger so that its results follow it. Returns
/// false if `to` is taken. `verb` names the act in an error.
fn move_with_results(
    world: &mut World,
    from: &Path,
    to: &Path,
    verb: &'static str,
) -> Result<bool, Refusal> {
    let mut ledger = Ledger::read(world);
    let storage = world.resource::<Storage>();
    if !storage.level_files().rename(from, to).map_err(cannot(verb))? {
        return Ok(false);
    }
    ledger.note_move(storage, from, to);
    ledger.write(world);
    Ok(true)
}

/// Lists the folder that holds this path. Refuses if another program has taken the path away.
fn siblings_of(storage: &Storage, path: &Path) -> Result<Pack, Refusal> {
    let has_path =
        |pack: &Pack| pack.levels.iter().chain(&pack.subfolders).any(|listed| listed == path);
    let pack = Pack::in_folder(storage, path.parent().unwrap_or(path))?;
    pack.filter(has_path).ok_or_else(|| gone(path))
}

/// Removes a folder that holds nothing but its order file, so that its name is free again.
fn remove_pack_if_empty(storage: &Storage, folder: &Path) {
    let Ok(Some(paths)) = storage.list(folder) else { return };
    if paths.iter().all(|path| file_name(path) == ORDER) {
        // If this fails, only a folder with no levels is left behind.
        let _ = storage.level_files().remove(&folder.join(ORDER));
        storage.level_files().remove_if_empty(folder);
    }
}

fn gone(path: &Path) -> Refusal {
    Refusal::new("no_file", "it is no longer there.").at(path.display())
}

fn no_free_name(path: &Path) -> Refusal {
    Refusal::new("bad_file", "every name like it is taken.").at(path.display())
}
