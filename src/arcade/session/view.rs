//! Running the view and report systems of the game in play.

use bevy::prelude::*;

use crate::arcade::{
    registry::{Setup, Status},
    screen::{Draw, Json, Report, Role, Screen, Span},
};

/// What the game shows now. The [`Screen`] resource is left as it was.
pub(crate) fn draw_game(world: &mut World) -> Screen {
    let setup = world.resource::<Setup>();
    let (game, seed) = (setup.game.clone(), setup.seed());
    let blank = Screen { title: game.title.to_owned(), ..default() };
    let outer = std::mem::replace(&mut *world.resource_mut::<Screen>(), blank);
    world.run_schedule(Draw(game.id));
    let mut screen = std::mem::replace(&mut *world.resource_mut::<Screen>(), outer);
    if game.has_seed {
        screen.status.push(Span::new(format!("Seed {seed}"), Role::Dim).into());
    }
    screen
}

/// The same for scripts.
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
    world.run_schedule(Report(game.id));
    std::mem::take(&mut world.resource_mut::<Json>())
}
