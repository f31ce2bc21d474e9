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
    text::shown_place,
};
use disk::{Disk, Folders};

/// How many wrong lines of the settings are named one by one.
const FAULTS_NAMED: usize = 20;

/// Gives every world a `Storage` that can read level files, but keeps no saves, scores or settings.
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
    /// Keeps the player's files in a folder of your own, as `--data-dir` does.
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
    /// Whether the player's data must not be changed.
    pub read_only: bool,
    /// The file that `--record` names.
    pub record: Option<PathBuf>,
}

impl Places {
    /// The folders for this run's data and settings, or `None` if no folder was given and the user
    /// has no home folder.
    fn folders(&self) -> Option<Folders> {
        if let Some(folder) = &self.data_dir {
            return Some(Folders::new(folder, folder));
        }
        let [data, config] = files::usual_folders()?;
        Some(Folders::new(&data, &config))
    }
}

/// Connects the world to the player's files, and loads the settings.
pub(crate) fn attach(world: &mut World, places: &Places) -> Result<(), Refusal> {
    attach_disk(world, places)?;
    if let Some(folders) = places.folders() {
        load_settings(world, &folders.settings);
    } else {
        // There is no settings file. Parsing no text still fills in the default keys.
        let (defaults, _) = Settings::parse("", &world.resource::<Registry>().bindings, default());
        world.insert_resource(defaults);
    }
    Ok(())
}

/// Connects the world to the player's files, and leaves its settings as they are.
pub(crate) fn attach_disk(world: &mut World, places: &Places) -> Result<(), Refusal> {
    let mut disk = Disk::new(places.folders(), !places.read_only);
    if let Some(path) = &places.record {
        disk.record_to(path)?;
    }
    world.insert_resource(Storage::new(disk));
    Ok(())
}

/// Loads the settings file and the themes beside it. Any fault in them becomes a notice.
fn load_settings(world: &mut World, file: &Path) {
    let text = match text_file::read_document(file, DOCUMENT_LIMIT) {
        Ok(bytes) => text_file::decode(&bytes).text,
        Err(refusal) if refusal.code() == "no_file" => String::new(),
        Err(refusal) => {
            Notices::left_alone(world, &refusal);
            String::new()
        }
    };
    let (themes, bad_themes) = themes::load(&file.with_file_name("themes"));
    for refusal in &bad_themes {
        Notices::left_alone(world, refusal);
    }
    let (settings, faults) = Settings::parse(&text, &world.resource::<Registry>().bindings, themes);
    world.insert_resource(settings);

    let mut notices = world.resource_mut::<Notices>();
    let file = shown_place(file.display());
    for (line, cause) in faults.iter().take(FAULTS_NAMED) {
        notices.tell_once(&format!("{file}, line {line}: {cause} It was skipped."));
    }
    if faults.len() > FAULTS_NAMED {
        let more = faults.len() - FAULTS_NAMED;
        notices.tell_once(&format!("{file}: {more} more lines were skipped."));
    }
}
