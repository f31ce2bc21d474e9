//! Running the view and report systems of the game in play.

use bevy::prelude::*;

use crate::arcade::{
    labels::GameId,
    refusal::Refusal,
    registry::{Reply, Setup, Status},
    screen::{Draw, Json, Medium, Report, Role, Screen, Span},
};

/// Draws the game in play on a new screen. The [`Screen`] resource is left as it was.
pub(crate) fn draw_game(world: &mut World) -> Screen {
    let setup = world.resource::<Setup>();
    let game = setup.game.clone();
    let seed = setup.seed();
    // The window shows the seed only if it affects this deal. Other front ends show it for any game
    // that has one.
    let shows_seed = match world.resource::<Medium>() {
        Medium::Window => game.seed_matters(&setup.key()),
        _ => game.has_seed,
    };
    let mut screen = draw(world, game.rules, game.title);
    if shows_seed && !screen.hides_seed {
        screen.status.push(Span::new(format!("Seed {seed}"), Role::Dim).into());
    }
    screen
}

/// Runs a `Draw` schedule on a blank screen, and returns that screen. The [`Screen`] resource is
/// left as it was.
pub(crate) fn draw(world: &mut World, id: GameId, title: &str) -> Screen {
    let blank = Screen { title: title.to_owned(), ..default() };
    let before = std::mem::replace(&mut *world.resource_mut::<Screen>(), blank);
    world.run_schedule(Draw(id));
    std::mem::replace(&mut *world.resource_mut::<Screen>(), before)
}

/// The state of the game in play as JSON, for scripts.
pub(crate) fn report_game(world: &mut World) -> Json {
    let setup = world.resource::<Setup>();
    let game = setup.game.clone();
    let mut json = Json::default();
    json.set("game", game.public_name());
    if game.has_seed {
        json.set("seed", setup.seed().to_string());
    }
    // A game with a closing question is a dialogue, which is over as soon as it starts.
    if game.closing_question.is_none() {
        json.set("status", world.resource::<Status>());
    }
    run_report(world, game.rules, json)
}

/// Runs a `Report` schedule, and returns `json` with the fields that the schedule added.
pub(super) fn run_report(world: &mut World, id: GameId, json: Json) -> Json {
    *world.resource_mut::<Json>() = json;
    world.run_schedule(Report(id));
    std::mem::take(&mut world.resource_mut::<Json>())
}

/// Answers `row 4` and `column e` from the names of the tiles that `draw_screen` shows. For any
/// other line, or with no board, it returns `None`.
pub(super) fn read_out(
    line: &str,
    draw_screen: impl FnOnce() -> Screen,
) -> Option<Result<Reply, Refusal>> {
    let (axis, label) = match line.split_once(' ')? {
        ("row", label) => ("row", label),
        ("column" | "col", label) => ("column", label),
        _ => return None,
    };
    let board = draw_screen().board?;
    Some(board.read_out(axis, label).map(Reply::says))
}
