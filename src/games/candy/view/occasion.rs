//! Whether a game of a daily level counts for its day, and telling the player if it does not.

use bevy::prelude::*;
use jiff::civil::Date;

use crate::{
    arcade::{
        registry::{Setup, Status},
        screen::{Role, Screen, Span},
    },
    games::candy::{level::Level, rules::Moves},
};

/// The day of a level that has a name such as `daily-2026-12-25` or `daily-puzzle-2026-12-25`.
pub(crate) fn day_named(level: &str) -> Option<Date> {
    let date = level.strip_prefix("daily-puzzle-").or(level.strip_prefix("daily-"))?;
    // The parser would also take a time after the date.
    if date.contains(' ') { None } else { date.parse().ok() }
}

/// How a game of a daily level relates to its day. Only `OnItsDay` counts towards a streak.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    OnItsDay,
    /// It was begun after its day.
    Late,
    /// It was begun before its day.
    Early,
    /// Its seed is not the day's.
    OtherDeal,
    /// Flags or mods have changed the level.
    OtherRules,
}

impl Occasion {
    /// How this game relates to its level's day. It is `None` if the level is not a daily one, or
    /// if the game was not dealt to a player, as with a preview or a bot's game.
    pub fn of(setup: &Setup, level: &Level) -> Option<Self> {
        let name = setup.document()?.built_in.as_ref()?;
        let day = day_named(name)?;
        let begun = setup.begun?;
        // A puzzle is the same whatever its seed. `setup.values` holds the flags that were given.
        Some(if !level.is_puzzle && level.seed != Some(setup.seed()) {
            Self::OtherDeal
        } else if !setup.values.is_empty() || level.is_modded {
            Self::OtherRules
        } else if begun < day {
            Self::Early
        } else if begun > day {
            Self::Late
        } else {
            Self::OnItsDay
        })
    }

    /// Whether the game is only practice. A late one is not, as it has the day's own deal and
    /// rules.
    pub fn is_practice(self) -> bool {
        !matches!(self, Self::OnItsDay | Self::Late)
    }

    /// The word for it in the title and in JSON.
    pub fn word(self) -> &'static str {
        match self {
            Self::OnItsDay => "counts",
            Self::Late => "late",
            Self::Early | Self::OtherDeal | Self::OtherRules => "practice",
        }
    }

    fn why_it_does_not_count(self) -> Option<&'static str> {
        Some(match self {
            Self::OnItsDay => return None,
            Self::Late => "This is late: it was begun after its day, so it mends no streak.",
            Self::Early => "This is practice: it was begun before its day.",
            Self::OtherDeal => "This is practice: it is not the day's own deal.",
            Self::OtherRules => "This is practice: flags or mods have changed the day's level.",
        })
    }
}

/// Marks the title of a daily game that does not count, and says why at the start and after a win.
pub(super) fn draw(
    setup: Res<Setup>,
    level: Res<Level>,
    moves: Res<Moves>,
    status: Res<Status>,
    mut screen: ResMut<Screen>,
) {
    let Some(occasion) = Occasion::of(&setup, &level) else { return };
    let Some(why) = occasion.why_it_does_not_count() else { return };
    screen.title += &format!(", {}", occasion.word());
    if moves.made() == 0 || (*status == Status::Won && screen.banner.is_some()) {
        screen.notes.push(Span::new(why, Role::Dim).into());
    }
}
