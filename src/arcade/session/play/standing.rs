//! How a game compares with the player's earlier ones, and the words that share its result.

use bevy::prelude::*;

use super::{Play, marks::is_scored};
use crate::arcade::{
    player::{Score, Storage, best_in, table_with},
    registry::{Status, Win},
    session::{lifecycle, menu::Milestone},
    text::{counted, grouped},
};

/// How a game compares with the player's other games of the same set-up.
#[derive(Default)]
pub(crate) struct Standing {
    /// The best result of another game with this set-up, such as "17 moves".
    pub best: Option<String>,
    /// Whether this game has ended with a result that beats `best`.
    pub is_new_best: bool,
    /// Why the result is marked as helped, if the game has ended and had help.
    pub marked: Option<String>,
    /// A line to pass on, if this is a daily level that has been won.
    pub to_share: Option<String>,
    /// What this win has brought to an end, if anything.
    pub milestone: Option<Milestone>,
}

impl Play {
    pub fn standing(&self, world: &mut World) -> Standing {
        if !self.setup.game.is_saved {
            return Standing::default();
        }
        let summary = lifecycle::summary(world);
        let scores = Storage::scores(world);
        // The score tables that results of this set-up, with these mods, may be in.
        let mut tables = Vec::new();
        for key in self.setup.all_keys() {
            tables.push(table_with(key + summary.table_suffix, &self.mods));
        }
        let is_rival = |score: &&Score| tables.contains(&score.table) && score.id != self.id;
        let best = best_in(scores.iter().filter(is_rival));
        let own = is_scored(world).then(|| self.score(world));
        let words = |best: &Score| match best.stars {
            Some(_) if !best.ranks_by_score => counted(best.moves, "move"),
            _ => format!("score {}", grouped(best.score)),
        };
        Standing {
            best: best.map(words),
            is_new_best: own.zip(best).is_some_and(|(own, best)| own.beats(best)),
            marked: self.why_marked(world),
            to_share: self.line_to_share(world),
            milestone: self.milestone(world),
        }
    }

    pub(super) fn milestone(&self, world: &mut World) -> Option<Milestone> {
        let is_in_own_series = self.later.is_some() && !self.is_led_on && !self.is_test;
        if !is_in_own_series || *world.resource::<Status>() != Status::Won {
            return None;
        }
        let stars = lifecycle::summary(world).stars.unwrap_or(1);
        Milestone::of_win(world, &self.setup, stars)
    }

    fn score(&self, world: &mut World) -> Score {
        Score::new(&self.save(world), &self.setup, &lifecycle::summary(world))
    }

    /// What `share` says: the line about a daily level that is won, or else this game's title,
    /// result or progress, and seed.
    pub(super) fn words_to_share(&self, world: &mut World) -> String {
        if let Some(line) = self.line_to_share(world) {
            return line;
        }
        let save = self.save(world);
        if !self.setup.game.is_saved {
            return format!("Glyphcade {}", save.title);
        }
        let result = match *world.resource::<Status>() {
            Status::Won | Status::Over => format!("done in {}", self.score(world)),
            Status::Playing => format!("in play: {}", save.progress),
            Status::Lost => format!("lost: {}", save.progress),
        };
        let mut words = format!("Glyphcade {}, {result}", save.title);
        if self.setup.game.seed_matters(&self.setup.key())
            && !lifecycle::summary(world).ignores_seed
        {
            words += &format!("; seed {}", self.setup.seed());
        }
        words
    }

    /// One line to pass on, if this is a daily level that has been won. It is `None` for any other
    /// game, and for a daily level that was played as practice.
    pub(super) fn line_to_share(&self, world: &mut World) -> Option<String> {
        let daily = self.setup.game.daily?;
        if *world.resource::<Status>() != Status::Won {
            return None;
        }
        let own = self.score(world);
        let day = (daily.day_of)(&own.table)?;
        let title = &own.title;
        let attempt = self.attempt;
        if own.is_late(&self.setup.game) {
            return Some(format!("Glyphcade {title}, done late in {own}; attempt {attempt}"));
        }
        let scores = Storage::scores(world);
        let wins: Vec<Win> = scores.iter().chain([&own]).map(Score::as_win).collect();
        let streak = (daily.streak)(day, &wins);
        Some(format!("Glyphcade {title}, done in {own}; attempt {attempt}; streak {streak}"))
    }
}
