//! What the program shows, whichever mode it is in.

use bevy::prelude::*;

use super::{
    Mode,
    drawing::{draw, report_game, run_report},
};
use crate::arcade::{
    player::Storage,
    refusal::Refusal,
    registry::Reply,
    screen::{Json, Medium, Screen},
};

/// Draws the screen of whatever is open.
pub(crate) fn screen(world: &mut World) -> Screen {
    Mode::scope(world, |mode, world| match mode {
        Mode::Menu(menu) => menu.screen(*world.resource::<Medium>(), world.resource()),
        Mode::Asking(questions) => questions.screen(),
        Mode::Playing(play) => play.screen(world),
        Mode::Watching(replay) => replay.screen(world),
        Mode::Editing(editor) => draw(world, editor.id, "Editor"),
        Mode::Busy | Mode::Ended => Screen::default(),
    })
}

/// Whatever is open as JSON, with the `outcome` of the last line.
pub(crate) fn report(world: &mut World, outcome: Result<Reply, Refusal>) -> Json {
    let mut json = Json::default();
    json.set("ok", outcome.is_ok());
    Mode::scope(world, |mode, world| match mode {
        Mode::Menu(menu) => menu.report(&mut json),
        Mode::Playing(_) | Mode::Watching(_) => json.append(report_game(world)),
        Mode::Editing(editor) => {
            // `()` is written as `null`: no game is open.
            json.set("game", ());
            json.append(run_report(world, editor.id, Json::default()));
        }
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
