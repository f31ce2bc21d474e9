//! The list of settings. Choosing one gives it its next value.

use super::{Choice, Item, Menu};
use crate::arcade::player::{Setting, Settings};

impl Menu {
    pub(super) fn of_settings(settings: &Settings) -> Self {
        let item = |setting: Setting| {
            Item::new(setting.label(), setting.value(settings), Choice::Setting(setting))
        };
        Self::new("Settings", Setting::ALL.map(item).into())
    }

    /// The setting that an item stands for, if it does.
    pub fn setting(&self, item: usize) -> Option<Setting> {
        if let Choice::Setting(setting) = self.items[item].choice { Some(setting) } else { None }
    }

    /// If this is the list of settings, brings its values up to date.
    pub fn show_settings(&mut self, settings: &Settings) {
        if self.setting(0).is_some() {
            *self = Self::of_settings(settings);
        }
    }
}
