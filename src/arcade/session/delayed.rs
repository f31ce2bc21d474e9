//! Lines that are sent after a delay.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

/// The lines that wait, each with the time at which it is due, the earliest first. They are dropped
/// when a command opens another game, menu or mode.
#[derive(Resource, Default)]
pub(crate) struct DelayedLines(Vec<(Instant, String)>);

impl DelayedLines {
    /// Queues `line` to be due after `delay`. Lines that are due at the same time keep their order.
    pub fn add(&mut self, line: String, delay: Duration) {
        // A delay that overflows the clock would never end, so its line is dropped.
        let Some(due) = Instant::now().checked_add(delay) else { return };
        let place = self.0.partition_point(|(other, _)| *other <= due);
        self.0.insert(place, (due, line));
    }

    /// Takes out the earliest line, if it was due before `now`.
    pub(super) fn take_due(&mut self, now: Instant) -> Option<String> {
        let (due, _) = self.0.first()?;
        if *due >= now {
            return None;
        }
        let (_, line) = self.0.remove(0);
        Some(line)
    }

    /// How long it is until the earliest line is due, or `None` if no line is waiting.
    pub fn time_to_next(&self) -> Option<Duration> {
        self.0.first().map(|(due, _)| due.saturating_duration_since(Instant::now()))
    }
}
