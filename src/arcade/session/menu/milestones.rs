//! What is said when a win ends a chapter, or a whole series of levels.

use bevy::prelude::*;

use super::{
    entries::place_in_series,
    progress::{Progress, best_stars},
};
use crate::arcade::registry::{MenuEntry, Setup};

/// How many levels of a series make a chapter.
pub(crate) const CHAPTER: usize = 8;
/// The most stars that a level gives.
const MOST_STARS: usize = 3;

/// The words that sum up a chapter or a series, once its last level is won.
pub(crate) struct Milestone {
    /// What has ended, such as "End of Cherries".
    pub heading: String,
    /// How many of its levels and stars are won.
    pub tally: String,
    /// What to try next.
    pub advice: String,
}

impl Milestone {
    /// The milestone for a win, with this many stars, of the level in `setup`. It is `None` unless
    /// that level is the last of a named chapter or of its series.
    pub(in crate::arcade::session) fn of_win(
        world: &mut World,
        setup: &Setup,
        stars: u8,
    ) -> Option<Self> {
        let (series, place) = place_in_series(world, setup)?;
        let chapter = place / CHAPTER;
        let ends_series = place + 1 == series.children.len();
        let ends_chapter = (place + 1).is_multiple_of(CHAPTER);
        // What has ended, and the index of its first level.
        let (name, first) = match series.chapters.get(chapter) {
            _ if ends_series => (series.label.as_str(), 0),
            Some(name) if ends_chapter => (*name, chapter * CHAPTER),
            _ => return None,
        };
        let levels = &series.children[first..=place];
        let mut progress = Progress::read(world);
        let mut earned: Vec<u8> = Vec::new();
        for level in levels {
            earned.push(best_stars(&progress.wins(world, &setup.game, level)));
        }
        // This win counts even where no result is stored.
        let this_level = place - first;
        earned[this_level] = earned[this_level].max(stars);

        let won = earned.iter().filter(|stars| **stars > 0).count();
        let all_stars: usize = earned.iter().map(|stars| usize::from(*stars)).sum();
        let count = levels.len();
        let mut advice = match series.chapters.get(chapter + 1) {
            Some(next) if !ends_series => format!("The next chapter is {next}."),
            _ => series.afterwards.unwrap_or("Try another pack, or make one in the editor.").into(),
        };
        if let Some(unfinished) = unfinished(levels, &earned) {
            advice = format!("{unfinished} {advice}");
        }
        Some(Self {
            heading: format!("End of {name}"),
            tally: format!("{won} of {count} won, {all_stars} of {} stars.", MOST_STARS * count),
            advice,
        })
    }
}

/// A sentence that points the player to the level with the fewest stars, or to the first of them in
/// a tie. `earned` holds each level's stars. It is `None` if all have three.
fn unfinished(levels: &[MenuEntry], earned: &[u8]) -> Option<String> {
    let (level, stars) = levels.iter().zip(earned).min_by_key(|(_, stars)| **stars)?;
    match stars {
        0 => Some(format!("{} is still to win.", level.label)),
        1 | 2 => Some(format!("{} has more stars to give.", level.label)),
        _ => None,
    }
}
