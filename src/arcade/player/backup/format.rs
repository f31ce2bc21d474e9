//! A backup as text, and the checks that such a text must pass.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::kinds::{check, pack_of};
use crate::arcade::{
    refusal::Refusal,
    text::{damage_in_words, grouped, quoted, strip_byte_order_mark},
};

const FORMAT: &str = "glyphcade-backup";
const VERSION: u64 = 1;
/// The largest backup, in MiB.
pub(crate) const BACKUP_LIMIT: u64 = 64;
const MOST_FILES: usize = 50_000;

/// The contents of a backup. Every file in it has passed [`check`].
#[derive(Serialize, Deserialize)]
pub(crate) struct Backup {
    format: String,
    version: u64,
    /// The name of the pack, if that is all that it holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) pack: Option<String>,
    /// Each file's text, by its relative path, such as `levels/sweets/moat.toml`.
    pub(super) files: BTreeMap<String, String>,
}

impl Backup {
    pub(super) fn empty() -> Self {
        Self { format: FORMAT.to_owned(), version: VERSION, pack: None, files: BTreeMap::new() }
    }

    /// The backup as JSON. Refuses a backup that is too large to be restored.
    pub fn to_text(&self) -> Result<String, Refusal> {
        let text = serde_json::to_string_pretty(self).expect("it is all text") + "\n";
        check_size(&text).and_then(|()| self.check_count()).map_err(|too_much| {
            let message = format!("No backup was made: {too_much} Delete games under Replays.");
            Refusal::new("bad_file", message)
        })?;
        Ok(text)
    }

    /// Reads a backup, and checks all of it.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        check_size(text)?;
        let mut backup = Self::read(strip_byte_order_mark(text))?;
        backup.check_count()?;
        let pack_folder = backup.pack.as_ref().map(|pack| format!("levels/{pack}"));
        for (name, text) in &mut backup.files {
            // Reading a file from the disk makes these same changes. Making them here lets a second
            // restore see that the file is there already.
            *text = strip_byte_order_mark(text).replace("\r\n", "\n").replace('\r', "\n");
            let refuse = |cause: &str| {
                let message = format!("it holds {}, which is refused: {cause}", quoted(name));
                Refusal::new("bad_file", message)
            };
            check(name, text).map_err(|refusal| refuse(&refusal.to_string()))?;
            if pack_folder.is_some() && pack_of(name) != pack_folder.as_deref() {
                return Err(refuse("it is no part of the pack."));
            }
        }
        Ok(backup)
    }

    /// Parses the JSON. The format and version are checked first, so that a backup from a newer
    /// version is not reported as damaged.
    fn read(text: &str) -> Result<Self, Refusal> {
        #[derive(Deserialize)]
        struct Stamp {
            format: String,
            version: u64,
        }
        let damaged = |error: serde_json::Error| {
            let cause = format!("it is damaged, or not a backup: {}.", damage_in_words(&error));
            Refusal::new("bad_file", cause)
        };
        let Stamp { format, version } = serde_json::from_str(text).map_err(damaged)?;
        if format != FORMAT || version == 0 {
            return Err(Refusal::new("bad_file", "it is not a backup."));
        }
        if version > VERSION {
            let cause = format!(
                "it was made by a newer version of Glyphcade (format {version}; this one reads up to {VERSION})."
            );
            return Err(Refusal::new("newer_version", cause));
        }
        serde_json::from_str(text).map_err(damaged)
    }

    /// Refuses a backup that has too many files.
    fn check_count(&self) -> Result<(), Refusal> {
        if self.files.len() <= MOST_FILES {
            return Ok(());
        }
        let cause = format!("it has more than the limit of {} files.", grouped(MOST_FILES as u64));
        Err(Refusal::new("bad_file", cause))
    }
}

/// Refuses a backup's text if it is over [`BACKUP_LIMIT`].
fn check_size(text: &str) -> Result<(), Refusal> {
    // The shift turns MiB into bytes.
    if text.len() as u64 <= BACKUP_LIMIT << 20 {
        return Ok(());
    }
    Err(Refusal::new("bad_file", format!("it is larger than the limit of {BACKUP_LIMIT} MiB.")))
}
