//! Turning a pack, which is a folder of level files, into a series of menu entries.

use std::path::Path;

use bevy::prelude::*;

use super::{
    progress::Progress,
    setups::{check_playable, setup_of},
};
use crate::arcade::{
    player::{DOCUMENT_LIMIT, Notices, Pack, Storage, whole_path},
    refusal::Refusal,
    registry::{Document, GameInfo, MenuEntry, Registry, Setup},
    session::lifecycle,
};

/// The menu entry for the level in `file`. Choosing it opens the level by `name`.
pub(super) fn level_entry(
    storage: &Storage,
    game: &GameInfo,
    file: &Path,
    name: &Path,
) -> MenuEntry {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    // A file that cannot be read says why when it is chosen.
    let text = storage.read_text(file, DOCUMENT_LIMIT).unwrap_or_default();
    let mut entry = game.level_entry.map(|make_entry| make_entry(&stem, &text)).unwrap_or_default();
    name_level(&mut entry, name);
    entry
}

/// Makes the entry start the level of this name. The level is its only option.
fn name_level(entry: &mut MenuEntry, name: &Path) {
    for (_, value) in &mut entry.options {
        *value = name.to_string_lossy().into_owned();
    }
}

/// A pack as a series. Each level is named `folder/stem`, where `stem` is its file's name without
/// the ending.
pub(super) fn series_of(
    storage: &Storage,
    game: &GameInfo,
    pack: &Pack,
    folder: &Path,
) -> MenuEntry {
    let (name, about) = pack.title(storage).unwrap_or_else(|_| (pack.folder_name(), String::new()));
    let entry = |file: &Path| {
        level_entry(storage, game, file, &folder.join(file.file_stem().unwrap_or_default()))
    };
    MenuEntry::new(name, about).series(pack.levels.iter().map(|file| entry(file)))
}

/// A pack as a series whose levels are named by absolute paths, so that none can be mistaken for a
/// built-in level of the same name.
pub(super) fn whole_series_of(storage: &Storage, game: &GameInfo, pack: &Pack) -> MenuEntry {
    let mut series = series_of(storage, game, pack, &whole_path(&pack.folder));
    for (entry, file) in series.children.iter_mut().zip(&pack.levels) {
        // The file's own path is used if a level opened that way is known to be in its pack.
        // Otherwise the name stays `folder/stem`, which always says which pack it is in.
        if Pack::has_level(storage, file) {
            name_level(entry, &whole_path(file));
        }
    }
    series
}

/// The pack that a set-up's level is in, as a series, and the level's index there.
pub(super) fn place_in_pack(storage: &Storage, setup: &Setup) -> Option<(MenuEntry, usize)> {
    let Document { is_in_pack: true, path: Some(path), .. } = setup.document()? else {
        return None;
    };
    let file = whole_path(path);
    let Ok(Some(pack)) = Pack::in_folder(storage, file.parent()?) else { return None };
    let place = pack.levels.iter().position(|level| *level == file)?;
    Some((whole_series_of(storage, &setup.game, &pack), place))
}

/// The game's series that has `name` as its label, or else the pack of that name or folder. The
/// player is warned if a level or pack of their own has the same name and was passed over.
pub(crate) fn series_named(
    world: &mut World,
    game: &GameInfo,
    name: &str,
) -> Result<MenuEntry, Refusal> {
    let registry = world.resource::<Registry>();
    let mut built_in = registry.series_named(game, name).cloned();
    // A series at the menu's end, such as Lessons, gives way to a pack or folder of its name.
    let last_entries = &registry.additions(game.id).last_entries;
    if last_entries.iter().any(|entry| entry.label.eq_ignore_ascii_case(name))
        && !Pack::is_empty(&Pack::find(world.resource::<Storage>(), name.as_ref())?)
    {
        built_in = None;
    }
    let (series, folder) = match built_in {
        Some(series) => (series, None),
        None => {
            let pack = open_pack(world, name.as_ref())?;
            (series_of(world.resource::<Storage>(), game, &pack, name.as_ref()), Some(pack.folder))
        }
    };
    if let Some(notice) = world.resource::<Storage>().hidden_by(name, folder.as_deref()) {
        world.resource_mut::<Notices>().tell(notice);
    }
    Ok(series)
}

/// Finds a pack by its name or folder. Refuses one that is missing, too large or has no level.
pub(super) fn open_pack(world: &mut World, name: &Path) -> Result<Pack, Refusal> {
    let refuse = |cause| Refusal::new("no_file", cause).at(name.display());
    let pack = Pack::find(world.resource::<Storage>(), name)?.ok_or_else(|| {
        refuse("there is no such pack. Give a folder, `campaign`, `puzzles` or `lessons`.")
    })?;
    let storage = world.resource::<Storage>();
    // The player's own packs may have any number of levels.
    let is_own = storage
        .levels_folder()
        .is_some_and(|levels_folder| storage.within(&levels_folder, &pack.folder).is_some());
    if !is_own {
        // With no levels to add, this refuses only a pack that is too large already.
        pack.check_room_for(0)?;
    }
    if pack.levels.is_empty() {
        // If the levels are in a folder further down, this gives the more helpful refusal.
        pack.check_depth(storage)?;
        return Err(refuse("this folder has no level file, whose name would end in .toml."));
    }
    // A pack whose title cannot be read can still be played, so the player is only told.
    if let Err(refusal) = pack.title(world.resource::<Storage>()) {
        Notices::left_alone(world, &refusal);
    }
    Ok(pack)
}

/// If the set-up names a whole pack, replaces that with the pack's first level that is not yet won.
/// The player is told of any broken level that is passed over.
pub(crate) fn choose_level(world: &mut World, setup: &mut Setup) -> Result<(), Refusal> {
    let Some(pack) = setup.document.clone().filter(|document| document.is_pack) else {
        return Ok(());
    };
    let game = setup.game.clone();
    // A pack with no path is built in, such as the campaign.
    let series = match &pack.path {
        Some(folder) => {
            let files = open_pack(world, folder)?;
            whole_series_of(world.resource::<Storage>(), &game, &files)
        }
        None => series_named(world, &game, &pack.origin())?,
    };
    let mut levels = series.children;
    let mut progress = Progress::read(world);
    // The levels that are won go to the end.
    levels.sort_by_cached_key(|level| !progress.wins(world, &game, level).is_empty());
    // Looking up the wins may have given ids to new level files, which are stored here.
    progress.ledger.write(world);
    // Checking a level clears the world, so the game in play is put back if none will do.
    lifecycle::or_roll_back(world, |world| {
        for level in &levels {
            match check_playable(world, &game, level) {
                Ok(()) => {
                    setup.document = setup_of(world, game, level)?.document;
                    return Ok(());
                }
                Err(refusal) => Notices::left_alone(world, &refusal),
            }
        }
        Err(Refusal::new("bad_level", "no level of this pack can be played.").at(pack.origin()))
    })
}
