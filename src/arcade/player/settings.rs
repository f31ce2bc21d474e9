//! The settings file. It is read a line at a time, so that one wrong line spoils no other.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use toml::{Table, Value};

use crate::arcade::{
    registry::{Binding, Key},
    text::{quoted, suggestion},
};

const VERSION: i64 = 1;
const NAMES: [&str; 6] = ["version", "theme", "animation", "text_size", "speak", "key_set"];
/// The most lines that one value, a list of keys, is looked for on.
const LONGEST_VALUE: usize = 12;
pub(crate) const TEXT_SIZES: RangeInclusive<i64> = -4..=8;

/// An action's name and its keys.
type Rebinding = (&'static str, &'static str);
const KEY_SETS: [(&str, &[Rebinding]); 3] = [
    ("arrows", &[]),
    (
        "vim",
        &[
            ("left", "H Left"),
            ("down", "J Down"),
            ("up", "K Up"),
            ("right", "L Right"),
            ("hint", "I"),
        ],
    ),
    ("wasd", &[("up", "W Up"), ("left", "A Left"), ("down", "S Down"), ("right", "D Right")]),
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum ThemeName {
    #[default]
    Plain,
    Paper,
    Colour,
    Shapes,
}

impl ThemeName {
    pub const ALL: [(&str, Self); 4] = [
        ("plain", Self::Plain),
        ("paper", Self::Paper),
        ("colour", Self::Colour),
        ("shapes", Self::Shapes),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()].1
    }
}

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
    pub theme: Option<ThemeName>,
    pub animation: Speed,
    /// Steps up or down from the size that fits.
    pub text_size: i64,
    pub speak: bool,
    /// The keys in force.
    pub bindings: Vec<Binding>,
}

/// A wrong line's number, and what is wrong with it.
pub(crate) type Fault = (usize, String);

/// An action, the keys that the file gives it, and the line that does.
struct KeyLine {
    action: String,
    keys: Vec<Key>,
    line: usize,
}

impl Settings {
    /// Applies every line that is right over the defaults, and lists the others.
    pub fn parse(text: &str, defaults: &[Binding]) -> (Self, Vec<Fault>) {
        let mut settings = Self { bindings: defaults.to_vec(), ..default() };
        let (entries, mut faults) = entries(text);
        let (mut key_set, mut own_keys) = (Vec::new(), Vec::new());
        for Entry { line, section, name, value } in entries {
            let applied = match (section.as_str(), name.as_str()) {
                ("keys", _) => read_keys(&name, &value, defaults).map(|keys| {
                    own_keys.push(KeyLine { action: name, keys, line });
                }),
                ("", "key_set") => choose(&value, &KEY_SETS).map(|set| {
                    let keys = |keys: &str| keys.split(' ').flat_map(str::parse).collect();
                    let rebind = |(action, names): &Rebinding| KeyLine {
                        action: (*action).to_owned(),
                        keys: keys(names),
                        line,
                    };
                    key_set = set.iter().map(rebind).collect();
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
        faults.extend(settings.rebind(key_set, defaults));
        faults.sort();
        (settings, faults)
    }

    fn apply(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let number = value.as_integer().or_else(|| value.as_str()?.trim().parse().ok());
        match name {
            "version" if number == Some(VERSION) => {}
            "version" => {
                return Err(format!("this program knows version {VERSION} of the settings."));
            }
            "theme" => self.theme = Some(choose(value, &ThemeName::ALL)?),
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

    /// Applies all the lines together, so that two actions can trade keys, then drops the last
    /// line that clashes until none does.
    fn rebind(&mut self, mut lines: Vec<KeyLine>, defaults: &[Binding]) -> Vec<Fault> {
        let mut faults = Vec::new();
        loop {
            self.bindings = defaults.to_vec();
            for binding in &mut self.bindings {
                if let Some(line) = lines.iter().rfind(|line| line.action == binding.name) {
                    binding.keys = line.keys.clone();
                }
            }
            let clash = |(at, line): (usize, &KeyLine)| {
                let mut mine = self.bindings.iter().filter(|binding| binding.name == line.action);
                let (key, other) = mine.find_map(|mine| {
                    self.bindings.iter().find_map(|other| Some((mine.clash(other)?, other)))
                })?;
                Some((
                    at,
                    format!("the key {key} for `{}` clashes with `{}`.", line.action, other.name),
                ))
            };
            let Some((at, cause)) = lines.iter().enumerate().rev().find_map(clash) else {
                return faults;
            };
            faults.push((lines.remove(at).line, cause));
        }
    }
}

fn choose<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Result<T, String> {
    let word = value.as_str().map_or_else(|| value.to_string(), |word| word.trim().to_lowercase());
    let found = choices.iter().find(|(name, _)| *name == word).map(|(_, choice)| *choice);
    found.ok_or_else(|| {
        format!(
            "{} is not a choice. {}",
            quoted(&word),
            suggestion(&word, choices.iter().map(|c| c.0))
        )
    })
}

fn read_keys(action: &str, value: &Value, defaults: &[Binding]) -> Result<Vec<Key>, String> {
    // `theme` is both a setting and an action.
    let names_a_theme = action == "theme" && choose(value, &ThemeName::ALL).is_ok();
    if names_a_theme || (action != "theme" && NAMES.contains(&action)) {
        return Err(format!("`{action}` belongs above the line [keys]."));
    }
    if defaults.iter().all(|binding| binding.name != action) {
        let known = defaults.iter().map(|binding| binding.name.as_str());
        return Err(format!("{} is not an action. {}", quoted(action), suggestion(action, known)));
    }
    let names = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    if names.len() > 8 {
        return Err("an action can have 8 keys at most.".to_owned());
    }
    let key =
        |name: &Value| name.as_str().map_or_else(|| name.to_string(), str::to_owned).parse::<Key>();
    names.iter().map(key).collect::<Result<_, _>>().map_err(|refusal| refusal.to_string())
}

struct Entry {
    line: usize,
    section: String,
    name: String,
    value: Value,
}

/// Splits the text into its `name = value` entries, and the lines that are not TOML.
fn entries(text: &str) -> (Vec<Entry>, Vec<Fault>) {
    let text = text.replace('\u{a0}', " ");
    let lines: Vec<&str> = text.lines().collect();
    let (mut entries, mut faults, mut section, mut at) =
        (Vec::<Entry>::new(), Vec::new(), String::new(), 0);
    let mut seen = std::collections::HashSet::new();
    while at < lines.len() {
        let (line, first) = (at + 1, lines[at].trim());
        let opens_list = first.contains('=') && first.contains('[') && !first.contains(']');
        let closed = lines[at..]
            .iter()
            .take(LONGEST_VALUE)
            .position(|line| line.contains(']'))
            .filter(|_| opens_list);
        let parse = |end: usize| Some((end, lines[at..end].join("\n").parse::<Table>().ok()?));
        let Some((end, table)) = parse(line).or_else(|| parse(line + closed?)) else {
            faults.push((
                line,
                format!("{} is not TOML. Write it as name = \"value\".", quoted(first)),
            ));
            at += 1;
            continue;
        };
        at = end;
        let Some((name, value)) = table.into_iter().next() else { continue };
        let found = match value {
            _ if first.starts_with('[') => {
                section = name.to_lowercase();
                continue;
            }
            Value::Table(inner) if section.is_empty() => {
                inner.into_iter().map(|(key, value)| (name.clone(), key, value)).collect()
            }
            value => vec![(section.clone(), name, value)],
        };
        for (section, name, value) in found {
            let (section, name) = (section.to_lowercase(), name.to_lowercase());
            if seen.insert((section.clone(), name.clone())) {
                entries.push(Entry { line, section, name, value });
            } else {
                faults.push((line, format!("{} is set twice.", quoted(&name))));
            }
        }
    }
    (entries, faults)
}

/// The file's text with one setting changed, and every other line as it was.
pub(crate) fn with_setting(text: &str, setting: &str, value: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let new = format!("{setting} = {value}");
    match entries(text).0.iter().find(|entry| entry.section.is_empty() && entry.name == setting) {
        Some(entry) if entry.value.is_str() || entry.value.is_integer() => {
            let old = &mut lines[entry.line - 1];
            let comment = old.find('#').map(|start| format!(" {}", &old[start..]));
            *old = new + &comment.unwrap_or_default();
        }
        _ => {
            let example = lines.iter().position(|line| line.starts_with(&format!("# {setting} =")));
            let top = lines
                .iter()
                .position(|line| line.trim_start().starts_with('['))
                .unwrap_or(lines.len());
            lines.insert(example.filter(|at| *at < top).map_or(0, |at| at + 1), new);
        }
    }
    lines.join("\n") + "\n"
}
