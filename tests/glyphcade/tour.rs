//! The tour as a whole: its choices, saves, results, screens and simulator.

#[path = "../../examples/charm.rs"]
#[expect(dead_code, reason = "the example has a `main` of its own")]
mod charm;

use glyphcade::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

/// The charms of the table in the docs, each as its name and its rule.
fn documented_charms() -> Vec<(&'static str, &'static str)> {
    let rows = include_str!("../../docs/tour.md").lines().filter(|line| line.contains(" **"));
    let rows = rows.filter(|line| line.starts_with('|'));
    rows.map(|row| (row.split("**").nth(1).unwrap(), row.split(" | ").nth(1).unwrap())).collect()
}

pub fn charm_names() -> Vec<&'static str> {
    documented_charms().into_iter().map(|(name, _)| name).collect()
}

/// Opens the game in play again, from a save that has been changed.
pub fn edit_save(game: &mut Testbed, edit: impl FnOnce(&mut Value)) -> Result<(), Refusal> {
    let mut save: Value = serde_json::from_str(&game.save()).unwrap();
    edit(&mut save["state"]);
    game.load(&save.to_string())
}

fn held(charms: &[&str]) -> Value {
    charms.iter().map(|name| json!({"name": name})).collect()
}

/// Wins the stop in play with its next move, by giving it the points first.
pub fn win_stop(game: &mut Testbed) {
    edit_save(game, |state| state["score"] = json!(1_000_000)).unwrap();
    play(game, 1);
}

/// A tour at its first choice, with these charms held.
pub fn reach_choice(game: &mut Testbed, charms: &[&str]) {
    game.start("tour --seed 1").unwrap();
    edit_save(game, |state| state["tour"] = json!({"held": held(charms)})).unwrap();
    win_stop(game);
}

pub const FIVE: [&str; 5] = ["Wrecking ball", "Seedling", "Jealousy", "Head start", "Nest egg"];

pub fn at_choice(charms: &[&str]) -> Testbed {
    let mut game = testbed();
    reach_choice(&mut game, charms);
    game
}

fn offered(game: &mut Testbed) -> Vec<String> {
    let offer = game.json()["offer"].as_array().unwrap().clone();
    offer.iter().map(|charm| charm["name"].as_str().unwrap().to_owned()).collect()
}

/// Plays on, skipping at each choice, and returns all that each line led to but the charms' order.
pub fn play_on(game: &mut Testbed, lines: usize, with_help: bool) -> Vec<Value> {
    let mut states = Vec::new();
    for line in 0..lines {
        match a_legal_swap(&game.json(), line) {
            Some(swap) => {
                if with_help && line % 4 == 0 {
                    game.send("hint").unwrap();
                    game.send(&format!("try {swap} 4")).unwrap();
                }
                game.send(&swap).unwrap();
            }
            None if game.json()["status"] == "playing" => drop(game.send("skip").unwrap()),
            None => break,
        }
        let mut charms: Vec<_> =
            game.send("charms").unwrap().lines().map(|it| it[3..].to_owned()).collect();
        charms.sort();
        let mut state = game.json();
        state["charms"] = json!(charms);
        state["message"] = Value::Null;
        states.push(state);
    }
    states
}

#[test]
fn a_won_stop_waits_for_a_choice_and_carries_five_moves() {
    let mut game = at_choice(&[]);
    let state = game.json();
    assert_eq!(
        (&state["status"], &state["stop"], &state["legal"]),
        (&json!("playing"), &json!(1), &json!([]))
    );
    let offer = offered(&mut game);
    for line in ["a1 a2", "hint", "undo", "take 4", "take 1 drop 1", "take x", "skip 2"] {
        game.send(line).unwrap_err();
        assert_eq!(offered(&mut game), offer, "{line}");
    }
    let save = game.save();
    game.send("take 2").unwrap();
    assert_eq!((&game.json()["charms"], &game.json()["stop"]), (&json!([offer[1]]), &json!(2)));
    assert_eq!(game.send("skip").unwrap_err().code(), "no_choice");

    game.load(&save).unwrap();
    game.send("skip").unwrap();
    assert_eq!((&game.json()["moves_left"], &game.json()["score"]), (&json!(17), &json!(0)));

    game.load(&save).unwrap();
    for _ in 0..5 {
        game.send("reroll").unwrap();
        assert!(offered(&mut game).iter().all(|name| !offer.contains(name)));
    }
    assert_has(game.send("reroll").unwrap_err(), &["you have none"]);
    game.send("skip").unwrap();
    assert_eq!(game.json()["moves_left"], 12);
}

#[test]
fn a_sixth_charm_takes_the_place_of_one() {
    let mut game = at_choice(&FIVE);
    let offer = offered(&mut game);
    assert!(offer.iter().all(|name| !FIVE.contains(&name.as_str())));
    game.send("take 3 drop 2").unwrap();
    assert_eq!(game.json()["charms"], json!([FIVE[0], offer[2], FIVE[2], FIVE[3], FIVE[4]]));
}

#[test]
fn some_charms_change_the_next_stops_level() {
    let next_stop = |charm| {
        let mut game = at_choice(&[charm]);
        game.send("skip").unwrap();
        game
    };
    assert_eq!(next_stop("Haste").json()["moves_left"], 17 - 4);
    assert!(!next_stop("Short menu").json()["board"].to_string().contains('O'));
    assert_has(next_stop("Fishbowl").send("help").unwrap(), &["leave a fish"]);
}

#[test]
fn every_board_is_dealt_on_some_route_and_each_tier_adds_its_hardship() {
    let mut game = testbed();
    let mut boards = std::collections::BTreeSet::new();
    for seed in 0..14 {
        game.start(&format!("tour --seed {seed}")).unwrap();
        // These two change each level file, which no board may clash with.
        let charms = json!({"held": held(&["Short menu", "Fishbowl"])});
        edit_save(&mut game, |state| state["tour"] = charms).unwrap();
        for stop in 1..=8 {
            let state = game.json();
            assert_eq!(state["stop"], stop);
            assert_eq!(state["handicap"].is_string(), stop == 4 || stop == 8);
            boards.insert(state["level"].to_string());
            win_stop(&mut game);
            assert_eq!(game.send("skip").is_ok(), stop < 8);
        }
        assert_eq!(game.json()["status"], "won");
    }
    assert_eq!(boards.len(), 24);

    let facts = [1, 2, 3, 4, 5].map(|tier| {
        game.start(&format!("tour --seed 1 --tier {tier}")).unwrap();
        let start = game.json();
        win_stop(&mut game);
        json!([
            start["target"],
            game.json()["carried"],
            offered(&mut game).len(),
            start["moves_left"]
        ])
    });
    let expected = json!([
        [2500, 5, 3, 10],
        [3000, 5, 3, 10],
        [3000, 3, 3, 10],
        [3000, 3, 2, 10],
        [3000, 3, 2, 9]
    ]);
    assert_eq!(json!(facts), expected);
}

#[test]
fn saves_replays_and_the_simulator_agree_with_the_played_tour() {
    started("tour --seed 1").check_consistency(&["take 1", "take 2", "reroll", "skip"]).unwrap();
}

#[test]
fn a_replay_passes_through_the_same_choices() {
    for seed in 0..4 {
        let mut game = started(&format!("tour --seed {seed}"));
        let mut states = Vec::new();
        while game.json()["status"] == "playing" && game.json()["charms"][4].is_null() {
            let take = format!("take {}", (seed + states.len()) % 3 + 1);
            let line = a_legal_swap(&game.json(), states.len()).unwrap_or(take);
            game.send(&line).unwrap();
            states.push(game.json());
        }
        let mut replay = testbed();
        replay.replay(&game.save()).unwrap();
        for state in states {
            replay.send("next").unwrap();
            for field in ["board", "score", "stop", "charms", "offer"] {
                assert_eq!(replay.json()[field], state[field], "seed {seed}");
            }
        }
    }
}

#[test]
fn a_tour_goes_on_after_a_kill_at_a_choice_and_a_loss_is_ranked() {
    let home = Home::new();
    let mut script = home.script("tour --seed 3");
    let mut state = script.send("board").clone();
    while state["offer"].is_null() {
        let swap = script.send("hint")["hint"].as_str().unwrap().to_owned();
        state = script.send(&swap).clone();
    }
    drop(script);
    home.run("candy --continue --json --data-dir data", "").assert_refused(&["no unfinished"]);

    let mut script = home.script("tour --continue");
    assert_eq!(script.send("board")["offer"], state["offer"]);
    let mut swaps = 0;
    while state["status"] == "playing" {
        let swap = a_legal_swap(&state, 0);
        swaps += u64::from(swap.is_some());
        state = script.send(swap.as_deref().unwrap_or("skip")).clone();
    }
    script.quit();
    let score = home.run("scores --json --data-dir data", "").last();
    assert_eq!((&score["lost"], &score["hint"]), (&json!(true), &json!(true)));
    assert_eq!(score["score"].as_u64().unwrap() + 1, state["stop"]);
    assert!(score["moves"].as_u64().unwrap() > swaps);
    let stats = home.run("stats --json --data-dir data", "").last();
    assert_eq!((&stats["tour"]["played"], &stats["tour"]["won"]), (&json!(1), &json!(0)));
    let replay = format!("replay {} --json", home.files("data/replays")[0]);
    assert_eq!(home.run(&replay, "").last()["board"], state["board"]);
}

#[test]
fn a_win_opens_the_next_tier_and_counts_for_its_charms() {
    let home = Home::new();
    let mut game = testbed_in(&home);
    let tiers = |game: &mut Testbed| {
        game.send("menu").unwrap();
        game.send("tour").unwrap();
        game.json()["menu"].as_array().unwrap().len()
    };
    assert_eq!(tiers(&mut game), 1);
    reach_choice(&mut game, &[]);
    let taken = offered(&mut game).remove(0);
    game.send("take 1").unwrap();
    for _ in 2..8 {
        win_stop(&mut game);
        game.send("skip").unwrap();
    }
    win_stop(&mut game);
    assert_has(game.screen(), &["Tier 1 won!", &taken, "Best move"]);
    assert_eq!(tiers(&mut game), 2);
    game.send("menu").unwrap();
    assert_has(game.send("stats").unwrap(), &["Charms met", &format!("{taken}, 1 win")]);
    assert_has(game.send("scores").unwrap(), &["Tour, tier 1", "8 moves, 8 stops won"]);
}

#[test]
fn a_save_that_this_program_cannot_play_is_refused_by_name() {
    let mut game = at_choice(&[]);
    let before = game.json()["offer"].clone();
    let unknown = edit_save(&mut game, |state| state["tour"]["held"] = held(&["Horseshoe"]));
    assert_has(unknown.unwrap_err(), &["`Horseshoe`"]);
    for (field, value) in [("stops_won", 8), ("stops_won", 0), ("carried", 99), ("rerolls", 99)] {
        edit_save(&mut game, |state| state["tour"][field] = json!(value)).unwrap_err();
    }
    assert_eq!(game.json()["offer"], before);
    assert_has(game.start("tour --edition 2").unwrap_err(), &["edition 1"]);
    assert_has(started("tour --seed 9 --tier 2").send("share").unwrap(), &["tier 2", "seed 9"]);
}

#[test]
fn another_crates_charm_is_offered_and_pays_in_tours_only() {
    let mut game = Testbed::new(|app| {
        app.add_plugins(charm::RainbowPlugin);
    })
    .unwrap();
    game.start("candy --level puddle").unwrap();
    assert!(!game.save().contains("Rainbow"));
    let is_offered = (0..60).any(|seed| {
        game.start(&format!("tour --seed {seed}")).unwrap();
        win_stop(&mut game);
        offered(&mut game).contains(&"Rainbow".to_owned())
    });
    assert!(is_offered);
    reach_choice(&mut game, &["Rainbow", "Tremor"]);
    play_on(&mut game, 4, false);
    assert!(!game.send("charms").unwrap().contains("Rainbow (+0)"));
    assert_has(testbed().load(&game.save()).unwrap_err(), &["RainbowPlugin"]);
}

#[test]
fn the_docs_list_every_charm_in_the_games_words() {
    let report =
        Home::new().run("sim --tour --picks random --bot greedy --games 2 --json", "").last();
    let names: Vec<_> = report["charms"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(json!(names), json!(charm_names()));
    let mut game = started("tour --seed 1");
    for (name, rule) in documented_charms() {
        edit_save(&mut game, |state| state["tour"] = json!({"held": held(&[name])})).unwrap();
        assert_eq!(game.send("charms").unwrap(), format!("1. {name} (+0): {rule}"));
    }
}

#[test]
fn the_simulator_picks_as_it_is_told_whatever_the_threads() {
    let sim = |flags: &str| Home::new().run(&format!("sim --tour --json {flags}"), "").last();
    let taken = |report: &Value| -> u64 {
        report["charms"].as_array().unwrap().iter().map(|it| it["taken"].as_u64().unwrap()).sum()
    };
    let none = sim("--picks none --games 3");
    assert_eq!((taken(&none), &none["wins"]), (0, &json!(0)));
    let best = sim("--picks best --bot greedy --games 2 --threads 2");
    assert!(taken(&best) > 0);
    assert_eq!(best, sim("--picks best --bot greedy --games 2 --threads 1"));
    Home::new().run("sim --tour --level moat", "").assert_refused(&["--tour goes only"]);
    Home::new().run("sim --tour --record tour.json", "").assert_refused(&["--tour goes only"]);
    Home::new().run("sim --picks best", "").assert_refused(&["need --tour"]);
}

#[cfg(feature = "window")]
#[test]
fn the_window_chooses_by_keys_and_by_clicks_and_shows_each_waves_sum() {
    let mut game = at_choice(&FIVE);
    let (save, offer) = (game.save(), offered(&mut game));
    assert_has(shown_words(&mut game), &["Stop 1 won", &offer[0], "Reroll"]);
    game.press("Space Enter");
    assert_eq!(game.json()["stop"], 1);
    game.press("Right Right Enter");
    assert_has(shown_words(&mut game), &["Drop which"]);
    game.press("Right Enter");
    assert_eq!(game.json()["charms"][0], offer[1]);

    game.load(&save).unwrap();
    shown(&mut game);
    // Reroll lies under the third card.
    game.press("Right Right Right Down Enter");
    assert_eq!(game.json()["carried"], 4);
    game.click("Reroll: -1 move");
    assert_has(shown_words(&mut game), &[&offered(&mut game)[0], "3 moves to carry"]);
    game.click("Skip: +2 moves");
    assert_has(shown_words(&mut game), &["stop 2 of 8"]);
    let swap = a_legal_swap(&game.json(), 0).unwrap();
    let (from, to) = swap.split_once(' ').unwrap();
    game.drag(from, to);
    assert_has(game.frames().join("\n"), &["Wave 1: ", " × ", "Seedling ×1."]);
}
