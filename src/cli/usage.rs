//! The subcommands and flags that there are, built from what plugins have declared.

use std::{ffi::OsString, path::PathBuf};

use clap::{Arg, ArgAction, ColorChoice, Command, value_parser};

use crate::arcade::{
    registry::{GameInfo, GameOption, Registry, Subcommand, Takes},
    text::grouped,
};

/// Describes the whole command line to clap.
pub(super) fn command(registry: &Registry) -> Command {
    let file = Arg::new("file").value_name("FILE").value_parser(value_parser!(PathBuf));
    let replay = Command::new("replay")
        .about("Watch a saved or recorded game")
        .arg(file.clone().required(true));
    let backups = [
        ("backup", "Write your games, scores, levels and settings to one file"),
        ("restore", "Add what a backup, or a pack that was sent, holds"),
    ]
    .into_iter()
    // If a plugin's game has one of these names, the game gets the subcommand.
    .filter(|(name, _)| registry.find(name).is_err())
    .map(|(name, about)| Command::new(name).about(about).arg(file.clone().required(true)));
    let edit = edit_subcommand(registry).map(|name| {
        Command::new(name)
            .about("Edit a level: a file, which may be new, or a copy of a built-in one")
            .arg(file.clone())
    });
    let games = registry.games.iter().filter(|(game, _)| game.variant_of.is_none());
    Command::new("glyphcade")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Grid games in nothing but text. With no command, it opens the menu.")
        .color(ColorChoice::Never)
        .arg(continue_flag())
        .args(global_flags())
        .subcommands(games.map(|(game, _)| game_command(game, registry)))
        .subcommand(replay)
        .subcommand(Command::new("scores").about("List the best results"))
        .subcommands(edit)
        .subcommands(registry.subcommands.iter().map(|tool| tool_command(tool, registry)))
        .subcommands(backups)
}

/// The name of the subcommand that opens the editor, if there is one.
pub(super) fn edit_subcommand(registry: &Registry) -> Option<&'static str> {
    registry.editor?.subcommand
}

/// A game's subcommand, which also has the flags of the game's variants.
fn game_command(game: &GameInfo, registry: &Registry) -> Command {
    let mut command = Command::new(game.id.name()).about(format!("{}: {}", game.title, game.about));
    let variants = registry.variants_of(game.id).map(|variant| &**variant);
    for form in [game].into_iter().chain(variants) {
        for flag in setup_flags(form).into_iter().chain(form.is_saved.then(continue_flag)) {
            // Several forms may have a flag such as `--seed`, which must be declared only once.
            if command.get_arguments().all(|declared| declared.get_id() != flag.get_id()) {
                command = command.arg(flag);
            }
        }
    }
    command
}

/// The subcommand for a tool such as `sim`. It has the flags of the tool's game, if there is one,
/// and then the tool's own.
fn tool_command(tool: &Subcommand, registry: &Registry) -> Command {
    let mut command = Command::new(tool.name).about(tool.about);
    if let Some(id) = tool.game
        && let Ok(game) = registry.find(id.name())
    {
        command = command.args(setup_flags(&game));
    }
    command.args(tool.options.iter().map(flag))
}

fn global_flags() -> [Arg; 6] {
    let flags = [
        switch("console", "Play line by line on standard input and output"),
        switch("speak", "The console in words, for screen readers"),
        switch("json", "One JSON object a line; writes no player data without --data-dir"),
        path("data-dir", "DIR", "Where saves, scores and settings live"),
        path("record", "FILE", "Also write this game to FILE, for `replay`"),
        switch("stats", "Print the cost of each frame of the window to standard error"),
    ];
    flags.map(|flag| flag.global(true).help_heading("Options for any command"))
}

fn continue_flag() -> Arg {
    switch("continue", "Resume the newest unfinished game")
}

/// The flags that give a game's set-up: one for each option, and `--seed` if it has a seed.
fn setup_flags(game: &GameInfo) -> Vec<Arg> {
    let mut flags: Vec<Arg> = game.options.iter().map(flag).collect();
    if game.has_seed {
        // The help is set afterwards, since `flag` would add the 20-digit limit to it.
        let seed = flag(&GameOption::number("seed", "", 0..=u64::MAX));
        flags.push(seed.help("The seed of the random numbers: any 64-bit unsigned number"));
    }
    flags
}

/// A flag whose value is a path. The help shows `value_name` in the value's place.
fn path(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).help(help).value_parser(value_parser!(PathBuf))
}

/// A flag that takes no value.
fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

/// The flag for an option of a game or a tool. Its value is kept as typed, and checked later.
fn flag(option: &GameOption) -> Arg {
    let arg = Arg::new(option.name)
        .long(option.name)
        .help(option.help)
        .value_parser(value_parser!(OsString));
    match &option.takes {
        // A switch gets the value "true", so that it can be read like any other option.
        Takes::Nothing => arg.action(ArgAction::Set).num_args(0).default_missing_value("true"),
        Takes::Number(range) => {
            let limits = format!(
                "{} [{} to {}]",
                option.help,
                grouped(*range.start()),
                grouped(*range.end())
            );
            // A negative number then gets our own refusal, and is not taken for a flag.
            arg.value_name("N").allow_negative_numbers(true).help(limits)
        }
        Takes::Text(_) => arg.value_name(option.name.to_uppercase()),
        Takes::Document(_) => arg.value_name("NAME|FILE"),
    }
}
