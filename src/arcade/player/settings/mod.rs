//! The settings file. One wrong line spoils no other.

mod choices;
mod document;
mod keys;

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;
use toml_edit::Value;

use super::{Theme, Themes};
use crate::arcade::{
    registry::Binding,
    text::{quoted, suggestion},
};
pub(crate) use choices::Setting;
pub(crate) use document::with_setting;
use document::{Entry, entries};
use keys::{KEY_SETS, KeyLine, read_keys, rebind};

const VERSION: i64 = 1;
const NAMES: [&str; 6] = ["version", "theme", "animation", "text_size", "speak", "key_set"];
const TEXT_SIZES: RangeInclusive<i64> = -4..=8;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Speed {
    Off,
    Fast,
    #[default]
    Normal,
    Slow,
}

const SPEEDS: [(&str, Speed); 4] =
    [("off", Speed::Off), ("fast", Speed::Fast), ("normal", Speed::Normal), ("slow", Speed::Slow)];

#[derive(Resource, Debug, Clone, Default)]
pub(crate) struct Settings {
    /// `None` until the player has chosen one.
    pub chosen_theme: Option<Arc<Theme>>,
    pub themes: Themes,
    pub animation: Speed,
    /// Steps up or down from the size that fits.
    pub text_size: i64,
    pub speak: bool,
    /// Which of the ready sets of keys the others start from.
    key_set: usize,
    /// The file as it stands.
    text: String,
    /// The keys in force.
    pub bindings: Vec<Binding>,
}

/// A wrong line's number, and what is wrong with it.
pub(crate) type Fault = (usize, String);

impl Settings {
    /// Applies every line that is right over the defaults, and lists the others.
    pub fn parse(text: &str, defaults: &[Binding], themes: Themes) -> (Self, Vec<Fault>) {
        let mut settings = Self { themes, text: text.to_owned(), ..default() };
        let (entries, mut faults) = entries(text);
        let (mut key_set, mut own_keys) = (Vec::new(), Vec::new());
        for Entry { line, section, name, value } in entries {
            let applied = match (section.as_str(), name.as_str()) {
                ("keys", _) => read_keys(&name, &value, defaults, &settings.themes).map(|keys| {
                    own_keys.push(KeyLine { action: name, keys, line });
                }),
                ("", "key_set") => choose(&value, &KEY_SETS).map(|set| {
                    key_set = KeyLine::of_set(set, line);
                    settings.key_set =
                        KEY_SETS.iter().position(|known| known.1 == set).unwrap_or(0);
                }),
                ("", _) => settings.apply(&name, &value),
                _ => Err(format!(
                    "there is no section {}; the only one is [keys].",
                    quoted(&section)
                )),
            };
            faults.extend(applied.err().map(|cause| (line, cause)));
        }
        key_set.extend(own_keys);
        settings.bindings = rebind(key_set, defaults, &mut faults);
        faults.sort();
        (settings, faults)
    }

    pub fn theme(&self) -> &Arc<Theme> {
        self.chosen_theme.as_ref().unwrap_or(&self.themes[0])
    }

    fn apply(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let number = value.as_integer().or_else(|| value.as_str()?.trim().parse().ok());
        match name {
            "version" if number == Some(VERSION) => {}
            "version" => {
                return Err(format!("this program knows version {VERSION} of the settings."));
            }
            "theme" => self.chosen_theme = Some(choose_theme(value, &self.themes)?),
            "animation" => self.animation = choose(value, &SPEEDS)?,
            "speak" => self.speak = choose(value, &[("true", true), ("false", false)])?,
            "text_size" => {
                let (low, high) = TEXT_SIZES.into_inner();
                let wrong = || format!("`text_size` must be a whole number from {low} to {high}.");
                self.text_size =
                    number.filter(|size| TEXT_SIZES.contains(size)).ok_or_else(wrong)?;
            }
            _ => {
                return Err(format!(
                    "{} is not a setting. {}",
                    quoted(name),
                    suggestion(name, NAMES)
                ));
            }
        }
        Ok(())
    }
}

/// A string's text, or any other value as it is written.
fn written(value: &Value) -> String {
    value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned)
}

fn choose_theme(value: &Value, themes: &Themes) -> Result<Arc<Theme>, String> {
    let choices: Vec<_> = themes.iter().map(|theme| (theme.name.as_str(), theme)).collect();
    choose(value, &choices).cloned()
}

fn choose<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Result<T, String> {
    let word = written(value).trim().to_lowercase();
    let found = choices.iter().find(|(name, _)| *name == word).map(|(_, choice)| *choice);
    found.ok_or_else(|| {
        format!(
            "{} is not a choice. {}",
            quoted(&word),
            suggestion(&word, choices.iter().map(|c| c.0))
        )
    })
}
