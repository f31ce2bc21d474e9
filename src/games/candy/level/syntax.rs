//! The one parser of level files. It notes each value and its place in the text: the rules read the
//! values, and the editor uses the places to change the text.

use std::ops::Range;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::arcade::text::with_plain_spaces;

/// Whether a character stands between the words of a drawing or a list.
pub(crate) fn is_between_words(character: char) -> bool {
    character.is_whitespace() || character == ','
}

/// A level file as TOML.
pub(crate) struct Syntax {
    /// The file with plain spaces. The nodes' places are in this text.
    pub text: String,
    /// The top-level keys, in the order in which they are written.
    pub keys: Vec<Node>,
}

/// The line at which a file fails to parse as TOML, and why.
pub(crate) struct NotToml {
    pub line: usize,
    /// A sentence, to which the caller adds its own advice.
    pub cause: String,
}

impl Syntax {
    /// Parses a level file into nodes, or says at which line it stops being TOML.
    pub fn parse(text: &str) -> Result<Self, NotToml> {
        let text = with_plain_spaces(text);
        let table = DeTable::parse(&text).map_err(|error| {
            let before = text.bytes().take(error.span().unwrap_or_default().start);
            NotToml {
                line: before.filter(|byte| *byte == b'\n').count() + 1,
                cause: format!("this is not TOML ({}).", error.message().trim()),
            }
        })?;
        let keys = Node::entries(table.get_ref(), &text);
        Ok(Self { text, keys })
    }
}

/// A value, and where it is in the text.
#[derive(Clone)]
pub(crate) struct Node {
    /// Its key, which is empty for an item of a list.
    pub key: String,
    /// The byte offset of its key. An item of a list has no key, so this is the offset of its
    /// value.
    pub start: usize,
    /// The bytes of the text that hold the value.
    pub span: Range<usize>,
    pub notation: Notation,
    /// What a string says, or a number or the like as it was written.
    pub text: String,
    /// The items of a list, or the entries of a table.
    pub parts: Vec<Node>,
}

/// How a value is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Notation {
    String,
    /// A number, `true` or the like.
    Bare,
    List,
    /// `{ R = 20 }`
    InlineTable,
    /// `[table]` and the lines under it.
    Section,
    /// Every `[[table]]`.
    Sections,
    /// `table.R = 20`
    DottedKeys,
}

impl Node {
    /// Makes the node of a parsed value, and those of its parts. `start` is the byte offset of its
    /// key, or of the value if it has none, and `source` is the text of the whole file.
    fn new(key: &str, start: usize, value: &Spanned<DeValue>, source: &str) -> Self {
        let written = source.get(value.span()).unwrap_or_default();
        let mut text = String::new();
        let mut parts = Vec::new();
        let notation = match value.get_ref() {
            DeValue::String(said) => {
                text = said.to_string();
                Notation::String
            }
            DeValue::Array(items) => {
                parts.extend(
                    items.iter().map(|item| Self::new("", item.span().start, item, source)),
                );
                let has_headings =
                    parts.first().is_some_and(|item| item.notation == Notation::Section);
                if has_headings { Notation::Sections } else { Notation::List }
            }
            DeValue::Table(table) => {
                parts = Self::entries(table, source);
                // The parser does not say how a table was written, but its first character does.
                match written.chars().next() {
                    Some('{') => Notation::InlineTable,
                    Some('[') => Notation::Section,
                    _ => Notation::DottedKeys,
                }
            }
            _ => {
                text = written.to_owned();
                Notation::Bare
            }
        };
        Self { key: key.to_owned(), start, span: value.span(), notation, text, parts }
    }

    /// A table's entries, in the order in which they are written.
    fn entries(table: &DeTable, source: &str) -> Vec<Self> {
        let mut entries = Vec::new();
        for (key, value) in table {
            entries.push(Self::new(key.get_ref(), key.span().start, value, source));
        }
        entries.sort_by_key(|entry| entry.start);
        entries
    }

    /// Whether it is one string, number or the like.
    pub fn is_single(&self) -> bool {
        matches!(self.notation, Notation::String | Notation::Bare)
    }

    pub fn is_table(&self) -> bool {
        matches!(self.notation, Notation::InlineTable | Notation::Section | Notation::DottedKeys)
    }

    /// Whether the whole value is written after one `=`, and not as sections or dotted keys.
    pub fn is_in_one_piece(&self) -> bool {
        self.is_single() || matches!(self.notation, Notation::List | Notation::InlineTable)
    }

    /// Every string, number or the like in it.
    pub fn singles(&self) -> Vec<&Self> {
        if self.is_single() {
            vec![self]
        } else {
            self.parts.iter().flat_map(Self::singles).collect()
        }
    }

    /// The nodes of the `[heading]` and `key = value` lines that make up this value.
    pub fn statements(&self) -> Vec<&Self> {
        if self.is_in_one_piece() {
            return vec![self];
        }
        let heading = (self.notation == Notation::Section).then_some(self);
        heading.into_iter().chain(self.parts.iter().flat_map(Self::statements)).collect()
    }
}
