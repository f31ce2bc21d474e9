//! `--stats`: what each frame cost, on standard error.

use std::{io::Write, time::Instant};

use bevy::{app::MainScheduleOrder, ecs::schedule::ScheduleLabel, prelude::*};

pub(super) struct StatsPlugin {
    pub started: Instant,
}

/// Schedules that run before and after all the others, to time a frame.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
enum Edge {
    Before,
    After,
}

#[derive(Resource)]
struct Clock {
    started: Instant,
    /// When the current frame began.
    frame: Instant,
}

impl Plugin for StatsPlugin {
    fn build(&self, app: &mut App) {
        let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
        order.insert_before(First, Edge::Before);
        order.insert_after(Last, Edge::After);
        app.insert_resource(Clock { started: self.started, frame: self.started })
            .add_systems(Edge::Before, |mut clock: ResMut<Clock>| clock.frame = Instant::now())
            .add_systems(Edge::After, report);
    }
}

/// Writes one line of JSON about this frame: when it ended, how long the main schedule took, how
/// many UI nodes changed, and how many entities there are.
fn report(
    clock: Res<Clock>,
    changed: Query<
        (),
        (With<Node>, Or<(Changed<Node>, Changed<Text>, Changed<TextColor>, Changed<UiTransform>)>),
    >,
    entities: Query<()>,
) {
    let main_schedule = clock.frame.elapsed();
    let frame = serde_json::json!({
        "at_ms": clock.started.elapsed().as_millis(),
        "main_schedule_us": main_schedule.as_micros(),
        "rows_laid_out": changed.count(),
        "entities": entities.count(),
    });
    let _ = std::io::stderr().write_all(format!("{frame}\n").as_bytes());
}
