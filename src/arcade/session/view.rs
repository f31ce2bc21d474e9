//! Running the view and report systems of the game in play.

use bevy::prelude::*;

use super::{Mode, editing};
use crate::arcade::{
    labels::GameId,
    player::Storage,
    refusal::Refusal,
    registry::{Reply, Setup, Status},
    screen::{Draw, Json, Medium, Report, Role, Screen, Span},
};

/// What the game shows now. The [`Screen`] resource is left as it was.
pub(crate) fn draw_game(world: &mut World) -> Screen {
    let setup = world.resource::<Setup>();
    let (game, seed) = (setup.game.clone(), setup.seed());
    let shows_seed = match world.resource() {
        Medium::Window => game.seed_matters(&setup.key()),
        _ => game.has_seed,
    };
    let mut screen = draw(world, game.rules, game.title);
    if shows_seed {
        screen.status.push(Span::new(format!("Seed {seed}"), Role::Dim).into());
    }
    screen
}

pub(crate) fn draw(world: &mut World, id: GameId, title: &str) -> Screen {
    let blank = Screen { title: title.to_owned(), ..default() };
    let outer = std::mem::replace(&mut *world.resource_mut::<Screen>(), blank);
    world.run_schedule(Draw(id));
    std::mem::replace(&mut *world.resource_mut::<Screen>(), outer)
}

/// What the game shows, for scripts.
pub(crate) fn report_game(world: &mut World) -> Json {
    let (mut json, setup) = (Json::default(), world.resource::<Setup>());
    let game = setup.game.clone();
    json.set("game", game.id.name());
    if game.has_seed {
        json.set("seed", setup.seed().to_string());
    }
    if game.closing_question.is_none() {
        json.set("status", world.resource::<Status>());
    }
    *world.resource_mut::<Json>() = json;
    world.run_schedule(Report(game.rules));
    std::mem::take(&mut world.resource_mut::<Json>())
}

/// What there is to see now.
pub(crate) fn screen(world: &mut World) -> Screen {
    Mode::scope(world, |mode, world| match mode {
        Mode::Menu(menu) => menu.screen(*world.resource::<Medium>()),
        Mode::Asking(questions) => questions.screen(),
        Mode::Playing(play) => play.screen(world),
        Mode::Watching(replay) => replay.screen(world),
        Mode::Editing(editor) => draw(world, editor.id, "Editor"),
        Mode::Busy | Mode::Ended => Screen::default(),
    })
}

/// The same for scripts, with the outcome of the last line.
pub(crate) fn report(world: &mut World, outcome: Result<Reply, Refusal>) -> Json {
    let mut json = Json::default();
    json.set("ok", outcome.is_ok());
    Mode::scope(world, |mode, world| match mode {
        Mode::Menu(menu) => menu.report(&mut json),
        Mode::Playing(_) => json.append(report_game(world)),
        Mode::Watching(replay) => replay.report(world, &mut json),
        Mode::Editing(editor) => editing::report(world, *editor, &mut json),
        Mode::Asking(_) | Mode::Busy | Mode::Ended => {}
    });
    if let Some(warning) = world.resource::<Storage>().warning() {
        json.set("unsaved", warning);
    }
    match outcome {
        Ok(reply) => reply.report(&mut json),
        Err(refusal) => {
            json.set("error", refusal.to_string());
            json.set("error_code", refusal.code());
        }
    }
    json
}

/// Fills the [`Screen`] resource afresh, for `Update` systems to read or add to.
pub(crate) fn refresh_screen(world: &mut World) {
    let screen = screen(world);
    *world.resource_mut::<Screen>() = screen;
}
