//! The command line, built from what plugins have declared.

use std::{
    collections::BTreeMap, error::Error, ffi::OsString, io::Write, path::PathBuf, sync::Arc,
};

use bevy::prelude::World;
use clap::{Arg, ArgAction, ArgMatches, ColorChoice, Command, value_parser};

use crate::{
    arcade::{
        player::Storage,
        refusal::Refusal,
        registry::{GameInfo, GameOption, Registry, RunSubcommand, Setup, Takes, ToEdit},
        screen::Medium,
        session::Launch,
        text::{grouped, parse_number, printable, warn},
    },
    storage::Places,
};

pub(crate) struct Request {
    pub task: Task,
    pub medium: Medium,
    pub places: Places,
    #[cfg(feature = "window")]
    pub stats: bool,
}

pub(crate) enum Task {
    Play(Launch),
    Scores,
    Subcommand { run: RunSubcommand, setup: Option<Setup>, values: BTreeMap<&'static str, String> },
}

/// Reads a command line, and the files that it names. Fails with a `Refusal` or a `clap::Error`.
pub(crate) fn parse(
    world: &World,
    words: impl IntoIterator<Item = OsString>,
) -> Result<Request, Box<dyn Error>> {
    let matches = command(world.resource::<Registry>()).try_get_matches_from(words)?;
    let medium = match ["json", "speak", "console"].map(|flag| matches.get_flag(flag)) {
        [true, true, _] => {
            return Err(
                Refusal::new("bad_option", "--json and --speak cannot be used together.").into()
            );
        }
        [true, ..] => Medium::Json,
        [_, true, _] => Medium::Speech,
        [.., true] => Medium::Console,
        _ => Medium::Window,
    };
    let [data_dir, record] =
        ["data-dir", "record"].map(|flag| matches.get_one::<PathBuf>(flag).cloned());
    let task = task(world, &matches)?;
    let is_played =
        matches!(task, Task::Play(Launch::Menu | Launch::Start(_) | Launch::Continue(_)));
    if record.is_some() && !is_played && matches.subcommand_name() != Some("sim") {
        return Err(
            Refusal::new("bad_option", "--record needs a game that is being played.").into()
        );
    }
    let places =
        Places { read_only: medium == Medium::Json && data_dir.is_none(), data_dir, record };
    Ok(Request {
        task,
        medium,
        places,
        #[cfg(feature = "window")]
        stats: matches.get_flag("stats"),
    })
}

/// The folder that a command line names, which may hold the level that it names too.
pub(super) fn data_dir(
    world: &World,
    words: impl IntoIterator<Item = OsString>,
) -> Option<PathBuf> {
    command(world.resource()).try_get_matches_from(words).ok()?.remove_one("data-dir")
}

/// Whether a command line plays in the window, as far as its words alone say.
#[cfg(feature = "window")]
pub(super) fn wants_window(world: &World, words: impl IntoIterator<Item = OsString>) -> bool {
    let registry = world.resource::<Registry>();
    command(registry).try_get_matches_from(words).is_ok_and(|matches| {
        let plays = matches.subcommand_name().is_none_or(|name| {
            name == "replay"
                || edit_subcommand(registry) == Some(name)
                || registry.find(name).is_ok()
        });
        plays && !["json", "speak", "console"].iter().any(|flag| matches.get_flag(flag))
    })
}

/// What a command line written by a program opens, and how it would be shown.
pub(super) fn launch(world: &World, command_line: &str) -> Result<(Launch, Medium), Refusal> {
    let words = ["glyphcade"].into_iter().chain(command_line.split_whitespace()).map(Into::into);
    let request = parse(world, words).map_err(|error| match error.downcast::<Refusal>() {
        Ok(refusal) => *refusal,
        Err(usage) => Refusal::new("bad_option", usage.to_string()),
    })?;
    match request.task {
        Task::Play(launch) => Ok((launch, request.medium)),
        _ => Err(Refusal::new("bad_option", "only a game, a replay or the menu can be opened.")),
    }
}

/// Prints the help, the version or a usage error. The last quotes what was typed.
pub(super) fn print(usage: &clap::Error) {
    let text: String = usage.to_string().lines().map(|line| printable(line) + "\n").collect();
    let _ = if usage.use_stderr() {
        std::io::stderr().write_all(text.as_bytes())
    } else {
        std::io::stdout().write_all(text.as_bytes())
    };
}

fn task(world: &World, all: &ArgMatches) -> Result<Task, Refusal> {
    let registry = world.resource::<Registry>();
    let resumes = all.get_flag("continue");
    let Some((name, matches)) = all.subcommand() else {
        return Ok(Task::Play(if resumes { Launch::Continue(None) } else { Launch::Menu }));
    };
    let game = registry.find(name).ok();
    if resumes || (game.as_ref().is_some_and(|game| game.is_saved) && matches.get_flag("continue"))
    {
        let refusal = || Refusal::new("bad_option", format!("`{name}` has nothing to --continue."));
        let game = game.filter(|game| game.is_saved).ok_or_else(refusal)?;
        let flags = game.options.iter().map(|option| option.name).chain(["seed"]);
        return match flags.into_iter().find(|flag| given(matches, flag).is_some()) {
            Some(flag) => Err(Refusal::new(
                "bad_option",
                format!("--continue keeps the saved set-up, so leave out --{flag}."),
            )),
            None => Ok(Task::Play(Launch::Continue(Some(game.id)))),
        };
    }
    if let Some(game) = game {
        return setup(world, game, matches).map(|setup| Task::Play(Launch::Start(setup)));
    }
    if let Some(subcommand) = registry.subcommands.iter().find(|subcommand| subcommand.name == name)
    {
        let setup = subcommand
            .game
            .map(|game| setup(world, registry.find(game.name())?, matches))
            .transpose()?;
        let value = |option: &GameOption| {
            let value = option.check(&given(matches, option.name)?.to_string_lossy());
            Some(
                value
                    .map(|value| (option.name, value))
                    .map_err(|refusal| refusal.at(format!("--{}", option.name))),
            )
        };
        return Ok(Task::Subcommand {
            run: subcommand.run,
            setup,
            values: subcommand.options.iter().filter_map(value).collect::<Result<_, _>>()?,
        });
    }
    match matches.try_get_one::<PathBuf>("file") {
        Ok(file) if edit_subcommand(registry) == Some(name) => {
            Ok(Task::Play(Launch::Edit(file.cloned().map_or(ToEdit::Latest, ToEdit::Named))))
        }
        Ok(Some(path)) => {
            let (save, _) = world.resource::<Storage>().read_save(path)?;
            Ok(Task::Play(Launch::Replay(path.clone(), Box::new(save))))
        }
        _ => Ok(Task::Scores),
    }
}

fn edit_subcommand(registry: &Registry) -> Option<&'static str> {
    registry.editor?.subcommand
}

fn given<'a>(matches: &'a ArgMatches, flag: &str) -> Option<&'a OsString> {
    matches.try_get_one(flag).ok().flatten()
}

fn setup(world: &World, game: Arc<GameInfo>, matches: &ArgMatches) -> Result<Setup, Refusal> {
    let mut setup = Setup::new(game.clone());
    if let Some(seed) = given(matches, "seed") {
        setup.seed = Some(
            parse_number(&seed.to_string_lossy(), 0..=u64::MAX)
                .map_err(|refusal| refusal.at("--seed"))?,
        );
    }
    for option in &game.options {
        if let Some(value) = given(matches, option.name) {
            setup.give(option.name, value, world)?;
            if let (Takes::Document(_), Some(level)) = (&option.takes, setup.document()) {
                let name = value.to_string_lossy();
                let hidden = world.resource::<Storage>().hidden_by(&name, level.path.as_deref());
                if let Some(notice) = hidden {
                    warn(notice);
                }
            }
        }
    }
    Ok(setup)
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

fn flag(option: &GameOption) -> Arg {
    let arg = Arg::new(option.name)
        .long(option.name)
        .help(option.help)
        .value_parser(value_parser!(OsString));
    match &option.takes {
        Takes::Nothing => arg.action(ArgAction::Set).num_args(0).default_missing_value("true"),
        Takes::Number(range) => {
            let limits = format!(
                "{} [{} to {}]",
                option.help,
                grouped(*range.start()),
                grouped(*range.end())
            );
            arg.value_name("N").allow_negative_numbers(true).help(limits)
        }
        Takes::Text(_) => arg.value_name(option.name.to_uppercase()),
        Takes::Document(_) => arg.value_name("NAME|FILE"),
    }
}

fn setup_flags(game: &GameInfo) -> Vec<Arg> {
    let seed = GameOption::number("seed", "", 0..=u64::MAX);
    let seed = game
        .has_seed
        .then(|| flag(&seed).help("The seed of the random numbers: any 64-bit unsigned number"));
    game.options.iter().map(flag).chain(seed).collect()
}

fn command(registry: &Registry) -> Command {
    let path = |name, value_name, help| {
        Arg::new(name)
            .long(name)
            .value_name(value_name)
            .help(help)
            .value_parser(value_parser!(PathBuf))
    };
    let everywhere = [
        switch("console", "Play line by line on standard input and output"),
        switch("speak", "The console in words, for screen readers"),
        switch("json", "One JSON object a line; writes no player data without --data-dir"),
        path("data-dir", "DIR", "Where saves, scores and settings live"),
        path("record", "FILE", "Also write this game to FILE, for `replay`"),
        switch("stats", "Print the cost of each frame of the window to standard error"),
    ];
    let resume = || switch("continue", "Resume the newest unfinished game");
    let games = registry.games.iter().map(|(game, _)| {
        let about = format!("{}: {}", game.title, game.about);
        Command::new(game.id.name())
            .about(about)
            .args(setup_flags(game))
            .args(game.is_saved.then(resume))
    });
    let subcommands = registry.subcommands.iter().map(|subcommand| {
        let game = subcommand.game.and_then(|game| registry.find(game.name()).ok());
        let setup = game.into_iter().flat_map(|game| setup_flags(&game));
        Command::new(subcommand.name)
            .about(subcommand.about)
            .args(setup)
            .args(subcommand.options.iter().map(flag))
    });
    let file =
        Arg::new("file").value_name("FILE").required(true).value_parser(value_parser!(PathBuf));
    let edit = edit_subcommand(registry).map(|name| {
        Command::new(name)
            .about("Edit a level: a file, which may be new, or a copy of a built-in one")
            .arg(file.clone().required(false))
    });
    Command::new("glyphcade")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Grid games in nothing but text. With no command, it opens the menu.")
        .color(ColorChoice::Never)
        .arg(resume())
        .args(everywhere.map(|arg| arg.global(true).help_heading("Options for any command")))
        .subcommands(games)
        .subcommand(Command::new("replay").about("Watch a saved or recorded game").arg(file))
        .subcommand(Command::new("scores").about("List the best results"))
        .subcommands(edit)
        .subcommands(subcommands)
}
