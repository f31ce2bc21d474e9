//! When files cannot be read or written, the player is told, and nothing is lost.

use std::fs;

use serde_json::Value;

use crate::support::*;

/// Puts a file in the way of the data folder, or takes it away again. Root could write to a folder
/// that was merely read-only.
fn block(home: &Home, is_blocked: bool) {
    if is_blocked {
        let _ = fs::rename(home.path("data"), home.path("away"));
        home.write("data", "");
    } else {
        fs::remove_file(home.path("data")).unwrap();
        let _ = fs::rename(home.path("away"), home.path("data"));
    }
}

#[test]
fn each_outage_and_each_recovery_is_told() {
    let home = Home::new();
    let mut script = home.script(ENDLESS);
    for is_blocked in [true, false, true, false] {
        block(&home, is_blocked);
        (0..2).for_each(|pick| script.play(pick));
        assert_eq!(script.state["unsaved"].is_string(), is_blocked);
    }
    let told: Vec<String> =
        home.read("stderr").lines().map(|line| line[11..22].to_owned()).collect();
    assert_eq!(told, ["Cannot save", "Able to sav", "Cannot save", "Able to sav"]);
}

#[test]
fn a_win_and_moves_made_during_an_outage_are_written_later() {
    let home = Home::new();
    let mut script = home.script("candy --level first-bite --seed 1");
    block(&home, true);
    while script.state["status"] == "playing" {
        script.play(0);
    }
    script.send("next");
    (0..2).for_each(|pick| script.play(pick));
    let left = script.state["board"].clone();
    script.send("menu");
    assert_eq!(script.send("1")["menu"][0], "Ripple", "it can be continued while it waits");
    block(&home, false);
    script.quit();

    assert_eq!(home.run("scores --json --data-dir data", "").objects().len(), 1);
    assert_eq!(home.files("data/replays").len(), 1);
    assert_eq!(home.run("--continue --json --data-dir data", "").last()["board"], left);
}

#[test]
fn the_window_warns_for_as_long_as_the_game_is_not_saved() {
    let home = Home::new();
    let mut game = testbed_in(&home);
    game.start_level(&three_reds("")).unwrap();
    block(&home, true);
    for keys in ["Right Right Shift+Right Down", "Down", "?", "Esc Esc"] {
        game.press(keys);
        assert_has(shown(&mut game), &["NOT SAVED. Cannot save"]);
    }
    block(&home, false);
    game.press("Enter");
    let screen = shown(&mut game);
    assert!(!screen.contains("NOT SAVED") && screen.contains("Able to save again"), "{screen}");
}

#[test]
fn a_setting_that_cannot_be_kept_neither_claims_nor_hides_more() {
    let home = Home::new();
    home.write("data/settings.toml", "theme = \"paper\"");
    let mut permissions = fs::metadata(home.path("data/settings.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(home.path("data/settings.toml"), permissions).unwrap();
    let mut game = testbed_in(&home);
    game.start_level(&three_reds("")).unwrap();
    game.press("t");
    let screen = shown(&mut game);
    assert!(
        screen.contains("Cannot keep the settings") && !screen.contains("NOT SAVED"),
        "{screen}"
    );
    assert_eq!(home.read("data/settings.toml"), "theme = \"paper\"");
    home.write("data/saves", "");
    game.send("d1 c1").unwrap();
    assert_has(shown(&mut game), &["NOT SAVED"]);
}

#[test]
#[cfg(unix)]
fn a_folder_that_cannot_be_read_is_named_with_the_cause() {
    let home = Home::new();
    home.write("file/saves", "");
    std::os::unix::fs::symlink("/unplugged/glyphcade", home.path("link")).unwrap();
    for (folder, cause) in
        [("file", "in the way of a folder"), ("link", "link to /unplugged/glyphcade")]
    {
        let ran = home.run(&format!("--console --data-dir {folder}"), "");
        assert_has(ran.out + &ran.err, &["cannot be read", &format!("{folder}/saves"), cause]);
        home.run(&format!("--continue --json --data-dir {folder}"), "").assert_refused(&[cause]);
    }
}

#[test]
fn many_bad_scores_are_one_warning_and_other_encodings_are_none() {
    let (home, good) = (Home::new(), include_str!("../fixtures/v1/scores.jsonl"));
    home.write("scores.jsonl", "{\n".repeat(5000) + good);
    let ran = home.run("scores --json --data-dir .", "");
    assert_eq!((ran.objects().len(), ran.err.lines().count()), (1, 1));
    assert_has(ran.err, &["5,000 lines"]);

    let utf16: Vec<u8> =
        format!("\u{feff}{good}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    home.write("scores.jsonl", utf16);
    home.run("prizes --json --data-dir .", "0 0\n".repeat(5));
    let ran = home.run("scores --json --data-dir .", "");
    assert_eq!((ran.objects().len(), ran.err.as_str()), (2, ""));
}

#[test]
#[cfg(unix)]
fn a_score_that_does_not_fit_on_the_disk_leaves_no_half_line() {
    let (home, good) = (Home::new(), include_str!("../fixtures/v1/scores.jsonl"));
    let nearly_full = good.repeat(4096 / good.len());
    home.write("data/scores.jsonl", &nearly_full);
    let mut limited = std::process::Command::new("sh");
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" prizes --json --data-dir data";
    limited.args(["-c", script, env!("CARGO_BIN_EXE_glyphcade")]).current_dir(home.path(""));
    assert_has(finish(limited, "0 0\n".repeat(5)).err, &["Still cannot save: data/scores.jsonl"]);
    assert_eq!(home.read("data/scores.jsonl"), nearly_full);
}

#[test]
fn what_a_killed_recording_left_is_cleared_away() {
    let home = Home::new();
    let litter = || home.files(".").into_iter().filter(|name| name.contains(".glyphcade-")).count();
    for wait in (0..400).take_while(|_| litter() == 0) {
        let mut script = home.script(&format!("{ENDLESS} --record game.json"));
        script.write(&a_legal_swap(&script.state, 0).unwrap());
        std::thread::sleep(std::time::Duration::from_micros(wait * 50));
    }
    home.run("prizes --json --record game.json", "");
    assert_eq!(litter(), 0);
}

#[test]
fn continue_opens_the_last_game_even_after_the_clock_is_set_back() {
    let home = Home::new();
    let mut future: Value =
        serde_json::from_str(include_str!("../fixtures/v1/saves/candy.json")).unwrap();
    future["saved_at"] = "2999-01-01T00:00:00Z".into();
    home.write("data/saves/future.json", future.to_string());
    let last = home.run("prizes --json --data-dir data", "0 0").last();
    assert_eq!(home.run("--continue --json --data-dir data", "").last(), last);
}
