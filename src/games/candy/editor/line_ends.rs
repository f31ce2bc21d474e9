//! A file has things that the editor does not see: a byte-order mark, its kind of line ends, and
//! no-break spaces. Every line that is not edited keeps them.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::arcade::text::{BYTE_ORDER_MARK, with_plain_spaces};

/// A file's byte-order mark, which may be empty, and all that follows it.
fn split_mark(written: &str) -> (&str, &str) {
    let rest = written.trim_start_matches(BYTE_ORDER_MARK);
    written.split_at(written.len() - rest.len())
}

/// The text as the rules read it: with no byte-order mark, and `\n` for every line end.
pub(super) fn plain(written: &str) -> String {
    let (_, text) = split_mark(written);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

struct WrittenLine<'a> {
    text: &'a str,
    /// The line end: `\n`, `\r\n` or `\r`. It is empty for a last line that has none.
    end: &'a str,
}

/// Splits a text into lines, each with the line end that it was written with.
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

/// Carries the edits in `edited`, a text with no byte-order mark and only `\n` for line ends, over
/// to `written`, the file's exact text. A line that is the same in both is copied from `written`,
/// so that it keeps its exact bytes.
pub(super) fn with_edits(written: &str, edited: &str) -> String {
    let (mark, written) = split_mark(written);
    let old = lines_of(written);
    let old_plain: Vec<String> = old.iter().map(|line| with_plain_spaces(line.text)).collect();
    let new: Vec<String> = edited.lines().map(str::to_owned).collect();
    // A line that has no end of its own gets the same as the file's first line.
    let usual_end = old.iter().map(|line| line.end).find(|end| !end.is_empty()).unwrap_or("\n");

    let mut result = mark.to_owned();
    // A line's end is written only when the next line comes, since the last may have none.
    let mut last_end = "";
    for change in capture_diff_slices(Algorithm::Myers, &old_plain, &new) {
        let (tag, old_range, new_range) = change.as_tag_tuple();
        for (offset, text) in new[new_range].iter().enumerate() {
            // The line that this one matches or replaces. An added line has none.
            let old_line = old[old_range.clone()].get(offset);
            result += last_end;
            result += match old_line {
                Some(line) if tag == DiffTag::Equal => line.text,
                _ => text,
            };
            last_end = match old_line {
                Some(line) if !line.end.is_empty() => line.end,
                _ => usual_end,
            };
        }
    }
    // The file ends with a line end only if it did before, or was empty.
    if old.last().is_none_or(|line| !line.end.is_empty()) {
        result += last_end;
    }
    result
}
