//! TOML that is edited where it stands, so that every other byte stays as it was written.
//!
//! `toml_edit` would drop comments in lists, and cannot hold a seed of 2^63 or more.

use std::ops::Range;

use toml::{Spanned, de::DeValue};
use toml_edit::{Key, Value};

use crate::{
    arcade::refusal::Refusal,
    games::candy::level::{Node, NotToml, Notation, Syntax},
};

/// The range between the quotes of the TOML string at `span`. As in TOML, a newline straight after
/// three opening quotes is left out.
fn inside_quotes(source: &str, span: Range<usize>) -> Range<usize> {
    let written = &source[span.clone()];
    if !(written.starts_with("\"\"\"") || written.starts_with("'''")) {
        // The string has one quote at each end.
        return span.start + 1..span.end - 1;
    }
    let opening_length = if written[3..].starts_with('\n') { 4 } else { 3 };
    span.start + opening_length..span.end - 3
}

/// One change to the text: the bytes in the range `old` are replaced with `new`. Splices that are
/// applied together must not overlap.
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

/// A TOML text with its parsed keys. The editing methods only work out splices, which `apply` then
/// carries out. None of them drops a comment.
#[derive(Clone)]
pub(super) struct TomlText {
    text: String,
    /// The top-level keys, in the order in which they are written.
    pub keys: Vec<Node>,
}

impl TomlText {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        match Syntax::parse(text) {
            Ok(Syntax { text, keys }) => Ok(Self { text, keys }),
            Err(NotToml { line, cause }) => {
                let message = format!("line {line}: {cause} Mend it in a text editor.");
                Err(Refusal::new("bad_level", message))
            }
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Carries out the splices, last first so that their offsets stay right, and parses the result.
    pub fn apply(&mut self, mut splices: Vec<Splice>) {
        if splices.is_empty() {
            return;
        }
        splices.sort_by_key(|splice| splice.old.start);
        for Splice { old, new } in splices.into_iter().rev() {
            self.text.replace_range(old, &new);
        }
        match Self::parse(&self.text) {
            Ok(parsed) => *self = parsed,
            // The text is no longer TOML, so it has no keys. The draft will refuse it later.
            Err(_) => self.keys.clear(),
        }
    }

    /// A value as TOML, without its comments.
    pub fn written(&self, node: &Node) -> String {
        if node.is_single() {
            return self.text[node.span.clone()].to_owned();
        }
        if node.is_table() {
            let entry = |part: &Node| format!("{} = {}", Key::new(&part.key), self.written(part));
            let entries: Vec<String> = node.parts.iter().map(entry).collect();
            return format!("{{ {} }}", entries.join(", "));
        }
        let items: Vec<String> = node.parts.iter().map(|item| self.written(item)).collect();
        format!("[{}]", items.join(", "))
    }

    /// The offset of the first byte of the line that holds the offset `at`.
    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    /// The offset of the first newline from `at` on, or the end of the text if there is none.
    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }

    /// The first offset from `at` on that is not a space, or else the end of the line.
    fn after_spaces(&self, at: usize) -> usize {
        let end = self.line_end(at);
        end - self.text[at..end].trim_start().len()
    }

    /// The comments inside a list or an inline table, each as a line.
    fn comments_in(&self, node: &Node) -> String {
        if node.is_single() || !node.is_in_one_piece() {
            return String::new();
        }
        // Only the gaps between the values are searched, since a `#` in a string is no comment.
        let mut singles = node.singles();
        singles.sort_by_key(|single| single.start);
        let (mut gaps, mut from) = (Vec::new(), node.span.start);
        for single in singles {
            gaps.push(from..single.start);
            from = single.span.end;
        }
        gaps.push(from..node.span.end);
        let mut comments = String::new();
        for line in gaps.into_iter().flat_map(|gap| self.text[gap].lines()) {
            if let Some(hash) = line.find('#') {
                comments += &line[hash..];
                comments.push('\n');
            }
        }
        comments
    }

    /// Replaces a value with the TOML `new`. The value must not be a section or dotted keys. Any
    /// comments inside the old value are moved to before it.
    pub fn replace(&self, node: &Node, new: String) -> Vec<Splice> {
        let mut splices = Vec::new();
        let comments = self.comments_in(node);
        if !comments.is_empty() {
            splices.push(Splice::insert(node.start, comments));
        }
        splices.push(Splice { old: node.span.clone(), new });
        splices
    }

    /// Replaces the content of a string or a number, in the same quotes if they can hold it.
    pub fn reword(&self, node: &Node, content: &str) -> Splice {
        if node.notation == Notation::String {
            let inside = inside_quotes(&self.text, node.span.clone());
            let opening = &self.text[node.span.start..inside.start];
            let new = format!("{opening}{content}{}", &self.text[inside.end..node.span.end]);
            let reads_back = |read: Spanned<DeValue>| read.get_ref().as_str() == Some(content);
            if DeValue::parse(&new).is_ok_and(reads_back) {
                return Splice { old: node.span.clone(), new };
            }
        }
        // The old quotes cannot hold the content, or there were none. A bare value stays bare if
        // the content is a number, and anything else is quoted afresh.
        let new = match content.parse::<i64>() {
            Ok(number) if node.notation == Notation::Bare => number.to_string(),
            _ => Value::from(content).to_string(),
        };
        Splice { old: node.span.clone(), new }
    }

    /// Removes a range of bytes, and its line too if that is left empty. `comments` take its place.
    fn cut(&self, range: Range<usize>, comments: String) -> Splice {
        let line_start = self.line_start(range.start);
        let end = self.after_spaces(range.end);
        let is_first_on_line = self.text[line_start..range.start].trim().is_empty();
        let is_last_on_line = end == self.line_end(end);
        let old = if is_first_on_line && is_last_on_line {
            line_start..self.text.len().min(end + 1)
        } else {
            range.start..end
        };
        Splice { old, new: comments }
    }

    /// Removes a key with its whole value, which may be spread over sections or dotted keys. For a
    /// key in an inline table, use [`Self::remove_item`].
    pub fn remove(&self, node: &Node) -> Vec<Splice> {
        // A statement is a `key = value` line, or the heading of a section.
        let cut_statement = |statement: &Node| {
            // The `span` of a `key = value` is only the value, so its key is found by `start`. The
            // `span` of a section is its heading.
            let is_key_value = statement.is_in_one_piece();
            let start = if is_key_value { statement.start } else { statement.span.start };
            self.cut(self.line_start(start)..statement.span.end, self.comments_in(statement))
        };
        node.statements().into_iter().map(cut_statement).collect()
    }

    /// The offset of the comma after an item, if there is one. It may be on a later line.
    fn comma_after(&self, item: &Node) -> Option<usize> {
        let mut at = self.after_spaces(item.span.end);
        // Comments and line ends are skipped.
        while self.text[at..].starts_with(['#', '\n']) {
            at = self.after_spaces(self.text.len().min(self.line_end(at) + 1));
        }
        self.text[at..].starts_with(',').then_some(at)
    }

    /// Removes an item of a list or an entry of an inline table, with its comma.
    pub fn remove_item(&self, item: &Node) -> Vec<Splice> {
        let item_range = item.start..item.span.end;
        let comments = self.comments_in(item);
        let line_before_item = self.text[self.line_start(item.start)..item.start].trim_end();
        match self.comma_after(item) {
            // Only spaces lie between the item and its comma, so they are cut as one.
            Some(comma) if comma == self.after_spaces(item_range.end) => {
                vec![self.cut(item_range.start..comma + 1, comments)]
            }
            // The comma is on a later line, and any comment on the way to it must stay.
            Some(comma) => vec![self.cut(item_range, comments), Splice::delete(comma..comma + 1)],
            // The last item has no comma of its own, so the one before it goes.
            None if line_before_item.ends_with(',') => {
                let comma = self.line_start(item.start) + line_before_item.len() - 1;
                vec![Splice { old: comma..item_range.end, new: comments }]
            }
            None => vec![self.cut(item_range, comments)],
        }
    }

    /// Adds the TOML `new` at the end of a list or an inline table. It gets a line of its own if
    /// the last item has a line of its own.
    pub fn push_item(&self, list: &Node, new: &str) -> Vec<Splice> {
        let items = list.parts.iter().flat_map(Node::statements);
        let Some(last) = items.max_by_key(|item| item.start) else {
            // The list is empty, so the item goes just after the opening bracket.
            return vec![Splice::insert(list.span.start + 1, new.to_owned())];
        };
        let indent = &self.text[self.line_start(last.start)..last.start];
        let comma = self.comma_after(last);
        let line_end = self.line_end(comma.unwrap_or(last.span.end));
        // The last item shares its line with what comes before it, or with the closing bracket.
        if !indent.trim().is_empty() || line_end >= list.span.end {
            return vec![Splice::insert(last.span.end, format!(", {new}"))];
        }
        // The new item ends with a comma only if the last one did.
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
            // The file starts with a table, and the line must not fall inside it.
            Some(_) => 0,
            None => return self.add_last(line),
        };
        Splice::insert(at, format!("{line}\n"))
    }

    /// Adds a line at the end of the text.
    pub fn add_last(&self, line: &str) -> Splice {
        let lacks_line_end = !self.text.is_empty() && !self.text.ends_with('\n');
        let separator = if lacks_line_end { "\n" } else { "" };
        Splice::insert(self.text.len(), format!("{separator}{line}\n"))
    }
}
