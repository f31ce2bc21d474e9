//! Reads and writes the player's files. `docs/formats.md` says where they are and what they hold.

#[cfg(not(target_family = "wasm"))]
mod atomic;
mod disk;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod files;
mod level_files;
mod paths;
mod scores_file;
mod settings_file;
#[cfg(test)]
mod tests;
mod text_file;
mod themes;

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::arcade::{
    player::{DOCUMENT_LIMIT, Notices, Settings, Storage},
    refusal::Refusal,
    registry::Registry,
};
use disk::{Disk, Folders};

/// How many wrong lines of the settings are named one by one.
const FAULTS_NAMED: usize = 20;

/// Gives every world a disk that can read a level, but has no folder of the player's.
pub(crate) struct FileReaderPlugin;

impl Plugin for FileReaderPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Storage::new(Disk::default()));
    }
}

/// Keeps the player's saves, scores and settings in files. Without it nothing is kept.
///
/// By default it shares the `glyphcade` program's folders.
#[derive(Debug, Clone, Default)]
pub struct SavedFilesPlugin {
    folder: Option<PathBuf>,
}

impl SavedFilesPlugin {
    /// Keeps them in a folder of your own, as `--data-dir` does.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()) }
    }
}

impl Plugin for SavedFilesPlugin {
    fn build(&self, app: &mut App) {
        let places = Places { data_dir: self.folder.clone(), ..default() };
        attach(app.world_mut(), &places).expect("only a file to record to can be refused");
    }
}

/// Where this run keeps things.
#[derive(Clone, Default)]
pub(crate) struct Places {
    /// `None` for the platform's usual folders.
    pub data_dir: Option<PathBuf>,
    pub read_only: bool,
    pub record: Option<PathBuf>,
}

impl Places {
    fn folders(&self) -> Option<Folders> {
        let usual = || files::usual_folders().map(|[data, config]| Folders::new(&data, &config));
        self.data_dir.as_ref().map(|dir| Folders::new(dir, dir)).or_else(usual)
    }
}

/// Connects the world to the player's files, and loads the settings.
pub(crate) fn attach(world: &mut World, places: &Places) -> Result<(), Refusal> {
    attach_disk(world, places)?;
    load_settings(world, places.folders().map(|folders| folders.settings).as_deref());
    Ok(())
}

/// The same without the settings.
pub(crate) fn attach_disk(world: &mut World, places: &Places) -> Result<(), Refusal> {
    let mut disk = Disk::new(places.folders(), !places.read_only);
    if let Some(path) = &places.record {
        disk.record_to(path)?;
    }
    world.insert_resource(Storage::new(disk));
    Ok(())
}

fn load_settings(world: &mut World, file: Option<&Path>) {
    let text = match file.map(|file| text_file::read_document(file, DOCUMENT_LIMIT)) {
        Some(Ok(bytes)) => text_file::decode(&bytes).text,
        Some(Err(refusal)) if refusal.code() != "no_file" => {
            Notices::left_alone(world, &refusal);
            String::new()
        }
        _ => String::new(),
    };
    let themes =
        file.map_or_else(default, |file| themes::load(world, &file.with_file_name("themes")));
    let (settings, faults) = Settings::parse(&text, &world.resource::<Registry>().bindings, themes);
    world.insert_resource(settings);
    let file = file.unwrap_or(Path::new("")).display();
    let named = faults
        .iter()
        .take(FAULTS_NAMED)
        .map(|(line, cause)| format!("{file}, line {line}: {cause} It was skipped."));
    let more = (faults.len() > FAULTS_NAMED)
        .then(|| format!("{file}: {} more lines were skipped.", faults.len() - FAULTS_NAMED));
    for text in named.chain(more) {
        world.resource_mut::<Notices>().tell_once(&text);
    }
}
