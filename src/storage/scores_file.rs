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

/// The scores, and one refusal for all the damaged lines. If `remembers`, the same lines are
/// not reported again.
pub(super) fn read(path: &Path, remembers: bool) -> (Vec<Score>, Option<Refusal>) {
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
    // A hash of the damaged lines that the player was last told of.
    let told_file = path.with_file_name(".scores-told");
    let damage = fingerprint(&skipped.join("\n")).to_string();
    if text_file::read(&told_file, 1).is_ok_and(|before| before == damage) {
        return (scores, None);
    }
    if remembers {
        // If this fails, the player is only told again.
        let _ = files::write(&told_file, damage);
    }
    let skipped =
        format!("{first} In all, {} could not be read.", counted(skipped.len() as u64, "line"));
    (scores, Some(Refusal::new(first.code(), skipped)))
}

/// Adds a whole line or nothing. Call it with the lock held.
pub(super) fn append(path: &Path, score: &Score) -> io::Result<()> {
    append_line(path, &serde_json::to_string(score)?)
}

/// The same for a line that is text already, in this file or another like it.
pub(super) fn append_line(path: &Path, line: &str) -> io::Result<()> {
    files::check_links(path)?;
    // A text editor may have saved the file as UTF-16. It is turned back into UTF-8 first.
    if is_utf_16(path) {
        files::write(path, text_file::decode(&fs::read(path)?).text)?;
    }
    files::append_line(path, line).map_err(about(path))
}

fn is_utf_16(path: &Path) -> bool {
    let mut start = [0; 2];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && text_file::decode(&start).encoding != UTF_8
}
