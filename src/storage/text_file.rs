//! The one place that turns a file into text, however an editor saved it.

use std::{io::ErrorKind, path::Path};

use encoding_rs::{Encoding, UTF_8};

use super::files;
use crate::arcade::{
    refusal::Refusal,
    text::{in_words, strip_byte_order_mark},
};

/// In MiB, for a file that grows with play: more than any disk holds.
pub(super) const NO_LIMIT: u64 = 1 << 40;

const NOT_UTF_8: &str = "this is not UTF-8 text. Save it again as UTF-8.";

/// A file's text, with no byte-order mark.
pub(super) struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
    /// Whether some bytes were no text, and became U+FFFD.
    pub is_lossy: bool,
}

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    // This reads UTF-16 too, if it has its mark.
    let (text, encoding, is_lossy) = UTF_8.decode(bytes);
    Decoded { text: strip_byte_order_mark(&text).to_owned(), encoding, is_lossy }
}

/// Reads at most `limit` MiB, with plain line ends. Bytes that are not valid text are refused,
/// unless they are in a `#` comment.
pub(super) fn read(path: &Path, limit: u64) -> Result<String, Refusal> {
    let Decoded { mut text, is_lossy, .. } = decode(&read_document(path, limit)?);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if is_lossy && let Some(at) = text.lines().position(is_spoiled) {
        let place = format!("{}, line {}", path.display(), at + 1);
        return Err(Refusal::new("bad_file", NOT_UTF_8).at(place));
    }
    Ok(text)
}

/// Whether a line has bytes that were no text, before any comment.
fn is_spoiled(line: &str) -> bool {
    let Some((before, _)) = line.split_once(char::REPLACEMENT_CHARACTER) else { return false };
    let mut outside_quotes = before.split('"').step_by(2);
    !outside_quotes.any(|part| part.contains('#'))
}

/// Reads a file that people edit. UTF-16 with no mark is refused, since it would decode as nonsense.
pub(super) fn read_document(path: &Path, limit: u64) -> Result<Vec<u8>, Refusal> {
    let bytes = read_bytes(path, limit)?;
    // In UTF-16, an ASCII letter has a zero byte before or after it.
    if matches!(bytes[..], [1..=0x7f, 0, ..] | [0, 1..=0x7f, ..]) {
        return Err(Refusal::new("bad_file", NOT_UTF_8).at(path.display()));
    }
    Ok(bytes)
}

pub(super) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Refusal> {
    let refuse = |code, cause: String| Refusal::new(code, cause).at(path.display());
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
