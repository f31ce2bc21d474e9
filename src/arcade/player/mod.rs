//! What belongs to the player: saves, scores and settings. `storage` puts them on disk.

mod documents;
mod drafts;
mod help;
mod ledger;
mod level_files;
mod notices;
mod packs;
mod save;
mod scores;
mod settings;
mod storage;
mod store;
mod theme;

pub(crate) use help::*;
pub(crate) use ledger::Ledger;
pub(crate) use level_files::{FileKind, Hold, LevelFiles, WholeFile};
pub(crate) use notices::Notices;
pub(crate) use packs::{Pack, whole_path};
pub(crate) use save::{Assists, Listed, Save};
pub(crate) use scores::*;
pub(crate) use settings::{Setting, Settings, Speed, with_setting};
pub(crate) use storage::Storage;
pub(crate) use store::{DOCUMENT_LIMIT, DRAFTS, SAVE_LIMIT, Shelf, Store, Write};
pub(crate) use theme::{Ink, LEAST_CONTRAST, Theme, Themes};
