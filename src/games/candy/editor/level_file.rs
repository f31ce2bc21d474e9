//! Changes the keys of a level file, and leaves its comments, its order and all else as they are.

use toml_edit::{Array, Key, Value};

use super::toml_text::{Splice, TomlText};
use crate::{
    arcade::refusal::Refusal,
    games::candy::{
        board::Colour,
        level::{Node, Notation, REFILL},
    },
};

pub(super) const BOARD: &str = "board";
/// The keys whose values are always text, even if a value looks like a number.
pub(super) const TEXT_KEYS: [&str; 3] = ["name", "author", "tip"];
/// The order in which new keys are placed: these first, then any others, and drawings last.
const FIRST_KEYS: [&str; 5] = ["name", "author", "tip", "moves", "stars"];

#[derive(Clone)]
pub(super) struct LevelFile {
    pub toml: TomlText,
}

/// A key's place in the order of a file: a lower rank comes earlier. `text` is the key's value,
/// which counts as a drawing if it has several lines.
fn rank(key: &str, text: &str) -> usize {
    match FIRST_KEYS.iter().position(|first| *first == key) {
        Some(place) => place,
        None if text.contains('\n') => FIRST_KEYS.len() + 1,
        None => FIRST_KEYS.len(),
    }
}

/// A value as TOML, with no spaces or comments around it.
fn written(value: &Value) -> String {
    value.clone().decorated("", "").to_string()
}

impl LevelFile {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        Ok(Self { toml: TomlText::parse(text)? })
    }

    pub fn text(&self) -> String {
        self.toml.text().to_owned()
    }

    /// The parsed value of a top-level key, whatever its case. `None` if the file lacks the key.
    pub fn node(&self, key: &str) -> Option<&Node> {
        self.toml.keys.iter().find(|node| node.key.eq_ignore_ascii_case(key))
    }

    /// A value for display, on one line: a string without its quotes, and anything else as TOML.
    pub fn shown(&self, node: &Node) -> String {
        let text = if node.is_single() { node.text.clone() } else { self.toml.written(node) };
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The value of a key, as [`shown`](Self::shown) gives it.
    pub fn get(&self, key: &str) -> Option<String> {
        self.node(key).map(|node| self.shown(node))
    }

    /// Like [`get`](Self::get), but a list of numbers has only spaces between them, as it may be
    /// typed.
    pub fn in_plain_words(&self, key: &str) -> Option<String> {
        let items = self.items(key);
        let is_number = |item: &Node| item.text.parse::<u64>().is_ok();
        // One number alone would not be read back as a list.
        if items.len() < 2 || !items.iter().all(is_number) {
            return self.get(key);
        }
        Some(items.iter().map(|item| item.text.as_str()).collect::<Vec<_>>().join(" "))
    }

    /// Sets a key. A `key = value` is changed where it stands. A table that is written as a section
    /// or with dotted keys is removed, and the key is added anew.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        match self.node(key) {
            Some(old) if old.is_in_one_piece() => self.toml.apply(self.replace(old, &value)),
            _ => {
                self.unset(key);
                self.toml.apply(vec![self.insert(key, &value)]);
            }
        }
    }

    /// The splices that replace `old` with `value`. A list of the same length is replaced item by
    /// item, so that it keeps its layout and each comment stays beside its item.
    fn replace(&self, old: &Node, value: &Value) -> Vec<Splice> {
        match value.as_array() {
            Some(items) if old.notation == Notation::List && old.parts.len() == items.len() => {
                old.parts.iter().zip(items).flat_map(|(old, new)| self.replace(old, new)).collect()
            }
            _ => self.toml.replace(old, written(value)),
        }
    }

    /// The splice that adds a new key, at the place that its [`rank`] gives it.
    fn insert(&self, key: &str, value: &Value) -> Splice {
        let line = format!("{} = {}", Key::new(key), written(value));
        let new_rank = rank(key, value.as_str().unwrap_or_default());
        // Tables that are written as sections or dotted keys are passed over: a line after a
        // section would belong to that section.
        let others = self.toml.keys.iter().filter(|other| other.is_in_one_piece());
        match others.take_while(|other| rank(&other.key, &other.text) <= new_rank).last() {
            Some(before) => self.toml.add_after(before, &line),
            None => self.toml.add_first(&line),
        }
    }

    /// Removes a key, and leaves its comments where they are.
    pub fn unset(&mut self, key: &str) {
        if let Some(node) = self.node(key) {
            self.toml.apply(self.toml.remove(node));
        }
    }

    /// Whether the file has `refill = false`, which makes the level a puzzle.
    pub fn is_puzzle(&self) -> bool {
        self.get(REFILL).is_some_and(|refill| refill.eq_ignore_ascii_case("false"))
    }

    /// The colours that the `colours` key names, or all of them if it names none.
    pub fn colours(&self) -> Vec<Colour> {
        let named = self.get("colours").unwrap_or_default();
        // The value may be `R Y G B` or `["R", "Y", "G", "B"]`, so each run of letters is tried as
        // a colour. Those that do not parse are skipped.
        let colours: Vec<Colour> =
            named.split(|c: char| !c.is_alphabetic()).flat_map(str::parse).collect();
        if colours.is_empty() { Colour::ALL.to_vec() } else { colours }
    }

    /// The items of a key that is a list. There are none if the key is missing or is not a list.
    pub fn items(&self, key: &str) -> &[Node] {
        self.node(key)
            .filter(|node| node.notation == Notation::List)
            .map_or(&[], |list| &list.parts)
    }

    pub fn remove_item(&mut self, key: &str, at: usize) {
        if let Some(item) = self.items(key).get(at) {
            self.toml.apply(self.toml.remove_item(item));
        }
    }

    /// Adds an item to a list. A key that is missing or is not a list becomes a list of that item.
    pub fn push_item(&mut self, key: &str, item: Value) {
        match self.node(key).filter(|node| node.notation == Notation::List) {
            Some(list) => self.toml.apply(self.toml.push_item(list, &written(&item))),
            None => self.set(key, Array::from_iter([item])),
        }
    }
}
