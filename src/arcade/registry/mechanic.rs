//! Plugins that are on only in the levels that use them.

use bevy::prelude::*;

use super::PluginId;

/// A plugin that is switched on by the levels that use it, as a set for its systems.
/// [`add_mechanic`](crate::candy::CandyApp::add_mechanic) makes one.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mechanic(pub(crate) PluginId);

impl Mechanic {
    /// A run condition: whether the level in play uses this mechanic. Systems in the mechanic's set
    /// need no condition. Use this one to turn other systems off while the mechanic is on:
    /// `Core.run_if(not(mechanic.is_on()))`.
    pub fn is_on(self) -> impl SystemCondition<()> {
        IntoSystem::into_system(move |switches: Res<Switches>| switches.is_on(self.0))
    }
}

/// Each mechanic, and whether the game in play uses it.
#[derive(Resource, Debug, Clone, Default, PartialEq)]
pub(crate) struct Switches(Vec<(PluginId, bool)>);

impl Switches {
    /// Registers a mechanic, switched off.
    pub fn add(&mut self, plugin: PluginId) {
        self.0.push((plugin, false));
    }

    /// Whether the plugin is on. A plugin that is not a mechanic is always on.
    pub fn is_on(&self, plugin: PluginId) -> bool {
        !self.0.contains(&(plugin, false))
    }

    /// Switches the plugin's mechanic on. Does nothing for a plugin that is not a mechanic.
    pub fn turn_on(&mut self, plugin: PluginId) {
        for (mechanic, is_on) in &mut self.0 {
            if *mechanic == plugin {
                *is_on = true;
            }
        }
    }

    pub fn turn_all_off(&mut self) {
        for (_, is_on) in &mut self.0 {
            *is_on = false;
        }
    }

    /// Every mechanic, whether it is on or off.
    pub fn all(&self) -> impl Iterator<Item = Mechanic> {
        self.0.iter().map(|(plugin, _)| Mechanic(*plugin))
    }
}
