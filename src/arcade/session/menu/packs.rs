//! Packs as series.

use std::path::Path;

use bevy::prelude::*;

use super::{
    progress::Progress,
    setups::{all_series, check_playable, setup_of},
};
use crate::arcade::{
    player::{DOCUMENT_LIMIT, Notices, Pack, Storage, whole_path},
    refusal::Refusal,
    registry::{Document, GameInfo, MenuEntry, Setup},
    session::lifecycle,
};

/// The entry for a level file, which starts it by `name`.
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

/// A pack as a series, whose levels are named as lying in `folder`.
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

/// A pack as a series whose levels go by their whole paths, so that no built-in level hides one.
pub(super) fn whole_series_of(storage: &Storage, game: &GameInfo, pack: &Pack) -> MenuEntry {
    let mut series = series_of(storage, game, pack, &whole_path(&pack.folder));
    for (entry, file) in series.children.iter_mut().zip(&pack.levels) {
        // A level goes by its file if opening that finds the pack too. Otherwise it keeps the name
        // `folder/stem`, which always does.
        if Pack::has_level(storage, file) {
            name_level(entry, &whole_path(file));
        }
    }
    series
}

/// The pack that a set-up's level is in, and its place there.
pub(super) fn place_in_pack(storage: &Storage, setup: &Setup) -> Option<(MenuEntry, usize)> {
    let Document { is_in_pack: true, path: Some(path), .. } = setup.document()? else {
        return None;
    };
    let file = whole_path(path);
    let pack = Pack::in_folder(storage, file.parent()?).ok()??;
    let place = pack.levels.iter().position(|level| *level == file)?;
    Some((whole_series_of(storage, &setup.game, &pack), place))
}

/// A series of the game's by its label, or else a pack by its folder or name.
pub(crate) fn series_named(
    world: &mut World,
    game: &GameInfo,
    name: &str,
) -> Result<MenuEntry, Refusal> {
    let is_it = |series: &&MenuEntry| series.label.eq_ignore_ascii_case(name);
    let built_in = all_series(world, game).find(is_it).cloned();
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

pub(super) fn open_pack(world: &mut World, name: &Path) -> Result<Pack, Refusal> {
    let refuse = |cause| Refusal::new("no_file", cause).at(name.display());
    let pack = Pack::find(world.resource::<Storage>(), name)?
        .ok_or_else(|| refuse("there is no such pack. Give a folder, `campaign` or `puzzles`."))?;
    let storage = world.resource::<Storage>();
    // The limit on a pack's size does not hold for the player's own.
    let is_own =
        storage.levels_folder().is_some_and(|own| storage.within(&own, &pack.folder).is_some());
    if !is_own {
        pack.check_room_for(0)?;
    }
    if pack.levels.is_empty() {
        pack.check_depth(storage)?;
        return Err(refuse("this folder has no level file, whose name would end in .toml."));
    }
    if let Err(refusal) = pack.title(world.resource::<Storage>()) {
        Notices::left_alone(world, &refusal);
    }
    Ok(pack)
}

/// If the set-up names a whole pack, replaces that with the pack's first level that is not yet won.
/// The player is told of any broken level that is passed over.
pub(crate) fn choose_level(world: &mut World, setup: &mut Setup) -> Result<(), Refusal> {
    let Some(Document { is_pack: true, path: Some(folder), .. }) = setup.document.clone() else {
        return Ok(());
    };
    let pack = open_pack(world, &folder)?;
    let game = setup.game.clone();
    let mut progress = Progress::read(world);
    let mut levels = whole_series_of(world.resource::<Storage>(), &game, &pack).children;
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
        Err(Refusal::new("bad_level", "no level of this pack can be played.").at(folder.display()))
    })
}
