//! `glyphcade sim`: a bot plays one level many times, on the real rules, and a report sums it up.

mod charts;
mod quick_rate;
mod report;
mod runner;
mod suggest;
mod tally;
mod threads;
mod tours;

use std::{
    error::Error,
    io::{self, Write},
    time::Instant,
};

use bevy::prelude::*;
use serde_json::{Value, json};

use super::flags;
use crate::{
    arcade::{
        background::{ctrl_c, progress},
        factory::Factory,
        player::Storage,
        refusal::Refusal,
        registry::{Document, GameOption, Invocation, Setup, Subcommand, registry},
        session::{self, open},
        text::warn,
    },
    games::candy::{
        board::CANDY,
        bots::{Move, Player, settle_stars_as_task},
        level::Level,
        tour::TIERS,
    },
};
pub(crate) use quick_rate::quick_win_rate;
use report::Findings;
pub(crate) use runner::{Batch, Runner, simulate_game};
use suggest::suggest;
pub(crate) use tally::Tally;

/// The most games that `--each` lists, since their rows are held in memory.
const MOST_ROWS: u64 = 1_000_000;

pub(crate) struct SimPlugin;

impl Plugin for SimPlugin {
    fn build(&self, app: &mut App) {
        let options = vec![
            GameOption::text("pack", "Play every level of a pack: its name, or a folder", |name| {
                Ok(name.to_owned())
            }),
            GameOption::text(
                "bot",
                "random, casual, greedy, lookahead, or one that a plugin adds; default greedy",
                |name| Ok(name.to_lowercase()),
            ),
            GameOption::number("games", "How many games to play; default 1,000", 1..=1_000_000_000),
            flags::threads_option(),
            GameOption::number(
                "suggest",
                "Find the move limit at which the bot wins this percentage",
                1..=100,
            ),
            GameOption::switch("each", "With --json, also give a row for each game"),
            GameOption::switch("tour", "Play whole tours; default 100 games"),
            GameOption::number("tier", "With --tour, the tier; default 1", TIERS),
            GameOption::text(
                "picks",
                "With --tour, how to pick charms: none, random or best; default best",
                |name| Ok(name.to_owned()),
            ),
        ];
        let about =
            "Let a bot play a Candy level many times, from seed 0 on, and report how it went";
        registry(app).subcommands.push(Subcommand {
            name: "sim",
            about,
            game: Some(CANDY),
            options,
            run: simulate,
        });
    }
}

/// Runs `glyphcade sim`: plays one level, a pack or whole tours, and writes the report. After
/// Ctrl+C it reports on the games that were finished, and then returns an error.
fn simulate(world: &mut World, call: Invocation) -> Result<(), Box<dyn Error>> {
    let mut setup = call.setup.clone().expect("the subcommand declares its game");
    // Fixing the seed now, at 0 by default, keeps `complete` from drawing a random one.
    setup.seed = Some(setup.seed());
    let bot = flags::text(&call, "bot").unwrap_or("greedy").to_owned();
    let is_tour = call.values.contains_key("tour");
    if !is_tour && ["tier", "picks"].iter().any(|flag| call.values.contains_key(flag)) {
        return Err(Refusal::new("bad_option", "--tier and --picks need --tour.").into());
    }
    let plan = Plan {
        bot: &bot,
        games: flags::number(&call, "games").unwrap_or(if is_tour { 100 } else { 1000 }),
        threads: flags::threads(&call),
        suggest: flags::number(&call, "suggest"),
        lists_games: call.values.contains_key("each"),
    };
    if plan.lists_games && (!call.json || is_tour || plan.games > MOST_ROWS) {
        let cause = "--each needs --json, at most 1,000,000 games, and no --tour.";
        return Err(Refusal::new("bad_option", cause).into());
    }
    // Bad input is refused here, once, and not by every thread.
    let mut player = Player::named(world, plan.bot)?;
    // Until this function returns, Ctrl+C stops the games and a progress line is shown.
    ctrl_c::catch();
    let _listener = ctrl_c::Listener::new();
    let _shown = progress::begin("Playing games");
    if is_tour {
        return tours::simulate_tours(world, &plan, call);
    }
    if let Some(pack) = call.values.get("pack") {
        return simulate_pack(world, &plan, &setup, pack, call.json, call.out);
    }
    // This plays and writes one game if `--record` is given, and otherwise does nothing.
    session::record(world, &setup, |world| player.choose(world).map(Move::into_line))?;
    let findings = measure(world, &plan, setup)?;
    progress::aside(|| write_report(call.out, findings.as_ref(), call.json))?;
    match findings {
        Some(findings) if !findings.is_partial => Ok(()),
        Some(_) => Err(stopped("the report is partial.").into()),
        None => Err(stopped("no game was finished.").into()),
    }
}

/// Writes the report as JSON or as text. `findings` is `None` if Ctrl+C came before any game was
/// finished. JSON still gets an object then, but there is no text to write.
fn write_report(out: &mut dyn Write, findings: Option<&Findings>, json: bool) -> io::Result<()> {
    if json {
        writeln!(out, "{}", json_of(findings))?;
    } else if let Some(findings) = findings {
        findings.write(out)?;
    }
    out.flush()
}

/// The refusal for a run that Ctrl+C stopped. `outcome` ends the sentence "stopped, so ...".
fn stopped(outcome: &str) -> Refusal {
    Refusal::new(ctrl_c::STOPPED, format!("stopped, so {outcome}"))
}

/// The report as JSON. `None` means that Ctrl+C came before any game was finished.
fn json_of(findings: Option<&Findings>) -> Value {
    findings.map_or(json!({"games": 0, "partial": true}), Findings::json)
}

/// Plays every level of a pack, and writes a row for each. A broken level gets a warning, and the
/// rest are still played.
fn simulate_pack(
    world: &mut World,
    plan: &Plan,
    shared_setup: &Setup,
    pack: &str,
    json: bool,
    out: &mut dyn Write,
) -> Result<(), Box<dyn Error>> {
    if shared_setup.document().is_some() || world.resource::<Storage>().is_recording() {
        return Err(Refusal::new("bad_option", "--pack cannot go with --level or --record.").into());
    }
    let levels = session::series_named(world, &shared_setup.game, pack)?.children;
    let mut played = 0;
    for level in &levels {
        let name = level.document_name();
        let mut setup = shared_setup.clone();
        progress::describe(&level.label);
        let level_loaded = setup.give("level", name.as_ref(), world);
        let findings = match level_loaded.and_then(|()| measure(world, plan, setup)) {
            Ok(findings) => findings,
            Err(refusal) => {
                progress::aside(|| warn(refusal));
                continue;
            }
        };
        progress::aside(|| {
            if json {
                let mut row = json_of(findings.as_ref());
                row["name"] = name.into();
                writeln!(out, "{row}")?;
            } else if let Some(findings) = &findings {
                if played == 0 {
                    writeln!(out, "{}", Findings::PACK_HEADING)?;
                }
                writeln!(out, "{}", findings.row(&level.label))?;
            }
            out.flush()
        })?;
        // Findings are missing or partial only after Ctrl+C, which ends the whole pack.
        if findings.is_none_or(|findings| findings.is_partial) {
            let outcome = format!("only {played} of {} levels were played in full.", levels.len());
            return Err(stopped(&outcome).into());
        }
        played += 1;
    }
    if played == 0 {
        return Err(
            Refusal::new("bad_level", format!("no level of `{pack}` can be played.")).into()
        );
    }
    Ok(())
}

/// What the flags ask for, of one level or of many.
struct Plan<'a> {
    bot: &'a str,
    games: u64,
    threads: usize,
    /// The percentage of wins to suggest a move limit for.
    suggest: Option<u64>,
    /// Whether the report has a row for each game.
    lists_games: bool,
}

/// Has the bot play one level as often as `plan` asks, and returns what the report needs. Returns
/// `None` if Ctrl+C comes before the first game ends.
fn measure<'a>(
    world: &'a mut World,
    plan: &Plan<'a>,
    mut setup: Setup,
) -> Result<Option<Findings<'a>>, Refusal> {
    setup.complete()?;
    open(world, &setup, None)?;
    if world.resource::<Level>().is_puzzle {
        // A puzzle's stars depend on its shortest win, and the search for that can be long.
        let search = ctrl_c::unless_stopped(async {
            settle_stars_as_task(world).await;
            Ok(())
        });
        if search.is_err() {
            return Ok(None);
        }
    }
    let factory = world.resource::<Factory>().clone();
    let level = world.resource::<Level>();
    if !level.drops().is_empty() {
        let warning =
            "Bots do not see `drops`, so they may lose a level that is built on them. Try `solve`.";
        progress::aside(|| warn(warning));
    }
    let batch = Batch { factory, setup, bot: plan.bot, games: plan.games, threads: plan.threads };
    let started = Instant::now();
    let tally = if plan.lists_games { batch.play_keeping_rows()? } else { batch.play()? };
    let seconds = started.elapsed().as_secs_f64();
    if tally.games == 0 {
        return Ok(None);
    }
    let mut is_partial = tally.games < plan.games;
    let mut suggestion = None;
    if let Some(percent) = plan.suggest {
        let found = suggest(&batch, &tally, level, percent)?;
        // After Ctrl+C the suggestion is based on only some of the games, so it is left out.
        if ctrl_c::is_pressed() {
            is_partial = true;
        } else {
            suggestion = Some(found);
        }
    }
    Ok(Some(Findings {
        level,
        bot: plan.bot,
        name: batch.setup.document().map(Document::origin),
        first_seed: batch.setup.seed(),
        is_partial,
        tally,
        seconds,
        suggestion,
    }))
}
