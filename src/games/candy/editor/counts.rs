//! Editing a key that is a table of counts. See [`LevelKey::counts`](crate::candy::LevelKey::counts).

use toml_edit::Key;

use super::level_file::LevelFile;
use crate::games::candy::{
    board::Colour,
    level::{Node, Notation},
};

/// A level key that holds a table of counts, such as `orders`.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    pub key: &'static str,
    /// What one entry is called, which is also the command that sets one.
    pub noun: &'static str,
}

/// Whether two entry names are the same. A colour may be written as its letter or as its name.
fn mean_the_same(first: &str, second: &str) -> bool {
    match (first.parse::<Colour>(), second.parse::<Colour>()) {
        (Ok(first), Ok(second)) => first == second,
        _ => first.eq_ignore_ascii_case(second),
    }
}

impl Counts {
    /// The file's table under this key. `None` if the key is missing or its value is not a table.
    fn table<'a>(&self, file: &'a LevelFile) -> Option<&'a Node> {
        file.node(self.key).filter(|node| node.is_table())
    }

    /// The name and the number of each entry in the file's table, as text.
    pub fn all_in(&self, file: &LevelFile) -> Vec<(String, String)> {
        let Some(table) = self.table(file) else { return Vec::new() };
        table.parts.iter().map(|entry| (entry.key.clone(), file.shown(entry))).collect()
    }

    /// Sets the count of the entry named `what`. A count of 0 removes the entry, and removes the
    /// table too if that was its only entry.
    pub fn set(&self, file: &mut LevelFile, what: &str, count: u64) {
        let line = format!("{} = {count}", Key::new(what));
        let Some(table) = self.table(file) else {
            // The key may be there with a value that is not a table.
            file.unset(self.key);
            if count > 0 {
                let section = format!("\n[{}]\n{line}", Key::new(self.key));
                file.toml.apply(vec![file.toml.add_last(&section)]);
            }
            return;
        };
        let toml = &file.toml;
        let entry = table.parts.iter().find(|entry| mean_the_same(&entry.key, what));
        let splices = match (entry, table.notation) {
            (Some(entry), _) if count > 0 => toml.replace(entry, count.to_string()),
            // The count is 0 in this arm and the next two, so the entry is removed.
            (Some(_), _) if table.parts.len() == 1 => toml.remove(table),
            (Some(entry), Notation::InlineTable) => toml.remove_item(entry),
            (Some(entry), _) => toml.remove(entry),
            (None, _) if count == 0 => Vec::new(),
            (None, Notation::InlineTable) => toml.push_item(table, &line),
            (None, Notation::Section) => vec![toml.add_after(table, &line)],
            // The table is written with dotted keys, as in `orders.R = 20`.
            (None, _) => vec![toml.add_after(table, &format!("{}.{line}", table.key))],
        };
        file.toml.apply(splices);
    }
}
