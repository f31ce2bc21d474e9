//! The `[keys]` section, and the presets of keys that `key_set` chooses from.

use toml_edit::Value;

use super::{Fault, NAMES, Themes, choose_theme, written};
use crate::arcade::{
    registry::{Binding, Key, Standing},
    text::{quoted, suggestion},
};

/// The most keys that the settings may give one action.
const MOST_KEYS: usize = 8;

/// An action's name, and the names of its keys with spaces between them.
pub(super) type Rebinding = (&'static str, &'static str);
/// Each preset's name, and the default bindings that it changes.
pub(super) const KEY_SETS: [(&str, &[Rebinding]); 3] = [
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

/// An action, the keys that the settings file gives it, and the number of that line in the file.
pub(super) struct KeyLine {
    pub action: String,
    pub keys: Vec<Key>,
    pub line: usize,
}

impl KeyLine {
    /// Expands a preset into one entry for each action. `line` is where `key_set` is in the file.
    pub fn of_set(set: &[Rebinding], line: usize) -> Vec<Self> {
        let keys = |names: &str| names.split(' ').flat_map(str::parse).collect();
        set.iter()
            .map(|(action, names)| Self { action: (*action).to_owned(), keys: keys(names), line })
            .collect()
    }
}

/// Returns the bindings with the player's lines applied. They are applied together, so that two
/// actions can trade keys. While any keys clash, the last line at fault is moved to `faults`.
pub(super) fn rebind(
    mut lines: Vec<KeyLine>,
    defaults: &[Binding],
    faults: &mut Vec<Fault>,
) -> Vec<Binding> {
    loop {
        let bindings = with_lines_applied(&lines, defaults);
        let Some((at, cause)) = last_clash(&lines, &bindings) else { return bindings };
        faults.push((lines.remove(at).line, cause));
    }
}

/// Removes from a built-in binding any key that the player has given to another action on the same
/// screen.
fn remove_reassigned_keys(binding: &mut Binding, lines: &[KeyLine], defaults: &[Binding]) {
    for line in lines {
        // A binding's scope is the screens on which it works.
        let mut rebound = defaults.iter().filter(|other| other.name == line.action);
        if rebound.any(|other| other.scope.meets(binding.scope)) {
            binding.keys.retain(|key| !line.keys.contains(key));
        }
    }
}

/// The default bindings with the player's keys in place, not yet checked for clashes. If several
/// lines name one action, the last wins.
fn with_lines_applied(lines: &[KeyLine], defaults: &[Binding]) -> Vec<Binding> {
    let mut bindings = defaults.to_vec();
    for binding in &mut bindings {
        if let Some(line) = lines.iter().rfind(|line| line.action == binding.name) {
            binding.keys.clone_from(&line.keys);
        } else if binding.standing == Standing::BuiltIn {
            remove_reassigned_keys(binding, lines, defaults);
        }
    }
    bindings
}

/// The index of the last line whose action shares a key with another, and the clash in words.
fn last_clash(lines: &[KeyLine], bindings: &[Binding]) -> Option<(usize, String)> {
    for (at, KeyLine { action, .. }) in lines.iter().enumerate().rev() {
        for rebound in bindings.iter().filter(|binding| binding.name == *action) {
            for other in bindings {
                if let Some(key) = rebound.clash(other) {
                    let cause =
                        format!("the key {key} for `{action}` clashes with `{}`.", other.name);
                    return Some((at, cause));
                }
            }
        }
    }
    None
}

/// The keys that one line of `[keys]` gives an action.
pub(super) fn read_keys(
    action: &str,
    value: &Value,
    defaults: &[Binding],
    themes: &Themes,
) -> Result<Vec<Key>, String> {
    // Catch a setting (one of `NAMES`) that was written under `[keys]` by mistake. `theme` is both
    // a setting and an action, so it counts as the setting only if its value names a theme.
    let names_a_theme = action == "theme" && choose_theme(value, themes).is_ok();
    if names_a_theme || (action != "theme" && NAMES.contains(&action)) {
        return Err(format!("`{action}` belongs above the line [keys]."));
    }
    if defaults.iter().all(|binding| binding.name != action) {
        let known = defaults.iter().map(|binding| binding.name.as_str());
        return Err(format!("{} is not an action. {}", quoted(action), suggestion(action, known)));
    }
    // The value is the name of one key, or a list of such names.
    let names: Vec<&Value> = value.as_array().map_or(vec![value], |list| list.iter().collect());
    if names.len() > MOST_KEYS {
        return Err(format!("an action can have {MOST_KEYS} keys at most."));
    }
    names
        .into_iter()
        .map(|name| written(name).parse::<Key>().map_err(|why| why.to_string()))
        .collect()
}
