//! Undo, redo and replays.

use serde_json::{Value, json};

use crate::support::*;

/// A game of so many moves, and its state before and after each.
fn played(moves: usize) -> (glyphcade::Testbed, Vec<Value>) {
    let mut game = started(ENDLESS);
    let mut states = vec![game.json()];
    for _ in 0..moves {
        play(&mut game, 1);
        states.push(game.json());
    }
    (game, states)
}

fn edited(save: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut save: Value = serde_json::from_str(save).unwrap();
    edit(&mut save);
    save.to_string()
}

#[test]
fn undo_goes_to_any_depth_after_a_restart_and_redo_gives_the_same_refills() {
    let ((mut first, states), mut game) = (played(150), testbed());
    game.load(&first.save()).unwrap();
    for state in states.iter().rev().skip(1) {
        game.send("undo").unwrap();
        assert_eq!(game.json(), *state);
    }
    assert_eq!(game.send("undo").unwrap_err().code(), "nothing_to_undo");
    first.load(&game.save()).unwrap();
    for state in &states[1..] {
        first.send("redo").unwrap();
        assert_eq!(first.json(), *state);
    }
    assert_eq!(first.send("redo").unwrap_err().code(), "nothing_to_redo");
}

#[test]
fn another_move_replaces_what_was_undone() {
    let (mut game, _) = played(33);
    (0..3).for_each(|_| drop(game.send("undo").unwrap()));
    let another = a_legal_swap(&game.json(), 1).unwrap();
    game.send(&another).unwrap();
    assert_eq!(game.send("redo").unwrap_err().code(), "nothing_to_redo");
    play(&mut game, 1);
    let branch = game.json();
    play(&mut game, 1);
    game.send("undo").unwrap();
    assert_eq!(game.json(), branch);
}

#[test]
fn a_save_whose_commands_lead_elsewhere_opens_but_does_not_undo_past_there() {
    let (mut game, _) = played(3);
    let save = edited(&game.save(), |save| save["state"]["score"] = json!(77_000));
    game.load(&save).unwrap();
    play(&mut game, 1);
    game.send("undo").unwrap();
    assert_eq!(game.send("undo").unwrap_err().code(), "replay_diverged");
    assert_eq!([&game.json()["score"], &game.json()["moves_left"]], [77_000, 9997]);
}

#[test]
fn a_wrong_checkpoint_is_passed_over() {
    let (mut game, states) = played(40);
    let save = edited(&game.save(), |save| save["checkpoints"]["32"]["score"] = json!(1_000_000));
    game.load(&save).unwrap();
    game.send("undo").unwrap();
    assert_eq!(game.json(), states[39]);
}

#[test]
fn a_replay_steps_both_ways_and_takes_no_move() {
    let (mut game, states) = played(3);
    let save = game.save();
    game.replay(&save).unwrap();
    for (line, position) in
        [("board", 0), ("next", 1), ("next", 2), ("back", 1), ("last", 3), ("first", 0)]
    {
        game.send(line).unwrap();
        assert_eq!(game.json(), states[position]);
        assert_has(game.screen(), &[&format!("move {position} of 3")]);
    }
    assert_eq!(game.send("back").unwrap_err().code(), "end_of_replay");
    assert_eq!(
        game.send(&a_legal_swap(&states[0], 0).unwrap()).unwrap_err().code(),
        "unknown_command"
    );
    assert_has(game.send("goals").unwrap(), &["Score 0 of", "10,000 moves left"]);
}

#[test]
fn a_record_replays_without_its_level_file() {
    let home = Home::new();
    home.write("level.toml", three_reds(&jelly("a1=2")));
    let played = home.run("candy --json --level level.toml --record game.json", "d1 c1\ni9 h9\n");
    std::fs::remove_file(home.path("level.toml")).unwrap();
    let replayed = home.run("replay game.json --json", "");
    assert_eq!((replayed.objects().len(), replayed.code, &replayed.out), (3, Some(0), &played.out));
    assert_has(
        home.run("replay game.json --console", "next\n").out,
        &["move 1 of 2", "d1 c1 made 90 points"],
    );
}

#[test]
fn a_new_game_with_no_move_does_not_replace_the_record() {
    let home = Home::new();
    home.run("prizes --json --record game.json", "0 0\nnew\n");
    home.run("candy --json --record game.json", "");
    assert_eq!(home.run("replay game.json --json", "").last()["found"], 1);
}

#[test]
fn a_record_cannot_replace_a_saved_game() {
    let home = Home::new();
    home.run("prizes --json --data-dir data", "0 0");
    let save = &home.files("data/saves")[0];
    home.run(&format!("candy --json --data-dir data --record {save}"), "")
        .assert_refused(&["saved games"]);
}

#[test]
fn a_replay_says_when_its_commands_no_longer_lead_to_its_state() {
    let (home, save) = (Home::new(), played(3).0.save());
    let edits: [fn(&mut Value); 2] =
        [|save| save["state"]["score"] = json!(77_000), |save| save["commands"][1] = json!("hint")];
    for edit in edits {
        home.write("game.json", edited(&save, edit));
        let ran = home.run("replay game.json --json", "");
        assert_eq!((ran.code, &ran.last()["ok"]), (Some(1), &json!(true)));
        assert_has(ran.err, &["no longer lead"]);
        let console = home.run("replay game.json --console", "");
        assert_eq!(console.code, Some(1));
        assert_has(console.out, &["no longer lead"]);
    }
}
