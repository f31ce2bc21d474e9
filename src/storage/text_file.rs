//! The one place that turns a file into text, however an editor saved it.

use std::{
    fs::File,
    io::{ErrorKind, Read},
    path::Path,
};

use crate::arcade::refusal::Refusal;

/// Reads at most `limit` MiB, and returns text with plain line ends and no byte-order mark.
pub(super) fn read(path: &Path, limit: u64) -> Result<String, Refusal> {
    let bytes = read_bytes(path, limit)?;
    let text = decode(bytes).ok_or_else(|| {
        Refusal::new("bad_file", "it is not UTF-8 or UTF-16 text. Save it again as UTF-8.")
            .at(path.display())
    })?;
    let text = text.trim_start_matches('\u{feff}');
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    })
}

pub(super) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Refusal> {
    let refuse = |code, cause: String| Refusal::new(code, cause).at(path.display());
    let too_large = || refuse("bad_file", format!("it is larger than the limit of {limit} MiB."));
    let unreadable = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => {
            refuse("no_file", "there is no such file.".to_owned())
        }
        _ => refuse("bad_file", format!("it cannot be read: {error}.")),
    };
    let (file, most, mut bytes) = (File::open(path).map_err(unreadable)?, limit << 20, Vec::new());
    if file.metadata().is_ok_and(|metadata| metadata.len() > most) {
        return Err(too_large());
    }
    // A pipe has no length to check first.
    file.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
}

fn decode(bytes: Vec<u8>) -> Option<String> {
    // Without a byte-order mark, UTF-16 shows by the zero beside its first letter.
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => return String::from_utf8(bytes).ok(),
    };
    let (pairs, []) = bytes.as_chunks::<2>() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}
