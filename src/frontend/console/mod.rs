//! The blocking loop behind `--console`, `--speak` and `--json`.

#[cfg(unix)]
mod eager_input;
pub(crate) mod plain_text;
mod terminal;

#[cfg(not(unix))]
use std::io::stdin;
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
    text::{BYTE_ORDER_MARK, LINE_LIMIT, printable, shortened, warn},
};
#[cfg(unix)]
use eager_input::stdin;
use plain_text::Printed;
use terminal::{Terminal, TerminalSize};

/// The most characters of a piped line that are echoed.
const ECHO_LIMIT: usize = 80;

/// Reads lines, carries them out and prints the answers, until the player quits or the input ends.
pub(crate) fn run(world: &mut World, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let is_json = *world.resource::<Medium>() == Medium::Json;
    // The first screen is printed as if a line had just opened it.
    let opening = Ok(Reply::changed(Change::Screen));
    match world.resource::<Mode>() {
        // The command line has answered all of a dialogue's questions, so only its result is left
        // to print.
        Mode::Playing(play) if play.setup.game.closing_question.is_some() => {
            show(world, opening, None, out)?;
            return Ok(());
        }
        // A script gets the whole replay at once, and need not step through it.
        Mode::Watching(_) if is_json => return print_replay(world, opening, out),
        _ => {}
    }
    let mut terminal = if is_json { None } else { Terminal::open() };
    // Ctrl+C is caught after the line editor is opened, or the editor would replace the handler.
    if io::stdin().is_terminal() {
        ctrl_c::catch();
    }
    // Standard input is not locked, in case a plugin reads it too.
    let mut input = io::BufReader::new(stdin());
    // This holds a command that was typed between the pages of a long text, to be run next.
    let mut typed_ahead = show(world, opening, terminal.as_mut(), out)?;
    loop {
        let line = match typed_ahead.take() {
            Some(line) => Some(line),
            None if is_json => {
                out.flush()?;
                read_line(&mut input)?
            }
            None => {
                let prompt = format!("{} ", printable(&plain_text::prompt(world)));
                ask(&prompt, terminal.as_mut(), &mut input, out)?
            }
        };
        let Some(line) = line else { return Ok(()) };
        // JSON gives no answer to a blank line, unless it is too long and so must be refused.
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

/// Prints the prompt and reads a line. Returns `None` at the end of input.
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
        // The input has ended, so the prompt's line is finished here.
        None => writeln!(out)?,
        // A terminal echoes what is typed. Piped input is echoed here, so the output reads the
        // same.
        Some(line) if !io::stdin().is_terminal() => {
            let echo = printable(&line.replace(BYTE_ORDER_MARK, ""));
            writeln!(out, "{}", shortened(echo.trim(), ECHO_LIMIT))?;
        }
        Some(_) => {}
    }
    Ok(line)
}

/// Prints the outcome of a line. A long text is shown a page at a time, and if the player types a
/// command between its pages, that command is returned.
fn show(
    world: &mut World,
    outcome: Result<Reply, Refusal>,
    terminal: Option<&mut Terminal>,
    out: &mut impl Write,
) -> io::Result<Option<String>> {
    session::catch_up(world);
    let medium = *world.resource::<Medium>();
    // This is `None` for speech and JSON, and for output that does not go to a terminal.
    let terminal_size = if medium == Medium::Console { TerminalSize::now() } else { None };
    // Waiting notices come before the outcome, unless it could scroll them off a terminal. Then
    // they come after it, below.
    if terminal_size.is_none() {
        tell_notices(world);
    }
    if medium == Medium::Json {
        writeln!(out, "{}", session::report(world, outcome))?;
        return Ok(None);
    }
    let Printed { lines, is_prose } = plain_text::answer(world, outcome, terminal_size);
    let lines: Vec<String> = lines.iter().map(|line| printable(line)).collect();
    let typed = match terminal {
        Some(terminal) if is_prose && terminal_size.is_some() => terminal.page(&lines, out)?,
        _ => {
            for line in &lines {
                writeln!(out, "{line}")?;
            }
            None
        }
    };
    if terminal_size.is_some() {
        out.flush()?;
        tell_notices(world);
    }
    Ok(typed)
}

/// Prints every position of the open replay, from its start to its end.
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

/// The next line, or `None` at the end of input. A line that is too long is cut short, but stays
/// long enough for `execute` to refuse it.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let most_bytes = LINE_LIMIT + "\r\n".len();
    if input.by_ref().take(most_bytes as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let is_cut_short = bytes.len() == most_bytes && !bytes.ends_with(b"\n");
    if is_cut_short {
        // The rest of the line is thrown away, or it would be read as the next line.
        input.skip_until(b'\n')?;
    } else {
        bytes.pop_if(|last| *last == b'\n');
        bytes.pop_if(|last| *last == b'\r');
    }
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}

/// Prints the waiting notices as warnings.
pub(crate) fn tell_notices(world: &mut World) {
    world.resource_mut::<Notices>().take().into_iter().for_each(warn);
}
