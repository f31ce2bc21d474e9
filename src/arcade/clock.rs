//! The time of day, which tests can set.

use bevy::prelude::*;
use jiff::{Timestamp, civil::Date, tz::TimeZone};

#[derive(Resource, Debug, Clone, Copy, Default)]
pub(crate) enum Clock {
    #[default]
    System,
    StoppedAt(Timestamp),
}

impl Clock {
    pub fn now(&self) -> Timestamp {
        match self {
            Self::System => Timestamp::now(),
            Self::StoppedAt(time) => *time,
        }
    }

    /// The date in UTC, so that everyone has the same daily level.
    pub fn today(&self) -> Date {
        self.now().to_zoned(TimeZone::UTC).date()
    }
}
