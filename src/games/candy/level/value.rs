//! A value in a level file, which knows its line.

use std::{collections::HashSet, fmt::Display, ops::RangeInclusive, sync::Arc};

use toml::de::DeValue;

use super::syntax::{Node, NotToml, Notation, Syntax, is_between_words};
use crate::arcade::{
    grid::{Cell, Size, cells_named_in},
    number::parse_number,
    refusal::Refusal,
    text::{printable, quoted, shortened},
};

const LONGEST_SENTENCE: usize = 240;

#[derive(Debug, Clone)]
enum Content {
    /// A string, or a number or the like as it was written.
    Text(Arc<str>),
    List(Arc<[LevelValue]>),
    Table(Arc<[LevelValue]>),
}

/// The value of a key in a level file, or a part of it. Its readers forgive what people type, such
/// as a number in quotes, and their refusals name the file and the line.
#[derive(Debug, Clone)]
pub struct LevelValue {
    /// What refusals call the file.
    origin: Arc<str>,
    key: Arc<str>,
    line: usize,
    /// The line on which its text starts. It is one below `line` if the opening `"""` ends a line.
    first_row: usize,
    /// The cell that it draws, if it is a word of a drawing.
    cell: Option<Cell>,
    content: Content,
}

impl LevelValue {
    /// The key that it stands under.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Refuses the level at this value's line. Give the cause, and the likely fix.
    ///
    /// If this value is a word of a [`grid`](Self::grid), the refusal points at that word's cell and
    /// names it. For any other value, you can point at cells with [`Refusal::with_cells`].
    pub fn refuse(&self, cause: impl Display) -> Refusal {
        let mut cause = cause.to_string();
        if let Some(cell) = self.cell
            && !cells_named_in(&cause).any(|named| named == cell)
        {
            cause += &format!(" It is at {cell}.");
        }
        refuse(&self.origin, self.line, cause).with_cells(self.cell)
    }

    /// Reads it as one piece of text, and refuses a list or a table.
    pub fn text(&self) -> Result<&str, Refusal> {
        match &self.content {
            Content::Text(text) => Ok(text),
            _ => Err(self.refuse(format!(
                "{} must be one value, not a list or a table.",
                quoted(&self.key)
            ))),
        }
    }

    /// Reads it as words for the player: made safe to print, trimmed, and cut to 240 characters.
    pub fn sentence(&self) -> Result<String, Refusal> {
        Ok(shortened(printable(self.text()?).trim(), LONGEST_SENTENCE))
    }

    /// Reads its text with `parse`, and adds the file and the line to any refusal.
    pub fn read<T>(&self, parse: impl FnOnce(&str) -> Result<T, Refusal>) -> Result<T, Refusal> {
        parse(self.text()?.trim()).map_err(|why| {
            let cells = self.cell.iter().chain(why.cells()).copied();
            self.refuse(format!("{}: {why}", quoted(&self.key))).with_cells(cells)
        })
    }

    /// Reads it as a whole number within `range`.
    pub fn number(&self, range: RangeInclusive<u64>) -> Result<u64, Refusal> {
        self.read(|text| {
            // A text that is no ordinary number may still be one of TOML's, such as `0xBEEF`.
            parse_number(text, range.clone()).or_else(|refusal| match toml_integer(text) {
                Some(integer) => parse_number(&integer.to_string(), range),
                None => Err(refusal),
            })
        })
    }

    /// Reads it as `true` or `false`.
    pub fn switch(&self) -> Result<bool, Refusal> {
        self.read(|text| {
            let neither = |_| Refusal::new("bad_level", "it must be true or false.");
            text.to_lowercase().parse().map_err(neither)
        })
    }

    /// The items of a list. Any other value has none.
    pub fn items(&self) -> &[Self] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    /// Splits its text, or the text of each item of a list, into words at spaces and commas.
    pub fn words(&self) -> Result<Vec<Self>, Refusal> {
        let mut words = Vec::new();
        for row in self.rows()? {
            words.extend(row.each_word()?.map(|word| row.part(word, row.line)));
        }
        Ok(words)
    }

    /// The words of one piece of text.
    pub(super) fn each_word(&self) -> Result<impl Iterator<Item = &str>, Refusal> {
        Ok(self.text()?.split(is_between_words).filter(|word| !word.is_empty()))
    }

    /// Reads it as a drawing of exactly this size, and returns each cell with its word.
    pub fn grid(&self, size: Size) -> Result<Vec<(Cell, Self)>, Refusal> {
        let rows = self.rows()?;
        let key = quoted(&self.key);
        if rows.len() != size.rows() {
            return Err(self.refuse(format!(
                "{key} has {} rows, and the board has {}. Make them agree.",
                rows.len(),
                size.rows()
            )));
        }
        let mut words = Vec::new();
        for (at, row) in rows.iter().enumerate() {
            let mut tokens = row.words()?;
            if tokens.len() != size.columns() {
                let (found, wanted) = (tokens.len(), size.columns());
                let cause = format!(
                    "row {} of {key} is ragged: it has {found} tokens, not {wanted}. Check its spaces.",
                    at + 1
                );
                return Err(row.refuse(cause));
            }
            words.append(&mut tokens);
        }
        Ok(size
            .cells()
            .zip(words)
            .map(|(cell, word)| (cell, Self { cell: Some(cell), ..word }))
            .collect())
    }

    /// Reads it as a table, and returns the values, each with its own [`key`](Self::key).
    pub fn entries(&self) -> Result<&[Self], Refusal> {
        match &self.content {
            Content::Table(entries) => Ok(entries),
            _ => Err(self.refuse(format!(
                "{} must be a table: a line [{}], then its keys.",
                quoted(&self.key),
                self.key
            ))),
        }
    }

    /// The lines of a text that are not empty, or the items of a list.
    pub(super) fn rows(&self) -> Result<Vec<Self>, Refusal> {
        if let Content::List(items) = &self.content {
            return Ok(items.to_vec());
        }
        let mut rows = Vec::new();
        for (row, line_number) in self.text()?.lines().zip(self.first_row..) {
            if !row.trim().is_empty() {
                rows.push(self.part(row, line_number));
            }
        }
        Ok(rows)
    }

    /// Writes a table in lower case, with sorted keys and uniform spacing, so that
    /// [`rules_of`](super::rules_of) gives the same text however the table was typed.
    pub(super) fn plain_table(entries: &[Self]) -> String {
        let line = |entry: &Self| format!("{} = {}", entry.key, entry.plain()).to_lowercase();
        let mut lines: Vec<String> = entries.iter().map(line).collect();
        lines.sort();
        format!("{{{}}}", lines.join("; "))
    }

    /// The value with its spacing made uniform, and `/` between its rows or items.
    fn plain(&self) -> String {
        match &self.content {
            Content::Table(entries) => Self::plain_table(entries),
            Content::List(items) => items.iter().map(Self::plain).collect::<Vec<_>>().join("/"),
            Content::Text(text) => {
                let rows =
                    text.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "));
                rows.filter(|row| !row.is_empty()).collect::<Vec<_>>().join("/")
            }
        }
    }

    /// A piece of this value, such as one row, with its own line for refusals to name.
    fn part(&self, text: &str, line: usize) -> Self {
        Self {
            origin: self.origin.clone(),
            key: self.key.clone(),
            line,
            first_row: line,
            cell: None,
            content: Content::Text(text.into()),
        }
    }

    /// The top-level keys of a file, in the order in which they are written.
    pub(super) fn parse(text: &str, origin: &str) -> Result<Vec<Self>, Refusal> {
        let Syntax { text, keys } = Syntax::parse(text).map_err(|NotToml { line, cause }| {
            let fix =
                "Write key = value, with straight quotes around text and no comma in a number.";
            refuse(origin, line, format!("{cause} {fix}"))
        })?;
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Source { text, origin: origin.into(), line_ends }.table(&keys)
    }
}

/// A refusal of a level that names the file, `origin`, and the line.
fn refuse(origin: &str, line: usize, cause: impl Display) -> Refusal {
    Refusal::new("bad_level", format!("{origin}, line {line}: {cause}"))
}

/// Reads an integer in any form that TOML allows, such as `0xBEEF`, `0o17`, `0b101` or `-0`.
fn toml_integer(text: &str) -> Option<i128> {
    let value = DeValue::parse(text).ok()?;
    let integer = value.get_ref().as_integer()?;
    i128::from_str_radix(integer.as_str(), integer.radix()).ok()
}

/// A parsed file, whose nodes are being made into values.
struct Source {
    text: String,
    origin: Arc<str>,
    /// The byte offset of each newline in `text`.
    line_ends: Vec<usize>,
}

impl Source {
    /// The number of the line, from 1, that has the byte at `offset`.
    fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|end| *end < offset) + 1
    }

    /// Makes a value of each entry, and refuses a key that is given twice in any letter case.
    fn table(&self, entries: &[Node]) -> Result<Vec<LevelValue>, Refusal> {
        let mut seen = HashSet::new();
        let mut values = Vec::new();
        for entry in entries {
            let value = self.value(entry.key.as_str().into(), entry)?;
            if !seen.insert(entry.key.to_lowercase()) {
                return Err(
                    value.refuse(format!("{} is given twice. Keep one.", quoted(&entry.key)))
                );
            }
            values.push(value);
        }
        Ok(values)
    }

    /// Makes a value of a node and all its parts. `key` is the key that it stands under, which the
    /// items of a list share with the list.
    fn value(&self, key: Arc<str>, node: &Node) -> Result<LevelValue, Refusal> {
        let content = match node.notation {
            Notation::String | Notation::Bare => Content::Text(node.text.as_str().into()),
            Notation::List | Notation::Sections => {
                let items = node.parts.iter().map(|item| self.value(key.clone(), item));
                Content::List(items.collect::<Result<_, _>>()?)
            }
            Notation::InlineTable | Notation::Section | Notation::DottedKeys => {
                Content::Table(self.table(&node.parts)?.into())
            }
        };
        let line = self.line_at(node.span.start);
        // TOML drops a newline that follows an opening `"""`, so such a text starts on the next
        // line.
        let after_three_quotes =
            self.text.get(node.span.start + 3..node.span.end).unwrap_or_default();
        let starts_below =
            after_three_quotes.starts_with('\n') || after_three_quotes.starts_with("\r\n");
        let first_row = if starts_below { line + 1 } else { line };
        Ok(LevelValue { origin: self.origin.clone(), key, line, first_row, cell: None, content })
    }
}
