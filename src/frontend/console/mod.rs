//! The blocking loop behind `--console`, `--speak` and `--json`.

pub(crate) mod plain_text;
mod terminal;

use std::{
    error::Error,
    io::{self, BufRead, IsTerminal, Read, Write},
};

use bevy::prelude::*;

use crate::arcade::{
    background::ctrl_c,
    player::Notices,
    refusal::Refusal,
    registry::{Change, Reply},
    screen::Medium,
    session::{self, Mode, execute, send_due_lines, tidy},
    text::{LINE_LIMIT, printable, shortened, warn},
};
use plain_text::Printed;
use terminal::{Room, Terminal};

pub(crate) fn run(world: &mut World, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let is_json = *world.resource::<Medium>() == Medium::Json;
    let opening = Ok(Reply::changed(Change::Screen));
    match world.resource::<Mode>() {
        // A dialogue that its flags have answered is over.
        Mode::Playing(play) if play.setup.game.closing_question.is_some() => {
            return Ok(show(world, opening, None, out).map(drop)?);
        }
        Mode::Watching(_) if is_json => return print_replay(world, opening, out),
        _ => {}
    }
    let mut terminal = if is_json { None } else { Terminal::open() };
    // This comes after the line editor, which would take the signal for itself.
    if io::stdin().is_terminal() {
        ctrl_c::catch();
    }
    // It is not locked, in case a plugin reads it.
    let mut input = io::BufReader::new(io::stdin());
    let mut typed_ahead = show(world, opening, terminal.as_mut(), out)?;
    loop {
        let line = match typed_ahead.take() {
            Some(line) => Some(line),
            None if is_json => out.flush().and_then(|()| read_line(&mut input))?,
            None => ask(
                &format!("{} ", printable(&plain_text::prompt(world))),
                terminal.as_mut(),
                &mut input,
                out,
            )?,
        };
        let Some(line) = line else { return Ok(()) };
        if is_json && line.len() <= LINE_LIMIT && tidy(&line).is_empty() {
            continue;
        }
        send_due_lines(world);
        let outcome = execute(world, &line);
        if matches!(world.resource::<Mode>(), Mode::Ended) {
            return Ok(());
        }
        typed_ahead = show(world, outcome, terminal.as_mut(), out)?;
    }
}

fn ask(
    prompt: &str,
    terminal: Option<&mut Terminal>,
    input: &mut impl BufRead,
    out: &mut impl Write,
) -> io::Result<Option<String>> {
    if let Some(terminal) = terminal {
        out.flush()?;
        return terminal.read(prompt);
    }
    write!(out, "{prompt}")?;
    out.flush()?;
    let line = read_line(input)?;
    match &line {
        None => writeln!(out)?,
        // A terminal shows what is typed. Without one, the transcript should read the same.
        Some(line) if !io::stdin().is_terminal() => {
            writeln!(out, "{}", shortened(printable(&line.replace('\u{feff}', "")).trim(), 80))?;
        }
        Some(_) => {}
    }
    Ok(line)
}

/// Prints what came of a line. Returns the next one, if it was typed in the middle of a long text.
fn show(
    world: &mut World,
    outcome: Result<Reply, Refusal>,
    terminal: Option<&mut Terminal>,
    out: &mut impl Write,
) -> io::Result<Option<String>> {
    session::catch_up(world);
    let medium = *world.resource::<Medium>();
    // On a terminal notices come last, so that they do not scroll away.
    let room = if medium == Medium::Console { Room::now() } else { None };
    if room.is_none() {
        tell_notices(world);
    }
    if medium == Medium::Json {
        return writeln!(out, "{}", session::report(world, outcome)).map(|()| None);
    }
    let Printed { lines, is_prose } = plain_text::answer(world, outcome, room);
    let lines: Vec<String> = lines.iter().map(|line| printable(line)).collect();
    let typed = match terminal {
        Some(terminal) if is_prose && room.is_some() => terminal.page(&lines, out)?,
        _ => lines.iter().try_for_each(|line| writeln!(out, "{line}")).map(|()| None)?,
    };
    if room.is_some() {
        out.flush()?;
        tell_notices(world);
    }
    Ok(typed)
}

fn print_replay(
    world: &mut World,
    opening: Result<Reply, Refusal>,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    show(world, opening, None, out)?;
    while matches!(world.resource::<Mode>(), Mode::Watching(replay) if !replay.is_at_end()) {
        let reply = execute(world, "next")?;
        show(world, Ok(reply), None, out)?;
    }
    Ok(())
}

/// The next line, or `None` at the end of input. Of a line past the limit, only enough is kept
/// for `execute` to refuse it.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let most = LINE_LIMIT + "\r\n".len();
    if input.by_ref().take(most as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() == most && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    } else {
        bytes.pop_if(|last| *last == b'\n');
        bytes.pop_if(|last| *last == b'\r');
    }
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}

pub(crate) fn tell_notices(world: &mut World) {
    world.resource_mut::<Notices>().take().into_iter().for_each(warn);
}
