//! `glyphcade generate`, and "Surprise me" and "Another puzzle" in the menu.

mod balance;
mod design;
mod feature;
mod heap;
mod motif;
mod puzzle;

use std::{error::Error, ops::RangeInclusive};

use bevy::prelude::*;

use super::flags;
use crate::{
    arcade::{
        background::{progress, wait_for},
        factory::Factory,
        refusal::Refusal,
        registry::{
            GameOption, Invocation, MakeDocument, MenuEntry, Opens, Registry, Setup, Subcommand,
            registry,
        },
        text::warn,
    },
    games::candy::{
        board::CANDY,
        level::{DEFAULT_SIZE, parse_size},
    },
};
use balance::{Brief, games_on, make_level};
use feature::Feature;

/// How many games are played to find a level's move limit on nine by nine. A larger board gets
/// fewer, but at least `FEWEST_GAMES`.
const USUAL_GAMES: u64 = 1500;
const FEWEST_GAMES: u64 = 600;
/// How many games are played to find the move limit for "Surprise me", where a player is waiting.
const SURPRISE_GAMES: u64 = 200;

pub(super) fn plugin(app: &mut App) {
    let options = vec![
        GameOption::number(
            "seed",
            "The same seed and flags give the same level; default any",
            0..=u64::MAX,
        ),
        GameOption::text("size", "Rows x columns; default 9x9", |text| {
            parse_size(text).map(|size| size.to_string())
        }),
        GameOption::text(
            "with",
            "Any of holes,icing,jelly,orders,locks,cherries,fuses,chocolate,belts,fish; default a few",
            |text| Feature::parse_all(text).map(|_| text.to_owned()),
        ),
        GameOption::number(
            "win-rate",
            "The percentage of games that the greedy bot wins; default 60",
            1..=100,
        ),
        GameOption::number("puzzle", "Make a puzzle of so many moves instead", 2..=6),
        flags::threads_option(),
    ];
    let about = "Print a new Candy level, balanced by the bots, or a puzzle with one solution";
    registry(app).subcommands.push(Subcommand {
        name: "generate",
        about,
        game: None,
        options,
        run: generate,
    });
}

/// Runs `glyphcade generate`: makes a level, or with `--puzzle` a puzzle, and prints its file.
fn generate(world: &mut World, call: Invocation) -> Result<(), Box<dyn Error>> {
    let factory = world.resource::<Factory>();
    let blank = Setup::new(world.resource::<Registry>().find(CANDY.name())?);
    let seed = flags::number(&call, "seed").unwrap_or_else(|| rand::random::<u32>().into());
    // News of each failed attempt is printed as a warning, clear of the progress line.
    let tell = |news: String| progress::aside(|| warn(news));
    let level = if let Some(moves) = flags::number(&call, "puzzle") {
        refuse_level_flags(&call)?;
        warn(format!("Making a puzzle from seed {seed}."));
        let making = puzzle::make_puzzle(factory, &blank, moves as usize, seed, tell);
        wait_for("Making a puzzle", making)?
    } else {
        let brief = read_brief(&call, seed)?;
        warn(format!("Making a level from seed {seed}."));
        wait_for("Making a level", make_level(factory.clone(), blank, brief, tell))?
    };
    if call.json {
        let json = serde_json::json!({"seed": seed.to_string(), "text": level});
        writeln!(call.out, "{json}")?;
    } else {
        write!(call.out, "{level}")?;
    }
    Ok(())
}

/// Refuses the flags that mean nothing to a puzzle.
fn refuse_level_flags(call: &Invocation) -> Result<(), Refusal> {
    for flag in ["size", "with", "win-rate"] {
        if flags::text(call, flag).is_some() {
            return Err(Refusal::new("bad_option", format!("--puzzle cannot go with --{flag}.")));
        }
    }
    Ok(())
}

/// Reads from the flags what sort of level is asked for.
fn read_brief(call: &Invocation, seed: u64) -> Result<Brief, Refusal> {
    let size = match flags::text(call, "size") {
        Some(text) => parse_size(text)?,
        None => DEFAULT_SIZE,
    };
    Ok(Brief {
        seed,
        size,
        games: games_on(size, USUAL_GAMES).max(FEWEST_GAMES),
        features: Feature::parse_all(flags::text(call, "with").unwrap_or_default())?,
        win_rate: flags::number(call, "win-rate").unwrap_or(60) as f64 / 100.0,
        threads: flags::threads(call),
    })
}

/// The "Surprise me" entry of the menu, which generates a level at one of three difficulties.
pub(crate) fn surprise_me() -> MenuEntry {
    MenuEntry::new("Surprise me", "a level that no one has played").in_group("Free play").choices([
        made_by("Easy", "the greedy bot wins 85% of its games", |factory, blank| {
            Box::pin(surprise(factory, blank, 0.85))
        }),
        made_by("Medium", "it wins 55%", |factory, blank| Box::pin(surprise(factory, blank, 0.55))),
        made_by("Hard", "it wins 25%", |factory, blank| Box::pin(surprise(factory, blank, 0.25))),
    ])
}

/// Generates a level from a random seed, and returns its text. `win_rate` is from 0 to 1.
async fn surprise(factory: Factory, blank: Setup, win_rate: f64) -> Result<String, Refusal> {
    let brief = Brief {
        seed: rand::random(),
        size: DEFAULT_SIZE,
        features: Vec::new(),
        win_rate,
        games: SURPRISE_GAMES,
        threads: 1,
    };
    // No one is told of the designs that are turned away.
    make_level(factory, blank, brief, |_news| {}).await
}

/// The "Another puzzle" entry of the menu, which generates a puzzle at one of three difficulties.
pub(crate) fn another_puzzle() -> MenuEntry {
    let entry = MenuEntry::new("Another puzzle", "a new one, with one solution");
    entry.in_group("Free play").choices([
        made_by("Easy", "two or three moves", |factory, blank| {
            Box::pin(any_puzzle(factory, blank, 2..=3))
        }),
        made_by("Medium", "four moves", |factory, blank| {
            Box::pin(any_puzzle(factory, blank, 4..=4))
        }),
        made_by("Hard", "five or six moves", |factory, blank| {
            Box::pin(any_puzzle(factory, blank, 5..=6))
        }),
    ])
}

/// Generates a puzzle from a random seed, and returns its text. Its number of moves is drawn at
/// random from `moves`.
async fn any_puzzle(
    factory: Factory,
    blank: Setup,
    moves: RangeInclusive<usize>,
) -> Result<String, Refusal> {
    let moves = rand::random_range(moves);
    let seed = rand::random::<u32>().into();
    puzzle::make_puzzle(&factory, &blank, moves, seed, |_news| {}).await
}

/// An entry whose level is made when it is chosen.
fn made_by(label: &str, about: &str, make: MakeDocument) -> MenuEntry {
    MenuEntry { opens: Opens::Made(make), ..MenuEntry::new(label, about) }
}
