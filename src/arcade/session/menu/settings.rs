//! The list of settings. Choosing one gives it its next value.

use bevy::prelude::*;

use super::{Choice, Item, Menu};
use crate::arcade::{
    player::{Setting, Settings},
    registry::{Change, Reply},
};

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

    pub(super) fn step_setting(&mut self, world: &mut World, item: usize) -> Reply {
        if let Some(setting) = self.setting(item) {
            setting.step(world, 1);
        }
        self.show_settings(world.resource());
        Reply::changed(Change::Requested)
    }

    /// Brings the values that it lists up to date.
    pub fn show_settings(&mut self, settings: &Settings) {
        if self.setting(0).is_some() {
            *self = Self::of_settings(settings);
        }
    }
}
