//! What belongs to the player: saves, scores, settings and keys. `storage` puts them on disk.

mod keys;
mod save;
mod scores;
mod settings;
mod store;

pub(crate) use keys::{Action, Binding, Key, Scope, common_bindings};
pub(crate) use save::{Assists, Listed, Save};
pub(crate) use scores::{Score, ranked, score_lines};
pub(crate) use settings::{Settings, Speed, TEXT_SIZES, ThemeName, with_setting};
pub(crate) use store::{DOCUMENT_LIMIT, Notices, SAVE_LIMIT, Shelf, Storage, Store};
