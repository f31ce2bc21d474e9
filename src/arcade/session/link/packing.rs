//! A level's text in a link: compressed after `z=`, or spelt out after `text=`.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};
use toml::de::DeTable;

use super::bad_link;
use crate::arcade::{player::DOCUMENT_LIMIT, refusal::Refusal, text::with_plain_spaces};

const BEST_COMPRESSION: u8 = 9;
/// The longest level, in bytes. A level file has the same limit.
const TEXT_LIMIT: usize = DOCUMENT_LIMIT as usize * 1024 * 1024;

fn too_large() -> Refusal {
    bad_link(format!("its level is larger than the limit of {DOCUMENT_LIMIT} MiB."))
}

/// Compresses a level's text, and encodes it in characters that are safe in a link.
pub(super) fn pack(text: &str) -> Result<String, Refusal> {
    if text.len() > TEXT_LIMIT {
        return Err(too_large());
    }
    Ok(BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), BEST_COMPRESSION)))
}

/// Reverses [`pack`]. Zlib has a checksum, so a link that was cut or altered is refused here.
pub(super) fn unpack(packed: &str) -> Result<String, Refusal> {
    let damaged = || bad_link("it is damaged: part of it is missing or changed. Ask for it again.");
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    match decompress_to_vec_zlib_with_limit(&bytes, TEXT_LIMIT) {
        Ok(text) => String::from_utf8(text).map_err(|_| damaged()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(too_large()),
        Err(_) => Err(damaged()),
    }
}

/// Refuses a level that is not valid TOML. Plain text in a link has no checksum, so broken syntax
/// is the only sign that the link was cut short.
pub(super) fn check_syntax(level: &str) -> Result<(), Refusal> {
    let level = with_plain_spaces(level);
    let Err(error) = DeTable::parse(&level) else { return Ok(()) };
    let error_start = error.span().unwrap_or_default().start;
    let before_error = level.bytes().take(error_start);
    let line = before_error.filter(|byte| *byte == b'\n').count() + 1;
    let cause = error.message().trim();
    Err(bad_link(format!(
        "it is damaged, and may have been cut short. Its level fails at line {line}: {cause}."
    )))
}
