//! Results say what happened.

use std::fs;

use glyphcade::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

const DATA: &str = "--json --data-dir data";
const PUZZLE: &str = "candy --level puzzles/handshake";
const HUNT: &str = "0 0\n0 1\n0 2\n0 3\n0 4\n";

/// The swaps that win a game, found by hints on another machine.
pub fn winning_swaps(command_line: &str) -> Vec<String> {
    let (mut game, mut swaps) = (started(command_line), Vec::new());
    while game.json()["status"] == "playing" {
        game.send("hint").unwrap();
        let swap = game.json()["hint"].as_str().unwrap().to_owned();
        game.send(&swap).unwrap();
        swaps.push(swap);
    }
    assert_eq!(game.json()["status"], "won", "{command_line}");
    swaps
}

pub fn send_all(game: &mut Testbed, lines: &[String]) {
    for line in lines {
        game.send(line).unwrap();
    }
}

pub fn column(home: &Home, field: &str) -> Value {
    home.run(&format!("scores {DATA}"), "").objects().iter().map(|row| row[field].clone()).collect()
}

fn run(home: &Home, arguments: &str, input: &str) -> Value {
    home.run(&format!("{arguments} {DATA}"), input).last()
}

/// What the console prints.
fn told(home: &Home, arguments: &str, input: &str) -> String {
    home.run(&format!("{arguments} --console --data-dir data"), input).out
}

#[test]
fn a_hint_marks_its_puzzle_whatever_comes_between() {
    let swaps = winning_swaps(PUZZLE);
    let (first, solution) = (&swaps[0], swaps.join("\n"));
    for (flags, before) in [
        ("", "hint".to_owned()),
        ("--seed 9 --moves 50", "hint".to_owned()),
        ("", format!("hint\n{first}\nmenu\n1\ndelete 1 yes")),
        ("", format!("{first}\nundo\nmenu\n1\ndelete 1 yes")),
    ] {
        let home = Home::new();
        assert_eq!(run(&home, &format!("{PUZZLE} {flags}"), &before)["ok"], true);
        assert_eq!(home.files("data/saves"), [""; 0]);
        assert_has(told(&home, PUZZLE, &solution), &["is marked", "on this deal before"]);
        assert_eq!(column(&home, "assisted"), json!([true]), "{before}");
    }

    let home = Home::new();
    run(&home, PUZZLE, &format!("hint\nnew\n{solution}"));
    assert_eq!(column(&home, "assisted"), json!([true]), "a puzzle is the same with any seed");
}

#[test]
fn a_hint_in_a_second_copy_marks_the_game_in_the_first() {
    let (home, swaps) = (Home::new(), winning_swaps(PUZZLE));
    let mut first = home.script(PUZZLE);
    first.send(&swaps[0]);
    run(&home, "candy --continue", "hint");
    for swap in &swaps[1..] {
        first.send(swap);
    }
    assert_eq!(column(&home, "assisted"), json!([true]));
}

#[test]
fn a_copy_of_a_level_under_another_name_is_the_same_deal_and_another_seed_is_not() {
    let home = Home::new();
    home.write("a.toml", three_reds("target = 90\nname = \"A\""));
    home.write("b.toml", three_reds("# A copy.\nname = \"B\"\ntarget = 90"));
    run(&home, "candy --level a.toml --seed 1", "hint");
    assert!(!told(&home, "candy --level a.toml --seed 2", "d1 c1").contains("marked"));
    assert_has(told(&home, "candy --level b.toml --seed 1", "d1 c1"), &["had a hint on this deal"]);
}

#[test]
fn a_replay_is_help_if_it_is_another_players_or_gives_a_hint() {
    let solution = winning_swaps(PUZZLE).join("\n");
    let (friend, home) = (Home::new(), Home::new());
    run(&friend, &format!("{PUZZLE} --record won.json"), &solution);
    home.write("won.json", friend.read("won.json"));
    run(&home, "replay won.json", "");
    assert_has(told(&home, PUZZLE, &solution), &["you had watched a replay"]);

    run(&friend, "replay won.json", "");
    assert!(!told(&friend, PUZZLE, &solution).contains("marked"), "it was their own clean win");
    assert!(run(&friend, "", "8\n1\nhint")["hint"].is_string());
    assert_has(told(&friend, PUZZLE, &solution), &["you had a hint on this deal"]);
}

#[test]
fn a_room_that_was_shown_marks_every_later_hunt_in_it() {
    for (first, later, is_marked) in [
        ("", "--seed 8", true),
        ("--random --seed 5", "--random --seed 5", true),
        ("--random --seed 5", "--random --clues --seed 5", true),
        ("--random --seed 5", "--random --seed 6", false),
        ("--random --seed 0", "", false),
    ] {
        let home = Home::new();
        assert!(!told(&home, &format!("prizes {first}"), HUNT).contains("marked"));
        fs::remove_file(home.path("data/scores.jsonl")).unwrap();
        let ending = told(&home, &format!("prizes {later}"), HUNT);
        assert_eq!(ending.contains("had been shown to you"), is_marked, "{later}");
        assert_eq!(column(&home, "assisted"), json!([is_marked]), "{later}");
    }
}

#[test]
fn help_in_a_stored_score_marks_its_deal() {
    let (home, level) = (Home::new(), "candy --level first-bite --seed 1");
    home.write("data/scores.jsonl", include_str!("../fixtures/v1/scores.jsonl"));
    let ending = told(&home, level, &winning_swaps(level).join("\n"));
    assert_has(ending, &["you had a hint on this deal before"]);
}

#[test]
fn the_card_says_why_a_result_is_marked_even_where_nothing_is_stored() {
    let mut game = level(&three_reds(&jelly("a1=1")));
    game.send("d1 c1").unwrap();
    assert!(!shown(&mut game).contains("marked"));
    send_all(&mut game, &["retry", "hint", "i9 h9", "undo", "d1 c1"].map(String::from));
    assert_has(shown_words(&mut game), &["marked, because you used undo and you had a hint."]);
    send_all(&mut game, &["retry", "d1 c1"].map(String::from));
    assert_has(shown_words(&mut game), &["marked, because you had a hint on this deal before."]);
}

#[test]
fn a_table_with_changed_flags_says_so() {
    let home = Home::new();
    let mut script = home.script("candy --level first-bite --seed 1 --target 30");
    script.play(0);
    assert_eq!(column(&home, "title"), json!(["First bite, target 30"]));
    assert!(told(&home, "scores", "").starts_with("First bite, target 30\n"));

    let stored = include_str!("../fixtures/v1/scores.jsonl");
    home.write("data/scores.jsonl", stored.replace("first-bite", "first-bite target=30"));
    assert!(told(&home, "scores", "").starts_with("First bite, target 30\n"));
}

#[test]
fn end_is_no_move() {
    let home = Home::new();
    let mut script = home.script("candy --endless --seed 1");
    (0..2).for_each(|_| script.play(0));
    script.send("end");
    assert_eq!(column(&home, "moves"), json!([2]));
    assert_has(told(&home, "", "8\n1\nlast"), &["over, 2 moves", "move 2 of 2", "It took 2 moves"]);
}

#[test]
fn next_after_the_last_level_says_that_it_was_the_last() {
    let home = Home::new();
    for name in ["1", "2"] {
        home.write(&format!("data/levels/sweets/{name}.toml"), three_reds("target = 90"));
    }
    let answer = run(&home, "candy --level sweets", "d1 c1\nnext\nd1 c1\nnext");
    assert_eq!(answer["error_code"], "no_next");
    assert_has(&answer["error"], &["the last level"]);
}

#[test]
fn scores_past_64_mib_still_show() {
    let home = Home::new();
    let stored = include_str!("../fixtures/v1/scores.jsonl");
    home.write("data/scores.jsonl", format!("{}\n{stored}", " ".repeat(65 << 20)));
    let ran = home.run("scores --data-dir data", "");
    assert_has(ran.out, &["First bite", "8 moves"]);
    assert_eq!(ran.err, "");
}

#[test]
fn listing_a_pack_fails_only_if_every_level_is_broken() {
    let home = Home::new();
    home.write("sweets/1.toml", "moves = 0");
    for flags in ["", "--json"] {
        home.run(&format!("levels --pack sweets {flags}"), "")
            .assert_refused(&["1.toml", "no level"]);
    }
    home.write("sweets/2.toml", "moves = 5");
    assert_eq!(home.run("levels --pack sweets", "").code, Some(0));
}

#[test]
fn a_damaged_save_is_described_in_the_players_words() {
    let save = include_str!("../fixtures/v1/saves/candy.json");
    let changed = |change: fn(&mut Value)| {
        let mut save: Value = serde_json::from_str(save).unwrap();
        change(&mut save);
        save.to_string()
    };
    for (text, cause) in [
        (String::new(), "it is empty."),
        ("\nDear diary".to_owned(), "line 2 holds something that does not belong there."),
        (save[..200].to_owned(), "it stops before its end."),
        ("{}".to_owned(), "it has no `format`."),
        (changed(|save| save["commands"] = 7.into()), "does not belong there."),
        (
            changed(|save| save["state"]["score"] = "lots".into()),
            "`score`: it holds something that no game stores there.",
        ),
    ] {
        let refusal = testbed().load(&text).unwrap_err().to_string();
        assert!(refusal.ends_with(cause), "{refusal}");
    }
}

#[test]
fn a_hunt_whose_score_was_stored_without_its_replay_ends_as_it_did() {
    let home = Home::new();
    home.write("data/replays", "a file, in the way of the folder");
    let ending = run(&home, "prizes", HUNT);
    assert_eq!(home.files("data/saves").len(), 1);
    fs::remove_file(home.path("data/replays")).unwrap();

    let again = run(&home, "prizes --continue", "1 1");
    assert_eq!(again["error_code"], "game_over");
    assert_eq!(again["history"], ending["history"]);
    assert_eq!(home.read("data/scores.jsonl").lines().count(), 1);
    assert_eq!([home.files("data/saves").len(), home.files("data/replays").len()], [0, 1]);
}

#[test]
fn the_other_branch_of_a_scored_hunt_plays_on_and_is_marked() {
    let home = Home::new();
    run(&home, "prizes", "0 0");
    let mut copies = [home.script("prizes --continue"), home.script("prizes --continue")];
    copies[0].send("0 1");
    copies[1].send("1 1");
    (0..3).for_each(|_| _ = copies[0].send("0 1"));
    assert_eq!(run(&home, "prizes --continue", "2 2\n2 2\n2 2")["found"], 3);
    assert_eq!(column(&home, "assisted"), json!([true, false]));
}
