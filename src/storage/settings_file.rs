//! Changing one setting in a file, and nothing else about it.

use std::{io, path::Path};

use encoding_rs::{UTF_8, UTF_16LE, mem};

use super::{files, paths::folder_of, text_file};
use crate::arcade::player::{DOCUMENT_LIMIT, with_setting};

const TEMPLATE: &str = include_str!("../../assets/settings.toml");

pub(super) fn set(path: &Path, setting: &str, value: &str) -> io::Result<()> {
    let _lock = files::lock(folder_of(path))?;
    files::sweep_beside(path);
    let old = match text_file::read_bytes(path, DOCUMENT_LIMIT) {
        Ok(bytes) => bytes,
        Err(refusal) if refusal.code() == "no_file" => TEMPLATE.into(),
        Err(refusal) => return Err(io::Error::other(refusal.to_string().trim_end_matches('.'))),
    };
    let mark_length = encoding_rs::Encoding::for_bom(&old).map_or(0, |(_, length)| length);
    let ((mark, body), decoded) = (old.split_at(mark_length), text_file::decode(&old));
    let changed = |text: &str| with_setting(text, setting, value);
    let body: Vec<u8> = if decoded.encoding != UTF_8 {
        let unit = if decoded.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        changed(&decoded.text).encode_utf16().flat_map(unit).collect()
    } else if decoded.is_lossy {
        // Any bytes at all go through Latin-1 and back unchanged.
        mem::encode_latin1_lossy(&changed(&mem::decode_latin1(body))).into_owned()
    } else {
        changed(&decoded.text).into()
    };
    files::write(path, [mark, &body].concat())
}
