//! A game for scripts, as JSON, and for the tables of scores.

use bevy::prelude::*;

use super::{occasion::Occasion, standing::Standing};
use crate::{
    arcade::{
        registry::{Setup, Status, Summary},
        screen::Json,
        text::grouped,
    },
    games::candy::{
        board::{Board, LegalSwaps, Picture},
        level::Level,
        mechanics::is_lesson,
        rules::{LastMove, Moves, Score},
    },
};

/// Adds Candy's fields to the JSON of the game.
pub(crate) fn report(
    game: Standing,
    last_move: Res<LastMove>,
    legal: Res<LegalSwaps>,
    setup: Res<Setup>,
    board: Board,
    mut json: ResMut<Json>,
) {
    let Standing { level, score, goals, moves, status } = game;
    json.set("score", score.points());
    json.set("target", level.target());
    json.set("moves_left", moves.left());
    json.set("board", Picture::of(&board).rows());
    json.set("legal", legal.list());
    json.set("gained", last_move.gained);
    json.set("waves", last_move.waves);
    json.set("shuffled", last_move.shuffled);
    json.set("goals", goals.iter().collect::<Vec<_>>());
    json.set("level", &level.name);
    if *status == Status::Won {
        json.set("stars", level.stars_for(moves.left()));
    }
    if let Some(author) = &level.author {
        json.set("author", author);
    }
    if let Some(occasion) = Occasion::of(&setup, &level) {
        json.set("daily", occasion.word());
    }
    if let Some(reason) = last_move.why_lost(*status, &moves) {
        json.set("reason", reason);
    }
    if let Some(prompt) = &last_move.pause {
        json.set("paused", prompt);
    }
}

/// The game's result, with the name of the table of scores that it is ranked in.
pub(crate) fn summary(
    setup: Res<Setup>,
    level: Res<Level>,
    score: Res<Score>,
    moves: Res<Moves>,
) -> Summary {
    // A deal is the board and the refills that a game gets. Once a player has had help with a deal,
    // such as a hint, their later results on it are marked as helped. `dealt_as` takes the options
    // that tell deals apart: only the size, as a target or a limit of moves changes nothing dealt.
    let mut summary = Summary::new(score.points()).dealt_as(level.size().to_string());
    // A puzzle or a lesson counts as the same deal whatever its seed.
    summary.ignores_seed = level.is_puzzle || is_lesson(level.goals());
    if level.is_endless {
        return summary.ranked_by_score().named(format!("Endless {}", level.size()));
    }
    // A built-in level that names a seed is meant to be the same deal for everyone. Playing it from
    // any other seed is an "other deal".
    let is_built_in = setup.document().is_some_and(|file| file.built_in.is_some());
    let is_other_deal = is_built_in && level.seed.is_some_and(|seed| seed != setup.seed());
    let occasion = Occasion::of(&setup, &level);
    // Other deals, and daily levels begun before their day, get tables of scores of their own.
    summary.table_suffix = if is_other_deal {
        " other-deals"
    } else if occasion == Some(Occasion::Early) {
        " early"
    } else {
        ""
    };
    let mut name = title(&setup, &level);
    if occasion.is_some_and(Occasion::is_practice) {
        name += ", practice";
    } else if is_other_deal {
        name += ", other deals";
    }
    summary.stars(level.stars_for(moves.left())).named(name)
}

/// The level's name with the flags that change it, or else its size, target and moves.
fn title(setup: &Setup, level: &Level) -> String {
    let Some(mut title) = level.name.clone() else {
        let target = match level.target() {
            Some(target) => format!("{} in ", grouped(target)),
            None => String::new(),
        };
        return format!("Candy {}, {target}{} moves", level.size(), level.moves());
    };
    for (flag, value) in &setup.values {
        title += &format!(", {flag} {value}");
    }
    title
}
