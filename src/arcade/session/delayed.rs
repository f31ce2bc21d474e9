//! Lines that are sent after a delay.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use super::execute;

/// Each with the time at which it is due, the earliest first. They go when the screen changes.
#[derive(Resource, Default)]
pub(crate) struct DelayedLines(Vec<(Instant, String)>);

impl DelayedLines {
    pub fn add(&mut self, line: String, delay: Duration) {
        // No clock reaches a time that cannot be counted.
        let Some(due) = Instant::now().checked_add(delay) else { return };
        let place = self.0.partition_point(|(other, _)| *other <= due);
        self.0.insert(place, (due, line));
    }

    pub fn time_to_next(&self) -> Option<Duration> {
        self.0.first().map(|(due, _)| due.saturating_duration_since(Instant::now()))
    }
}

/// A line that these bring about waits for the next call, however short its delay.
pub(crate) fn send_due_lines(world: &mut World) {
    let now = Instant::now();
    while let Some(mut lines) = world.get_resource_mut::<DelayedLines>()
        && lines.0.first().is_some_and(|(due, _)| *due < now)
    {
        let (_, line) = lines.0.remove(0);
        let _ = execute(world, &line);
    }
}
