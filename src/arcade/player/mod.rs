//! What belongs to the player: saves, scores and settings. `storage` puts them on disk.

mod backup;
mod collection;
mod documents;
mod feats;
mod help;
mod levels;
mod notices;
mod records;
mod save;
mod score_page;
mod scores;
mod settings;
mod stats;
mod storage;
mod store;
mod theme;

pub(crate) use backup::{BACKUP_LIMIT, Backup, Receipt, note_backup, remind_to_back_up};
pub(crate) use feats::{feats_completed_by, feats_done, note_feats};
pub(crate) use help::*;
pub(crate) use levels::*;
pub(crate) use notices::Notices;
pub(crate) use records::Records;
pub(crate) use save::{Assists, ListedSave, Save};
pub(crate) use score_page::score_lines;
pub(crate) use scores::*;
pub(crate) use settings::{Setting, Settings, Speed, with_setting};
pub(crate) use stats::stats_plugin;
pub(crate) use storage::Storage;
pub(crate) use store::{DOCUMENT_LIMIT, DRAFT_LIMIT, DRAFTS, SAVE_LIMIT, Shelf, Store, Write};
pub(crate) use theme::{Ink, LEAST_CONTRAST, Theme, Themes};
