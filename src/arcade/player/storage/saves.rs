//! Listing, reading and deleting saves. A save that waits to be written has no file yet, so it is
//! listed under a made-up path.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use jiff::Timestamp;

use super::Storage;
use crate::arcade::{
    player::{ListedSave, Notices, SAVE_LIMIT, Save, Shelf, Write, cannot},
    refusal::Refusal,
};

/// How many files that cannot be read are named one by one.
const FAULTS_NAMED: usize = 5;
/// The made-up folder of the games that are not yet written.
const UNSAVED: &str = "(unsaved)";

/// The path under which a game is listed while it waits to be written.
fn made_up_path(id: &str, saved_at: Timestamp) -> PathBuf {
    Path::new(UNSAVED).join(format!("{id} at {saved_at}"))
}

/// A game that a waiting write will put on a shelf.
struct UnwrittenSave<'a> {
    save: &'a Save,
    shelf: Shelf,
    path: PathBuf,
}

impl<'a> UnwrittenSave<'a> {
    /// The game that this write stores, or `None` if it is no save or replay.
    fn of(write: &'a Write) -> Option<Self> {
        let (save, shelf) = match write {
            Write::Save(save, shelf) => (save, *shelf),
            Write::Replay(save) => (save, Shelf::Finished),
            _ => return None,
        };
        Some(Self { save, shelf, path: made_up_path(&save.id, save.saved_at) })
    }
}

impl Storage {
    /// The saves and replays that wait to be written, oldest first.
    fn unwritten_saves(&self) -> impl DoubleEndedIterator<Item = UnwrittenSave<'_>> {
        self.unwritten.iter().filter_map(UnwrittenSave::of)
    }

    /// A save, and the text of its file unless it is still unwritten.
    pub fn read_save(&self, path: &Path) -> Result<(Save, Option<String>), Refusal> {
        if let Some(unwritten) = self.unwritten_saves().find(|unwritten| unwritten.path == path) {
            return Ok((unwritten.save.clone(), None));
        }
        let text = self.read_text(path, SAVE_LIMIT)?;
        let save = Save::parse(&text).map_err(|refusal| refusal.at(path.display()))?;
        Ok((save, Some(text)))
    }

    /// Turns the made-up path of an unwritten game into its real one, if it has been written since.
    /// Any other path is returned as it is.
    pub fn written_to(&self, path: &Path) -> PathBuf {
        if path.starts_with(UNSAVED) {
            for shelf in [Shelf::Unfinished, Shelf::Finished] {
                for save in self.readable_saves(shelf) {
                    if made_up_path(&save.id, save.saved_at) == path {
                        return save.path;
                    }
                }
            }
        }
        path.to_owned()
    }

    /// The saves on a shelf, newest first. The player is told of any that cannot be read.
    pub fn list(world: &mut World, shelf: Shelf) -> Result<Vec<ListedSave>, Refusal> {
        let (saves, faults) = world.resource::<Self>().saves_and_faults(shelf)?;
        for fault in faults.iter().take(FAULTS_NAMED) {
            Notices::left_alone(world, fault);
        }
        if faults.len() > FAULTS_NAMED {
            let more = format!("{} more files there cannot be read.", faults.len() - FAULTS_NAMED);
            world.resource_mut::<Notices>().tell_once(&more);
        }
        Ok(saves)
    }

    /// The saves on a shelf, newest first, and a refusal for each file that cannot be read.
    fn saves_and_faults(&self, shelf: Shelf) -> Result<(Vec<ListedSave>, Vec<Refusal>), Refusal> {
        let mut saves = Vec::new();
        for unwritten in self.unwritten_saves().rev() {
            if unwritten.shelf == shelf
                && let Ok(listed) = ListedSave::parse(unwritten.path, &unwritten.save.to_text())
            {
                saves.push(listed);
            }
        }
        // An unreadable folder is an error only if there are no unwritten saves to list.
        let on_disk = match self.shelf(shelf) {
            Err(refusal) if saves.is_empty() => return Err(refusal),
            on_disk => on_disk.unwrap_or_default(),
        };
        let mut written = Vec::new();
        let mut faults = Vec::new();
        for listed in on_disk {
            match listed {
                // This file is out of date, so it is left out.
                Ok(listed) if shelf == Shelf::Unfinished && self.has_newer_save(&listed.id) => {}
                Ok(listed) => written.push(listed),
                Err(fault) => faults.push(fault),
            }
        }
        // Comparing `b` with `a` puts the newest first.
        written.sort_by(|a, b| (b.order(), &b.path).cmp(&(a.order(), &a.path)));
        saves.append(&mut written);
        Ok((saves, faults))
    }

    /// Whether a save of this game waits to be written, which makes the one on the disk stale.
    fn has_newer_save(&self, id: &str) -> bool {
        self.unwritten.iter().any(|write| match write {
            Write::Save(save, _) | Write::Replay(save) => save.id == id,
            _ => false,
        })
    }

    /// Deletes a save or replay that a list has named, whether or not it has been written.
    pub fn delete_game(&mut self, path: &Path) -> Result<(), Refusal> {
        let writes_this_game =
            |write: &Write| UnwrittenSave::of(write).is_some_and(|save| save.path == path);
        if let Some(at) = self.unwritten.iter().position(writes_this_game) {
            if let Write::Save(save, _) = self.unwritten.remove(at) {
                // An older save of the game may be on the disk, and must go too.
                self.unwritten.push(Write::RemoveSave(save.id));
            }
            return Ok(());
        }
        // The game may have been written since it was listed under a made-up path.
        let path = self.written_to(path);
        self.delete(&path).map_err(cannot("delete"))
    }
}
