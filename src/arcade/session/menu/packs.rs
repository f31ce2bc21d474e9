//! Packs as series, and the list of the player's own levels.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use super::{
    Menu,
    entries::{Progress, all_series, setup_of},
};
use crate::arcade::{
    player::{DOCUMENT_LIMIT, Notices, Pack, Storage, whole_path},
    refusal::Refusal,
    registry::{GameInfo, MenuEntry, Setup},
    session::lifecycle,
};

/// The entry for a level file, which starts it by `name`.
fn level_entry(storage: &Storage, game: &GameInfo, file: &Path, name: &Path) -> MenuEntry {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    // A file that cannot be read says why when it is chosen.
    let text = storage.read_text(file, DOCUMENT_LIMIT).unwrap_or_default();
    let mut entry = game.level_entry.map(|entry| entry(&stem, &text)).unwrap_or_default();
    entry.options.iter_mut().for_each(|(_, value)| *value = name.to_string_lossy().into_owned());
    entry
}

/// A pack as a series, whose levels are named as lying in `folder`.
pub(super) fn series_of(
    storage: &Storage,
    game: &GameInfo,
    pack: &Pack,
    folder: &Path,
) -> MenuEntry {
    let [name, about] = pack.title(storage).unwrap_or_else(|_| [pack.folder_name(), String::new()]);
    let entry = |file: &Path| {
        level_entry(storage, game, file, &folder.join(file.file_stem().unwrap_or_default()))
    };
    MenuEntry::new(name, about).series(pack.levels.iter().map(|file| entry(file)))
}

/// The same with whole paths, which no built-in level has for a name.
fn whole_series_of(storage: &Storage, game: &GameInfo, pack: &Pack) -> MenuEntry {
    series_of(storage, game, pack, &whole_path(&pack.folder))
}

/// The pack that a set-up's level is in, and its place there.
pub(super) fn place_in_pack(storage: &Storage, setup: &Setup) -> Option<(MenuEntry, usize)> {
    let file = whole_path(setup.document().filter(|level| level.is_in_pack)?.path.as_ref()?);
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
    if let Some(series) =
        all_series(world, game).find(|series| series.label.eq_ignore_ascii_case(name))
    {
        return Ok(series.clone());
    }
    let pack = open_pack(world, name.as_ref())?;
    Ok(series_of(world.resource(), game, &pack, name.as_ref()))
}

fn open_pack(world: &mut World, name: &Path) -> Result<Pack, Refusal> {
    let refuse = |cause| Refusal::new("no_file", cause).at(name.display());
    let pack = Pack::find(world.resource(), name)?
        .ok_or_else(|| refuse("there is no such pack. Give a folder, `campaign` or `puzzles`."))?;
    if pack.levels.is_empty() {
        return Err(refuse("this folder has no level file, whose name would end in .toml."));
    }
    if let Err(refusal) = pack.title(world.resource()) {
        Notices::left_alone(world, &refusal);
    }
    Ok(pack)
}

/// Deals an entry's game, to see whether it can be. It leaves no game in the world.
pub(super) fn check(
    world: &mut World,
    game: &Arc<GameInfo>,
    entry: &MenuEntry,
) -> Result<(), Refusal> {
    let mut setup = setup_of(world, game.clone(), entry)?;
    let opened = setup.complete().and_then(|()| lifecycle::open(world, &setup, None));
    lifecycle::clear(world);
    opened
}

/// Puts a pack's first level that is not yet won in the place of the pack. It names any broken one
/// that it passes over.
pub(crate) fn choose_level(world: &mut World, setup: &mut Setup) -> Result<(), Refusal> {
    let Some(folder) = setup.document().filter(|it| it.is_pack).and_then(|it| it.path.clone())
    else {
        return Ok(());
    };
    let (pack, game, progress) =
        (open_pack(world, &folder)?, setup.game.clone(), Progress::read(world));
    let mut levels = whole_series_of(world.resource(), &game, &pack).children;
    levels.sort_by_cached_key(|level| !progress.wins(world, &game, level).is_empty());
    lifecycle::or_roll_back(world, |world| {
        for level in &levels {
            match check(world, &game, level) {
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

impl Menu {
    pub(super) fn of_own_levels(
        world: &mut World,
        game: &Arc<GameInfo>,
        label: &str,
    ) -> Result<Self, Refusal> {
        let folder = world.resource::<Storage>().levels_folder();
        let folder = folder.as_deref().map(whole_path);
        let own = folder.as_ref().map(|folder| Pack::in_folder(world.resource(), folder));
        let mut entries = Vec::new();
        if let Some(own) = own.transpose()?.flatten() {
            for other in &own.others {
                match open_pack(world, other) {
                    Ok(pack) => entries.push(whole_series_of(world.resource(), game, &pack)),
                    Err(refusal) if refusal.code() == "no_file" => {}
                    Err(refusal) => Notices::left_alone(world, &refusal),
                }
            }
            entries.extend(
                own.levels.iter().map(|file| level_entry(world.resource(), game, file, file)),
            );
        }
        if entries.is_empty() {
            let place = folder.map(|folder| format!(", or put files in {}", folder.display()));
            let message = format!(
                "You have no level yet. Make one in the Editor{}.",
                place.unwrap_or_default()
            );
            return Err(Refusal::new("no_file", message));
        }
        Ok(Self::of_entry(world, game, &MenuEntry::new(label, "").choices(entries)))
    }
}
