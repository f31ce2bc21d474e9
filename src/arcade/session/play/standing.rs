//! How a game compares with the player's earlier ones, and the words that share its result.

use bevy::prelude::*;
use jiff::civil::Date;

use super::{Play, marks::is_scored};
use crate::arcade::{
    player::{Score, Storage, best_in, score_in_words, table_with},
    registry::Status,
    session::{
        daily_result::daily_result,
        lifecycle,
        menu::{Milestone, lesson_due, place_in_series},
    },
    text::counted,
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
    /// The lines to pass on, if this is a daily game that has been won.
    pub to_share: Option<String>,
    /// What this win has brought to an end, if anything.
    pub milestone: Option<Milestone>,
    /// Where the game stands among others, such as "Campaign 3 of 80" or "Par: 11 moves".
    pub place: Option<String>,
    /// Whether a lesson comes before the game that this one leads on to.
    pub has_lesson_next: bool,
}

impl Play {
    /// Works out how this game compares with the player's others. It is empty for a game that
    /// leaves no scores.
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
        let this_result = is_scored(world).then(|| self.score(world));
        // A level with stars is told by its moves, unless it is ranked by score.
        let words = |best: &Score| match best.stars {
            _ if let Some(result) = &best.result => result.clone(),
            Some(_) if !best.ranks_by_score => counted(best.moves, "move"),
            _ => score_in_words(best.score, best.counts.as_deref()),
        };
        let next = self.later.as_ref().and_then(|later| later.first());
        Standing {
            best: best.map(words),
            is_new_best: this_result.zip(best).is_some_and(|(result, best)| result.beats(best)),
            marked: self.why_marked(world),
            to_share: self.result_to_share(world),
            milestone: self.milestone(world),
            place: self.place_in_words(world),
            has_lesson_next: next
                .is_some_and(|next| lesson_due(world, &self.setup.game, next).is_some()),
        }
    }

    /// The words for [`Standing::place`]: a daily game's par, if it is known, or any other game's
    /// number in its series, such as "Campaign 3 of 80".
    fn place_in_words(&self, world: &mut World) -> Option<String> {
        if let Some(daily) = self.setup.game.daily
            && self.day().is_some()
        {
            return (daily.par)(world, &self.setup).map(|par| format!("Par: {par} moves"));
        }
        // A game has no number if `lead_to` has chosen what follows it, as for a lesson before a
        // level, or if it is in no series.
        if self.led_to.is_some() || self.later.is_none() {
            return None;
        }
        let (series, place) = place_in_series(world, &self.setup)?;
        Some(format!("{} {} of {}", series.label, place + 1, series.children.len()))
    }

    /// The summing-up of the chapter or series that this game has ended, if it is won and is the
    /// last level of one. A test game has none, and nor has one that `lead_to` has redirected.
    pub(super) fn milestone(&self, world: &mut World) -> Option<Milestone> {
        let is_in_own_series = self.later.is_some() && self.led_to.is_none() && !self.is_test;
        if !is_in_own_series || *world.resource::<Status>() != Status::Won {
            return None;
        }
        let stars = lifecycle::summary(world).stars.unwrap_or(1);
        Milestone::of_win(world, &self.setup, stars)
    }

    /// This game's result, as it is stored.
    pub(super) fn score(&self, world: &mut World) -> Score {
        let mut score = Score::new(&self.save(world), &self.setup, &lifecycle::summary(world));
        score.lost = *world.resource::<Status>() == Status::Lost;
        if self.day().is_some() {
            score.attempt = Some(self.attempt);
            // The chart to share needs the points of each move. It stays empty if the game came
            // from a save that lacks some of the scores.
            let running_totals = self.scores.get(..self.history.position()).unwrap_or_default();
            let mut before = 0;
            for &after in running_totals {
                score.gains.push(after.saturating_sub(before));
                before = after;
            }
        }
        score
    }

    /// What `share` says: the result of a daily game that is won, or else this game's title,
    /// result or progress, and seed.
    pub(super) fn words_to_share(&self, world: &mut World) -> String {
        if let Some(result) = self.result_to_share(world) {
            return result;
        }
        let save = self.save(world);
        // A game that leaves no saves or scores has only its title to share.
        if !self.setup.game.is_saved {
            return format!("Glyphcade {}", save.title);
        }
        let status = *world.resource::<Status>();
        let result = match status {
            Status::Won if self.score(world).result.is_some() => {
                format!("won: {}", self.score(world))
            }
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

    /// The lines to pass on, if this is a daily game that has been won, and was no practice.
    pub(super) fn result_to_share(&self, world: &mut World) -> Option<String> {
        if *world.resource::<Status>() != Status::Won {
            return None;
        }
        let score = self.score(world);
        daily_result(world, &self.setup, &score)
    }

    /// The day that this game belongs to, if it is a daily one.
    pub fn day(&self) -> Option<Date> {
        (self.setup.game.daily?.day_of)(&self.setup.key())
    }

    /// Notes a daily game's score after the move that was just made, in place of any undone ones.
    pub(super) fn note_score(&mut self, world: &mut World) {
        let earlier_moves = self.history.position() - 1;
        self.scores.truncate(earlier_moves);
        // A save may lack the earlier scores, and then gets no chart.
        if self.scores.len() == earlier_moves && self.day().is_some() {
            self.scores.push(lifecycle::summary(world).score);
        }
    }
}
