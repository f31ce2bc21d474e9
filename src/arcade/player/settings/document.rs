//! The settings as TOML: finding each value, and changing one.

use std::{collections::HashSet, ops::Range};

use toml_edit::{Document, Item, TableLike, Value};

use super::Fault;
use crate::arcade::text::quoted;

/// In a file that is not all TOML: the most lines of one value, and the most parses spent on
/// finding where values end or on names that are given twice.
const LONGEST_VALUE: usize = 100;
const MOST_SEARCHES: usize = 3_000;
const MOST_REPEATS: usize = 50;

pub(super) struct Entry {
    pub line: usize,
    pub section: String,
    pub name: String,
    pub value: Value,
}

/// A file's text, with what is not TOML blanked out. Every byte keeps its place.
struct Source {
    text: String,
    lines: Vec<Range<usize>>,
    faults: Vec<Fault>,
}

impl Source {
    fn new(original: &str) -> Self {
        // No-break spaces come with text from a web page, and lone returns from an old editor.
        let pieces =
            original.split("\r\n").map(|piece| piece.replace('\r', "\n").replace('\u{a0}', "  "));
        let (text, mut start) = (pieces.collect::<Vec<_>>().join("\r\n"), 0);
        let mut lines = Vec::new();
        for line in text.split_inclusive('\n') {
            lines.push(start..start + line.len());
            start += line.len();
        }
        Self { text, lines, faults: Vec::new() }
    }

    /// The index of the line that holds this byte.
    fn line_at(&self, offset: usize) -> usize {
        self.lines
            .partition_point(|line| line.end <= offset)
            .min(self.lines.len().saturating_sub(1))
    }

    fn blank(&mut self, at: usize) -> String {
        let Range { start, end } = self.lines[at];
        let line = self.text[start..end].trim_end_matches(['\r', '\n']).to_owned();
        self.text.replace_range(start..start + line.len(), &" ".repeat(line.len()));
        quoted(line.trim())
    }

    /// The index of the last line of the statement that starts on this one, if it is TOML.
    fn end_of_statement(&self, first: usize, searches: &mut usize) -> Option<usize> {
        let is_toml = |last: &usize| {
            Document::parse(&self.text[self.lines[first].start..self.lines[*last].end]).is_ok()
        };
        if is_toml(&first) {
            return Some(first);
        }
        let line = &self.text[self.lines[first].clone()];
        let opens = line
            .split_once('=')
            .is_some_and(|(_, value)| value.trim_start().starts_with(['[', '{', '"', '\'']));
        let later = (first + 1..self.lines.len()).take(if opens {
            LONGEST_VALUE.min(*searches)
        } else {
            0
        });
        later.inspect(|_| *searches -= 1).find(is_toml)
    }

    /// Parses the file, less any statement that keeps it from being TOML.
    fn parse(&mut self) -> Document<String> {
        if let Ok(document) = Document::parse(self.text.clone()) {
            return document;
        }
        let (mut at, mut searches) = (0, MOST_SEARCHES);
        while at < self.lines.len() {
            at = 1 + self.end_of_statement(at, &mut searches).unwrap_or_else(|| {
                let line = self.blank(at);
                self.faults
                    .push((at + 1, format!("{line} is not TOML. Write it as name = \"value\".")));
                at
            });
        }
        // Each statement is right by itself now, so what is left is a name that is given twice.
        let mut repeats = 0;
        loop {
            repeats += 1;
            let error = match Document::parse(self.text.clone()) {
                Ok(document) => return document,
                Err(error) => error,
            };
            let first = self.line_at(error.span().unwrap_or_default().start);
            let is_last_try = repeats >= MOST_REPEATS;
            let last = self.end_of_statement(first, &mut { LONGEST_VALUE }).unwrap_or(first);
            let line = self.blank(first);
            (first + 1..=last).for_each(|at| drop(self.blank(at)));
            if is_last_try {
                self.text.truncate(self.lines[first].start);
                self.lines.truncate(first);
                self.faults
                    .push((first + 1, "too much is set twice to read on from here.".to_owned()));
            } else if !line.eq_ignore_ascii_case("`[keys]`") {
                self.faults.push((first + 1, format!("{line}: that is set twice.")));
            }
        }
    }

    fn collect(&self, table: &dyn TableLike, section: &str, entries: &mut Vec<Entry>) {
        for (name, item) in table.iter() {
            let start = table.key(name).and_then(|key| key.span()).unwrap_or_default().start;
            let name = name.to_lowercase();
            if let Some(inner) = item.as_table_like() {
                let section = if section.is_empty() { name } else { format!("{section}.{name}") };
                self.collect(inner, &section, entries);
            } else if let Ok(value) = item.clone().into_value() {
                entries.push(Entry {
                    line: self.line_at(start) + 1,
                    section: section.to_owned(),
                    name,
                    value,
                });
            }
        }
    }
}

/// Every `name = value` of the text, in order, and the lines that are none.
pub(super) fn entries(text: &str) -> (Vec<Entry>, Vec<Fault>) {
    let (mut source, mut entries, mut seen) = (Source::new(text), Vec::new(), HashSet::new());
    let document = source.parse();
    source.collect(document.as_table(), "", &mut entries);
    entries.sort_by_key(|entry| entry.line);
    // Letter case makes no difference here, though it does to TOML.
    entries.retain(|entry| {
        let is_new = seen.insert((entry.section.clone(), entry.name.clone()));
        source.faults.extend(
            (!is_new).then(|| (entry.line, format!("{} is set twice.", quoted(&entry.name)))),
        );
        is_new
    });
    (entries, source.faults)
}

/// The file's text with one setting changed, and every other byte as it was.
pub(crate) fn with_setting(text: &str, setting: &str, value: &str) -> String {
    let (mut source, mut text) = (Source::new(text), text.to_owned());
    let document = source.parse();
    let is_it =
        |(name, item): &(&str, &Item)| name.eq_ignore_ascii_case(setting) && item.is_value();
    if let Some(span) = document.iter().find(is_it).and_then(|(_, item)| item.span()) {
        text.replace_range(span, value);
        return text;
    }
    // A new line goes under the template's example of it, or else at the very top.
    let lines = source.lines.iter().map(|range| (&source.text[range.clone()], range.end));
    let mut above_sections = lines.take_while(|(line, _)| !line.trim_start().starts_with('['));
    let example = above_sections
        .find(|(line, _)| line.starts_with(&format!("# {setting} =")) && line.ends_with('\n'));
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    text.insert_str(example.map_or(0, |(_, end)| end), &format!("{setting} = {value}{line_end}"));
    text
}
