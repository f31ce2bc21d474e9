//! `glyphcade generate`, and "Surprise me" in the menu.

mod balance;
mod design;
mod feature;
mod motif;
mod puzzle;

use std::error::Error;

use bevy::prelude::*;

use super::sim::cores;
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
use balance::{Brief, make_level};
use feature::Feature;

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
        GameOption::number(
            "threads",
            "How many threads to use; default one for each core",
            1..=256,
        ),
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

fn generate(world: &mut World, call: Invocation) -> Result<(), Box<dyn Error>> {
    let text_of = |name| call.values.get(name).map(String::as_str);
    let number = |name| text_of(name).and_then(|value| value.parse::<u64>().ok());
    let (factory, blank) =
        (world.resource::<Factory>(), Setup::new(world.resource::<Registry>().find(CANDY.name())?));
    let seed = number("seed").unwrap_or_else(|| rand::random::<u32>().into());
    let tell = |news: String| progress::aside(|| warn(news));
    let level = if let Some(moves) = number("puzzle") {
        if let Some(flag) =
            ["size", "with", "win-rate"].into_iter().find(|flag| text_of(flag).is_some())
        {
            return Err(
                Refusal::new("bad_option", format!("--puzzle cannot go with --{flag}.")).into()
            );
        }
        warn(format!("Making a puzzle from seed {seed}."));
        wait_for(
            "Making a puzzle",
            puzzle::make_puzzle(factory, &blank, moves as usize, seed, tell),
        )?
    } else {
        let size = text_of("size").map_or(Ok(DEFAULT_SIZE), parse_size)?;
        let brief = Brief {
            seed,
            size,
            // A large board's games take much longer.
            games: (1500 * 81 / size.cells().count() as u64).max(600),
            features: Feature::parse_all(text_of("with").unwrap_or_default())?,
            win_rate: number("win-rate").unwrap_or(60) as f64 / 100.0,
            threads: number("threads").map_or(cores(), |threads| threads as usize),
        };
        warn(format!("Making a level from seed {seed}."));
        wait_for("Making a level", make_level(factory.clone(), blank, brief, tell))?
    };
    if call.json {
        return Ok(writeln!(
            call.out,
            "{}",
            serde_json::json!({"seed": seed.to_string(), "text": level})
        )?);
    }
    Ok(write!(call.out, "{level}")?)
}

pub(crate) fn surprise_me() -> MenuEntry {
    let choice = |label, about, make: MakeDocument| MenuEntry {
        opens: Opens::Made(make),
        ..MenuEntry::new(label, about)
    };
    MenuEntry::new("Surprise me", "a level that no one has played").in_group("Free play").choices([
        choice("Easy", "the greedy bot wins 85% of its games", |factory, blank| {
            Box::pin(surprise(factory, blank, 0.85))
        }),
        choice("Medium", "it wins 55%", |factory, blank| Box::pin(surprise(factory, blank, 0.55))),
        choice("Hard", "it wins 25%", |factory, blank| Box::pin(surprise(factory, blank, 0.25))),
    ])
}

async fn surprise(factory: Factory, blank: Setup, win_rate: f64) -> Result<String, Refusal> {
    let brief = Brief {
        seed: rand::random(),
        size: DEFAULT_SIZE,
        features: Vec::new(),
        win_rate,
        games: 200,
        threads: 1,
    };
    make_level(factory, blank, brief, drop).await
}
