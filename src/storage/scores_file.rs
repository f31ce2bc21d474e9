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

/// The scores, and one refusal for all the lines that are none. If `remembers`, the same lines are
/// not reported again.
pub(super) fn read(path: &Path, remembers: bool) -> (Vec<Score>, Option<Refusal>) {
    let text = match text_file::read_bytes(path, text_file::NO_LIMIT) {
        Ok(bytes) => text_file::decode(&bytes).text,
        Err(refusal) => return (Vec::new(), (refusal.code() != "no_file").then_some(refusal)),
    };
    let (mut scores, mut skipped, mut first_fault) = (Vec::new(), Vec::new(), None);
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
    let (told_file, told) =
        (path.with_file_name(".scores-told"), fingerprint(&skipped.join("\n")).to_string());
    if text_file::read(&told_file, 1).is_ok_and(|before| before == told) {
        return (scores, None);
    }
    if remembers {
        // If this fails, the player is only told again.
        let _ = files::write(&told_file, told);
    }
    let skipped =
        format!("{first} In all, {} could not be read.", counted(skipped.len() as u64, "line"));
    (scores, Some(Refusal::new(first.code(), skipped)))
}

/// Adds a whole line or nothing. Call it with the lock held.
pub(super) fn append(path: &Path, score: &Score) -> io::Result<()> {
    files::check_links(path)?;
    let mut start = [0; 2];
    let was_saved_by_hand =
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && text_file::decode(&start).encoding != UTF_8;
    if was_saved_by_hand {
        files::write(path, text_file::decode(&fs::read(path)?).text)?;
    }
    files::append_line(path, &serde_json::to_string(score)?).map_err(about(path))
}
