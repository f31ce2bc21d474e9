//! The settings as TOML: finding each value, and changing one.
//!
//! A parser that recovers from errors will not do here: after an unclosed `[` it takes all the later
//! lines for part of the list. So each statement of a faulty file is tried by itself.

use std::{collections::HashSet, ops::Range};

use toml_edit::{Document, Item, TableLike, Value};

use super::Fault;
use crate::arcade::text::quoted;

// These three bound the time spent on a file that is not all TOML.
/// The most lines that one value may span.
const LONGEST_VALUE: usize = 100;
/// The most parses spent on finding where values end.
const MOST_SEARCHES: usize = 3_000;
/// After so many names that are set twice, the rest of the file is given up.
const MOST_REPEATS: usize = 50;

/// One `name = value`, with the number of its line.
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
        // No-break spaces come with text from a web page. Each has two bytes, so it takes two spaces.
        let text = original.replace('\u{a0}', "  ");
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
        Self { text, lines, faults: Vec::new() }
    }

    /// The index of the line that holds this byte.
    fn line_at(&self, offset: usize) -> usize {
        self.lines
            .partition_point(|line| line.end <= offset)
            .min(self.lines.len().saturating_sub(1))
    }

    /// Overwrites a line with spaces, and returns what it said, in quotes.
    fn blank(&mut self, at: usize) -> String {
        let Range { start, end } = self.lines[at];
        let line = self.text[start..end].trim_end_matches(['\r', '\n']).to_owned();
        self.text.replace_range(start..start + line.len(), &" ".repeat(line.len()));
        quoted(line.trim())
    }

    /// The index of the last line of the statement that starts on this one, if it is TOML.
    fn end_of_statement(&self, first: usize, searches_left: &mut usize) -> Option<usize> {
        let is_toml = |last: usize| {
            Document::parse(&self.text[self.lines[first].start..self.lines[last].end]).is_ok()
        };
        if is_toml(first) {
            return Some(first);
        }
        let (_, value) = self.text[self.lines[first].clone()].split_once('=')?;
        let may_span_lines = value.trim_start().starts_with(['[', '{', '"', '\'']);
        if !may_span_lines {
            return None;
        }
        for last in (first + 1..self.lines.len()).take(LONGEST_VALUE.min(*searches_left)) {
            *searches_left -= 1;
            if is_toml(last) {
                return Some(last);
            }
        }
        None
    }

    /// Parses the file, less any statement that keeps it from being TOML.
    fn parse(&mut self) -> Document<String> {
        if let Ok(document) = Document::parse(self.text.clone()) {
            return document;
        }
        self.blank_what_is_not_toml();
        // Each statement is right by itself now, so any error is a name that is set twice.
        let mut repeats = 0;
        loop {
            let error = match Document::parse(self.text.clone()) {
                Ok(document) => return document,
                Err(error) => error,
            };
            let at = self.line_at(error.span().unwrap_or_default().start);
            repeats += 1;
            if repeats < MOST_REPEATS {
                self.blank_repeat(at);
            } else {
                self.give_up_from(at);
            }
        }
    }

    fn blank_what_is_not_toml(&mut self) {
        let mut searches_left = MOST_SEARCHES;
        let mut at = 0;
        while at < self.lines.len() {
            if let Some(last) = self.end_of_statement(at, &mut searches_left) {
                at = last + 1;
            } else {
                let line = self.blank(at);
                let cause = format!("{line} is not TOML. Write it as name = \"value\".");
                self.faults.push((at + 1, cause));
                at += 1;
            }
        }
    }

    /// Blanks the statement that starts on this line, whose name has been set before.
    fn blank_repeat(&mut self, first: usize) {
        let mut searches_left = LONGEST_VALUE;
        let last = self.end_of_statement(first, &mut searches_left).unwrap_or(first);
        let line = self.blank(first);
        for at in first + 1..=last {
            self.blank(at);
        }
        // What follows a second `[keys]` simply joins the first.
        if !line.eq_ignore_ascii_case("`[keys]`") {
            self.faults.push((first + 1, format!("{line}: that is set twice.")));
        }
    }

    fn give_up_from(&mut self, at: usize) {
        self.text.truncate(self.lines[at].start);
        self.lines.truncate(at);
        self.faults.push((at + 1, "too much is set twice to read on from here.".to_owned()));
    }

    /// Where a new line for this setting goes: under the template's example of it, or else at the top.
    fn place_for(&self, setting: &str) -> usize {
        let example = format!("# {setting} =");
        for range in &self.lines {
            let line = &self.text[range.clone()];
            if line.trim_start().starts_with('[') {
                break;
            }
            if line.starts_with(&example) && line.ends_with('\n') {
                return range.end;
            }
        }
        0
    }

    /// Adds the values of a table, and of all the tables in it, to `entries`.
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
    let mut source = Source::new(text);
    let mut entries = Vec::new();
    let document = source.parse();
    source.collect(document.as_table(), "", &mut entries);
    entries.sort_by_key(|entry| entry.line);
    // Letter case makes no difference here, though it does to TOML.
    let mut seen = HashSet::new();
    entries.retain(|entry| {
        let is_new = seen.insert((entry.section.clone(), entry.name.clone()));
        if !is_new {
            source.faults.push((entry.line, format!("{} is set twice.", quoted(&entry.name))));
        }
        is_new
    });
    (entries, source.faults)
}

/// The file's text with one setting changed, and every other byte as it was.
pub(crate) fn with_setting(text: &str, setting: &str, value: &str) -> String {
    let mut source = Source::new(text);
    let mut text = text.to_owned();
    let document = source.parse();
    let is_it =
        |(name, item): &(&str, &Item)| name.eq_ignore_ascii_case(setting) && item.is_value();
    if let Some(span) = document.iter().find(is_it).and_then(|(_, item)| item.span()) {
        text.replace_range(span, value);
        return text;
    }
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    text.insert_str(source.place_for(setting), &format!("{setting} = {value}{line_end}"));
    text
}
