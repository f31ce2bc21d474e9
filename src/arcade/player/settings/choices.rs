//! The settings that can be changed from within the program.

use bevy::prelude::*;
use toml_edit::Value;

use super::{KEY_SETS, SPEEDS, Settings, TEXT_SIZES, with_setting, written};
use crate::arcade::{
    player::{Storage, Write},
    registry::Registry,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Theme,
    Speed,
    TextSize,
    KeySet,
}

impl Setting {
    pub const ALL: [Self; 4] = [Self::Theme, Self::Speed, Self::TextSize, Self::KeySet];

    fn name_in_file(self) -> &'static str {
        match self {
            Self::Theme => "theme",
            Self::Speed => "animation",
            Self::TextSize => "text_size",
            Self::KeySet => "key_set",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Theme => "Theme",
            Self::Speed => "Speed",
            Self::TextSize => "Text size",
            Self::KeySet => "Key set",
        }
    }

    /// The values that this setting can have, and the index of its present value.
    fn choices(self, settings: &Settings) -> (Vec<Value>, usize) {
        let (values, index): (Vec<Value>, _) = match self {
            Self::Theme => (
                settings.themes.iter().map(|theme| theme.name.as_str().into()).collect(),
                settings.themes.iter().position(|theme| theme.name == settings.theme().name),
            ),
            Self::Speed => (
                SPEEDS.iter().map(|(name, _)| (*name).into()).collect(),
                SPEEDS.iter().position(|(_, speed)| *speed == settings.animation),
            ),
            Self::TextSize => (
                TEXT_SIZES.map(Value::from).collect(),
                TEXT_SIZES.into_iter().position(|size| size == settings.text_size),
            ),
            Self::KeySet => {
                (KEY_SETS.iter().map(|(name, _)| (*name).into()).collect(), Some(settings.key_set))
            }
        };
        (values, index.unwrap_or_default())
    }

    /// The present value, as the player is shown it.
    pub fn value(self, settings: &Settings) -> String {
        let (values, index) = self.choices(settings);
        match self {
            Self::TextSize => format!("{:+}", settings.text_size),
            _ => written(&values[index]),
        }
    }

    /// Whether moving by `steps` values would go past the first or the last one.
    pub fn is_at_end(self, settings: &Settings, steps: isize) -> bool {
        let (values, index) = self.choices(settings);
        index.checked_add_signed(steps).is_none_or(|index| index >= values.len())
    }

    /// Moves the setting on by `steps` values, wrapping round at the ends, and stores the new one.
    pub fn step(self, world: &mut World, steps: isize) {
        let settings = world.resource::<Settings>();
        let (values, index) = self.choices(settings);
        let index = (index as isize + steps).rem_euclid(values.len() as isize);
        let name = self.name_in_file();
        let value = values[index as usize].to_string();
        // The changed text is parsed whole, since a new key set also changes the bindings.
        let text = with_setting(&settings.text, name, &value);
        let defaults = &world.resource::<Registry>().bindings;
        // Any faults in the other lines were reported when the file was loaded.
        let (changed, _) = Settings::parse(&text, defaults, settings.themes.clone());
        world.insert_resource(changed);
        Storage::put(world, [Write::Setting(name, value)]);
    }
}
