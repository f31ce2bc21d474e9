//! Backups, restoring them on another device, and a pack as one file.

use std::{collections::BTreeMap, fs};

use serde_json::{Value, json};

use crate::support::*;

const VERSION_1: &str = include_str!("../fixtures/v1-backup/backup.json");

/// Every file in a folder, with its text.
fn contents(home: &Home, folder: &str) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for name in home.files(folder) {
        if home.path(&name).is_dir() {
            found.extend(contents(home, &name));
        } else {
            found.insert(name.clone(), home.read(&name));
        }
    }
    found
}

fn backup_of(files: Value) -> String {
    json!({ "format": "glyphcade-backup", "version": 1, "files": files }).to_string()
}

fn back_up(home: &Home) -> String {
    assert_eq!(home.run("backup out.json --json --data-dir data", "").last()["ok"], true);
    home.read("out.json")
}

fn restore(home: &Home, backup: &str) -> Ran {
    home.write("in.json", backup);
    home.run("restore in.json --json --data-dir data", "")
}

#[track_caller]
fn assert_adds_nothing(home: &Home, backup: &str) {
    let before = contents(home, "data");
    assert_eq!(restore(home, backup).last()["added"], json!({}));
    assert_eq!(contents(home, "data"), before);
}

/// A player whose pack `sweets` has these levels, each with its target. `d1 c1` wins them all.
fn home_with_sweets(levels: &[(&str, u32)]) -> Home {
    let home = Home::new();
    for (name, target) in levels {
        let text = three_reds(&format!("target = {target}\n"));
        home.write(&format!("data/levels/sweets/{name}.toml"), text);
    }
    home
}

fn win(home: &Home, level: &str) {
    assert_eq!(home.script(&format!("candy --level {level}")).send("d1 c1")["status"], "won");
}

/// The names of the levels that have stars, in the first pack.
fn starred(home: &Home) -> Vec<String> {
    let mut game = testbed_in(home);
    game.send("my levels").unwrap();
    game.send("1").unwrap();
    let (names, screen) = (strings(&game.json()["names"]), game.screen());
    let rows = screen.lines().filter(|line| line.trim_start().starts_with(char::is_numeric));
    names.into_iter().zip(rows).filter(|(_, row)| row.contains('*')).map(|(name, _)| name).collect()
}

#[test]
fn a_backup_of_version_1_restores_whole_and_only_once() {
    let home = Home::new();
    let added = &restore(&home, VERSION_1).last()["added"];
    assert_eq!([&added["levels"], &added["saves"], &added["replays"]], [2, 2, 1]);
    let files = serde_json::from_str::<Value>(VERSION_1).unwrap()["files"].clone();
    assert_eq!(serde_json::from_str::<Value>(&back_up(&home)).unwrap()["files"], files);
    assert_adds_nothing(&home, VERSION_1);
    assert_eq!(starred(&home), ["sweets/b"]);
    assert_eq!(home.script("candy --continue").state["status"], "playing");
}

#[test]
fn where_a_name_is_taken_both_are_kept_each_with_its_stars() {
    let phone = home_with_sweets(&[("a", 90), ("b", 80)]);
    phone.write("data/settings.toml", "theme = \"paper\"\n");
    win(&phone, "sweets/b");
    let desk = home_with_sweets(&[("a", 90), ("b", 70)]);
    desk.write("data/settings.toml", "theme = \"shapes\"\n");
    win(&desk, "sweets/b");

    let backup = back_up(&phone);
    assert_has(&restore(&desk, &backup).last()["message"], &["`sweets/b-2`", "settings stay"]);
    assert_has(desk.read("data/levels/sweets/b.toml"), &["target = 70"]);
    assert_has(desk.read("data/settings.toml"), &["shapes"]);
    assert_has(desk.read("data/settings.toml.restored-1"), &["paper"]);
    let mut names = starred(&desk);
    names.sort();
    assert_eq!(names, ["sweets/b", "sweets/b-2"]);
    assert_adds_nothing(&desk, &backup);
}

#[test]
fn a_level_that_has_another_id_on_each_device_gains_its_stars() {
    let phone = home_with_sweets(&[("old", 90)]);
    win(&phone, "sweets/old");
    phone.run("--json --data-dir data", "my levels\n1\nrename 1 a\n");
    let desk = home_with_sweets(&[("a", 90)]);
    assert_eq!(starred(&desk), [""; 0]);
    let backup = back_up(&phone);
    restore(&desk, &backup);
    assert_eq!(starred(&desk), ["sweets/a"]);
    assert_adds_nothing(&desk, &backup);
}

#[test]
fn one_bad_file_keeps_all_of_a_backup_out() {
    let home = Home::new();
    for name in [
        "../x.toml",
        "levels/../x.toml",
        "/levels/x.toml",
        "levels//x.toml",
        "levels/C:x.toml",
        "levels/..\\x.toml",
        "levels/con.toml",
        "levels/a/b/c.toml",
        "window.toml",
        "saves/damaged.json",
        "scores.jsonl",
    ] {
        let backup = backup_of(json!({ "levels/fine.toml": "", name: "x" }));
        restore(&home, &backup).assert_refused(&[name, "refused"]);
    }
    restore(&home, &VERSION_1[..200]).assert_refused(&["stops before its end"]);
    restore(&home, r#"{"format":"glyphcade-backup","version":2}"#).assert_refused(&["newer"]);
    fs::File::create(home.path("huge")).unwrap().set_len(65 << 20).unwrap();
    home.run("restore huge --data-dir data", "").assert_refused(&["64 MiB"]);
    home.write("in.json", VERSION_1);
    home.run("restore in.json --json", "").assert_refused(&["--data-dir"]);
    assert!(!home.path("data").exists());
}

#[cfg(unix)]
#[test]
fn a_restore_does_not_write_through_a_link() {
    let home = Home::new();
    home.write("elsewhere/note", "");
    fs::create_dir(home.path("data")).unwrap();
    std::os::unix::fs::symlink(home.path("elsewhere"), home.path("data/replays")).unwrap();
    restore(&home, VERSION_1).assert_refused(&["link"]);
    assert_eq!([home.files("elsewhere").len(), home.files("data").len()], [1, 1]);
}

#[test]
fn a_backup_replaces_only_a_backup_and_names_what_it_leaves_out() {
    let home = home_with_sweets(&[("a", 90)]);
    home.write("letter.txt", "Dear Zoë");
    home.run("backup letter.txt --data-dir data", "").assert_refused(&["not a backup"]);
    assert_eq!(home.read("letter.txt"), "Dear Zoë");
    let first = back_up(&home);
    home.write("data/saves/cut.json", "{");
    let ran = home.run("backup out.json --data-dir data", "");
    assert_has(ran.out, &["Put 1 level in out.json", "cut.json", "left out"]);
    assert_eq!(home.read("out.json"), first);
}

#[test]
fn settings_ask_for_the_file_and_the_menu_takes_it_typed() {
    let home = home_with_sweets(&[("a", 90)]);
    let ran = home.run("--console --data-dir data", "settings\n5\n\n5\nMy Copy.json\n");
    assert_has(ran.out, &["5. Back up", "6. Restore", "[glyphcade-20", "Put 1 level"]);
    assert!(home.files(".").iter().any(|name| name.starts_with("./glyphcade-20")));
    let answers = home.run("--json --data-dir new", "restore\nrestore My Copy.json\n").objects();
    assert_eq!(answers[1]["error_code"], "incomplete_command");
    assert_eq!(answers[2]["added"], json!({ "levels": 1 }));
}

#[test]
fn a_pack_that_is_sent_adds_itself_and_nothing_else() {
    let maker = home_with_sweets(&[("a", 90), ("b", 80)]);
    maker.write("data/levels/sweets/play-order.txt", "b.toml\na.toml\n");
    win(&maker, "sweets/a");
    back_up(&maker);
    let ran = maker.run("--json --data-dir data", "my levels\nsend 1 Gift.json\nsend 1 out.json\n");
    assert_has(&ran.last()["error"], &["backup of something else"]);

    let friend = home_with_sweets(&[("a", 10)]);
    let gift = maker.read("Gift.json");
    let answer = restore(&friend, &gift).last();
    assert_eq!(answer["added"], json!({ "levels": 2, "pack_files": 1 }));
    assert_eq!(friend.files("data/levels/sweets").len(), 1);
    assert_eq!(friend.read("data/levels/sweets-2/play-order.txt"), "b.toml\na.toml\n");
    assert_adds_nothing(&friend, &gift);
}

#[test]
fn the_window_has_a_button_to_send_a_pack() {
    let home = home_with_sweets(&[("a", 90)]);
    home.write("data/settings.toml", "theme = \"plain\"\n");
    let mut game = testbed_in(&home);
    game.send("my levels").unwrap();
    game.frames();
    game.click("send");
    assert_has(shown_words(&mut game), &["Put the pack in the file [sweets.glyphcade.json]"]);
}

#[test]
fn a_restored_draft_forgets_a_file_outside_my_levels() {
    for file in ["/elsewhere/a.toml", "levels/../a.toml", "settings.toml"] {
        let home = Home::new();
        let backup = VERSION_1.replace(
            r#"\"origin\":{\"file\":\"levels/sweets/a.toml"#,
            &format!(r#"\"origin\":{{\"file\":\"{file}"#),
        );
        assert_eq!(restore(&home, &backup).last()["ok"], true);
        let drafts: String = contents(&home, "data/drafts").into_values().collect();
        assert_has(drafts, &[r#""origin":"blank""#]);
        assert_adds_nothing(&home, &backup);
    }
}

#[test]
fn a_restored_draft_of_version_1_is_not_saved_where_its_note_says() {
    let home = Home::new();
    let elsewhere = home.path("elsewhere.toml").display().to_string();
    let hash = elsewhere.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    let backup = backup_of(json!({
        "drafts/latest.txt": elsewhere,
        format!("drafts/{hash:016x}.toml"): "name = \"Planted\"\n",
    }));
    assert_eq!(restore(&home, &backup).last()["ok"], true);
    assert_adds_nothing(&home, &backup);
    home.run("--console --data-dir data", "my levels\n1\nsave\n");
    assert!(!home.path("elsewhere.toml").exists());
    assert_has(contents(&home, "data/levels").into_values().collect::<String>(), &["Planted"]);
}
