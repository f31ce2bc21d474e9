//! TOML that is edited where it stands, so that every other byte stays as it was written.
//!
//! `toml_edit` would drop comments in lists, and cannot hold a seed of 2^63 or more.

use std::ops::Range;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
use toml_edit::{Key, Value};

use crate::arcade::refusal::Refusal;

/// A value, and where it is in the text.
#[derive(Clone)]
pub(super) struct Node {
    /// It is empty in a list.
    pub key: String,
    /// Where its key is, or in a list the value itself.
    start: usize,
    span: Range<usize>,
    pub form: Form,
    /// What a string says, or a number or the like as it was written.
    pub text: String,
    /// The items of a list, or the entries of a table.
    pub parts: Vec<Node>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    String,
    /// A number, `true` or the like.
    Bare,
    List,
    /// `{ R = 20 }`
    InlineTable,
    /// `[orders]` and the lines under it.
    Section,
    /// Every `[[supply]]`.
    Sections,
    /// `orders.R = 20`
    DottedKeys,
}

impl Node {
    fn new(key: &str, start: usize, value: &Spanned<DeValue>, source: &str) -> Self {
        let written = source.get(value.span()).unwrap_or_default();
        let (mut text, mut parts) = (String::new(), Vec::new());
        let form = match value.get_ref() {
            DeValue::String(said) => {
                let as_written = &source[inside_quotes(source, value.span())];
                text = if for_parser(as_written) == *said { as_written } else { said }.to_owned();
                Form::String
            }
            DeValue::Array(items) => {
                parts.extend(items.iter().map(|it| Self::new("", it.span().start, it, source)));
                let has_headings = parts.first().is_some_and(|it| it.form == Form::Section);
                if has_headings { Form::Sections } else { Form::List }
            }
            DeValue::Table(table) => {
                parts = Self::entries(table, source);
                match written.chars().next() {
                    Some('{') => Form::InlineTable,
                    Some('[') => Form::Section,
                    _ => Form::DottedKeys,
                }
            }
            _ => {
                text = written.to_owned();
                Form::Bare
            }
        };
        Self { key: key.to_owned(), start, span: value.span(), form, text, parts }
    }

    fn entries(table: &DeTable, source: &str) -> Vec<Self> {
        let mut entries = Vec::new();
        for (key, value) in table {
            entries.push(Self::new(key.get_ref(), key.span().start, value, source));
        }
        entries.sort_by_key(|entry| entry.start);
        entries
    }

    pub fn is_single(&self) -> bool {
        matches!(self.form, Form::String | Form::Bare)
    }

    pub fn is_table(&self) -> bool {
        matches!(self.form, Form::InlineTable | Form::Section | Form::DottedKeys)
    }

    /// Whether all of it stands after one `=`.
    pub fn is_in_one_piece(&self) -> bool {
        self.is_single() || matches!(self.form, Form::List | Form::InlineTable)
    }

    /// Every string, number or the like in it.
    pub fn singles(&self) -> Vec<&Self> {
        if self.is_single() {
            vec![self]
        } else {
            self.parts.iter().flat_map(Self::singles).collect()
        }
    }

    /// The headings and the `key = value` lines that it is written in.
    fn statements(&self) -> Vec<&Self> {
        if self.is_in_one_piece() {
            return vec![self];
        }
        let heading = (self.form == Form::Section).then_some(self);
        heading.into_iter().chain(self.parts.iter().flat_map(Self::statements)).collect()
    }
}

/// Text copied from a web page has no-break spaces, which TOML does not take for spaces. Each is two
/// bytes long, so two spaces leave all else in its place.
fn for_parser(text: &str) -> String {
    text.replace('\u{a0}', "  ")
}

/// A string's own characters. A line end after three quotes is not one of them.
fn inside_quotes(source: &str, span: Range<usize>) -> Range<usize> {
    let written = &source[span.clone()];
    if !(written.starts_with("\"\"\"") || written.starts_with("'''")) {
        return span.start + 1..span.end - 1;
    }
    span.start + 3 + usize::from(written[3..].starts_with('\n'))..span.end - 3
}

/// One change to the text. Those that are applied together must not overlap.
pub(super) struct Splice {
    old: Range<usize>,
    new: String,
}

impl Splice {
    fn insert(at: usize, new: String) -> Self {
        Self { old: at..at, new }
    }

    fn delete(old: Range<usize>) -> Self {
        Self { old, new: String::new() }
    }
}

/// Its methods only work out splices. None of them drops a comment.
#[derive(Clone)]
pub(super) struct TomlText {
    text: String,
    /// In the order in which they are written.
    pub keys: Vec<Node>,
}

impl TomlText {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let plain = for_parser(text);
        let table = DeTable::parse(&plain).map_err(|error| {
            let before = text.get(..error.span().unwrap_or_default().start).unwrap_or_default();
            let (line, cause) = (before.matches('\n').count() + 1, error.message().trim());
            Refusal::new(
                "bad_level",
                format!("line {line}: this is not TOML ({cause}). Mend it in a text editor."),
            )
        })?;
        Ok(Self { text: text.to_owned(), keys: Node::entries(table.get_ref(), text) })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn apply(&mut self, mut splices: Vec<Splice>) {
        if splices.is_empty() {
            return;
        }
        splices.sort_by_key(|splice| splice.old.start);
        for Splice { old, new } in splices.into_iter().rev() {
            self.text.replace_range(old, &new);
        }
        // The draft refuses a text that is not TOML.
        self.keys = Self::parse(&self.text).map(|parsed| parsed.keys).unwrap_or_default();
    }

    /// A value as TOML, without its comments.
    pub fn written(&self, node: &Node) -> String {
        if node.is_single() {
            return self.text[node.span.clone()].to_owned();
        }
        if node.is_table() {
            let entry = |part: &Node| format!("{} = {}", Key::new(&part.key), self.written(part));
            return format!(
                "{{ {} }}",
                node.parts.iter().map(entry).collect::<Vec<_>>().join(", ")
            );
        }
        let items: Vec<String> = node.parts.iter().map(|item| self.written(item)).collect();
        format!("[{}]", items.join(", "))
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }

    /// Where something other than a space comes next on the line.
    fn after_spaces(&self, at: usize) -> usize {
        let end = self.line_end(at);
        end - self.text[at..end].trim_start().len()
    }

    /// The comments inside a list or an inline table, each as a line.
    fn comments_in(&self, node: &Node) -> String {
        if node.is_single() || !node.is_in_one_piece() {
            return String::new();
        }
        let mut singles = node.singles();
        singles.sort_by_key(|single| single.start);
        let (mut gaps, mut from) = (Vec::new(), node.span.start);
        for single in singles {
            gaps.push(from..single.start);
            from = single.span.end;
        }
        gaps.push(from..node.span.end);
        let lines = gaps.into_iter().flat_map(|gap| self.text[gap].lines());
        lines.filter_map(|line| Some(format!("{}\n", &line[line.find('#')?..]))).collect()
    }

    /// Puts this TOML in the place of a value that is in one piece. Comments inside go before it.
    pub fn replace(&self, node: &Node, new: String) -> Vec<Splice> {
        let mut splices = Vec::new();
        let comments = self.comments_in(node);
        if !comments.is_empty() {
            splices.push(Splice::insert(node.start, comments));
        }
        splices.push(Splice { old: node.span.clone(), new });
        splices
    }

    /// Has a string or a number say something else, in the same quotes if they will do.
    pub fn reword(&self, node: &Node, said: &str) -> Splice {
        if node.form == Form::String {
            let inside = inside_quotes(&self.text, node.span.clone());
            let opening = &self.text[node.span.start..inside.start];
            let new = format!("{opening}{said}{}", &self.text[inside.end..node.span.end]);
            let says_it = |read: Spanned<DeValue>| read.get_ref().as_str() == Some(said);
            if DeValue::parse(&new).is_ok_and(says_it) {
                return Splice { old: node.span.clone(), new };
            }
        }
        let new = match said.parse::<i64>() {
            Ok(number) if node.form == Form::Bare => number.to_string(),
            _ => Value::from(said).to_string(),
        };
        Splice { old: node.span.clone(), new }
    }

    /// Takes a stretch away, and its line too if nothing else is on that.
    fn cut(&self, stretch: Range<usize>, comments: String) -> Splice {
        let (line_start, end) = (self.line_start(stretch.start), self.after_spaces(stretch.end));
        let is_first = self.text[line_start..stretch.start].trim().is_empty();
        let old = if is_first && end == self.line_end(end) {
            line_start..self.text.len().min(end + 1)
        } else {
            stretch.start..end
        };
        Splice { old, new: comments }
    }

    /// Removes a key that is not in an inline table.
    pub fn remove(&self, node: &Node) -> Vec<Splice> {
        let cut = |statement: &Node| {
            let start =
                if statement.is_in_one_piece() { statement.start } else { statement.span.start };
            self.cut(self.line_start(start)..statement.span.end, self.comments_in(statement))
        };
        node.statements().into_iter().map(cut).collect()
    }

    /// The comma after an item, which may be on a later line.
    fn comma_after(&self, item: &Node) -> Option<usize> {
        let mut at = self.after_spaces(item.span.end);
        while self.text[at..].starts_with(['#', '\n']) {
            at = self.after_spaces(self.text.len().min(self.line_end(at) + 1));
        }
        self.text[at..].starts_with(',').then_some(at)
    }

    /// Removes an item of a list or an entry of an inline table, with its comma.
    pub fn remove_item(&self, item: &Node) -> Vec<Splice> {
        let (own, comments) = (item.start..item.span.end, self.comments_in(item));
        let before = self.text[self.line_start(item.start)..item.start].trim_end();
        match self.comma_after(item) {
            Some(comma) if comma == self.after_spaces(own.end) => {
                vec![self.cut(own.start..comma + 1, comments)]
            }
            Some(comma) => vec![self.cut(own, comments), Splice::delete(comma..comma + 1)],
            None if before.ends_with(',') => {
                let comma = self.line_start(item.start) + before.len() - 1;
                vec![Splice { old: comma..own.end, new: comments }]
            }
            None => vec![self.cut(own, comments)],
        }
    }

    /// Adds this TOML at the end of a list or an inline table, on its own line if the last has one.
    pub fn push_item(&self, list: &Node, new: &str) -> Vec<Splice> {
        let Some(last) = list.parts.iter().flat_map(Node::statements).max_by_key(|it| it.start)
        else {
            return vec![Splice::insert(list.span.start + 1, new.to_owned())];
        };
        let indent = &self.text[self.line_start(last.start)..last.start];
        let comma = self.comma_after(last);
        let line_end = self.line_end(comma.unwrap_or(last.span.end));
        if !indent.trim().is_empty() || line_end >= list.span.end {
            return vec![Splice::insert(last.span.end, format!(", {new}"))];
        }
        if comma.is_some() {
            return vec![Splice::insert(line_end, format!("\n{indent}{new},"))];
        }
        vec![
            Splice::insert(last.span.end, ",".to_owned()),
            Splice::insert(line_end, format!("\n{indent}{new}")),
        ]
    }

    /// Adds a line after a key, or after the last line of a table.
    pub fn add_after(&self, node: &Node, line: &str) -> Splice {
        let end = node.statements().iter().map(|statement| statement.span.end).max();
        Splice::insert(self.line_end(end.unwrap_or(node.span.end)), format!("\n{line}"))
    }

    /// Adds a line before every key. An opening comment stays on top, unless it heads a section.
    pub fn add_first(&self, line: &str) -> Splice {
        let at = match self.keys.first() {
            Some(first) if first.is_in_one_piece() => self.line_start(first.start),
            Some(_) => 0,
            None => return self.add_last(line),
        };
        Splice::insert(at, format!("{line}\n"))
    }

    pub fn add_last(&self, line: &str) -> Splice {
        let is_in_a_line = !self.text.is_empty() && !self.text.ends_with('\n');
        Splice::insert(self.text.len(), format!("{}{line}\n", if is_in_a_line { "\n" } else { "" }))
    }
}
