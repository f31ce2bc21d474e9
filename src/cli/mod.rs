//! Flags in, an exit status out.

mod arguments;
mod launch;

use std::{
    error::Error,
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use bevy::prelude::*;

pub(crate) use arguments::{Request, Task, parse};
pub(crate) use launch::Launch;

use crate::{
    arcade::{
        factory::Factory,
        player::{Settings, Storage, ranked, score_lines},
        refusal::Refusal,
        registry::{Invocation, Registry},
        screen::Medium,
    },
    frontend::{lines, tell_notices, warn},
    storage,
};

const BAD_INPUT: u8 = 2;

pub(crate) fn run(factory: &Factory) -> ExitCode {
    let Err(error) = try_run(factory) else { return ExitCode::SUCCESS };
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

fn try_run(factory: &Factory) -> Result<(), Box<dyn Error>> {
    let mut world = factory.world();
    world.resource::<Registry>().verdict()?;
    let request = parse(&world, std::env::args_os())?;
    let mut out = BufWriter::new(io::stdout().lock());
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
        Task::Play(launch) => play(factory, world, &request, launch, &mut out)?,
    }
    Ok(out.flush()?)
}

/// Starts in a world with no window first, so that a bad file is refused before a window opens,
/// and so that there is a game to carry on with if none can.
fn play(
    factory: &Factory,
    mut world: World,
    request: &Request,
    launch: &Launch,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    storage::attach(&mut world, &request.places)?;
    let by_ear = world.resource::<Settings>().speak && request.medium != Medium::Json;
    let medium = if by_ear { Medium::Speech } else { request.medium };
    world.insert_resource(if medium == Medium::Window { Medium::Console } else { medium });
    launch.enter(&mut world).inspect_err(|_| tell_notices(&mut world))?;
    if medium == Medium::Window {
        match window(factory, request) {
            Ok(run) => {
                drop(world);
                return run(launch);
            }
            Err(cause) => {
                warn(format!("cannot open a window: {cause}. Playing in the console instead."))
            }
        }
    }
    lines::run(&mut world, io::stdin().lock(), out)
}

type RunWindow = Box<dyn FnOnce(&Launch) -> Result<(), Box<dyn Error>>>;

#[cfg(feature = "window")]
fn window(factory: &Factory, request: &Request) -> Result<RunWindow, String> {
    let (mut app, places) =
        (crate::frontend::window::build(factory, request.stats)?, request.places.clone());
    Ok(Box::new(move |launch| {
        storage::attach(app.world_mut(), &places)?;
        launch.enter(app.world_mut())?;
        if app.run().is_success() {
            Ok(())
        } else {
            Err("the window failed. Try --console.".into())
        }
    }))
}

#[cfg(not(feature = "window"))]
fn window(_: &Factory, _: &Request) -> Result<RunWindow, String> {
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
        row["assisted"] = (score.undo || score.hint).into();
        writeln!(out, "{row}")?;
    }
    Ok(())
}
