//! The program as a process: its command line, its output and its exit status.

use std::{
    error::Error,
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use bevy::prelude::*;

use super::{
    GlyphcadePlugins,
    arguments::{self, Request, Task, parse},
};
use crate::{
    arcade::{
        background::{
            ctrl_c,
            progress::{self, Manner},
        },
        player::{Backup, Settings, Storage, ranked, score_lines},
        refusal::Refusal,
        registry::{Invocation, Registry},
        screen::Medium,
        session::{Launch, Mode},
        text::{in_words, printable, warn},
    },
    frontend::console::{self, tell_notices},
    storage::{self, Places},
};

/// The exit status for a bad command line, level or save.
const BAD_INPUT: u8 = 2;

/// Does what the command line asks, prints any error, and returns the exit status.
pub(crate) fn run(plugins: &GlyphcadePlugins) -> ExitCode {
    let Err(error) = try_run(plugins) else { return ExitCode::SUCCESS };
    // Clap returns `--help` and `--version` as errors too. Those go to standard output.
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        arguments::print(usage);
        return if usage.use_stderr() { ExitCode::from(BAD_INPUT) } else { ExitCode::SUCCESS };
    }
    match error.downcast_ref::<io::Error>() {
        // The reader of the output has stopped, as `head` does. That is not a failure.
        Some(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Some(error) => {
            warn(format!("cannot read the input or write the output: {}.", in_words(error)))
        }
        None => warn(&error),
    }
    match error.downcast_ref::<Refusal>().map(Refusal::code) {
        // These are failures of the program or its rules, and not of what the player typed.
        None | Some("bad_plugin" | "replay_diverged") => ExitCode::FAILURE,
        Some(ctrl_c::STOPPED) => ExitCode::from(ctrl_c::STOPPED_STATUS),
        Some(_) => ExitCode::from(BAD_INPUT),
    }
}

/// Reads the command line and carries out its task: a tool such as the simulator, the scores, a
/// backup, a restore, or play. Errors are left for [`run`] to print.
fn try_run(plugins: &GlyphcadePlugins) -> Result<(), Box<dyn Error>> {
    let mut world = plugins.headless()?;
    // This may restart the program. So it comes before any file is read, since a file that is a
    // pipe can be read only once.
    #[cfg(feature = "window")]
    if arguments::wants_window(&world, std::env::args_os()) {
        crate::frontend::window::standalone::desktop::prefer_a_display_that_answers();
    }
    // Parsing reads the levels and saves that the command line names, so it needs the disk.
    let data_dir = arguments::data_dir(&world, std::env::args_os());
    storage::attach_disk(&mut world, &Places { data_dir, read_only: true, record: None })?;
    let request = parse(&world, std::env::args_os())?;
    // Standard output is not locked, or a plugin that prints from another thread would wait for
    // ever.
    let mut out = BufWriter::new(io::stdout());
    let json = request.medium == Medium::Json;
    match &request.task {
        Task::Subcommand { run, setup, values } => {
            storage::attach(&mut world, &Places { read_only: true, ..request.places.clone() })?;
            world.resource_mut::<Settings>().speak |= request.medium == Medium::Speech;
            show_waits(&world, request.medium);
            let invocation =
                Invocation { setup: setup.clone(), values: values.clone(), json, out: &mut out };
            let outcome = run(&mut world, invocation);
            tell_notices(&mut world);
            outcome?;
        }
        Task::Scores => {
            storage::attach(&mut world, &request.places)?;
            print_scores(&mut world, json, &mut out)?;
        }
        Task::Backup(file) => {
            storage::attach_disk(&mut world, &request.places)?;
            let (backup, receipt) = Backup::of_everything(world.resource())?;
            backup.write_file(world.resource(), file)?;
            let words = receipt.words_for_backup(&printable(&file.to_string_lossy()));
            print_receipt(&words, receipt.fields_for_backup(), json, &mut out)?;
        }
        Task::Restore(file) => {
            storage::attach_disk(&mut world, &request.places)?;
            let receipt = Backup::read_file(world.resource(), file)?.restore(&mut world)?;
            let words = receipt.words_for_restore();
            print_receipt(&words, receipt.fields_for_restore(), json, &mut out)?;
        }
        Task::Play(launch) => {
            // A faulty replay can still be watched, and is reported as an error afterwards.
            let fault = play(plugins, world, &request, launch, &mut out)?;
            out.flush()?;
            if let Some(fault) = fault {
                return Err(fault.into());
            }
        }
    }
    Ok(out.flush()?)
}

/// Turns on progress reports for long waits: a bar, or one sentence for a screen reader.
fn show_waits(world: &World, medium: Medium) {
    let uses_speech = medium == Medium::Speech || world.resource::<Settings>().speak;
    progress::show_as(if uses_speech { Manner::Sentence } else { Manner::Bar });
}

/// Plays until the player leaves: in the window if that is asked for and can open, or else in the
/// console. Returns `Some` if it opened a replay whose moves do not lead to its stored state.
fn play(
    plugins: &GlyphcadePlugins,
    mut world: World,
    request: &Request,
    launch: &Launch,
    out: &mut impl Write,
) -> Result<Option<Refusal>, Box<dyn Error>> {
    storage::attach(&mut world, &request.places)?;
    // The setting for speech overrides the window and the console, but not a script's `--json`.
    let uses_speech = world.resource::<Settings>().speak && request.medium != Medium::Json;
    let mut medium = if uses_speech { Medium::Speech } else { request.medium };
    if medium == Medium::Window {
        let fault = check_launch(plugins, request, launch)?;
        let why_no_window = play_in_window(plugins, request, launch)?;
        let Some(cause) = why_no_window else { return Ok(fault) };
        warn(format!("cannot open a window: {cause}. Playing in the console instead."));
        medium = Medium::Console;
    }
    world.insert_resource(medium);
    show_waits(&world, medium);
    launch.enter(&mut world).inspect_err(|_| tell_notices(&mut world))?;
    let fault = world.resource::<Mode>().fault();
    let played = console::run(&mut world, out);
    tell_notices(&mut world);
    played.map(|()| fault)
}

/// Opens the launch in a throwaway world, so that a bad level or save is refused before a window
/// opens. It writes nothing and triggers no event. For a faulty replay, it returns the fault.
fn check_launch(
    plugins: &GlyphcadePlugins,
    request: &Request,
    launch: &Launch,
) -> Result<Option<Refusal>, Refusal> {
    let mut world = plugins.headless()?;
    let places = Places { read_only: true, record: None, ..request.places.clone() };
    storage::attach(&mut world, &places)?;
    launch.open(&mut world).map(|mode| mode.fault()).inspect_err(|_| tell_notices(&mut world))
}

/// Plays in a window until it closes, and returns `None`. If no window can open, returns the
/// reason.
#[cfg(feature = "window")]
fn play_in_window(
    plugins: &GlyphcadePlugins,
    request: &Request,
    launch: &Launch,
) -> Result<Option<String>, Box<dyn Error>> {
    use crate::frontend::window::{
        self,
        standalone::desktop::{self, Failure},
    };

    // The player's files are attached below instead, from where the command line says.
    let plugins = plugins.clone().build().disable::<storage::SavedFilesPlugin>();
    let outcome = match desktop::standalone(plugins, request.stats) {
        Ok(mut app) => {
            storage::attach(app.world_mut(), &request.places)?;
            launch.enter_unannounced(app.world_mut())?;
            window::open(app.world_mut());
            desktop::run(app)
        }
        Err(failure) => Err(failure),
    };
    match outcome {
        Ok(()) => Ok(None),
        Err(Failure::ToOpen(cause)) => Ok(Some(cause)),
        Err(Failure::Later(cause)) => {
            Err(format!("the window failed: {cause}. Try --console.").into())
        }
    }
}

/// Returns the reason why no window can open in this build, so that play goes to the console.
#[cfg(not(feature = "window"))]
fn play_in_window(
    _: &GlyphcadePlugins,
    _: &Request,
    _: &Launch,
) -> Result<Option<String>, Box<dyn Error>> {
    Ok(Some(
        "this program was built without the `window` feature, so it uses no display".to_owned(),
    ))
}

/// Prints what a backup or a restore did: in words, or with `json` as one object.
fn print_receipt(
    words: &str,
    fields: [(&str, serde_json::Value); 2],
    json: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    if !json {
        return writeln!(out, "{words}");
    }
    let mut object = serde_json::json!({ "ok": true, "message": words });
    for (field, value) in fields {
        object[field] = value;
    }
    writeln!(out, "{object}")
}

/// Prints the stored results: as tables for people, or with `json` as one object for each result.
fn print_scores(world: &mut World, json: bool, out: &mut impl Write) -> io::Result<()> {
    let scores = Storage::scores(world);
    tell_notices(world);
    if !json {
        for line in score_lines(&scores, world.resource()) {
            writeln!(out, "{line}")?;
        }
        return Ok(());
    }
    // Each level or set-up has a table of its own, in which the ranks start at 1.
    for (rank, score) in ranked(&scores).into_iter().flat_map(|table| (1..).zip(table)) {
        let mut row = serde_json::json!(score);
        row["rank"] = rank.into();
        row["assisted"] = score.is_assisted().into();
        let game = world.resource::<Registry>().find(&score.game);
        // A result is late if it is of a daily level that was begun after its day.
        row["late"] = game.is_ok_and(|game| score.is_late(&game)).into();
        writeln!(out, "{row}")?;
    }
    Ok(())
}
