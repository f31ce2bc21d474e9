//! The result of a daily game, as a few lines to pass on. It gives no move away.

use bevy::prelude::*;

use crate::arcade::{
    player::{Score, Storage},
    registry::{Setup, Win},
    screen::Medium,
    text::{bars, counted, star_signs},
};

/// The most moves that the chart shows, which is more than any daily level has.
const LONGEST_CHART: usize = 60;

/// The lines that share `score`, which is a win of `setup`: its stars, a chart of each move's
/// points, and its moves, help and streak. It is `None` if that is not a daily game, or is only
/// practice: begun before its day, or played with another seed, flags or mods.
pub(super) fn daily_result(world: &mut World, setup: &Setup, score: &Score) -> Option<String> {
    let daily = setup.game.daily?;
    // Practice is ranked in other tables of scores, for which `day_of` gives `None`.
    let day = (daily.day_of)(&score.table)?;
    // A win in a game without stars counts as one star.
    let stars = score.stars.unwrap_or(1);
    let mut lines = Vec::new();
    // A screen reader would spell out the signs of the stars and the chart, so it gets words.
    if *world.resource::<Medium>() == Medium::Speech {
        lines.push(format!("Glyphcade {}, {}", score.title, counted(stars.into(), "star")));
    } else {
        lines.push(format!("Glyphcade {} {}", score.title, star_signs(stars)));
        if (1..=LONGEST_CHART).contains(&score.gains.len()) {
            lines.push(bars(&score.gains));
        }
    }
    let mut facts = counted(score.moves, "move");
    if let Some(par) = (daily.par)(world, setup) {
        facts += &format!(" (par {par})");
    }
    facts += &score.help_in_words();
    if let Some(attempt) = score.attempt {
        facts += &format!(", attempt {attempt}");
    }
    if score.is_late(&setup.game) {
        facts += ", late";
    } else {
        let scores = Storage::scores(world);
        // This win may not be stored yet. If it is, no harm is done: a streak counts days.
        let wins: Vec<Win> = scores.iter().chain([score]).map(Score::as_win).collect();
        facts += &format!(", streak {}", (daily.streak)(day, &wins));
    }
    lines.push(facts);
    Some(lines.join("\n"))
}
