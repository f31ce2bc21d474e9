//! Editing a key that is a list of tables. See [`LevelKey::entries`](crate::candy::LevelKey::entries).

use toml_edit::{InlineTable, Key, Value};

use super::level_file::LevelFile;
use crate::games::candy::level::{Column, Node, Notation};

/// A level key that holds a list of tables, such as `supply`.
#[derive(Clone, Copy)]
pub(super) struct Entries {
    /// The key, which is also the command that edits it.
    pub key: &'static str,
    pub columns: &'static [Column],
}

/// A change to a list of tables. Its entries count from 0.
pub(super) enum EntryEdit {
    Add,
    Remove(usize),
    /// Sets one key of an entry to what was typed.
    Set(usize, &'static str, String),
}

/// What was typed as a number if it is one, and otherwise as text.
fn value_of(typed: &str) -> Value {
    typed.parse::<i64>().map_or_else(|_| typed.into(), Value::from)
}

fn value_in<'a>(entry: &'a Node, column: &str) -> Option<&'a Node> {
    entry.parts.iter().find(|value| value.key.eq_ignore_ascii_case(column))
}

impl Entries {
    /// The file's tables under this key. There are none unless it is a list of nothing but tables.
    pub fn all_in<'a>(&self, file: &'a LevelFile) -> &'a [Node] {
        match file.node(self.key) {
            Some(list) if !list.is_table() && list.parts.iter().all(Node::is_table) => &list.parts,
            _ => &[],
        }
    }

    /// One value of an entry, as text. It is empty if the entry lacks it.
    pub fn shown(file: &LevelFile, entry: &Node, column: &str) -> String {
        value_in(entry, column).map(|value| file.shown(value)).unwrap_or_default()
    }

    /// Makes an edit, whose entry must be one of [`all_in`](Self::all_in).
    pub fn edit(&self, file: &mut LevelFile, edit: EntryEdit) {
        let entries = self.all_in(file);
        let toml = &file.toml;
        let splices = match edit {
            EntryEdit::Add => return self.add(file),
            // The key goes with its last entry, so that no empty list is left.
            EntryEdit::Remove(_) if entries.len() == 1 => return file.unset(self.key),
            EntryEdit::Remove(at) if entries[at].is_in_one_piece() => {
                toml.remove_item(&entries[at])
            }
            EntryEdit::Remove(at) => toml.remove(&entries[at]),
            EntryEdit::Set(at, column, typed) => {
                let (entry, value) = (&entries[at], value_of(&typed));
                let line = format!("{} = {value}", Key::new(column));
                match value_in(entry, column) {
                    Some(old) => toml.replace(old, value.to_string()),
                    None if entry.is_in_one_piece() => toml.push_item(entry, &line),
                    None => vec![toml.add_after(entry, &line)],
                }
            }
        };
        file.toml.apply(splices);
    }

    /// Adds an entry with each column's first value, written as the others are.
    fn add(&self, file: &mut LevelFile) {
        let mut table = InlineTable::new();
        for (column, values) in self.columns {
            if let Some(first) = values.first() {
                table.insert(*column, value_of(first));
            }
        }
        match self.all_in(file).first().map(|entry| entry.notation) {
            Some(Notation::InlineTable) => return file.push_item(self.key, table.into()),
            Some(_) => {}
            // The key may be there with a value of another sort.
            None => file.unset(self.key),
        }
        let mut section = format!("\n[[{}]]", Key::new(self.key));
        for (column, value) in &table {
            section += &format!("\n{} = {value}", Key::new(column));
        }
        file.toml.apply(vec![file.toml.add_last(&section)]);
    }
}
