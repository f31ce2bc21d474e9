//! The object that `--json` prints.

use std::fmt;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use serde::Serialize;

use crate::arcade::labels::GameId;

/// The schedule that fills in a game's [`Json`]. Add to another plugin's game with
/// `app.add_systems(Report(CANDY), my_fields.after(Core))`.
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Report(pub GameId);

/// The fields of the object that `--json` prints. `game`, `seed` and `status` are set for you.
// Values are kept as JSON text. As a `serde_json::Value`, a list of a million open doors in the
// game Doors would take ten times the memory.
#[derive(Resource, Debug, Clone, Default)]
pub struct Json(Vec<(&'static str, String)>);

impl Json {
    /// Sets a field. A value that JSON cannot hold becomes `null`.
    pub fn set(&mut self, field: &'static str, value: impl Serialize) {
        let mut text = serde_json::to_string(&value).unwrap_or_else(|_| "null".to_owned());
        // JSON lets some control characters stand unescaped, and a terminal would obey them.
        while let Some(control) = text.chars().find(|character| character.is_control()) {
            text = text.replace(control, &format!("\\u{:04x}", u32::from(control)));
        }
        self.set_text(field, text);
    }

    /// Sets a field to a value that is already written as JSON.
    fn set_text(&mut self, field: &'static str, text: String) {
        match self.0.iter_mut().find(|(name, _)| *name == field) {
            Some((_, old)) => *old = text,
            None => self.0.push((field, text)),
        }
    }

    /// Adds the other's fields, which replace any that have the same name.
    pub(crate) fn append(&mut self, other: Self) {
        for (field, text) in other.0 {
            self.set_text(field, text);
        }
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("{")?;
        for (at, (field, text)) in self.0.iter().enumerate() {
            if at > 0 {
                f.write_str(",")?;
            }
            f.write_str(&serde_json::to_string(field).map_err(|_| fmt::Error)?)?;
            f.write_str(":")?;
            f.write_str(text)?;
        }
        f.write_str("}")
    }
}
