//! The keys of a level file, and what can be told from them without starting a game.

use super::{LevelValue, REFILL};
use crate::arcade::{refusal::Refusal, text::printable};

/// The top-level keys of a level file, in the order in which they are written.
pub(super) struct Keys(pub Vec<LevelValue>);

impl Keys {
    /// Parses the text of a level file. `origin` names the file in refusals.
    pub fn parse(text: &str, origin: &str) -> Result<Self, Refusal> {
        LevelValue::parse(text, origin).map(Self)
    }

    pub fn get(&self, key: &str) -> Option<&LevelValue> {
        self.0.iter().find(|value| value.key().eq_ignore_ascii_case(key))
    }

    /// What `read` makes of a key, if the level has it.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&LevelValue) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        self.get(key).map(read).transpose()
    }

    /// The text of a key such as `name` or `tip`, trimmed and made safe to print.
    pub fn text(&self, key: &str) -> Result<Option<String>, Refusal> {
        self.read(key, |value| Ok(printable(value.text()?).trim().to_owned()))
    }

    pub fn seed(&self) -> Result<Option<u64>, Refusal> {
        self.read("seed", |value| value.number(0..=u64::MAX))
    }

    /// A copy with only the keys whose names pass the test.
    pub fn only(&self, test: impl Fn(&str) -> bool) -> Self {
        Self(self.0.iter().filter(|value| test(value.key())).cloned().collect())
    }
}

/// The seed that a level asks for. A faulty level has none, and is refused when it starts.
pub(crate) fn seed_of(text: &str) -> Option<u64> {
    Keys::parse(text, "").ok()?.seed().ok()?
}

/// Whether a level has `refill = false`.
pub(crate) fn is_puzzle(text: &str) -> bool {
    Keys::parse(text, "").is_ok_and(|keys| keys.read(REFILL, LevelValue::switch) == Ok(Some(false)))
}

/// A level's `name` or `tip`. A faulty level has none.
pub(crate) fn text_of(text: &str, key: &str) -> Option<String> {
    Keys::parse(text, "").ok()?.text(key).ok()?
}

/// Several such keys, for the cost of parsing the level once. One that it lacks is empty.
pub(crate) fn texts_of<const N: usize>(text: &str, wanted: [&str; N]) -> [String; N] {
    let keys = Keys::parse(text, "").unwrap_or(Keys(Vec::new()));
    wanted.map(|key| keys.text(key).ok().flatten().unwrap_or_default())
}

/// A level's rules in a standard form. It is the same for any two files that differ only in their
/// names, authors, tips, format versions, comments, spacing, letter case or order of keys. A text that
/// cannot be parsed is returned as it is. Stored results depend on this form, so it must never
/// change.
pub(crate) fn rules_of(text: &str) -> String {
    let Ok(keys) = Keys::parse(text, "") else { return text.to_owned() };
    let rules = keys
        .only(|key| !["name", "author", "tip", "version"].contains(&key.to_lowercase().as_str()));
    LevelValue::plain_table(&rules.0)
}
