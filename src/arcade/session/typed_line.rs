//! Taking a typed line apart.

use crate::arcade::text::BYTE_ORDER_MARK;

/// The line in lower case, with one space between its words.
pub(crate) fn tidy(line: &str) -> String {
    let line = without_byte_order_marks(line);
    let words: Vec<&str> = line.split_whitespace().collect();
    words.join(" ").to_lowercase()
}

/// Replaces byte-order marks with spaces. A script that is piped in may have one on any line.
pub(super) fn without_byte_order_marks(line: &str) -> String {
    line.replace(BYTE_ORDER_MARK, " ")
}

/// The first word of a tidy line, and the rest, which may be empty.
pub(crate) fn split_first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}
