//! `scores.jsonl`: one result a line, only ever added to.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use encoding_rs::UTF_8;

use super::{files, paths::about, text_file};
use crate::arcade::{
    player::Score,
    refusal::Refusal,
    text::{counted, fingerprint},
};

/// Returns the scores, and one refusal for all the damaged lines. With `mark_as_told`, those lines
/// are noted on the disk, and later calls do not report them again.
pub(super) fn read(path: &Path, mark_as_told: bool) -> (Vec<Score>, Option<Refusal>) {
    let text = match text_file::read_bytes(path, text_file::NO_LIMIT) {
        Ok(bytes) => text_file::decode(&bytes).text,
        Err(refusal) if refusal.code() == "no_file" => return (Vec::new(), None),
        Err(refusal) => return (Vec::new(), Some(refusal)),
    };
    let mut scores = Vec::new();
    let mut skipped = Vec::new();
    let mut first_fault = None;
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        match Score::parse(line) {
            Ok(score) => scores.push(score),
            Err(why) => {
                first_fault
                    .get_or_insert_with(|| why.at(format!("{}, line {number}", path.display())));
                skipped.push(line);
            }
        }
    }
    let Some(first) = first_fault else { return (scores, None) };
    // This file holds a hash of the damaged lines that the player was last told of.
    let told_file = path.with_file_name(".scores-told");
    let damage = fingerprint(&skipped.join("\n")).to_string();
    if text_file::read(&told_file, text_file::NOTE_LIMIT).is_ok_and(|before| before == damage) {
        return (scores, None);
    }
    if mark_as_told {
        // If this fails, the player is only told again.
        let _ = files::write(&told_file, damage);
    }
    let message =
        format!("{first} In all, {} could not be read.", counted(skipped.len() as u64, "line"));
    (scores, Some(Refusal::new(first.code(), message)))
}

/// Appends a score as one whole line, or fails and adds nothing. Lock the data folder first.
pub(super) fn append(path: &Path, score: &Score) -> io::Result<()> {
    append_line(path, &serde_json::to_string(score)?)
}

/// Appends a whole line to any file that is only ever added to. Lock the data folder first.
pub(super) fn append_line(path: &Path, line: &str) -> io::Result<()> {
    files::check_links(path)?;
    // A text editor may have saved the file as UTF-16. It is turned back into UTF-8 first.
    if is_utf_16(path) {
        files::write(path, text_file::decode(&fs::read(path)?).text)?;
    }
    files::append_line(path, line).map_err(about(path))
}

/// Whether the file starts with the two-byte mark of UTF-16. False if it cannot be read.
fn is_utf_16(path: &Path) -> bool {
    let mut start = [0; 2];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && text_file::decode(&start).encoding != UTF_8
}
