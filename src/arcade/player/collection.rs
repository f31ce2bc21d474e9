//! The charms that the player has met, with their wins, for the records.

use super::{ListedSave, Score};
use crate::arcade::{
    registry::Registry,
    screen::{Line, Role, Span},
    text::counted,
};

/// A heading, and a line for each charm that a finished or unfinished game has offered. There are
/// no lines until one has been met.
pub(super) fn charms_met(registry: &Registry, scores: &[Score], saves: &[ListedSave]) -> Vec<Line> {
    let of_scores = scores.iter().flat_map(|score| &score.met);
    let met: Vec<&String> = of_scores.chain(saves.iter().flat_map(|save| &save.met)).collect();
    let of_games = registry.games.iter().map(|(game, _)| &registry.additions(game.id).collection);
    let all: Vec<_> = of_games.flatten().collect();
    let mut lines = Vec::new();
    for (sign, name, rule) in all.iter().filter(|(_, name, _)| met.iter().any(|it| it == name)) {
        let won_with = |score: &&Score| !score.lost && score.held.iter().any(|held| held == name);
        let wins = counted(scores.iter().filter(won_with).count() as u64, "win");
        let line = Line::from(sign.clone()).then(format!(" {name}, {wins}"));
        lines.push(line.then(Span::new(format!(": {rule}"), Role::Dim)));
    }
    if !lines.is_empty() {
        let heading = format!("Charms met: {} of {}", lines.len(), all.len());
        lines.insert(0, Span::new(heading, Role::Strong).into());
        lines.push(Line::default());
    }
    lines
}
