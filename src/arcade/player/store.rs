//! What the middle layer asks of a disk, and what it does when the disk says no.

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{Listed, Save, Score};
use crate::arcade::{refusal::Refusal, text::printable};

/// The largest level or settings file, in MiB.
pub(crate) const DOCUMENT_LIMIT: u64 = 1;
/// The largest save or replay, in MiB.
pub(crate) const SAVE_LIMIT: u64 = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shelf {
    Unfinished,
    Finished,
}

/// The player's files. Where there is nowhere to write, writing succeeds and does nothing.
pub(crate) trait Store: Send + Sync {
    /// Reads a text file of at most `limit` MiB, however it was encoded.
    fn read_text(&self, path: &Path, limit: u64) -> Result<String, Refusal>;
    /// Each save on a shelf, or why it cannot be read.
    fn shelf(&self, shelf: Shelf) -> Vec<Result<Listed, Refusal>>;
    /// Each stored score, or why it cannot be read.
    fn read_scores(&self) -> Vec<Result<Score, Refusal>>;

    fn writes_anything(&self) -> bool;
    fn is_recording(&self) -> bool;

    /// Says that another game is in play: a new one, or the one in this file with this text.
    fn begin(&mut self, resumed: Option<(PathBuf, String)>);
    fn write_save(&mut self, save: &Save, shelf: Shelf) -> io::Result<()>;
    /// A game that is not yet played does not replace one that is.
    fn write_record(&mut self, save: &Save, is_played: bool) -> io::Result<()>;
    fn add_score(&mut self, score: &Score) -> io::Result<()>;
    /// Sets one line of the settings file to a TOML `value`.
    fn remember(&mut self, setting: &str, value: &str) -> io::Result<()>;
}

#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Storage(pub Box<dyn Store>);

impl Storage {
    /// A save, and its text.
    pub fn read_save(&self, path: &Path) -> Result<(Save, String), Refusal> {
        let text = self.read_text(path, SAVE_LIMIT)?;
        Ok((Save::parse(&text).map_err(|refusal| refusal.at(path.display()))?, text))
    }

    /// The saves on a shelf, newest first.
    pub fn list(world: &mut World, shelf: Shelf) -> Vec<Listed> {
        let found = world.resource::<Self>().shelf(shelf);
        let mut saves = readable(world, found);
        saves.sort_by(|a, b| (b.saved_at, &b.path).cmp(&(a.saved_at, &a.path)));
        saves
    }

    pub fn scores(world: &mut World) -> Vec<Score> {
        let found = world.resource::<Self>().read_scores();
        readable(world, found)
    }

    /// Writes player data. If that fails, the player is told once and plays on.
    pub fn attempt(world: &mut World, write: impl FnOnce(&mut dyn Store) -> io::Result<()>) {
        if let Err(error) = write(world.resource_mut::<Self>().0.as_mut()) {
            let text = format!(
                "Cannot save: {error}. You can play on, but nothing is kept until that is mended."
            );
            world.resource_mut::<Notices>().tell_once("saving", text);
        }
    }

    pub fn record(world: &mut World, save: &Save, is_played: bool) {
        if let Err(error) = world.resource_mut::<Self>().write_record(save, is_played) {
            world
                .resource_mut::<Notices>()
                .tell_once("recording", format!("Cannot record: {error}. You can play on."));
        }
    }
}

fn readable<T>(world: &mut World, found: Vec<Result<T, Refusal>>) -> Vec<T> {
    found
        .into_iter()
        .filter_map(|item| item.inspect_err(|why| Notices::left_alone(world, why)).ok())
        .collect()
}

/// Faults that do not stop play, waiting for the front end to show them.
#[derive(Resource, Default)]
pub(crate) struct Notices {
    waiting: Vec<String>,
    told: HashSet<String>,
}

impl Notices {
    pub fn tell_once(&mut self, topic: &str, text: impl AsRef<str>) {
        if self.told.insert(topic.to_owned()) {
            self.waiting.push(printable(text.as_ref()));
        }
    }

    /// Names a file that cannot be used.
    pub fn left_alone(world: &mut World, why: &Refusal) {
        let text = format!("{why} The file was left as it is.");
        world.resource_mut::<Self>().tell_once(&text, &text);
    }

    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.waiting)
    }
}
