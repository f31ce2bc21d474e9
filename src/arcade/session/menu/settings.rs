//! The list of settings. Choosing one gives it its next value. Backups are made from here too.

use super::{Choice, Errand, Item, Menu};
use crate::arcade::player::{Setting, Settings};

impl Menu {
    /// The list of settings, each with its present value, followed by Back up and Restore.
    pub(super) fn of_settings(settings: &Settings) -> Self {
        let item = |setting: Setting| {
            Item::new(setting.label(), setting.value(settings), Choice::Setting(setting))
        };
        let mut items = Vec::from(Setting::ALL.map(item));
        items.push(Item::new(
            "Back up",
            "all you have, as one file",
            Choice::Errand(Errand::BackUp),
        ));
        items.push(Item::new("Restore", "add a backup or a pack", Choice::Errand(Errand::Restore)));
        Self::new("Settings", items)
    }

    /// The setting that the item at this index changes, if it is a setting.
    pub fn setting(&self, item: usize) -> Option<Setting> {
        if let Choice::Setting(setting) = self.items[item].choice { Some(setting) } else { None }
    }

    /// Whether this is the list of settings, which is the only list to start with a setting.
    pub(super) fn is_settings(&self) -> bool {
        self.setting(0).is_some()
    }

    /// If this is the list of settings, brings its values up to date.
    pub fn show_settings(&mut self, settings: &Settings) {
        if self.is_settings() {
            self.items = Self::of_settings(settings).items;
        }
    }
}
