//! The one place that turns a file into text, however an editor saved it.

use std::{io::ErrorKind, path::Path};

use encoding_rs::{Encoding, UTF_8};

use super::files;
use crate::arcade::{
    refusal::Refusal,
    text::{in_words, strip_byte_order_mark},
};

/// A size limit in MiB that is never reached, for files that grow with play.
pub(super) const NO_LIMIT: u64 = 1 << 40;

/// The size limit in MiB for a small file that the program writes for itself.
pub(super) const NOTE_LIMIT: u64 = 1;

const NOT_UTF_8: &str = "this is not UTF-8 text. Save it again as UTF-8.";

/// A file's text, with no byte-order mark.
pub(super) struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
    /// Whether some bytes were invalid, and were replaced by U+FFFD.
    pub is_lossy: bool,
}

/// Turns a file's bytes into text. It never fails: invalid bytes are replaced.
pub(super) fn decode(bytes: &[u8]) -> Decoded {
    // Despite its name, this also reads UTF-16 that starts with a byte-order mark.
    let (text, encoding, is_lossy) = UTF_8.decode(bytes);
    Decoded { text: strip_byte_order_mark(&text).to_owned(), encoding, is_lossy }
}

/// Reads a text file of at most `limit` MiB, and turns every line end into `\n`. Bytes that are not
/// valid text are refused, unless they are in a `#` comment.
pub(super) fn read(path: &Path, limit: u64) -> Result<String, Refusal> {
    let Decoded { mut text, is_lossy, .. } = decode(&read_document(path, limit)?);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if is_lossy && let Some(at) = text.lines().position(has_invalid_text) {
        let place = format!("{}, line {}", path.display(), at + 1);
        return Err(Refusal::new("bad_file", NOT_UTF_8).at(place));
    }
    Ok(text)
}

/// Whether a decoded line had invalid bytes outside a `#` comment.
fn has_invalid_text(line: &str) -> bool {
    let Some((before, _)) = line.split_once(char::REPLACEMENT_CHARACTER) else { return false };
    // A `#` within quotes starts no comment. Every second part of the split is within quotes.
    let mut outside_quotes = before.split('"').step_by(2);
    !outside_quotes.any(|part| part.contains('#'))
}

/// Reads the bytes of a file that people edit. UTF-16 with no byte-order mark is refused, since it
/// would decode as nonsense.
pub(super) fn read_document(path: &Path, limit: u64) -> Result<Vec<u8>, Refusal> {
    let bytes = read_bytes(path, limit)?;
    // In UTF-16, an ASCII letter has a zero byte before or after it.
    if matches!(bytes[..], [1..=0x7f, 0, ..] | [0, 1..=0x7f, ..]) {
        return Err(Refusal::new("bad_file", NOT_UTF_8).at(path.display()));
    }
    Ok(bytes)
}

/// Reads a file of at most `limit` MiB. The refusal for a missing file has the code `no_file`.
pub(super) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Refusal> {
    let refuse = |code, cause: String| Refusal::new(code, cause).at(path.display());
    // The shift turns MiB into bytes.
    files::read(path, limit << 20).map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge => {
            refuse("bad_file", format!("it is larger than the limit of {limit} MiB."))
        }
        ErrorKind::NotFound | ErrorKind::NotADirectory => match files::check_links(path) {
            Ok(()) => refuse("no_file", "there is no such file.".to_owned()),
            Err(link) => refuse("bad_file", format!("it cannot be read: {link}.")),
        },
        _ => refuse("bad_file", format!("it cannot be read: {}.", in_words(&error))),
    })
}
