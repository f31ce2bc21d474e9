//! What the editor tells a designer about a level that plays.

use glyphcade::prelude::*;
use serde_json::json;

use crate::{editor::*, support::*};

fn warnings(game: &mut Testbed) -> String {
    assert_eq!(problems(game), [""; 0]);
    strings(&game.json()["warnings"]).join(" ")
}

#[test]
fn a_long_fuse_and_a_slow_supply_are_warned_of() {
    let mut game = started("edit --console");
    edit(&mut game, &["set moves 9", "put e4 R8"]);
    assert_eq!(warnings(&mut game), "");
    edit(&mut game, &["set moves 8"]);
    assert_has(warnings(&mut game), &["outlasts the moves"]);
    assert_has(game.send("e4").unwrap(), &["with a warning"]);

    edit(&mut game, &["put e4 %", "supply add", "supply 1 piece %", "set cherries 3"]);
    assert_eq!(warnings(&mut game), "");
    edit(&mut game, &["set cherries 4"]);
    assert_eq!(warnings(&mut game), "The goal is 4 cherries, but at most 3 come in 8 moves.");
    edit(&mut game, &["supply 1 every 9"]);
    assert_has(game.send("problems").unwrap(), &["The level plays", "never comes in 8 moves"]);
}

#[test]
fn only_a_piece_that_makes_no_difference_to_a_puzzle_is_warned_of() {
    let mut game = started("edit puzzles/keyhole --console");
    game.send("rate").unwrap();
    assert_eq!(warnings(&mut game), "");
    edit(&mut game, &["put a1 #1"]);
    assert_has(game.send("rate").unwrap(), &["Solutions 1", "piece at a1 makes no difference"]);
    assert_has(warnings(&mut game), &["a1"]);
}

#[test]
fn the_rating_has_the_casual_bot_and_shows_where_games_are_lost() {
    let home = Home::new();
    let casual = home.run("sim --level puddle --bot casual --games 200 --json", "").last();
    let mut game = started("edit puddle --console");
    assert!(!game.send("e5").unwrap().contains("lost games"));
    game.send("losses").unwrap();
    let state = game.json();
    assert_eq!(state["casual_win_rate"], casual["win_rate"]);
    assert!(state["casual_win_rate"].as_f64() < state["win_rate"].as_f64());
    let left = state["left_by_cell"].as_object().unwrap();
    let (worst, _) =
        left.iter().max_by_key(|(_, share)| (share.as_f64().unwrap() * 1e6) as u64).unwrap();
    assert_has(game.send(worst).unwrap(), &["on jelly", "% of lost games"]);
    game.send("losses").unwrap();
    assert!(!game.send(worst).unwrap().contains("lost games"));
}

#[test]
fn a_level_with_a_seed_is_rated_on_that_board_with_other_refills() {
    let mut game = started("edit --console");
    let mut rate = |lines: &[&str]| {
        edit(&mut game, lines);
        game.send("rate").unwrap();
        game.json()["win_rate"].as_f64().unwrap()
    };
    let any_board = rate(&["set moves 1", "set target 400"]);
    let boards = [1, 2, 3, 4].map(|seed| rate(&[&format!("set seed {seed}")]));
    assert!(boards.iter().any(|rate| (rate - any_board).abs() > 0.15), "{any_board} {boards:?}");
    assert!(boards.iter().any(|rate| (0.01..0.99).contains(rate)), "{boards:?}");
}

#[test]
fn a_bots_game_is_watched_and_leaves_nothing_behind() {
    let home = Home::new();
    let lines = "set seed 4\nwatch greedy\nlast\nedit\nwatch nobody\n";
    let states = home.run("edit puddle --json --data-dir data", lines).objects();
    let sim = home.run("sim --level puddle --seed 4 --games 1 --each --json", "").last();
    assert_eq!(
        json!([states[2]["score"], states[3]["score"]]),
        json!([0, sim["each"][0]["score"]])
    );
    assert_eq!(states[4]["text"], states[1]["text"]);
    assert_has(&states[5]["error"], &["no bot"]);
    assert!(!home.path("data/help.jsonl").exists() && !home.path("data/scores.jsonl").exists());
}

#[cfg(feature = "window")]
#[test]
fn the_window_plays_a_bots_game_by_itself_and_goes_back_to_the_editor() {
    let mut game = started("edit first-bite");
    game.press("z");
    assert_has(shown_words(&mut game), &["The greedy bot on"]);
    assert_ne!(game.json()["status"], "playing");
    game.press("Esc");
    assert!(game.json()["text"].is_string());
}

#[test]
fn a_packs_page_charts_its_win_rates() {
    let home = Home::new();
    home.write("data/settings.toml", "theme = 'plain'");
    for (name, keys) in
        [("1", "target = 90"), ("2", "target = 99999"), ("3", "target = 90"), ("4", "x = 1")]
    {
        home.write(&format!("data/levels/sweets/{name}.toml"), format!("moves = 2\n{keys}"));
    }
    let rates = home.run("--json --data-dir data", "my levels\n1\nrates\n").last();
    assert_eq!(rates["win_rates"], json!([1.0, 0.0, 1.0, null]));
    #[cfg(feature = "window")]
    {
        let mut game = testbed_in(&home);
        edit(&mut game, &["my levels", "1"]);
        // The notice of the broken level comes first.
        assert_has(shown_words(&mut game), &["unknown key"]);
        game.press("Esc");
        assert_has(shown_words(&mut game), &["█", "▁", "Bot wins level 1: 100%; spike at 2"]);
    }
}

#[test]
fn the_rating_outlasts_a_new_name_or_new_stars_but_no_other_edit() {
    let mut game = started("edit --console");
    edit(&mut game, &["set moves 2", "set target 400", "rate"]);
    let rate = game.json()["win_rate"].clone();
    assert!(rate.is_number());
    edit(&mut game, &["set name Moat", "set tip Dig.", "set stars 1 1"]);
    assert_eq!(game.json()["win_rate"], rate);
    for line in ["set stars many", "set target 500"] {
        edit(&mut game, &[line]);
        assert_eq!(game.json()["win_rate"], json!(null), "{line}");
        edit(&mut game, &["undo"]);
    }
}

#[cfg(feature = "window")]
#[test]
fn no_warning_is_hidden_behind_another() {
    let mut game = started("edit");
    for number in 1..=4 {
        edit(&mut game, &["supply add", &format!("supply {number} every 9{number}")]);
    }
    assert_has(shown_words(&mut game), &["every 91 moves", "every 93 moves", "And 1 more"]);
    game.press("Tab Up Up Up Up Up Enter");
    assert_has(shown_words(&mut game), &["every 94 moves"]);
}

#[test]
fn stars_that_no_win_can_earn_are_warned_of() {
    let mut game = started("edit --console");
    edit(&mut game, &["set moves 1"]);
    assert_eq!(warnings(&mut game), "");
    edit(&mut game, &["set stars 4 8", "set moves 9"]);
    assert_eq!(warnings(&mut game), "");
    edit(&mut game, &["set moves 8"]);
    assert_eq!(warnings(&mut game), "Three stars need 8 moves to spare, which no win can have.");
}
