//! Candy's screen and JSON.

mod animation;
mod occasion;
mod status;
mod words;

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};

use animation::Moment;
use occasion::Occasion;
pub(super) use occasion::day_named;
pub(super) use words::{Before, capitalised, goals_in_words};

use super::{
    board::{Board, Goals, Kind, LegalSwaps, Picture, Piece},
    level::Level,
    rules::{LastMove, Moves, Score},
};
use crate::arcade::{
    registry::{Setup, Status, Summary},
    screen::{Json, Line, Look, Medium, Role, Screen, Span, Tiles},
    text::grouped,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(animation::plugin);
}

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (
        draw_board,
        status::draw,
        draw_legend,
        words::draw_news,
        occasion::draw,
        animation::draw_moment,
    )
        .chain()
}

fn draw_board(board: Board, level: Res<Level>, medium: Res<Medium>, mut screen: ResMut<Screen>) {
    let gap = if level.is_puzzle && *medium != Medium::Window { "_" } else { " " };
    let (mut tiles, cells) = (Tiles::new(board.size()), board.cells());
    for cell in board.size().cells() {
        match board.piece(cell) {
            Some(piece) => tiles.put(cell, piece.span(), piece.name()),
            None if cells.contains(cell) => tiles.put(cell, gap, "empty"),
            None => tiles.put(cell, Span::new(".", Role::Dim).look(Look::Gap), "hole"),
        }
    }
    screen.board = Some(tiles);
}

fn draw_legend(level: Res<Level>, medium: Res<Medium>, mut screen: ResMut<Screen>) {
    for colour in level.colours() {
        let meaning = format!("{} {}", colour.candy_name(), colour.points());
        screen.legend.push(Line::legend(Piece::plain(*colour).span(), meaning));
    }
    for kind in
        level.kinds.iter().filter(|kind| kind.candy && kind.is_listed && ***kind != Kind::PLAIN)
    {
        screen.legend.push(Line::legend(Piece::new(kind, level.colours()[0]).span(), kind.name));
    }
    if *medium != Medium::Window && level.board().cells().len() < level.size().cells().count() {
        screen.legend.push(Line::legend(Span::new(".", Role::Dim), "hole"));
    }
}

pub(super) fn report(
    level: Res<Level>,
    score: Res<Score>,
    goals: Res<Goals>,
    moves: Res<Moves>,
    last_move: Res<LastMove>,
    legal: Res<LegalSwaps>,
    status: Res<Status>,
    setup: Res<Setup>,
    board: Board,
    mut json: ResMut<Json>,
) {
    json.set("score", score.points());
    json.set("target", level.target());
    json.set("moves_left", moves.left());
    json.set("board", Picture::of(&board).rows());
    json.set("legal", legal.list());
    json.set("gained", last_move.gained);
    json.set("waves", last_move.waves);
    json.set("shuffled", last_move.shuffled);
    json.set("goals", &*goals);
    json.set("level", &level.name);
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

fn star_signs(stars: u8) -> String {
    "★".repeat(stars.into()) + &"☆".repeat(3 - usize::from(stars))
}

pub(super) fn summary(
    setup: Res<Setup>,
    level: Res<Level>,
    score: Res<Score>,
    moves: Res<Moves>,
) -> Summary {
    // A target or a limit of moves changes nothing in what is dealt.
    let summary = Summary { ignores_seed: level.is_puzzle, ..Summary::new(score.points()) }
        .dealt_as(level.size().to_string());
    if level.is_endless {
        return summary.ranked_by_score().named(format!("Endless {}", level.size()));
    }
    // A built-in level with a seed is one deal, the same for everyone.
    let is_built_in = setup.document().is_some_and(|level| level.built_in.is_some());
    let is_other_deal = is_built_in && level.seed.is_some_and(|seed| seed != setup.seed());
    let occasion = Occasion::of(&setup, &level);
    let table_suffix = match occasion {
        _ if is_other_deal => " other-deals",
        Some(Occasion::Early) => " early",
        _ => "",
    };
    let mut name = title(&setup, &level);
    if occasion.is_some_and(Occasion::is_practice) {
        name += ", practice";
    } else if is_other_deal {
        name += ", other deals";
    }
    Summary { table_suffix, ..summary }.stars(level.stars_for(moves.left())).named(name)
}

/// The level's name with the flags that change it, or else its size, target and moves.
fn title(setup: &Setup, level: &Level) -> String {
    let Some(mut title) = level.name.clone() else {
        let target = level.target().map(|target| format!("{} in ", grouped(target)));
        let target = target.unwrap_or_default();
        return format!("Candy {}, {target}{} moves", level.size(), level.moves());
    };
    for (flag, value) in &setup.values {
        title += &format!(", {flag} {value}");
    }
    title
}
