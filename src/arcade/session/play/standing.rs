//! How a game stands beside the player's earlier ones.

use bevy::prelude::*;

use super::Play;
use crate::arcade::{
    player::{Score, Storage, best_in, table_with},
    registry::Status,
    session::{lifecycle, menu},
    text::{counted, grouped},
};

#[derive(Default)]
pub(crate) struct Standing {
    /// The best result of another game with this set-up, such as "17 moves".
    pub best: Option<String>,
    /// Whether this game has ended, and done better.
    pub is_new_best: bool,
    pub to_share: Option<String>,
}

impl Play {
    pub fn standing(&self, world: &mut World) -> Standing {
        if !self.setup.game.is_saved {
            return Standing::default();
        }
        let (summary, scores) = (lifecycle::summary(world), Storage::scores(world));
        let table = table_with(self.setup.key() + summary.table_suffix, &self.mods);
        let best =
            best_in(scores.iter().filter(|score| score.table == table && score.id != self.id));
        let is_scored = matches!(world.resource(), Status::Won | Status::Over);
        let own = is_scored.then(|| Score::new(&self.save(world), &self.setup, &summary));
        let words = |best: &Score| match best.stars {
            Some(_) if !best.ranks_by_score => counted(best.moves, "move"),
            _ => format!("score {}", grouped(best.score)),
        };
        Standing {
            best: best.map(words),
            is_new_best: own.zip(best).is_some_and(|(own, best)| own.beats(best)),
            to_share: self.line_to_share(world),
        }
    }

    /// One line to pass on, after a win that the menu has something to say about.
    pub(super) fn line_to_share(&self, world: &mut World) -> Option<String> {
        let summary = lifecycle::summary(world);
        if *world.resource::<Status>() != Status::Won || !summary.table_suffix.is_empty() {
            return None;
        }
        Some(format!("Glyphcade {}, {}", summary.name?, menu::remark_on(world, &self.setup)?))
    }
}
