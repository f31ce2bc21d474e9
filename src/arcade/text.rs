//! Putting numbers, errors and what people typed into words that are fit to show.

use std::{
    fmt::Display,
    io::{self, Write},
};

/// The longest line that may be typed, in bytes.
pub(crate) const LINE_LIMIT: usize = 4096;

/// What some editors put at the start of a file, to name its encoding.
pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';

pub(crate) fn strip_byte_order_mark(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
}

/// Comes with text that is copied from a web page. TOML does not take it for a space.
pub(crate) const NO_BREAK_SPACE: char = '\u{a0}';

/// The text with a plain space for each no-break space, so that it can be parsed as TOML.
pub(crate) fn with_plain_spaces(text: &str) -> String {
    text.replace(NO_BREAK_SPACE, " ")
}

/// Writes a number with commas between thousands, as all screens do.
pub fn grouped(number: u64) -> String {
    let mut digits = number.to_string();
    // This goes from the right, so that a comma does not shift the places still to come.
    let mut digits_before_comma = digits.len();
    while digits_before_comma > 3 {
        digits_before_comma -= 3;
        digits.insert(digits_before_comma, ',');
    }
    digits
}

/// A number with its noun, which takes an "s" unless the number is 1: "1 move", "2 moves".
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A few words about a level or a pack, followed by who made it, if `author` is not empty.
pub(crate) fn with_author(about: String, author: &str) -> String {
    let author = shortened(printable(author).trim(), 48);
    match (about.is_empty(), author.is_empty()) {
        (_, true) => about,
        (true, false) => format!("by {author}"),
        (false, false) => format!("{about} (by {author})"),
    }
}

/// This many stars out of three, such as "★★☆".
pub fn star_signs(stars: u8) -> String {
    let earned = usize::from(stars.min(3));
    "★".repeat(earned) + &"☆".repeat(3 - earned)
}

/// A chart with one bar for each value, such as "▁▃█▂". The largest gets the full height.
pub(crate) fn bars(values: &[u64]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let largest = values.iter().copied().max().unwrap_or_default().max(1);
    let tallest = (BARS.len() - 1) as f64;
    let height_of = |value: u64| (value as f64 / largest as f64 * tallest).round() as usize;
    values.iter().map(|value| BARS[height_of(*value)]).collect()
}

/// The items as a list in a sentence: "a, b and c".
pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// The text with nothing left that could steer a terminal or break a line.
pub(crate) fn printable(text: &str) -> String {
    let shown = |character: char| match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        // These change the direction of the text that follows.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '?',
        _ if character.is_control() => '?',
        _ => character,
    };
    text.chars().map(shown).collect()
}

/// At most `limit` characters of the text, ending in dots if some were cut.
pub(crate) fn shortened(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    text.chars().take(limit.saturating_sub(3)).chain("...".chars()).collect()
}

/// Someone's input as a message quotes it: in backticks, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 40))
}

/// An option's name as a message shows it, which is how the player gives it: `--seed` on the
/// command line, but `seed` on the web, where options are part of a link such as `?seed=7`.
pub(crate) fn flag(name: &str) -> String {
    if cfg!(target_family = "wasm") { format!("`{name}`") } else { format!("--{name}") }
}

/// A sentence of advice for a word that is not among the `known` ones. It offers the closest of
/// them, or lists them all if none is close.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match closest(word, known.iter().copied()) {
        Some(near) => format!("Did you mean `{near}`?"),
        None => format!("Use one of: {}.", known.join(", ")),
    }
}

/// The known word that this one is probably a misspelling of, or `None` if none is much like it.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// How alike two words must be, from 0 for nothing in common to 1 for the same word.
    const LEAST_LIKENESS: f64 = 0.85;
    // The word is cut short, so that a huge one is not slow to compare.
    let word = shortened(word, 40).to_lowercase();
    let scored = known.into_iter().map(|other| (strsim::jaro_winkler(&word, other), other));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0));
    best.filter(|(likeness, _)| *likeness > LEAST_LIKENESS).map(|(_, other)| other)
}

/// How a message names a file, which may be followed by `, line 3`. On the desktop that is its
/// path. In a web page paths mean nothing to the player, so it says what the file is.
pub(crate) fn shown_place(place: impl Display) -> String {
    let place = place.to_string();
    if cfg!(target_family = "wasm") { place_in_a_page(&place) } else { place }
}

/// Turns a path in a web page's storage into words: `/data/scores.jsonl, line 2` becomes `The
/// scores, line 2`. Anything outside `/data/` is returned as it is.
fn place_in_a_page(place: &str) -> String {
    let Some(in_data) = place.strip_prefix("/data/") else { return place.to_owned() };
    let (file, line) = in_data.split_at(in_data.rfind(", line ").unwrap_or(in_data.len()));
    let (folder, name) = file.split_once('/').unwrap_or((file, ""));
    let name = name.trim_end_matches("/pack.toml").trim_end_matches(".toml");
    let words = match folder {
        "levels" if !name.is_empty() => name,
        "levels" | "levels.jsonl" => "My levels",
        "themes" => &format!("The theme {name}"),
        "saves" => "A saved game",
        "replays" => "A replay",
        "drafts" => "A draft",
        "trash" => "Something deleted",
        "scores.jsonl" => "The scores",
        "settings.toml" => "The settings",
        _ => "Your progress",
    };
    format!("{words}{line}")
}

/// Writes one line to standard error, or a browser's console. Unlike `eprintln!`, it cannot panic.
pub(crate) fn warn(text: impl Display) {
    let line = format!("glyphcade: {}", printable(&text.to_string()));
    #[cfg(target_family = "wasm")]
    web_sys::console::warn_1(&line.as_str().into());
    let _ = writeln!(io::stderr(), "{line}");
}

/// What is wrong with stored JSON, with none of the parser's jargon. It has no full stop.
pub(crate) fn damage_in_words(error: &serde_json::Error) -> String {
    let jargon = error.to_string();
    if error.is_eof() {
        return "it stops before its end".to_owned();
    }
    if let Some(from_field) = jargon.strip_prefix("missing field `") {
        let field = from_field.split('`').next().unwrap_or_default();
        return format!("it has no `{field}`");
    }
    // The messages that the parser words itself start in these ways.
    let parser_openings = ["invalid ", "unknown ", "duplicate ", "data did not", "expected "];
    // The line is 0 where the JSON was read from a value, and not from text.
    match error.line() {
        // A type that reads itself, such as a cell, has worded its own error.
        0 if !parser_openings.iter().any(|start| jargon.starts_with(start)) => {
            jargon.trim_end_matches('.').to_owned()
        }
        0 => "it holds something that no game stores there".to_owned(),
        line => format!("line {} holds something that does not belong there", grouped(line as u64)),
    }
}

/// A hash that can be stored. It is FNV-1a, because the standard hasher may change with Rust.
pub(crate) fn fingerprint(text: &str) -> u64 {
    const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const FNV_PRIME: u64 = 0x100_0000_01b3;
    let mut hash = FNV_OFFSET_BASIS;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
    }
    hash
}

/// Why a file could not be read or written, with none of the system's jargon. It has no full stop.
pub(crate) fn in_words(error: &io::Error) -> String {
    use io::ErrorKind::*;
    // An error with no number was worded by this program.
    if error.raw_os_error().is_none() {
        return error.to_string();
    }
    let words = match error.kind() {
        NotFound => "it is not there",
        PermissionDenied => "you have no permission for it",
        AlreadyExists | NotADirectory => "a file is in the way of a folder",
        IsADirectory => "it is a folder",
        DirectoryNotEmpty => "the folder is not empty",
        StorageFull => "the disk is full",
        QuotaExceeded => "your share of the disk is full",
        ReadOnlyFilesystem => "the disk is read-only",
        FileTooLarge => "it is larger than this disk allows",
        InvalidFilename => "its name is too long, or not allowed here",
        _ => {
            // Any other error keeps the system's words, without the number at their end.
            let system_words = error.to_string().to_lowercase();
            return system_words.split(" (os error").next().unwrap_or_default().to_owned();
        }
    };
    words.to_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_page_names_no_path() {
        for (place, words) in [
            ("/data/levels/sweets/moat.toml, line 3", "sweets/moat, line 3"),
            ("/data/levels/sweets/pack.toml", "sweets"),
            ("/data/saves/candy-1.json", "A saved game"),
            ("/data/scores.jsonl, line 2", "The scores, line 2"),
            ("`seed`", "`seed`"),
        ] {
            assert_eq!(super::place_in_a_page(place), words);
        }
    }
}
