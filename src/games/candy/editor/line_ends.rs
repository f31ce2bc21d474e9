//! A file has things that the editor does not see: a byte-order mark, its kind of line ends, and
//! no-break spaces. Every line that is not edited keeps them.

use similar::{Algorithm, DiffTag, capture_diff_slices};

const MARK: char = '\u{feff}';

/// The text as the rules read it.
pub(super) fn plain(written: &str) -> String {
    written.trim_start_matches(MARK).replace("\r\n", "\n").replace('\r', "\n")
}

struct WrittenLine<'a> {
    text: &'a str,
    /// Empty for a last line that has none.
    end: &'a str,
}

fn lines_of(mut rest: &str) -> Vec<WrittenLine<'_>> {
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let (text, after) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
        let end_length = if after.starts_with("\r\n") { 2 } else { after.len().min(1) };
        lines.push(WrittenLine { text, end: &after[..end_length] });
        rest = &after[end_length..];
    }
    lines
}

/// The file as it is `written`, with those lines changed in which the plain text `edited` differs.
pub(super) fn with_edits(written: &str, edited: &str) -> String {
    let old = lines_of(written.trim_start_matches(MARK));
    let seen: Vec<String> = old.iter().map(|line| line.text.replace('\u{a0}', " ")).collect();
    let new: Vec<String> = edited.lines().map(|line| line.replace('\u{a0}', " ")).collect();
    let usual_end = old.iter().map(|line| line.end).find(|end| !end.is_empty()).unwrap_or("\n");

    let mut result = if written.starts_with(MARK) { MARK.to_string() } else { String::new() };
    let mut last_end = "";
    for change in capture_diff_slices(Algorithm::Myers, &seen, &new) {
        let (tag, old_range, new_range) = change.as_tag_tuple();
        for (step, text) in new[new_range].iter().enumerate() {
            let before = old[old_range.clone()].get(step);
            result += last_end;
            result += match before {
                Some(line) if tag == DiffTag::Equal => line.text,
                _ => text,
            };
            last_end =
                before.map(|line| line.end).filter(|end| !end.is_empty()).unwrap_or(usual_end);
        }
    }
    if old.last().is_none_or(|line| !line.end.is_empty()) {
        result += last_end;
    }
    result
}
