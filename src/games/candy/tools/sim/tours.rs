//! `sim --tour`: a bot plays whole tours, and picks their charms in one of three ways.

use std::{
    collections::BTreeMap,
    error::Error,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use bevy::prelude::*;
use serde::Serialize;

use super::{Plan, runner::play_bots_move, stopped, threads::on_threads};
use crate::{
    arcade::{
        background::{ctrl_c, progress},
        factory::Factory,
        player::Storage,
        random::GameRng,
        refusal::Refusal,
        registry::{Invocation, Registry, Setup, Status},
        text::{fingerprint, grouped, quoted},
    },
    games::candy::{
        bots::Player,
        level::TARGET_RANGE,
        rules::{Score, Trial},
        tools::flags,
        tour::{Charms, Pick, Route, STOPS, TOUR, Tour},
    },
};

/// How many games of the next stop `--picks best` plays for each choice.
const TRIES_OF_A_PICK: u64 = 8;

#[derive(Clone, Copy)]
enum Picks {
    None,
    Random,
    Best,
}

impl Picks {
    fn named(name: &str) -> Result<Self, Refusal> {
        match name.to_lowercase().as_str() {
            "none" => Ok(Self::None),
            "random" => Ok(Self::Random),
            "best" => Ok(Self::Best),
            _ => {
                let cause =
                    format!("{} is no way to pick. Use none, random or best.", quoted(name));
                Err(Refusal::new("bad_option", cause))
            }
        }
    }
}

/// How one tour went.
#[derive(Default)]
struct Played {
    offered: Vec<String>,
    taken: Vec<String>,
    end: Tour,
}

#[derive(Serialize)]
struct Report {
    /// The seed of the first tour.
    seed: String,
    games: u64,
    wins: u64,
    win_rate: f64,
    /// How many tours were lost at each stop.
    stops: [u64; STOPS],
    charms: Vec<CharmRow>,
}

#[derive(Serialize)]
struct CharmRow {
    name: &'static str,
    offered: usize,
    taken: usize,
    /// The tours that were won with it held.
    wins: usize,
}

/// Checks the flags, plays the tours, and prints the report.
pub(super) fn simulate_tours(
    world: &mut World,
    plan: &Plan,
    call: Invocation,
) -> Result<(), Box<dyn Error>> {
    let flags_of_candy = call.setup.as_ref().expect("the subcommand declares its game");
    let has_other_flags = flags_of_candy.document().is_some()
        || !flags_of_candy.values.is_empty()
        || world.resource::<Storage>().is_recording()
        || ["pack", "suggest"].iter().any(|flag| call.values.contains_key(flag));
    if has_other_flags {
        let cause = "--tour goes only with --tier, --picks, --bot, --games, --threads and --seed.";
        return Err(Refusal::new("bad_option", cause).into());
    }
    let picks = Picks::named(flags::text(&call, "picks").unwrap_or("best"))?;
    let mut setup = Setup::new(world.resource::<Registry>().find(TOUR.name())?);
    setup.seed = Some(flags_of_candy.seed());
    setup.set("tier", flags::text(&call, "tier").unwrap_or("1"))?;
    setup.complete()?;

    let tours = play_all(world.resource::<Factory>(), &setup, plan, picks)?;
    let report = Report::of(setup.seed(), &tours, world.resource::<Charms>());
    let text = if call.json { serde_json::to_string(&report)? } else { report.in_words() };
    progress::aside(|| writeln!(call.out, "{text}"))?;
    if report.games < plan.games {
        return Err(stopped("the report is partial.").into());
    }
    Ok(())
}

/// Plays a tour from each seed, on several threads, until Ctrl+C is pressed.
fn play_all(
    factory: &Factory,
    first: &Setup,
    plan: &Plan,
    picks: Picks,
) -> Result<Vec<Played>, Refusal> {
    progress::count_to(plan.games);
    let next_game = AtomicU64::new(0);
    let shares = on_threads(plan.games.min(plan.threads as u64), || {
        let mut tours = Vec::new();
        loop {
            let game = next_game.fetch_add(1, Relaxed);
            if game >= plan.games || ctrl_c::is_pressed() {
                return Ok(tours);
            }
            let setup = Setup { seed: Some(first.seed().wrapping_add(game)), ..first.clone() };
            tours.push(play_tour(Trial::new(factory, &setup)?, plan.bot, picks)?);
            progress::advance(1);
        }
    })?;
    Ok(shares.into_iter().flatten().collect())
}

/// Plays a whole tour: the bot makes the moves, and `picks` says how each choice is made.
fn play_tour(mut trial: Trial, bot: &str, picks: Picks) -> Result<Played, Refusal> {
    let mut player = Player::named(&trial.world, bot)?;
    let seed = trial.world.resource::<Setup>().seed();
    let mut rng = GameRng::new(fingerprint(&format!("picks {seed}")));
    let mut played = Played::default();
    loop {
        play_stop(&mut trial, &mut player)?;
        let tour = trial.world.resource::<Tour>().clone();
        if !tour.is_at_choice() {
            return Ok(Played { end: tour, ..played });
        }
        let pick = match picks {
            Picks::None => Pick::Skip,
            Picks::Random => {
                let mut takes = tour.picks();
                takes.retain(|pick| !matches!(pick, Pick::Skip));
                rng.pick(&takes).unwrap_or(Pick::Skip)
            }
            Picks::Best => best_pick(&mut trial.world, &tour, rng.next_seed())?,
        };
        played.offered.extend(tour.offer.iter().map(ToString::to_string));
        if let Pick::Take { offered, .. } = pick {
            played.taken.push(tour.offer[offered].to_string());
        }
        trial.play_command(&pick.to_string())?;
        trial.go_on_if_asked()?;
    }
}

/// Plays until the tour ends, or comes to a choice.
fn play_stop(trial: &mut Trial, player: &mut Player) -> Result<(), Refusal> {
    let mut moves_made = 0;
    while *trial.world.resource::<Status>() == Status::Playing
        && !trial.world.resource::<Tour>().is_at_choice()
    {
        moves_made += 1;
        play_bots_move(trial, player, moves_made)?;
    }
    Ok(())
}

/// The pick with which `greedy` scores most at the next stop, when it plays all its moves there.
/// Every pick gets the same series of seeds for its refills.
fn best_pick(game: &mut World, tour: &Tour, first_refills: u64) -> Result<Pick, Refusal> {
    let seed = game.resource::<Setup>().seed();
    let mut route = Route::of(game.resource::<Setup>(), game.resource::<Charms>());
    // With a target out of reach, the stop is not won early, and every move is played.
    route.stops[tour.stops_won].target = *TARGET_RANGE.end();
    // Most picks lead to the same level file, and can share its worlds.
    let mut trials: BTreeMap<String, (Trial, Player)> = BTreeMap::new();
    let (mut best, mut best_total) = (Pick::Skip, 0);
    for pick in tour.picks() {
        let mut next = tour.clone();
        next.go_on(pick, &route);
        let file = route.level_file(&next, game.resource::<Charms>());
        if !trials.contains_key(&file) {
            let trial = Trial::for_next_level(game, file.clone())?;
            trials.insert(file.clone(), (trial, Player::named(game, "greedy")?));
        }
        let (trial, greedy) = trials.get_mut(&file).expect("it was just inserted");
        let mut total = 0;
        for attempt in 0..TRIES_OF_A_PICK {
            *trial.world.resource_mut::<Tour>() = next.clone();
            trial.deal(seed)?;
            *trial.world.resource_mut::<GameRng>() =
                GameRng::new(first_refills.wrapping_add(attempt));
            play_stop(trial, greedy)?;
            total += trial.world.resource::<Score>().points();
        }
        if total > best_total {
            (best, best_total) = (pick, total);
        }
    }
    Ok(best)
}

impl Report {
    fn of(seed: u64, tours: &[Played], charms: &Charms) -> Self {
        let mut stops = [0; STOPS];
        let mut won = Vec::new();
        for tour in tours {
            // A tour is lost at the stop after those that it won. If there is none, it was won.
            match stops.get_mut(tour.end.stops_won) {
                Some(losses) => *losses += 1,
                None => won.push(&tour.end),
            }
        }
        let mut rows = Vec::new();
        for charm in &charms.offered {
            let name = charm.name;
            rows.push(CharmRow {
                name,
                offered: tours
                    .iter()
                    .flat_map(|tour| &tour.offered)
                    .filter(|it| *it == name)
                    .count(),
                taken: tours.iter().flat_map(|tour| &tour.taken).filter(|it| *it == name).count(),
                wins: won.iter().flat_map(|tour| &tour.held).filter(|it| it.name == name).count(),
            });
        }
        let (games, wins) = (tours.len() as u64, won.len() as u64);
        Self {
            seed: seed.to_string(),
            games,
            wins,
            win_rate: wins as f64 / games.max(1) as f64,
            stops,
            charms: rows,
        }
    }

    fn in_words(&self) -> String {
        let (wins, games) = (grouped(self.wins), grouped(self.games));
        let mut lines = vec![
            format!("Won {wins} of {games} tours ({:.1}%).", 100.0 * self.win_rate),
            format!("Lost at stops 1 to {STOPS}: {}.", self.stops.map(grouped).join(", ")),
            String::new(),
            format!("{:<16}{:>8}{:>8}{:>8}", "Charm", "Offered", "Taken", "Wins"),
        ];
        for CharmRow { name, offered, taken, wins } in &self.charms {
            lines.push(format!("{name:<16}{offered:>8}{taken:>8}{wins:>8}"));
        }
        lines.join("\n")
    }
}
