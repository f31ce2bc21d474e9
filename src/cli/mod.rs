//! The top floor, which puts the rest together: as a program, as plugins, or for a test.

mod arguments;
mod plugins;
mod testbed;

use std::{
    error::Error,
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use bevy::prelude::*;

use arguments::{Request, Task, launch, parse};
pub use plugins::{GlyphcadeCommands, GlyphcadePlugins};
pub use testbed::Testbed;

use crate::{
    arcade::{
        player::{Settings, Storage, ranked, score_lines},
        refusal::Refusal,
        registry::Invocation,
        screen::Medium,
        session::Launch,
        text::warn,
    },
    frontend::{console, tell_notices},
    storage::{self, Places},
};

const BAD_INPUT: u8 = 2;

pub(crate) fn run(plugins: &GlyphcadePlugins) -> ExitCode {
    let Err(error) = try_run(plugins) else { return ExitCode::SUCCESS };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        arguments::print(usage);
        return if usage.use_stderr() { ExitCode::from(BAD_INPUT) } else { ExitCode::SUCCESS };
    }
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    warn(&error);
    match error.downcast_ref::<Refusal>().map(Refusal::code) {
        None | Some("bad_plugin" | "replay_diverged") => ExitCode::FAILURE,
        Some(_) => ExitCode::from(BAD_INPUT),
    }
}

fn try_run(plugins: &GlyphcadePlugins) -> Result<(), Box<dyn Error>> {
    let mut world = plugins.headless(|_| {})?;
    let request = parse(&world, std::env::args_os())?;
    // It is not locked, or a plugin that prints from another thread would wait for ever.
    let mut out = BufWriter::new(io::stdout());
    let json = request.medium == Medium::Json;
    match &request.task {
        Task::Subcommand { run, setup, values } => {
            run(
                &mut world,
                Invocation { setup: setup.clone(), values: values.clone(), json, out: &mut out },
            )?;
        }
        Task::Scores => {
            storage::attach(&mut world, &request.places)?;
            print_scores(&mut world, json, &mut out)?;
        }
        Task::Play(launch) => play(plugins, world, &request, launch, &mut out)?,
    }
    Ok(out.flush()?)
}

fn play(
    plugins: &GlyphcadePlugins,
    mut world: World,
    request: &Request,
    launch: &Launch,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    storage::attach(&mut world, &request.places)?;
    let by_ear = world.resource::<Settings>().speak && request.medium != Medium::Json;
    let mut medium = if by_ear { Medium::Speech } else { request.medium };
    if medium == Medium::Window {
        rehearse(plugins, request, launch)?;
        match window(plugins, request) {
            Ok(mut app) => {
                drop(world);
                storage::attach(app.world_mut(), &request.places)?;
                launch.enter(app.world_mut())?;
                let failed = "the window failed. Try --console.";
                return if app.run().is_success() { Ok(()) } else { Err(failed.into()) };
            }
            Err(cause) => {
                warn(format!("cannot open a window: {cause}. Playing in the console instead."));
                medium = Medium::Console;
            }
        }
    }
    world.insert_resource(medium);
    launch.enter(&mut world).inspect_err(|_| tell_notices(&mut world))?;
    console::run(&mut world, io::BufReader::new(io::stdin()), out)
}

/// Refuses a bad level or save before a window opens. It writes nothing and triggers no event.
fn rehearse(plugins: &GlyphcadePlugins, request: &Request, launch: &Launch) -> Result<(), Refusal> {
    let mut world = plugins.headless(|_| {})?;
    let places = Places { read_only: true, record: None, ..request.places.clone() };
    storage::attach(&mut world, &places)?;
    launch.open(&mut world).map(drop).inspect_err(|_| tell_notices(&mut world))
}

#[cfg(feature = "window")]
fn window(plugins: &GlyphcadePlugins, request: &Request) -> Result<App, String> {
    let plugins = plugins.clone().build().disable::<storage::SavedFilesPlugin>();
    crate::frontend::window::standalone(plugins, request.stats)
}

#[cfg(not(feature = "window"))]
fn window(_: &GlyphcadePlugins, _: &Request) -> Result<App, String> {
    Err("this program was built without the `window` feature, so it uses no display".to_owned())
}

fn print_scores(world: &mut World, json: bool, out: &mut impl Write) -> io::Result<()> {
    let scores = Storage::scores(world);
    tell_notices(world);
    if !json {
        return score_lines(&scores).iter().try_for_each(|line| writeln!(out, "{line}"));
    }
    for (rank, score) in ranked(&scores).into_iter().flat_map(|table| (1..).zip(table)) {
        let mut row = serde_json::json!(score);
        row["rank"] = rank.into();
        row["assisted"] = score.is_assisted().into();
        writeln!(out, "{row}")?;
    }
    Ok(())
}
