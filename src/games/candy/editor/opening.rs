//! Finding the level that a name means, and resuming its stored draft if it has one.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    draft::Draft,
    keeping::{self, KeptAs, Place},
    review::review,
    reviewer::Reviewer,
};
use crate::{
    arcade::{
        player::{
            DOCUMENT_LIMIT, FileKind, LevelName, ListedDraft, Notices, Origin, Pack, Storage,
            folded,
        },
        refusal::Refusal,
        registry::{Document, ToEdit},
        text::{listed, quoted, shortened},
    },
    games::candy::{level::DEFAULT_SIZE, tools::Drawing},
};

/// Opens the level or the draft that `level` asks for.
pub(super) fn open(world: &mut World, level: &ToEdit) -> Result<(), Refusal> {
    match level {
        // The latest level is the one still open, or else the newest stored draft, or a blank one.
        ToEdit::Latest if world.contains_resource::<Draft>() => Ok(()),
        ToEdit::Latest => {
            if !resume(world, None, |listed, _| listed.knows_its_origin()) {
                open_blank(world);
            }
            Ok(())
        }
        ToEdit::Named(name) => {
            let origin = origin_to_edit(world, name)?;
            open_origin(world, origin)
        }
        ToEdit::Draft(name) => open_draft(world, name),
        // A web page has been reloaded. It goes back to its stored draft if it can, and otherwise
        // to the level that was open.
        ToEdit::Place(place) => {
            let Place { draft, origin, pack } = serde_json::from_str(place).unwrap_or_default();
            if draft.is_some_and(|name| open_draft(world, &name).is_ok()) {
                return Ok(());
            }
            let draft = Draft::new(&text_of(world, &origin)?, origin, pack)?;
            make_current(world, draft, None);
            Ok(())
        }
    }
}

/// Opens a blank draft. It belongs to the same pack as the draft that was open, if there is one.
pub(super) fn open_blank(world: &mut World) {
    let draft = Draft::new(&blank_text(), Origin::Blank, pack_of_open_draft(world));
    make_current(world, draft.expect("a blank level is TOML"), None);
}

/// Carries out the editor's `open NAME` command, which looks among the player's levels first.
pub(super) fn open_named(world: &mut World, name: &str) -> Result<(), Refusal> {
    let origin = match own_level_called(world, name)? {
        Some(file) => Origin::File(file),
        None => match look_up(world, name.as_ref()) {
            Ok(level) => origin_of(&level),
            Err(refusal) if refusal.code() == "no_file" => {
                let advice = "`new` begins one, and My levels lists yours";
                let message = format!("There is no level {}: {advice}.", quoted(name));
                return Err(Refusal::new("no_file", message));
            }
            Err(refusal) => return Err(refusal),
        },
    };
    open_origin(world, origin)
}

/// The file of the player's level that has this name, or else this title in My levels. `None` if
/// there is no such level. Refuses a title that fits more than one.
fn own_level_called(world: &World, name: &str) -> Result<Option<PathBuf>, Refusal> {
    let storage = world.resource::<Storage>();
    if let Some(file) = storage.own_level(name) {
        return Ok(Some(file));
    }
    let Some(folder) = storage.levels_folder() else { return Ok(None) };
    // The path of a real file wins over a title. `None` leaves it to the caller to look up.
    if storage.level_files().kind(name.as_ref()) == FileKind::File {
        return Ok(None);
    }
    let Some(top_pack) = Pack::in_folder(storage, &folder)? else { return Ok(None) };
    // Candy's function that makes a level's menu entry, whose label is the title. The reviewer's
    // blank set-up is only a way to reach it.
    let Some(menu_entry_of) = world.resource::<Reviewer>().blank.game.level_entry else {
        return Ok(None);
    };
    let mut files = top_pack.levels;
    for subfolder in &top_pack.subfolders {
        if let Ok(Some(pack)) = Pack::in_folder(storage, subfolder) {
            files.extend(pack.levels);
        }
    }
    let name_of = |file: &PathBuf| LevelName::of_file(storage, file).map(|name| name.to_string());
    files.retain(|file| {
        let text = storage.read_text(file, DOCUMENT_LIMIT).unwrap_or_default();
        let title = menu_entry_of(&Pack::name_of(file), &text).label;
        // My levels shortens a long title, so the short form counts too.
        let names = [name_of(file).unwrap_or_default(), shortened(&title, 30), title];
        names.iter().any(|known| folded(known) == folded(name))
    });
    if files.len() > 1 {
        let names = listed(files.iter().take(5).filter_map(name_of));
        let message = format!("{} fits {names}. Open one of those.", quoted(name));
        return Err(Refusal::new("bad_file", message));
    }
    Ok(files.pop())
}

/// The level that `--level NAME` would play.
pub(super) fn look_up(world: &World, name: &Path) -> Result<Document, Refusal> {
    let mut setup = world.resource::<Reviewer>().blank.clone();
    setup.give("level", name.as_os_str(), world)?;
    setup.complete()?;
    Ok(setup.document.unwrap_or_default())
}

/// Where a level comes from: its file, or its built-in name if it has no file.
fn origin_of(level: &Document) -> Origin {
    match &level.path {
        Some(path) => Origin::File(path.clone()),
        None => Origin::BuiltIn(level.origin()),
    }
}

/// What `glyphcade edit NAME` opens. A name that matches no level starts a new one.
fn origin_to_edit(world: &mut World, name: &Path) -> Result<Origin, Refusal> {
    let (storage, text) = (world.resource::<Storage>(), name.to_string_lossy());
    if text.is_empty() {
        return Ok(Origin::Blank);
    }
    // A pipe can be read only once, so it must not be looked up here.
    if storage.level_files().kind(name) == FileKind::Other {
        return Ok(Origin::File(name.to_owned()));
    }
    match look_up(world, name) {
        Ok(level) => {
            // The player is warned if a level of their own has this name, but is not the one found.
            if let Some(notice) = storage.hidden_by(&text, level.path.as_deref()) {
                world.resource_mut::<Notices>().tell(notice);
            }
            Ok(origin_of(&level))
        }
        Err(refusal) if refusal.code() == "no_file" => {
            // A name that looks like a path is a new file there. Any other goes in My levels.
            let is_folder = |folder| storage.level_files().kind(folder) == FileKind::Folder;
            if name.extension().is_some() || name.parent().is_some_and(is_folder) {
                return Ok(Origin::File(name.to_owned()));
            }
            let level_name = LevelName::parse(&text)?;
            let levels = storage.levels_folder().ok_or(refusal)?;
            // `check_new` refuses every name if the player's data may not be written, but the level
            // can still be edited then.
            if storage.keeps_games() {
                level_name.check_new(storage, None)?;
            }
            Ok(Origin::File(level_name.file(&levels)))
        }
        Err(refusal) => Err(refusal),
    }
}

/// The text of a new level. Every cell of its board is `?`, which stands for a random plain candy.
fn blank_text() -> String {
    format!("moves = 20\nboard = {}\n", Drawing::new(DEFAULT_SIZE, |_| "?"))
}

/// The exact text that an origin has now. A file that does not exist gives a blank level.
pub(super) fn text_of(world: &World, origin: &Origin) -> Result<String, Refusal> {
    let storage = world.resource::<Storage>();
    let path = match origin {
        Origin::Blank => return Ok(blank_text()),
        Origin::BuiltIn(name) => return Ok(look_up(world, name.as_ref())?.text().to_owned()),
        Origin::File(path) => path,
    };
    // `read_whole` refuses a pipe or a device, so those are read another way.
    if storage.level_files().kind(path) == FileKind::Other {
        return storage.read_text(path, DOCUMENT_LIMIT);
    }
    Ok(storage.level_files().read_whole(path)?.map_or_else(blank_text, |file| file.text))
}

/// Opens a level. If there is unsaved work on it, in this editor or in `drafts/`, that work is
/// opened instead of the level's own text.
fn open_origin(world: &mut World, origin: Origin) -> Result<(), Refusal> {
    let storage = world.resource::<Storage>();
    let open_now = world.get_resource::<Draft>();
    if open_now.is_some_and(|draft| draft.is_modified() && draft.origin.is(&origin, storage)) {
        return Ok(());
    }
    if resume(world, Some(&origin), |listed, storage| listed.is_from(&origin, storage)) {
        return Ok(());
    }
    let pack = pack_for(world, &origin);
    let place = origin.file().map(|file| file.display().to_string()).unwrap_or_default();
    let draft = Draft::new(&text_of(world, &origin)?, origin, pack);
    make_current(world, draft.map_err(|refusal| refusal.at(place))?, None);
    Ok(())
}

fn pack_of_open_draft(world: &World) -> Option<String> {
    world.get_resource::<Draft>()?.pack.clone()
}

/// The player's pack that a level is in, or `None` if it is in none. A level with no file gets the
/// pack of the open draft.
pub(super) fn pack_for(world: &World, origin: &Origin) -> Option<String> {
    match origin.file() {
        Some(file) => LevelName::of_file(world.resource::<Storage>(), file)?.pack,
        None => pack_of_open_draft(world),
    }
}

/// Opens the newest stored draft that `is_wanted` accepts and that no editor, this one included,
/// has open. Returns whether there was one. If `origin` is given, it replaces the origin that was
/// stored with the draft.
fn resume(
    world: &mut World,
    origin: Option<&Origin>,
    is_wanted: impl Fn(&ListedDraft, &Storage) -> bool,
) -> bool {
    let drafts = world.resource::<Storage>().drafts().unwrap_or_else(|refusal| {
        Notices::left_alone(world, &refusal);
        Vec::new()
    });
    let open_name = world.get_resource::<KeptAs>().map(|kept_as| kept_as.name.clone());
    let mut is_held_elsewhere = false;
    for listed in drafts {
        if let Err(refusal) = &listed.draft {
            Notices::left_alone(world, refusal);
            continue;
        }
        if !is_wanted(&listed, world.resource::<Storage>())
            || open_name.as_ref() == Some(&listed.name)
        {
            continue;
        }
        let Some(kept_as) = claim_draft(world, &listed.name) else {
            is_held_elsewhere = true;
            continue;
        };
        match open_stored(world, listed, origin, Some(kept_as)) {
            Ok(()) => return true,
            Err(refusal) => Notices::left_alone(world, &refusal),
        }
    }
    if is_held_elsewhere {
        let notice = "Another editor has unsaved work open. My levels has it too.";
        world.resource_mut::<Notices>().tell(notice);
    }
    false
}

/// Claims a stored draft for this editor. Returns `None` if another editor has it open.
fn claim_draft(world: &World, name: &str) -> Option<KeptAs> {
    let hold = world.resource::<Storage>().hold_draft(name)?;
    Some(KeptAs { name: name.to_owned(), is_own: false, _hold: Some(hold) })
}

/// Opens the draft with this name in `drafts/`, or a copy of it if another editor has it open.
fn open_draft(world: &mut World, name: &str) -> Result<(), Refusal> {
    // `KeptAs` names the file of the draft that this editor has open already.
    if world.get_resource::<KeptAs>().is_some_and(|kept_as| kept_as.name == name) {
        return Ok(());
    }
    // A draft's file goes when it is saved or discarded, and gets a new name when an editor resumes
    // and edits it.
    let gone = || Refusal::new("no_file", "Another editor has taken that draft up, or ended it.");
    let mut drafts = world.resource::<Storage>().drafts()?.into_iter();
    let listed = drafts.find(|listed| listed.name == name).ok_or_else(gone)?;
    let kept_as = claim_draft(world, name);
    open_stored(world, listed, None, kept_as)
}

/// Opens a stored draft, and tells the player what state it is in. An `origin` replaces the stored
/// one. If `kept_as` is `None`, another editor has the draft open, and this editor gets a copy.
fn open_stored(
    world: &mut World,
    listed: ListedDraft,
    origin: Option<&Origin>,
    kept_as: Option<KeptAs>,
) -> Result<(), Refusal> {
    let mut kept = listed.draft?;
    if let Some(origin) = origin {
        kept.origin = origin.clone();
    }
    // A level that has a file belongs to whichever pack that file is in.
    if kept.origin.file().is_some() {
        kept.pack = pack_for(world, &kept.origin);
    }
    let origin_text = text_of(world, &kept.origin).unwrap_or_default();
    let has_file_changed =
        kept.origin.file().is_some() && !kept.base.is_empty() && origin_text != kept.base;
    let at_its_file = |refusal: Refusal| refusal.at(listed.path.display());
    let mut draft = Draft::from_kept(kept).map_err(at_its_file)?;
    // An empty base means that the text the draft began from is not known. Undo then leads to the
    // origin's present text.
    if draft.base.is_empty() {
        draft.begin_history_at(&origin_text);
    }
    let notice = if kept_as.is_none() {
        "This is a copy of the work that another editor has open."
    } else if has_file_changed {
        "Here is your draft. Its file has changed since you began it."
    } else if draft.is_modified() {
        "Here is your draft, which is not saved yet. `discard` ends it."
    } else {
        "You had undone your work on this level. Redo brings it back."
    };
    world.resource_mut::<Notices>().tell(notice);
    make_current(world, draft, kept_as);
    Ok(())
}

/// Makes this draft the open one, in place of any other, and checks it for problems. `kept_as` is
/// the draft's file in `drafts/`, if it has one.
fn make_current(world: &mut World, draft: Draft, kept_as: Option<KeptAs>) {
    keeping::put_down(world);
    world.insert_resource(draft);
    if let Some(kept_as) = kept_as {
        world.insert_resource(kept_as);
    }
    keeping::note_place(world);
    review(world);
}
