//! The blocking loop behind `--console`, `--speak` and `--json`.

pub(crate) mod plain_text;

use std::{
    error::Error,
    io::{self, BufRead, IsTerminal, Read, Write},
};

use bevy::prelude::*;

use super::tell_notices;
use crate::arcade::{
    refusal::Refusal,
    registry::{Change, Reply},
    screen::Medium,
    session::{self, Mode, execute, tidy},
    text::{LINE_LIMIT, printable, shortened},
};

pub(crate) fn run(
    world: &mut World,
    mut input: impl BufRead,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let is_json = *world.resource::<Medium>() == Medium::Json;
    show(world, Ok(Reply::changed(Change::Screen)), out)?;
    match world.resource::<Mode>() {
        // A dialogue that its flags have answered is over.
        Mode::Playing(play) if play.setup.game.closing_question.is_some() => return Ok(()),
        Mode::Watching(_) if is_json => return print_replay(world, out),
        _ => {}
    }
    // A terminal shows what is typed. Without one, the transcript should read the same.
    let echoes = !is_json && !io::stdin().is_terminal();
    loop {
        if !is_json {
            write!(out, "{} ", printable(&plain_text::prompt(world)))?;
        }
        out.flush()?;
        let Some(line) = read_line(&mut input)? else {
            return Ok(if is_json { Ok(()) } else { writeln!(out) }?);
        };
        if echoes {
            writeln!(out, "{}", shortened(printable(&line.replace('\u{feff}', "")).trim(), 80))?;
        }
        if is_json && line.len() <= LINE_LIMIT && tidy(&line).is_empty() {
            continue;
        }
        let outcome = execute(world, &line);
        if matches!(world.resource::<Mode>(), Mode::Ended) {
            return Ok(());
        }
        show(world, outcome, out)?;
    }
}

fn show(
    world: &mut World,
    outcome: Result<Reply, Refusal>,
    out: &mut impl Write,
) -> io::Result<()> {
    session::catch_up(world);
    tell_notices(world);
    if *world.resource::<Medium>() == Medium::Json {
        return writeln!(out, "{}", session::report(world, outcome));
    }
    plain_text::answer(world, outcome)
        .iter()
        .try_for_each(|line| writeln!(out, "{}", printable(line)))
}

fn print_replay(world: &mut World, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    while let Mode::Watching(replay) = world.resource::<Mode>() {
        if replay.is_at_end() {
            let fault = replay.fault.clone();
            out.flush()?;
            return fault.map_or(Ok(()), |fault| Err(fault.into()));
        }
        let reply = execute(world, "next")?;
        show(world, Ok(reply), out)?;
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
