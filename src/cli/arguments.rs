//! What a command line asks for.

use std::{
    collections::BTreeMap, error::Error, ffi::OsString, io::Write, path::PathBuf, sync::Arc,
};

use bevy::prelude::World;
use clap::{Arg, ArgMatches};

use super::usage::{command, edit_subcommand};
use crate::{
    arcade::{
        number::parse_number,
        player::Storage,
        refusal::Refusal,
        registry::{GameInfo, Registry, RunSubcommand, Setup, Subcommand, Takes, ToEdit},
        screen::Medium,
        session::{Launch, link::has_link},
        text::{printable, warn},
    },
    storage::Places,
};

/// Everything that a command line asks for.
pub(crate) struct Request {
    pub task: Task,
    pub medium: Medium,
    /// Where the player's files are, and whether they may be written.
    pub places: Places,
    #[cfg(feature = "window")]
    pub stats: bool,
}

pub(crate) enum Task {
    Play(Launch),
    Scores,
    Backup(PathBuf),
    Restore(PathBuf),
    Subcommand { run: RunSubcommand, setup: Option<Setup>, values: BTreeMap<&'static str, String> },
}

/// Reads a command line, and the files that it names. Fails with a `Refusal` or a `clap::Error`.
pub(crate) fn parse(
    world: &World,
    words: impl IntoIterator<Item = OsString>,
) -> Result<Request, Box<dyn Error>> {
    let matches = read_words(world.resource(), words)?;
    let medium = medium(&matches)?;
    let data_dir = matches.get_one::<PathBuf>("data-dir").cloned();
    let record = matches.get_one::<PathBuf>("record").cloned();
    let task = task(world, &matches)?;
    let is_played = matches!(
        task,
        Task::Play(Launch::Menu | Launch::Start(_) | Launch::Continue(_) | Launch::Link(_))
    );
    // The simulator, `sim`, plays games too, so it may record one.
    if record.is_some() && !is_played && matches.subcommand_name() != Some("sim") {
        return Err(
            Refusal::new("bad_option", "--record needs a game that is being played.").into()
        );
    }
    // A script that uses `--json` writes no player data, unless it names a folder for that.
    let read_only = medium == Medium::Json && data_dir.is_none();
    let places = Places { read_only, data_dir, record };
    Ok(Request {
        task,
        medium,
        places,
        #[cfg(feature = "window")]
        stats: matches.get_flag("stats"),
    })
}

/// Matches the words against the subcommands and flags, without reading any file.
fn read_words(
    registry: &Registry,
    words: impl IntoIterator<Item = OsString>,
) -> Result<ArgMatches, clap::Error> {
    let words: Vec<OsString> = words.into_iter().collect();
    let mut command = command(registry);
    // The argument for a link is only declared if a word looks like a link. If it were always
    // declared, a misspelt subcommand would be taken for a link.
    if words.iter().skip(1).any(|word| has_link(&word.to_string_lossy())) {
        command = command.arg(Arg::new("link").value_name("LINK"));
    }
    command.try_get_matches_from(words)
}

/// The value of `--data-dir`. It is needed before [`parse`], because a level that the command line
/// names may be in that folder.
pub(super) fn data_dir(
    world: &World,
    words: impl IntoIterator<Item = OsString>,
) -> Option<PathBuf> {
    read_words(world.resource(), words).ok()?.remove_one("data-dir")
}

/// Whether a command line asks to play in the window. This reads no file, not even the settings.
#[cfg(feature = "window")]
pub(super) fn wants_window(world: &World, words: impl IntoIterator<Item = OsString>) -> bool {
    let registry = world.resource::<Registry>();
    let Ok(matches) = read_words(registry, words) else { return false };
    // The menu, which has no subcommand, a replay, the editor and any game can use the window.
    let plays = matches.subcommand_name().is_none_or(|name| {
        name == "replay" || edit_subcommand(registry) == Some(name) || registry.find(name).is_ok()
    });
    plays && medium(&matches) == Ok(Medium::Window)
}

/// Parses a command line that code has written, such as `"candy --seed 7"`. Returns what it opens,
/// and the medium that it asks for.
pub(super) fn launch(world: &World, command_line: &str) -> Result<(Launch, Medium), Refusal> {
    // Clap expects the program's name as the first word.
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

/// Prints the help, the version or a usage error. An error quotes what was typed, so the text is
/// made safe for a terminal first.
pub(super) fn print(usage: &clap::Error) {
    let text: String = usage.to_string().lines().map(|line| printable(line) + "\n").collect();
    let _ = if usage.use_stderr() {
        std::io::stderr().write_all(text.as_bytes())
    } else {
        std::io::stdout().write_all(text.as_bytes())
    };
}

/// The medium that the flags ask for, which is the window if they name none. `--json` and `--speak`
/// each override `--console`.
fn medium(matches: &ArgMatches) -> Result<Medium, Refusal> {
    let has = |flag| matches.get_flag(flag);
    if has("json") && has("speak") {
        Err(Refusal::new("bad_option", "--json and --speak cannot be used together."))
    } else if has("json") {
        Ok(Medium::Json)
    } else if has("speak") {
        Ok(Medium::Speech)
    } else if has("console") {
        Ok(Medium::Console)
    } else {
        Ok(Medium::Window)
    }
}

/// Works out what the command line asks to be done, and reads any level or save that it names.
fn task(world: &World, top_level: &ArgMatches) -> Result<Task, Refusal> {
    let registry = world.resource::<Registry>();
    let continues = top_level.get_flag("continue");
    if let Ok(Some(link)) = top_level.try_get_one::<String>("link") {
        if continues || top_level.subcommand().is_some() {
            let message = "A link says what to open, so leave out --continue and any command.";
            return Err(Refusal::new("bad_option", message));
        }
        return Ok(Task::Play(Launch::Link(link.clone())));
    }
    let Some((name, matches)) = top_level.subcommand() else {
        return Ok(Task::Play(if continues { Launch::Continue(None) } else { Launch::Menu }));
    };
    if let Ok(game) = registry.find(name) {
        // `--continue` may stand before or after the name of a game.
        let continues = continues || matches!(matches.try_get_one("continue"), Ok(Some(true)));
        return game_task(world, game, matches, continues);
    }
    if continues {
        return Err(nothing_to_continue(name));
    }
    if let Some(tool) = registry.subcommands.iter().find(|tool| tool.name == name) {
        return tool_task(world, tool, matches);
    }
    if name == "scores" {
        return Ok(Task::Scores);
    }
    // Of the subcommands that are left, only `edit` may have no file.
    let launch = match matches.get_one::<PathBuf>("file").cloned() {
        Some(path) if name == "backup" => return Ok(Task::Backup(path)),
        Some(path) if name == "restore" => return Ok(Task::Restore(path)),
        Some(path) if name == "replay" => {
            let (save, _) = world.resource::<Storage>().read_save(&path)?;
            Launch::Replay(path, Box::new(save))
        }
        Some(path) => Launch::Edit(ToEdit::Named(path)),
        None => Launch::Edit(ToEdit::Latest),
    };
    Ok(Task::Play(launch))
}

fn nothing_to_continue(subcommand: &str) -> Refusal {
    Refusal::new("bad_option", format!("`{subcommand}` has nothing to --continue."))
}

/// The task for a game's subcommand: to start or continue that game, or the variant of it that the
/// flags ask for.
fn game_task(
    world: &World,
    named: Arc<GameInfo>,
    matches: &ArgMatches,
    continues: bool,
) -> Result<Task, Refusal> {
    let registry = world.resource::<Registry>();
    let is_given = |flag: &str| given(matches, flag).is_some();
    let game = registry.variant_for(named.clone(), is_given);
    let first_variant = registry.variants_of(named.id).next();
    let given_for_named = named.options.iter().map(|option| option.name).find(|it| is_given(it));
    let refuse = |message: String| Err(Refusal::new("bad_option", message));

    if continues {
        if !game.is_saved && !first_variant.is_some_and(|variant| variant.is_saved) {
            return Err(nothing_to_continue(named.id.name()));
        }
        // A variant's own flags are allowed, and say which of its games to continue.
        if let Some(flag) = given_for_named.or(is_given("seed").then_some("seed")) {
            return refuse(format!("--continue keeps the saved set-up, so leave out --{flag}."));
        }
        return Ok(Task::Play(Launch::Continue(Some(setup(world, game, matches)?))));
    }
    if let Some(flag) = given_for_named
        && !game.has_option(flag)
    {
        return refuse(format!("{} has no --{flag}.", game.title));
    }
    if is_given("seed")
        && !game.has_seed
        && let Some(option) = first_variant.and_then(|variant| variant.options.first())
    {
        return refuse(format!("--seed needs --{}.", option.name));
    }
    Ok(Task::Play(Launch::Start(setup(world, game, matches)?)))
}

/// Checks the flags of a subcommand such as `sim`, and returns the task that will run it.
fn tool_task(world: &World, tool: &Subcommand, matches: &ArgMatches) -> Result<Task, Refusal> {
    let setup = match tool.game {
        Some(id) => {
            let game = world.resource::<Registry>().find(id.name())?;
            Some(setup(world, game, matches)?)
        }
        None => None,
    };
    let mut values = BTreeMap::new();
    for option in &tool.options {
        let Some(value) = given(matches, option.name) else { continue };
        let checked = option.check(&value.to_string_lossy());
        let checked = checked.map_err(|why| why.at(format!("--{}", option.name)))?;
        values.insert(option.name, checked);
    }
    Ok(Task::Subcommand { run: tool.run, setup, values })
}

/// The flag's value. `None` if the flag was left out, or if this subcommand has no such flag.
fn given<'a>(matches: &'a ArgMatches, flag: &str) -> Option<&'a OsString> {
    matches.try_get_one(flag).ok().flatten()
}

/// Builds a game's set-up from the flags that were given. Defaults are not filled in yet.
fn setup(world: &World, game: Arc<GameInfo>, matches: &ArgMatches) -> Result<Setup, Refusal> {
    let mut setup = Setup::new(game.clone());
    if let Some(seed) = given(matches, "seed") {
        let seed = parse_number(&seed.to_string_lossy(), 0..=u64::MAX);
        setup.seed = Some(seed.map_err(|refusal| refusal.at("--seed"))?);
    }
    for option in &game.options {
        let Some(value) = given(matches, option.name) else { continue };
        setup.give_or_series(option.name, value, world)?;
        // Warn if the name led to a built-in level or a file, although one of the player's own
        // levels has that name too.
        if let Takes::Document(_) = option.takes
            && let Some(level) = setup.document()
            && let Some(notice) = world
                .resource::<Storage>()
                .hidden_by(&value.to_string_lossy(), level.path.as_deref())
        {
            warn(notice);
        }
    }
    Ok(setup)
}
