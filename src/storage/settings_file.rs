//! Changes one setting in the settings file, and leaves the rest of its text as it is.

use std::{io, path::Path};

use encoding_rs::Encoding;

use super::{files, paths::folder_of, text_file};
use crate::arcade::{
    player::{DOCUMENT_LIMIT, with_setting},
    text::BYTE_ORDER_MARK,
};

const TEMPLATE: &str = include_str!("../../assets/settings.toml");

/// Stores a setting's `value`, which is in TOML. A missing file is made from the template. The file
/// is written as UTF-8, with a byte-order mark if it had one.
pub(super) fn set(path: &Path, setting: &str, value: &str) -> io::Result<()> {
    let _lock = files::lock(folder_of(path))?;
    files::sweep_beside(path);
    let old = match text_file::read_document(path, DOCUMENT_LIMIT) {
        Ok(bytes) => bytes,
        Err(refusal) if refusal.code() == "no_file" => TEMPLATE.into(),
        Err(refusal) => return Err(io::Error::other(refusal.to_string().trim_end_matches('.'))),
    };
    let decoded = text_file::decode(&old);
    if decoded.is_lossy {
        let cause = format!(
            "{} is not UTF-8 text, so it is left alone. Save it again as UTF-8",
            path.display()
        );
        return Err(io::Error::other(cause));
    }
    let mut text = with_setting(&decoded.text, setting, value);
    if Encoding::for_bom(&old).is_some() {
        text.insert(0, BYTE_ORDER_MARK);
    }
    files::write(path, text)
}
