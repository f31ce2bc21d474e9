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
    let met_in_scores = scores.iter().flat_map(|score| &score.met);
    let met_in_saves = saves.iter().flat_map(|save| &save.met);
    let names_met: Vec<&String> = met_in_scores.chain(met_in_saves).collect();
    let charms_by_game =
        registry.games.iter().map(|(game, _)| &registry.additions(game.id).collection);
    let all_charms: Vec<_> = charms_by_game.flatten().collect();
    let mut lines = Vec::new();
    for (sign, name, rule) in
        all_charms.iter().filter(|(_, name, _)| names_met.iter().any(|met| met == name))
    {
        // A win counts for each charm that the player held at the end of that game.
        let won_with = |score: &&Score| !score.lost && score.held.iter().any(|held| held == name);
        let wins = counted(scores.iter().filter(won_with).count() as u64, "win");
        let line = Line::from(sign.clone()).then(format!(" {name}, {wins}"));
        lines.push(line.then(Span::new(format!(": {rule}"), Role::Dim)));
    }
    if !lines.is_empty() {
        let heading = format!("Charms met: {} of {}", lines.len(), all_charms.len());
        lines.insert(0, Span::new(heading, Role::Strong).into());
        lines.push(Line::default());
    }
    lines
}
