//! Autosave, Continue and scores, on the real binary.

use serde_json::{Value, json};

use crate::support::*;

const DATA: &str = "--json --data-dir data";

fn first_move(command_line: &str) -> String {
    a_legal_swap(&started(command_line).json(), 0).unwrap()
}

/// Plays one move of the endless game with this seed, and leaves it.
fn leave_a_game(home: &Home, seed: u64) -> Value {
    let command_line = ENDLESS.replace("7", &seed.to_string());
    home.run(&format!("{command_line} {DATA}"), first_move(&command_line)).last()
}

#[test]
fn continue_lists_unfinished_games_newest_first_and_a_new_game_destroys_none() {
    let home = Home::new();
    let (older, newer) = (leave_a_game(&home, 1), leave_a_game(&home, 2));
    let hunt = home.run(&format!("prizes {DATA}"), "0 0").last();
    assert_eq!(home.run(&format!("candy --continue {DATA}"), "").last(), newer);
    assert_eq!(home.run(&format!("--continue {DATA}"), "").last(), hunt);
    let menu = home.run(DATA, "1\n3\n").objects();
    assert_eq!([&menu[0]["menu"][0], &menu[1]["menu"][0]], ["Continue", "Prize hunt, classic"]);
    assert_eq!(menu[2], older);
}

#[test]
#[cfg(target_os = "linux")]
fn saves_go_to_the_usual_folder() {
    let home = Home::new();
    home.run("prizes --console", "0 0");
    assert_eq!(home.files(".local/share/glyphcade/saves").len(), 1);
}

#[test]
fn a_game_with_no_move_and_doors_leave_no_save() {
    let home = Home::new();
    home.run(&format!("candy {DATA}"), "hint\na1 c3\nnew\n");
    home.run(&format!("doors --rooms 3 --rounds 3 {DATA}"), "");
    for kept in ["saves", "replays", "scores.jsonl"] {
        assert!(!home.path("data").join(kept).exists(), "{kept}");
    }
}

#[test]
fn undoing_a_win_keeps_its_replay_beside_its_score() {
    let home = Home::new();
    home.write("level.toml", three_reds("target = 90"));
    let shelves = || [home.files("data/saves").len(), home.files("data/replays").len()];
    home.run(&format!("candy --level level.toml {DATA}"), "d1 c1\nundo");
    assert_eq!(shelves(), [1, 1]);
    home.run(&format!("candy --continue {DATA}"), "redo");
    assert_eq!(shelves(), [0, 1]);
    assert_eq!(home.run(DATA, "8\n1\nnext").last()["status"], "won");
    assert_eq!(
        home.run(&format!("scores {DATA}"), "").objects().len(),
        1,
        "one game is scored once"
    );
}

#[test]
fn wins_rank_within_a_set_up_by_moves_then_score_and_help_is_marked() {
    let home = Home::new();
    let board = calm_board("a1=R b1=R d1=R f9=R g9=R i9=R f1=R g1=R i1=R");
    let level = format!("drops = \"Y B O G Y B\"\n{board}{}", jelly("a1=1"));
    home.write("level.toml", level);
    let play = |flags: &str, input: &str| {
        home.run(&format!("candy --level level.toml --seed 5 {flags} {DATA}"), input).last()
    };
    assert_eq!(play("", "i9 h9\nundo\ni1 h1\nd1 c1")["status"], "won");
    assert_eq!(play("", "hint\nd1 c1")["status"], "won");
    assert_eq!(play("--moves 3", "d1 c1")["status"], "won");
    assert_eq!(play("--moves 1", "i9 h9")["status"], "lost");

    let rows = home.run(&format!("scores {DATA}"), "").objects();
    let facts: Vec<Value> = rows
        .iter()
        .map(|row| json!([row["rank"], row["moves"], row["undo"], row["hint"]]))
        .collect();
    assert_eq!(
        facts,
        [json!([1, 1, false, true]), json!([2, 2, true, false]), json!([1, 1, false, false])]
    );
    assert!(
        rows.iter()
            .all(|row| row["game"] == "candy" && row["seed"] == "5" && row["score"].is_u64())
    );
    let told = ["with hints", "with undo", "seed 5", rows[0]["date"].as_str().unwrap()];
    assert_has(home.run("scores --data-dir data", "").out, &told);
    assert_has(home.run("--console --data-dir data", "7").out, &told);
}

#[test]
fn equal_moves_rank_by_score() {
    let home = Home::new();
    for turns in ["0 0\n0 1\n0 1\n0 1\n0 1", "0 0\n0 5\n1 1\n0 1\n0 1", "0 1\n0 1\n0 1\n0 1\n0 1"] {
        home.run(&format!("prizes {DATA}"), turns);
    }
    let scores: Vec<Value> = home
        .run(&format!("scores {DATA}"), "")
        .objects()
        .iter()
        .map(|row| row["score"].clone())
        .collect();
    assert_eq!(scores, [3, 1, 0]);
}

#[test]
fn a_save_that_cannot_be_opened_is_named_and_kept_and_stops_nothing() {
    let edits: [(fn(String) -> String, &str); 4] = [
        (|text| text[..text.len() / 2].to_owned(), "damaged"),
        (|text| text.replace("\"version\": 1", "\"version\": 2"), "newer version"),
        (|text| text.replace("\"plugins\": []", "\"plugins\": [\"FudgePlugin\"]"), "FudgePlugin"),
        (|text| text.replace("9x9", "1000x1000"), "9 to 26"),
    ];
    for (edit, cause) in edits {
        let home = Home::new();
        let older = leave_a_game(&home, 1);
        let good = home.files("data/saves");
        leave_a_game(&home, 2);
        let bad = home.files("data/saves").into_iter().find(|name| *name != good[0]).unwrap();
        let text = edit(home.read(&bad));
        home.write(&bad, &text);

        let ran = home.run(&format!("candy --continue {DATA}"), a_legal_swap(&older, 0).unwrap());
        assert_eq!(ran.objects()[0], older);
        assert_has(&ran.err, &[&bad, cause]);
        home.run(&format!("replay {bad}"), "").assert_refused(&[&bad, cause]);
        assert_eq!(home.run("--console --data-dir data", "").code, Some(0));
        assert_eq!(home.read(&bad), text);
    }
}

#[test]
fn a_torn_score_spoils_no_other() {
    let home = Home::new();
    home.write("data/scores.jsonl", b"{\"version\":1,\"title\":\"cr\xc3");
    home.run(&format!("prizes {DATA}"), "0 0\n".repeat(5));
    let ran = home.run(&format!("scores {DATA}"), "");
    assert_eq!(ran.last()["score"], 1);
    assert_has(ran.err, &["scores.jsonl, line 1", "damaged"]);
    assert_eq!(home.run(DATA, "").err, "", "it is told once");
}

#[test]
fn a_folder_that_cannot_be_written_is_told_at_first_and_last_and_play_goes_on() {
    let home = Home::new();
    home.write("data", "a file, where a folder should be");
    let ran = home.run(&format!("prizes {DATA}"), "0 0\n".repeat(5));
    assert_eq!(
        (ran.code, &ran.last()["status"], ran.err.lines().count()),
        (Some(0), &json!("over"), 2)
    );
    assert_has(ran.err, &["Cannot save: data", "Still cannot save: data"]);
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_told_and_leaves_the_old_save_whole() {
    let home = Home::new();
    let before = leave_a_game(&home, 7);
    let mut limited = std::process::Command::new("sh");
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" candy --continue {DATA}");
    limited.args(["-c", &script, env!("CARGO_BIN_EXE_glyphcade")]).current_dir(home.path(""));
    let ran = finish(limited, format!("{}\nundo\nundo", a_legal_swap(&before, 0).unwrap()));
    assert_eq!((ran.code, &ran.last()["score"], ran.err.lines().count()), (Some(0), &json!(0), 2));
    assert_eq!(home.run(&format!("candy --continue {DATA}"), "").last(), before);
    assert_eq!(home.files("data/saves").len(), 1);
}

#[test]
fn two_copies_that_continue_one_game_each_keep_theirs() {
    let home = Home::new();
    leave_a_game(&home, 7);
    let mut copies = [home.script("candy --continue"), home.script("candy --continue")];
    for _ in 0..3 {
        copies.iter_mut().enumerate().for_each(|(pick, copy)| copy.play(pick));
    }
    let kept: Vec<Value> = home
        .files("data/saves")
        .iter()
        .map(|save| home.run(&format!("replay {save} --json"), "").last())
        .collect();
    assert_eq!(kept.len(), 2);
    assert!(copies.iter().all(|copy| kept.contains(&copy.state)) && kept[0] != kept[1]);
}

#[test]
fn copies_running_at_once_lose_no_game_and_no_score() {
    let (home, games) = (Home::new(), format!("{}new\n", "0 0\n".repeat(5)).repeat(10));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(home.run(&format!("prizes {DATA}"), games.clone()).err, ""));
        }
    });
    assert_eq!(
        [home.files("data/replays").len(), home.run(&format!("scores {DATA}"), "").objects().len()],
        [30, 30]
    );
}
