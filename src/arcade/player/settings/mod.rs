//! Reads the settings file. A wrong line is skipped, and the other lines still apply.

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
const NAMES: [&str; 7] =
    ["version", "theme", "animation", "text_size", "speak", "key_set", "page_address"];
const TEXT_SIZES: RangeInclusive<i64> = -4..=8;
/// The longest `page_address`, in bytes.
const LONGEST_ADDRESS: usize = 200;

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
    /// How many steps larger the text is than the size that fits the window. Negative is smaller.
    pub text_size: i64,
    pub speak: bool,
    /// The web address that starts each link made by the `share` command.
    pub page_address: Option<String>,
    /// An index into `KEY_SETS`: the preset on top of which the `[keys]` section is applied.
    key_set: usize,
    /// The text of the settings file.
    text: String,
    /// The keys in force.
    pub bindings: Vec<Binding>,
}

/// A wrong line's number, and what is wrong with it.
pub(crate) type Fault = (usize, String);

impl Settings {
    /// Returns the settings that the valid lines give, and a fault for each other line. `defaults`
    /// are the key bindings before the player changes any.
    pub fn parse(text: &str, defaults: &[Binding], themes: Themes) -> (Self, Vec<Fault>) {
        let mut settings = Self { themes, text: text.to_owned(), ..default() };
        let (entries, mut faults) = entries(text);
        let mut keys_of_set = Vec::new();
        let mut own_keys = Vec::new();
        for Entry { line, section, name, value, .. } in entries {
            // This is a closure so that `?` gives up on this line only.
            let mut apply = || -> Result<(), String> {
                match (section.as_str(), name.as_str()) {
                    ("keys", action) => {
                        let keys = read_keys(action, &value, defaults, &settings.themes)?;
                        own_keys.push(KeyLine { action: action.to_owned(), keys, line });
                    }
                    ("", "key_set") => {
                        let set = choose(&value, &KEY_SETS)?;
                        keys_of_set = KeyLine::of_set(set, line);
                        settings.key_set =
                            KEY_SETS.iter().position(|(_, known)| *known == set).unwrap_or(0);
                    }
                    ("", _) => settings.apply(&name, &value)?,
                    _ => {
                        let section = quoted(&section);
                        return Err(format!(
                            "there is no section {section}; the only one is [keys]."
                        ));
                    }
                }
                Ok(())
            };
            if let Err(cause) = apply() {
                faults.push((line, cause));
            }
        }
        // The player's own keys come last, so that they overrule the preset.
        let key_lines = keys_of_set.into_iter().chain(own_keys).collect();
        settings.bindings = rebind(key_lines, defaults, &mut faults);
        faults.sort();
        (settings, faults)
    }

    /// The chosen theme, or else the first one.
    pub fn theme(&self) -> &Arc<Theme> {
        self.chosen_theme.as_ref().unwrap_or(&self.themes[0])
    }

    /// Applies one setting from outside the `[keys]` section, or says what is wrong with it.
    fn apply(&mut self, name: &str, value: &Value) -> Result<(), String> {
        // A number is accepted in quotes too.
        let number = value.as_integer().or_else(|| value.as_str()?.trim().parse().ok());
        match name {
            "version" if number == Some(VERSION) => {}
            "version" => {
                return Err(format!("this program knows version {VERSION} of the settings."));
            }
            "theme" => self.chosen_theme = Some(choose_theme(value, &self.themes)?),
            "animation" => self.animation = choose(value, &SPEEDS)?,
            "speak" => self.speak = choose(value, &[("true", true), ("false", false)])?,
            "page_address" => self.page_address = Some(read_address(value)?),
            "text_size" => {
                let (low, high) = TEXT_SIZES.into_inner();
                let wrong = || format!("`text_size` must be a whole number from {low} to {high}.");
                self.text_size =
                    number.filter(|size| TEXT_SIZES.contains(size)).ok_or_else(wrong)?;
            }
            _ => {
                let advice = suggestion(name, NAMES);
                return Err(format!("{} is not a setting. {advice}", quoted(name)));
            }
        }
        Ok(())
    }
}

/// A string's text, or any other value as it is written.
fn written(value: &Value) -> String {
    // `decorated("", "")` drops the spaces and any comment around the value.
    value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned)
}

/// Checks the value of `page_address`, and returns it trimmed.
fn read_address(value: &Value) -> Result<String, String> {
    let address = value.as_str().unwrap_or_default().trim();
    let (scheme, after_scheme) = address.split_once("://").unwrap_or_default();
    let host = after_scheme.split('/').next().unwrap_or_default();
    // A shared link adds its own part at the end, so the address can have no query or fragment.
    let is_allowed = |symbol: char| symbol.is_ascii_graphic() && !"?#<>\"\\".contains(symbol);
    let cause = if !["http", "https"].contains(&&*scheme.to_lowercase()) || host.is_empty() {
        "must start with https:// or http://, and then name a site".to_owned()
    } else if let Some(symbol) = after_scheme.chars().find(|symbol| !is_allowed(*symbol)) {
        format!("cannot have {symbol:?} in it")
    } else if host.contains('@') {
        "cannot have a user's name or a password, which every link would pass on".to_owned()
    } else if address.len() > LONGEST_ADDRESS {
        format!("is longer than the limit of {LONGEST_ADDRESS} bytes")
    } else {
        return Ok(address.to_owned());
    };
    Err(format!("`page_address` {cause}."))
}

fn choose_theme(value: &Value, themes: &Themes) -> Result<Arc<Theme>, String> {
    let choices: Vec<_> = themes.iter().map(|theme| (theme.name.as_str(), theme)).collect();
    choose(value, &choices).cloned()
}

/// The choice that the value names, ignoring case. The error suggests what may have been meant.
fn choose<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Result<T, String> {
    let word = written(value).trim().to_lowercase();
    if let Some((_, choice)) = choices.iter().find(|(name, _)| *name == word) {
        return Ok(*choice);
    }
    let advice = suggestion(&word, choices.iter().map(|(name, _)| *name));
    Err(format!("{} is not a choice. {advice}", quoted(&word)))
}
