//! The examples, compiled from their own files.
#![expect(dead_code, reason = "each example has a `main` of its own")]

#[path = "../../examples/cascade_multiplier.rs"]
mod cascade_multiplier;
#[path = "outside_chocolate.rs"]
mod chocolate;
#[path = "../../examples/hammer.rs"]
pub mod hammer;
#[path = "../../examples/jammed_door.rs"]
mod jammed_door;
#[path = "../../examples/lights_out.rs"]
mod lights_out;
#[path = "../../examples/liquorice.rs"]
pub mod liquorice;
#[path = "../../examples/own_app.rs"]
pub mod own_app;
#[path = "../../examples/sideways.rs"]
mod sideways;
#[path = "../../examples/snails.rs"]
pub mod snails;
#[path = "../../examples/sparkler.rs"]
mod sparkler;
#[path = "../../examples/trap.rs"]
mod trap;

use bevy::prelude::*;
use glyphcade::prelude::*;
use serde_json::{Value, json};

use crate::{candy_cases::case, support::*};

fn with<P: Plugin>(plugin: fn() -> P) -> Testbed {
    Testbed::new(move |app| {
        app.add_plugins(plugin());
    })
    .unwrap()
}

pub fn with_all_mechanics() -> Testbed {
    Testbed::new(|app| {
        app.add_plugins((
            cascade_multiplier::CascadeMultiplierPlugin,
            chocolate::ChocolatePlugin,
            sparkler::SparklerPlugin,
        ));
    })
    .unwrap()
}

#[test]
fn the_multiplier_pays_each_wave_times_its_number() {
    let mut game = with(|| cascade_multiplier::CascadeMultiplierPlugin);
    // Three reds, then three reds again, then three blues.
    game.start_level(
        &three_reds("").replace("G Y B\"", "R R R B B B G Y O\"").replace("R R B R", "R R O R"),
    )
    .unwrap();
    game.send("d1 c1").unwrap();
    assert_eq!([&game.json()["waves"], &game.json()["gained"]], [3, 90 + 2 * 90 + 3 * 150]);

    let single = case("three in a row");
    game.start_level(&single.level()).unwrap();
    game.send(&single.swap).unwrap();
    assert_eq!(game.json()["score"], single.score);
}

#[test]
fn a_square_is_a_run_that_leaves_a_sparkler() {
    let (mut game, square) =
        (with(|| sparkler::SparklerPlugin), calm_board("a1=R b1=R a2=R c2=R f9=R g9=R i9=R"));
    assert_eq!(level(&square).send("c2 b2").unwrap_err().code(), "no_match");
    game.start_level(&format!("drops = \"B G Y\"\n{square}")).unwrap();
    game.send("c2 b2").unwrap();
    assert_eq!((token_at(&mut game, "b2").as_str(), &game.json()["score"]), ("R/", &json!(120)));
    assert_has(game.screen(), &["R/ sparkling"]);
    assert_has(game.send("help").unwrap(), &["Sparklers"]);
    assert_has(
        game.start_level(&calm_board("a1=R b1=R a2=R b2=R")).unwrap_err(),
        &["starts with a run"],
    );
}

#[test]
fn a_sparkler_clears_its_diagonals_and_swaps_with_other_specials() {
    let mut game = with(|| sparkler::SparklerPlugin);
    for (changes, swap, crushed) in [("e5=R/ d5=R g5=R", "g5 f5", 19), ("e5=R- d5=B/", "d5 e5", 25)]
    {
        game.start_level(&calm_board(changes)).unwrap();
        assert_has(game.send("hint").unwrap(), &[&format!("crushes {crushed} candies")]);
        game.send(swap).unwrap();
    }
}

fn chocolate_game() -> Testbed {
    let mut game = with(|| chocolate::ChocolatePlugin);
    game.start_level(include_str!("../cases/outside-chocolate.toml")).unwrap();
    game
}

fn chocolates(state: &Value) -> usize {
    tokens(state).concat().iter().filter(|token| *token == "C").count()
}

#[test]
fn chocolate_spreads_only_after_a_move_that_broke_none() {
    let mut game = with(|| chocolate::ChocolatePlugin);
    for (at, supply, after) in [("e5=C", 3, [3, 2]), ("e5=C", 0, [2, 0]), ("b2=C", 3, [1, 3])] {
        let board = calm_board(&format!("a1=R b1=R d1=R f9=R g9=R i9=R a7=C {at}"));
        game.start_level(&format!("chocolate = {supply}\ndrops = \"G O Y B\"\n{board}")).unwrap();
        game.send("d1 c1").unwrap();
        assert_eq!(
            json!([chocolates(&game.json()), game.json()["chocolate"]]),
            json!(after),
            "{at}"
        );
    }
}

#[test]
fn undo_continue_and_replay_all_keep_the_chocolate() {
    let mut game = chocolate_game();
    let mut states = vec![game.json()];
    for _ in 0..8 {
        play(&mut game, 1);
        states.push(game.json());
    }
    assert!(
        states[8]["chocolate"] != states[0]["chocolate"]
            && chocolates(&states[8]) != chocolates(&states[0])
    );

    let (save, mut other) = (game.save(), with(|| chocolate::ChocolatePlugin));
    other.load(&save).unwrap();
    for state in states[1..].iter().rev() {
        assert_eq!(other.json(), *state);
        other.send("undo").unwrap();
    }
    other.replay(&save).unwrap();
    for state in &states[1..] {
        other.send("next").unwrap();
        assert_eq!(other.json(), *state);
    }
    assert!(!other.screen().contains("no longer"));
}

#[test]
fn without_its_plugin_a_chocolate_level_or_save_is_refused_by_name() {
    assert_has(
        testbed().load(&chocolate_game().save()).unwrap_err(),
        &["needs the plugin `ChocolatePlugin`"],
    );
    assert_has(
        testbed().start_level(include_str!("../cases/outside-chocolate.toml")).unwrap_err(),
        &["`chocolate` is an unknown key", "plugin that is missing"],
    );
}

#[test]
fn lights_out_gets_the_menu_keys_saves_undo_and_json() {
    let mut game = with(|| lights_out::LightsOutPlugin);
    assert_has(game.screen(), &["7. Lights Out"]);
    game.start("lights --side 3 --seed 1").unwrap();
    let dealt = game.json();
    game.press("Down Right Space c");
    assert_has(game.frames().concat(), &["Lights on: ", "Space press", "C count"]);
    let flipped = |cell: &str| strings(&dealt["lit"]).contains(&cell.to_owned());
    let expected: Vec<String> = Size::new(3, 3)
        .cells()
        .map(|cell| cell.to_string())
        .filter(|cell| flipped(cell) != (cell.contains('b') || cell.contains('2')))
        .collect();
    assert_eq!(strings(&game.json()["lit"]), expected);

    let save = game.save();
    game.load(&save).unwrap();
    assert_eq!(strings(&game.json()["lit"]), expected);
    game.send("undo").unwrap();
    assert_eq!(game.json(), dealt);
    assert_eq!(game.send("d1").unwrap_err().code(), "off_board");
}

#[test]
fn lights_out_can_be_won() {
    let mut game = with(|| lights_out::LightsOutPlugin);
    game.start("lights --side 3 --seed 2").unwrap();
    // A Gray code walks through every set of presses, one press at a time.
    let presses =
        (1..512u32).map(|step| step.trailing_zeros() as usize).map(|at| Cell::new(at / 3, at % 3));
    let _ = presses.into_iter().try_for_each(|cell| game.send(&cell.to_string()).map(drop));
    assert_eq!([&game.json()["status"], &game.json()["lit"]], [&json!("won"), &json!([])]);
}

#[test]
fn a_hammer_hits_a_cell_for_no_move_until_none_is_left() {
    let mut game = with(|| hammer::HammerPlugin);
    let board = calm_board("a1=R b1=R d1=R e5=G- h8=.");
    game.start_level(&format!("hammers = 2\ndrops = \"R B Y O\"\n{board}")).unwrap();
    game.press("Right Right x");
    // The red that falls into c1 makes a run of four.
    let state = game.json();
    assert_eq!([&state["gained"], &state["waves"], &state["moves_left"]], [50 + 120, 2, 20]);
    assert_has(
        game.frames().pop().unwrap(),
        &["hammer c1 made 170 points", "Hammers 1", "X hammer"],
    );
    assert_eq!(game.send("hammer h8").unwrap_err().code(), "nothing_there");
    game.send("hammer e5").unwrap();
    assert!(game.json()["gained"].as_u64() >= Some(9 * 30), "the striped candy fires");
    assert_eq!(game.send("hammer a1").unwrap_err().code(), "no_hammer");
    game.send("undo").unwrap();
    assert_eq!(game.json(), state);
}

#[test]
fn sideways_gravity_holds_only_in_its_levels() {
    let mut game = with(|| sideways::SidewaysPlugin);
    for (keys, row) in
        [("sideways = true", "B G Y B O G G Y B"), ("sideways = false", "G Y B B G Y B O G")]
    {
        game.start_level(&three_reds(keys)).unwrap();
        game.send("d1 c1").unwrap();
        assert_eq!(game.json()["board"][0], row);
    }
}

#[test]
fn a_trap_costs_a_turn_and_stays_sprung_in_a_save() {
    let mut game = with(|| trap::TrapPlugin);
    game.start("prizes").unwrap();
    let world = game.world();
    let cell = *world.query_filtered::<&Cell, With<trap::Trap>>().single(world).unwrap();
    let search = format!("{} {}", cell.row(), cell.column());
    game.send(&search).unwrap();
    let save = game.save();
    game.load(&save).unwrap();
    assert_has(game.screen(), &["Turns left 3", "trap: a turn lost"]);
    (0..3).for_each(|_| drop(game.send(&search).unwrap()));
    assert_eq!([&game.json()["status"], &game.json()["turn"]], [&json!("over"), &json!(4)]);
}

#[test]
fn a_jammed_door_stays_open_also_after_stepping_back() {
    let mut game = with(|| jammed_door::JammedDoorPlugin);
    game.start("doors --rooms 8 --rounds 5").unwrap();
    assert_eq!(game.json()["open"], json!([[2, 6], [3, 5, 6]]));
    game.press("Home End Right Right Right Right Right");
    assert_eq!(game.json()["open"], json!([[2, 6], [3, 5, 6]]));
    assert_has(game.frames().concat(), &["Door6, floor 1: open, toggles: 1"]);
}

#[test]
fn every_example_keeps_all_its_state() {
    for (mut game, start, extra) in [
        (with_all_mechanics(), "candy --level tests/cases/outside-chocolate.toml", &[][..]),
        (with(|| snails::SnailsPlugin), "candy --level examples/snails.toml", &[]),
        (with(|| hammer::HammerPlugin), "candy --level smithy", &["hammer e4", "hammer a9"]),
        (with(|| sideways::SidewaysPlugin), "candy --level gale", &[]),
        (with(|| trap::TrapPlugin), "prizes --random --clues", &[]),
        (with(|| lights_out::LightsOutPlugin), "lights", &[]),
        (testbed(), "candy --level the-crown", &[]),
    ] {
        game.start(start).unwrap();
        assert_eq!(game.check_consistency(extra), Ok(()), "{start}");
    }
}

#[test]
fn a_snail_crawls_after_its_rest_and_is_caught_beside_a_run() {
    let mut game = with(|| snails::SnailsPlugin);
    for (rest, stays) in [(0, false), (1, true)] {
        game.start_level(&format!("rest = {rest}\n{}", calm_board("a1=R b1=R d1=R a2=S e6=S")))
            .unwrap();
        game.send("d1 c1").unwrap();
        assert_eq!(game.json()["goals"], json!([{"name": "snails", "left": 1, "total": 2}]));
        assert_eq!(token_at(&mut game, "e6") == "S", stays);
    }
}
