//! Carrying out a typed line.

use bevy::{platform::time::Instant, prelude::*};

use super::{
    Announcer, Answer, Answered, DelayedLines, Mode, Recording, editing, help_page, menu,
    screen_state, tidy,
};
use crate::arcade::{
    player::{Settings, Speed, Storage},
    refusal::Refusal,
    registry::{Change, Registry, Reply, Switches, ToEdit},
    screen::Medium,
    text::LINE_LIMIT,
};

/// Carries out one typed line, to its end, and saves the game. A refused line changes nothing.
pub(crate) fn execute(world: &mut World, line: &str) -> Result<Reply, Refusal> {
    run_command(world, |mode, world| {
        if line.len() > LINE_LIMIT {
            let message = "That line is longer than the limit of 4 KiB (4,096 bytes).";
            return Err(Refusal::new("line_too_long", message));
        }
        dispatch(mode, world, line)
    })
}

/// Changes to the mode that `open` returns, with the same events as a typed line would trigger.
pub(crate) fn enter(
    world: &mut World,
    open: impl FnOnce(&mut World) -> Result<Mode, Refusal>,
) -> Result<(), Refusal> {
    run_command(world, |_, world| open(world).map(Answer::from)).map(drop)
}

/// Cancels the open question, if any. Cancelling a question before a game returns to the menu.
pub(crate) fn withdraw_question(world: &mut World) {
    if matches!(world.resource::<Mode>(), Mode::Asking(_)) {
        // `menu` is never refused.
        let _ = execute(world, "menu");
    }
    match &mut *world.resource_mut::<Mode>() {
        Mode::Playing(play) => play.drop_question(),
        Mode::Menu(menu) => menu.drop_question(),
        _ => {}
    }
}

/// Queues a line, to be carried out when the commands are applied.
pub(crate) fn queue_line(commands: &mut Commands, line: &str) {
    let line = line.to_owned();
    commands.queue(|world: &mut World| {
        when_idle(world, move |world| {
            // The `Answered` event carries the outcome.
            let _ = execute(world, &line);
        })
    });
}

/// Carries out the delayed lines that are due. Any that they add wait for the next call, however
/// short their delay.
pub(crate) fn send_due_lines(world: &mut World) {
    let now = Instant::now();
    while let Some(mut lines) = world.get_resource_mut::<DelayedLines>()
        && let Some(line) = lines.take_due(now)
    {
        // The `Answered` event carries the outcome.
        let _ = execute(world, &line);
    }
}

/// Runs `work` now, unless a command is running. Then `work` waits until the player's move is over,
/// or is dropped if the rules are not running for a move of the player's.
pub(crate) fn when_idle(world: &mut World, work: impl FnOnce(&mut World) + Send + Sync + 'static) {
    match world.resource::<Mode>() {
        Mode::Busy => world.resource_mut::<Announcer>().afterwards(work),
        _ => work(world),
    }
}

/// Runs `work` as one command: records its frames, changes to the mode that it leads to, and then
/// triggers `Answered` and the events that it announced.
pub(super) fn run_command(
    world: &mut World,
    work: impl FnOnce(&mut Mode, &mut World) -> Result<Answer, Refusal>,
) -> Result<Reply, Refusal> {
    // Writes that failed earlier may succeed now.
    Storage::try_again(world);
    // A menu that was left open past midnight is renewed before the command acts on it.
    menu::follow_the_date(world);
    let is_animated = *world.resource::<Medium>() == Medium::Window
        && world.resource::<Settings>().animation != Speed::Off;
    world.resource_mut::<Recording>().begin(is_animated);
    let outcome = Mode::scope(world, |mode, world| {
        let Answer { reply, next } = work(mode, world)?;
        if let Some(next) = next {
            *mode = next;
            // Lines that were delayed were meant for the mode that has just been left.
            world.remove_resource::<DelayedLines>();
        }
        Ok(reply)
    });
    let frames = world.resource_mut::<Recording>().end();
    screen_state::follow_mode(world);
    world.trigger(Answered { outcome: outcome.clone(), frames });
    Announcer::release(world);
    outcome
}

/// Answers the lines that mean the same everywhere, and hands any other to the mode.
fn dispatch(mode: &mut Mode, world: &mut World, as_typed: &str) -> Result<Answer, Refusal> {
    // The menu and the editor get `as_typed` instead, since names and paths have capitals.
    let line = &*tidy(as_typed);
    // A dialogue, such as Doors, ends by asking whether to play again. That question comes first,
    // since outside the window it takes any line as its answer.
    if let Mode::Playing(play) = mode
        && let Some(answer) = play.answer_closing_question(world, line)
    {
        return answer;
    }
    match (line, mode) {
        ("quit" | "exit", _) => Ok(Mode::Ended.into()),
        // Leaving a game that tries out the editor's level leads back to the editor.
        ("menu" | "edit" | "back" | "test", Mode::Playing(play)) if play.is_test => {
            editing::open(world, &ToEdit::Latest).map(Answer::from)
        }
        ("menu" | "edit", Mode::Watching(replay)) if replay.bot.is_some() => {
            editing::open(world, &ToEdit::Latest).map(Answer::from)
        }
        ("menu", _) => Ok(Mode::menu(world).into()),
        ("help" | "?", mode) => {
            let page = help_page(
                world.resource::<Registry>(),
                world.resource::<Switches>(),
                mode,
                *world.resource::<Medium>(),
            );
            Ok(Reply::page("Help", page).into())
        }
        // An empty line can answer a question, and otherwise does nothing.
        (_, Mode::Asking(questions)) => questions.answer(world, line),
        (_, Mode::Playing(play)) if play.question().is_some() && line.is_empty() => {
            play.execute(world, line)
        }
        (_, Mode::Menu(menu)) if menu.question().is_some() => menu.execute(world, as_typed),
        ("", _) | (_, Mode::Busy | Mode::Ended) => Ok(Reply::default().into()),
        // `board` changes nothing, and only asks for the screen to be shown again.
        ("board", _) => Ok(Reply::changed(Change::Requested).into()),
        (_, Mode::Menu(menu)) => menu.execute(world, as_typed),
        (_, Mode::Playing(play)) => play.execute(world, line),
        (_, Mode::Editing(editor)) => editing::execute(world, *editor, as_typed),
        (_, Mode::Watching(replay)) => replay.execute(world, line).map(Answer::from),
    }
}
