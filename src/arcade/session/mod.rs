//! The one door in. Every front end, replay and test changes the program through [`execute`].

mod help;
mod history;
mod lifecycle;
mod menu;
mod play;
mod questions;
mod recording;
mod replay;
mod view;

use std::sync::Arc;

use bevy::prelude::*;

pub(crate) use help::help_page;
pub use lifecycle::InGame;
pub(crate) use lifecycle::{open, reseed};
pub(crate) use menu::Menu;
pub(crate) use play::Play;
pub(crate) use questions::Questions;
pub(crate) use recording::Frame;
pub use recording::Recording;
pub(crate) use replay::Replay;
pub(crate) use view::{draw_game, report_game};

use super::{
    refusal::Refusal,
    registry::{Change, GameInfo, Reply, Setup},
    screen::{Json, Medium, Screen},
    text::LINE_LIMIT,
};

/// What the program is doing, and so what a line means.
#[derive(Resource, Default)]
pub(crate) enum Mode {
    Menu(Menu),
    Asking(Questions),
    Playing(Box<Play>),
    Watching(Box<Replay>),
    #[default]
    Ended,
}

/// Present once the menu has been shown: a finished dialogue then returns there.
#[derive(Resource)]
struct MenuShown;

impl Mode {
    /// Starts a game, after the questions that its set-up leaves open.
    pub fn start(world: &mut World, setup: Setup) -> Result<Self, Refusal> {
        Questions::begin(world, setup)
    }

    pub fn menu(world: &mut World) -> Self {
        lifecycle::clear(world);
        world.insert_resource(MenuShown);
        Self::Menu(Menu::top(world))
    }

    /// Where a finished dialogue leads.
    fn leave(world: &mut World) -> Self {
        if world.contains_resource::<MenuShown>() { Self::menu(world) } else { Self::Ended }
    }

    /// The game being set up, played or watched.
    pub fn game(&self) -> Option<&Arc<GameInfo>> {
        match self {
            Self::Asking(questions) => Some(&questions.setup.game),
            Self::Playing(play) => Some(&play.setup.game),
            Self::Watching(replay) => Some(&replay.setup.game),
            Self::Menu(_) | Self::Ended => None,
        }
    }

    /// The question that the next line answers, if one is open.
    pub fn question(&self) -> Option<String> {
        match self {
            Self::Asking(questions) => Some(questions.prompt()),
            Self::Playing(play) => play.question(),
            _ => None,
        }
    }

    /// Lends the mode out beside the world that it belongs to.
    pub fn scope<T>(world: &mut World, work: impl FnOnce(&mut Self, &mut World) -> T) -> T {
        let mut mode = std::mem::take(&mut *world.resource_mut::<Self>());
        let result = work(&mut mode, world);
        *world.resource_mut::<Self>() = mode;
        result
    }
}

/// A reply, and the mode that it leads to if that is another.
struct Answer {
    reply: Reply,
    next: Option<Mode>,
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Self {
        Self { reply, next: None }
    }
}

impl From<Mode> for Answer {
    fn from(mode: Mode) -> Self {
        Self { reply: Reply::changed(Change::Screen), next: Some(mode) }
    }
}

/// A line without what makes no difference to it.
pub(crate) fn tidy(line: &str) -> String {
    let words: Vec<&str> = line
        .split(|c: char| c.is_whitespace() || c == '\u{feff}')
        .filter(|w| !w.is_empty())
        .collect();
    words.join(" ").to_lowercase()
}

/// Carries out one typed line, to its end, and saves the game. A refused line changes nothing.
pub(crate) fn execute(world: &mut World, line: &str) -> Result<Reply, Refusal> {
    if line.len() > LINE_LIMIT {
        return Err(Refusal::new(
            "line_too_long",
            "That line is longer than the limit of 4 KiB (4,096 bytes).",
        ));
    }
    let line = tidy(line);
    let result = Mode::scope(world, |mode, world| {
        let Answer { reply, next } = dispatch(mode, world, &line)?;
        if let Some(next) = next {
            *mode = next;
        }
        Ok(reply)
    });
    // The console never calls `App::update`, which would do this.
    world.clear_trackers();
    result
}

fn dispatch(mode: &mut Mode, world: &mut World, line: &str) -> Result<Answer, Refusal> {
    if let Mode::Playing(play) = mode
        && let Some(answer) = play.answer_closing_question(world, line)
    {
        return answer;
    }
    match (line, mode) {
        ("quit" | "exit", _) => Ok(Mode::Ended.into()),
        ("menu", _) => Ok(Mode::menu(world).into()),
        ("help" | "?", mode) => {
            let page = help_page(world, mode.game().map(Arc::as_ref));
            Ok(Reply::page("Help", page).into())
        }
        (_, Mode::Asking(questions)) => questions.answer(world, line),
        (_, Mode::Playing(play)) if play.question().is_some() && line.is_empty() => {
            play.execute(world, line)
        }
        ("", _) | (_, Mode::Ended) => Ok(Reply::default().into()),
        ("board", _) => Ok(Reply::changed(Change::Requested).into()),
        (_, Mode::Menu(menu)) => menu.execute(world, line),
        (_, Mode::Playing(play)) => play.execute(world, line),
        (_, Mode::Watching(replay)) => replay.execute(world, line).map(Answer::from),
    }
}

/// Answers `row 4` and `column e` for any game, from the names of its tiles.
fn look(world: &mut World, line: &str) -> Option<Result<Reply, Refusal>> {
    let (axis, label) =
        line.split_once(' ').filter(|(axis, _)| ["row", "column", "col"].contains(axis))?;
    let board = draw_game(world).board?;
    Some(board.read_out(if axis == "row" { axis } else { "column" }, label).map(Reply::says))
}

/// What there is to see now.
pub(crate) fn screen(world: &mut World) -> Screen {
    Mode::scope(world, |mode, world| match mode {
        Mode::Menu(menu) => menu.screen(*world.resource::<Medium>()),
        Mode::Asking(questions) => questions.screen(),
        Mode::Playing(play) => play.screen(world),
        Mode::Watching(replay) => replay.screen(world),
        Mode::Ended => Screen::default(),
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
        Mode::Asking(_) | Mode::Ended => {}
    });
    match outcome {
        Ok(reply) => reply.report(&mut json),
        Err(refusal) => {
            json.set("error", refusal.to_string());
            json.set("error_code", refusal.code());
        }
    }
    json
}
