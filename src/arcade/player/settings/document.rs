//! The settings as TOML: finding each value, and changing one.
//!
//! A file with a mistake is parsed a statement at a time. `DeTable::parse_recoverable` will not do,
//! because after an unclosed `[` it takes all the later lines for part of the list.

use std::{collections::HashSet, ops::Range};

use toml_edit::{Document, Table, TableLike, Value};

use super::Fault;
use crate::arcade::text::{NO_BREAK_SPACE, quoted};

/// The most lines that one value may span in a file with a mistake.
const LONGEST_VALUE: usize = 100;

/// One `name = value`.
pub(super) struct Entry {
    /// The number of its line, from 1.
    pub line: usize,
    pub section: String,
    pub name: String,
    pub value: Value,
    /// The bytes of the file that hold the value. It is `None` for a section such as `[[name]]`.
    place: Option<Range<usize>>,
}

/// A file's text, made fit for the parser. Every byte keeps its place.
struct Source {
    text: String,
    lines: Vec<Range<usize>>,
}

impl Source {
    /// Replaces the characters that TOML refuses but editors write, and finds where each line lies.
    fn new(original: &str) -> Self {
        // A no-break space has two bytes, so two spaces take its place.
        let text = original.replace(NO_BREAK_SPACE, "  ");
        // Some old editors end lines with a lone return.
        let pieces: Vec<String> =
            text.split("\r\n").map(|piece| piece.replace('\r', "\n")).collect();
        let text = pieces.join("\r\n");
        let mut lines = Vec::new();
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            lines.push(start..start + line.len());
            start += line.len();
        }
        Self { text, lines }
    }

    fn line(&self, index: usize) -> &str {
        &self.text[self.lines[index].clone()]
    }

    /// Every `name = value`, and a fault for each line that is not TOML.
    fn read(&self) -> (Vec<Entry>, Vec<Fault>) {
        let mut entries = Vec::new();
        let mut faults = Vec::new();
        if let Ok(document) = Document::parse(self.text.as_str()) {
            self.collect(document.as_table(), "", 0, &mut entries);
            return (entries, faults);
        }
        // The file has a mistake, so read it a statement at a time. `first` and `last` are the
        // indexes of a statement's lines, from 0. A fault numbers its line from 1.
        let mut section = String::new();
        let mut first = 0;
        while first < self.lines.len() {
            let line = self.line(first).trim();
            let Some((statement, last)) = self.statement_at(first) else {
                let cause = format!("{} is not TOML. Write it as name = \"value\".", quoted(line));
                faults.push((first + 1, cause));
                first += 1;
                continue;
            };
            if line.starts_with('[') {
                section = section_name(statement.as_table());
            } else {
                self.collect(statement.as_table(), &section, self.lines[first].start, &mut entries);
            }
            first = last + 1;
        }
        (entries, faults)
    }

    /// Parses the statement that starts on the line with index `first`, and gives the index of its
    /// last line too. Returns `None` if no valid statement starts there.
    fn statement_at(&self, first: usize) -> Option<(Document<&str>, usize)> {
        if let Ok(statement) = Document::parse(self.line(first)) {
            return Some((statement, first));
        }
        if !starts_statement(self.line(first)) {
            return None;
        }
        // A list or a long string may span lines, and is closed before the next statement.
        let later_lines = (first + 1..self.lines.len()).take(LONGEST_VALUE);
        for last in later_lines.take_while(|index| !starts_statement(self.line(*index))) {
            let text = &self.text[self.lines[first].start..self.lines[last].end];
            if let Ok(statement) = Document::parse(text) {
                return Some((statement, last));
            }
        }
        None
    }

    /// Adds the values of a table, and of all the tables in it, to `entries`. The table was parsed
    /// from the text that starts at byte `offset`.
    fn collect(
        &self,
        table: &dyn TableLike,
        section: &str,
        offset: usize,
        entries: &mut Vec<Entry>,
    ) {
        for (name, item) in table.iter() {
            let name_place = table.key(name).and_then(|key| key.span()).unwrap_or_default();
            let name = name.to_lowercase();
            if let Some(inner) = item.as_table_like() {
                let section = if section.is_empty() { name } else { format!("{section}.{name}") };
                self.collect(inner, &section, offset, entries);
            } else if let Ok(value) = item.clone().into_value() {
                let lines_before =
                    self.lines.partition_point(|line| line.end <= offset + name_place.start);
                let place = item.as_value().and_then(Value::span);
                entries.push(Entry {
                    line: lines_before + 1,
                    section: section.to_owned(),
                    name,
                    value,
                    place: place.map(|place| offset + place.start..offset + place.end),
                });
            }
        }
    }

    /// The byte at which a new line for this setting goes: under its commented-out example, such
    /// as `# theme = "plain"` in `assets/settings.toml`, or else at the top.
    fn place_for(&self, setting: &str) -> usize {
        let example = format!("# {setting} =");
        for range in &self.lines {
            let line = &self.text[range.clone()];
            // Below a `[section]` header, the new line would become part of that section.
            if line.trim_start().starts_with('[') {
                break;
            }
            // After an example with no newline, the new line would become part of the comment.
            if line.starts_with(&example) && line.ends_with('\n') {
                return range.end;
            }
        }
        0
    }
}

/// Whether a line looks like the start of `[section]` or of `name = value`.
fn starts_statement(line: &str) -> bool {
    let line = line.trim_start();
    let is_in_name = |sign: char| sign.is_alphanumeric() || "_-. \t".contains(sign);
    line.starts_with('[') || line.trim_start_matches(is_in_name).starts_with('=')
}

/// The name in a header such as `[keys.candy]`, which parses as one table inside another.
fn section_name(header: &Table) -> String {
    let Some((name, item)) = header.iter().next() else { return String::new() };
    match item.as_table() {
        Some(inner) if !inner.is_empty() => {
            format!("{}.{}", name.to_lowercase(), section_name(inner))
        }
        _ => name.to_lowercase(),
    }
}

/// Every `name = value` of the text, in order, and the faults of the other lines. If a name is set
/// twice, the first stands and the second is a fault.
pub(super) fn entries(text: &str) -> (Vec<Entry>, Vec<Fault>) {
    let (mut entries, mut faults) = Source::new(text).read();
    entries.sort_by_key(|entry| entry.line);
    let mut seen = HashSet::new();
    entries.retain(|entry| {
        let is_new = seen.insert((entry.section.clone(), entry.name.clone()));
        if !is_new {
            faults.push((entry.line, format!("{} is set twice.", quoted(&entry.name))));
        }
        is_new
    });
    (entries, faults)
}

/// The file's text with one setting changed, and every other byte as it was.
pub(crate) fn with_setting(text: &str, setting: &str, value: &str) -> String {
    let (entries, _) = entries(text);
    let mut changed = text.to_owned();
    let entry = entries.into_iter().find(|entry| entry.section.is_empty() && entry.name == setting);
    match entry.and_then(|entry| entry.place) {
        Some(place) => changed.replace_range(place, value),
        None => {
            // The file lacks this setting, so add a line, with the line end that the file uses.
            let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end));
            let line = format!("{setting} = {value}{}", line_end.unwrap_or("\n"));
            changed.insert_str(Source::new(text).place_for(setting), &line);
        }
    }
    changed
}
