//! Faults that do not stop play.

use std::collections::HashSet;

use bevy::prelude::*;

use crate::arcade::{refusal::Refusal, text::printable};

/// Messages for the player that the front end has yet to show.
#[derive(Resource, Default)]
pub(crate) struct Notices {
    waiting: Vec<String>,
    /// The messages that `tell_once` has queued in this run.
    told: HashSet<String>,
}

impl Notices {
    pub fn tell(&mut self, text: impl AsRef<str>) {
        self.waiting.push(printable(text.as_ref()));
    }

    /// Queues a message, unless this function has queued the same one before in this run.
    pub fn tell_once(&mut self, text: &str) {
        if self.told.insert(text.to_owned()) {
            self.tell(text);
        }
    }

    /// Tells the player, once, why a file cannot be used and that it was not touched.
    pub fn left_alone(world: &mut World, why: &Refusal) {
        let text = format!("{why} It was left as it is.");
        world.resource_mut::<Self>().tell_once(&text);
    }

    /// Removes and returns the waiting messages, for the front end to show.
    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.waiting)
    }
}
