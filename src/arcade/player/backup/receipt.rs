//! What a backup holds or a restore has added, in words and for scripts.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::{
    Kind,
    kinds::{lines_of, pack_of, split_ending},
};
use crate::arcade::{
    refusal::Refusal,
    text::{counted, listed, quoted},
};

/// The most left-out files, or new names, that a message lists.
const MOST_NAMED: usize = 5;

#[derive(Default)]
pub(crate) struct Receipt {
    /// How many files of each kind there are. For a kind such as scores, it counts lines.
    counts: BTreeMap<Kind, u64>,
    /// For each file whose name was taken: its name in the backup, and its new name.
    pub(super) renamed: BTreeMap<String, String>,
    /// Why some files are not in the backup.
    pub(super) left_out: Vec<Refusal>,
}

impl Receipt {
    /// Counts one more file of this kind. For a file of lines, such as the scores, it counts each
    /// line.
    pub(super) fn count(&mut self, kind: Kind, text: &str) {
        let more = if kind.has_lines() { lines_of(text).count() as u64 } else { 1 };
        *self.counts.entry(kind).or_default() += more;
    }

    /// Such as "2 levels and 1 score".
    pub(super) fn contents(&self) -> String {
        if self.counts.is_empty() {
            return "nothing".to_owned();
        }
        listed(self.counts.iter().map(|(kind, count)| {
            let (_, noun) = kind.names();
            counted(*count, noun)
        }))
    }

    /// The message for the player once a backup has been written to `place`.
    pub fn words_for_backup(&self, place: &str) -> String {
        let mut words = format!("Put {} in {place}.", self.contents());
        for refusal in self.left_out.iter().take(MOST_NAMED) {
            words += &format!("\n{refusal} It was left out.");
        }
        if self.left_out.len() > MOST_NAMED {
            words += &format!("\nIn all, {} were left out.", self.left_out.len());
        }
        words
    }

    /// The message for the player after a restore: what was added, and what got a new name.
    pub fn words_for_restore(&self) -> String {
        if self.counts.is_empty() {
            return "Nothing was added: you have it all already.".to_owned();
        }
        let mut words = format!("Added {}.", self.contents());
        let mut names = self.new_names();
        if names.len() > MOST_NAMED {
            names.truncate(MOST_NAMED);
            names.push("more".to_owned());
        }
        if !names.is_empty() {
            words += &format!(" Where a name was taken, both are kept: see {}.", listed(names));
        }
        // The backup's settings are renamed, and so not used, if the player has different ones.
        if self.renamed.keys().any(|name| Kind::of(name) == Some(Kind::Settings)) {
            words += " Your settings stay as they are.";
        } else if self.counts.contains_key(&Kind::Settings) {
            words += " The settings apply from the next start.";
        }
        if self.counts.contains_key(&Kind::Theme) {
            words += " New themes are there from the next start.";
        }
        words
    }

    /// The packs, levels and themes that were given another name, as the player will see them.
    fn new_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (before, now) in &self.renamed {
            if !matches!(Kind::of(before), Some(Kind::Level | Kind::Theme)) {
                continue;
            }
            // If the whole pack was renamed, name the pack. Otherwise name the file.
            let name = match pack_of(now) {
                Some(pack) if pack_of(before) != Some(pack) => pack,
                _ => split_ending(now).0,
            };
            // Drop the leading `levels/` or `themes/`.
            let shown = name.split_once('/').map_or(name, |(_, rest)| rest);
            names.push(quoted(shown));
        }
        names.dedup();
        names
    }

    /// The fields that a backup adds to the JSON reply.
    pub fn fields_for_backup(&self) -> [(&'static str, Value); 2] {
        let left_out: Vec<String> = self.left_out.iter().map(Refusal::to_string).collect();
        [("holds", self.counts_as_json()), ("left_out", left_out.into())]
    }

    /// The fields that a restore adds to the JSON reply.
    pub fn fields_for_restore(&self) -> [(&'static str, Value); 2] {
        [("added", self.counts_as_json()), ("renamed", json!(self.renamed))]
    }

    fn counts_as_json(&self) -> Value {
        let mut counts = Map::new();
        for (kind, count) in &self.counts {
            let (field, _) = kind.names();
            counts.insert(field.to_owned(), (*count).into());
        }
        counts.into()
    }
}
