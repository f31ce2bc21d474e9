//! What belongs to the player: saves, scores and settings. `storage` puts them on disk.

mod documents;
mod save;
mod scores;
mod settings;
mod store;

pub(crate) use save::{Assists, Listed, Save};
pub(crate) use scores::{Score, ranked, score_lines, table_with};
pub(crate) use settings::{Settings, Speed, TEXT_SIZES, ThemeName, with_setting};
pub(crate) use store::{DOCUMENT_LIMIT, Notices, SAVE_LIMIT, Shelf, Storage, Store};
