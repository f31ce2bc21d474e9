//! Which feats, or achievements, the player has done. Most follow from the scores. A *feat of play*
//! is done by a move and shows in no score, so it is kept in `feats.jsonl`.

use std::collections::HashSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Score, Storage, Write};
use crate::arcade::registry::{Feat, GameInfo, Win};

const FEATS_FILE: &str = "feats.jsonl";

/// One line of `feats.jsonl`.
#[derive(Serialize, Deserialize)]
struct FeatLine {
    game: String,
    feat: String,
}

/// The names of a game's feats of play that are stored.
fn stored_feats(storage: &Storage, game: &GameInfo) -> HashSet<String> {
    let lines = storage.lines(FEATS_FILE).unwrap_or_default();
    // A line that a crash cut short is skipped.
    let stored = lines.iter().filter_map(|line| serde_json::from_str::<FeatLine>(line).ok());
    stored.filter(|line| line.game == game.id.name()).map(|line| line.feat).collect()
}

/// The game's feats that the player has done. Scores that were made with mods do not count.
pub(crate) fn feats_done(
    storage: &Storage,
    game: &GameInfo,
    scores: &[Score],
) -> Vec<&'static Feat> {
    let unmodded = scores.iter().filter(|score| score.mods.is_empty());
    let wins: Vec<Win> = unmodded.map(Score::as_win).collect();
    let stored = stored_feats(storage, game);
    let is_done = |feat: &&Feat| match feat.is_shown_by {
        Some(is_shown_by) => is_shown_by(&wins),
        None => stored.contains(feat.name),
    };
    game.feats.iter().filter(is_done).collect()
}

/// Stores the feats of play with these names, and returns those that were not done before.
pub(crate) fn note_feats(world: &mut World, game: &GameInfo, names: &[&str]) -> Vec<&'static Feat> {
    // Most moves are no feat, and need not read the file.
    if names.is_empty() {
        return Vec::new();
    }
    let stored = stored_feats(world.resource::<Storage>(), game);
    let is_new = |feat: &&Feat| names.contains(&feat.name) && !stored.contains(feat.name);
    let new_feats: Vec<&Feat> = game.feats.iter().filter(is_new).collect();
    for feat in &new_feats {
        let line = FeatLine { game: game.id.name().to_owned(), feat: feat.name.to_owned() };
        let line = serde_json::to_string(&line).expect("it has only strings");
        Storage::put(world, [Write::Line(FEATS_FILE, line)]);
    }
    new_feats
}

/// The feats that a new score completes. Call it before that score is stored.
pub(crate) fn feats_completed_by(
    storage: &Storage,
    game: &GameInfo,
    score: Score,
) -> Vec<&'static Feat> {
    let mut scores = storage.scores_quietly();
    let before: Vec<&str> =
        feats_done(storage, game, &scores).iter().map(|feat| feat.name).collect();
    scores.push(score);
    let mut after = feats_done(storage, game, &scores);
    after.retain(|feat| !before.contains(&feat.name));
    after
}
