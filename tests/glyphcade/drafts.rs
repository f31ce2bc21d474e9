//! The editor's unsaved work, and saving it.

use std::fs;

use serde_json::Value;

use crate::{own_levels::my_levels, support::*};

/// Runs the editor to its end on these lines, and returns its last state.
fn edit(home: &Home, level: &str, lines: &str) -> Value {
    home.run(&format!("edit {level} --json --data-dir data"), lines.replace("; ", "\n") + "\n")
        .last()
}

fn text_of(state: &Value) -> &str {
    state["text"].as_str().unwrap()
}

/// The texts that the drafts in My levels open with.
fn listed_drafts(home: &Home) -> Vec<String> {
    let mut game = testbed_in(home);
    let mut texts = Vec::new();
    for (number, label) in (1..).zip(my_levels(&mut game)) {
        if label.starts_with("Draft") {
            my_levels(&mut game);
            game.send(&number.to_string()).unwrap();
            texts.push(text_of(&game.json()).to_owned());
        }
    }
    texts.sort();
    texts
}

#[test]
fn a_file_that_changed_between_two_runs_is_not_overwritten_under_any_spelling() {
    for spelling in ["a.toml", "./a.toml", "sub/../a.toml"] {
        let home = Home::new();
        home.write("sub/notes.txt", "");
        home.write("a.toml", "moves = 9\n");
        edit(&home, "a.toml", "set moves 5");
        home.write("a.toml", "moves = 7\n");
        let refused = edit(&home, spelling, "save");
        assert_eq!(text_of(&refused), "moves = 5\n", "{spelling}");
        assert_has(&refused["error"], &["has changed", "overwrite"]);
        assert_eq!(home.read("a.toml"), "moves = 7\n");
        assert_eq!(text_of(&edit(&home, spelling, "discard")), "moves = 7\n");
    }
}

#[test]
fn two_editors_keep_a_draft_each_and_a_save_ends_only_its_own() {
    let home = Home::new();
    let mut one = home.script("edit");
    one.send("set name One");
    let mut two = home.script("edit");
    assert!(!text_of(&two.state).contains("One"));
    assert_has(home.read("stderr"), &["Another editor"]);
    two.send("set name Two");
    let drafts = listed_drafts(&home);
    assert_eq!(drafts, [text_of(&one.state), text_of(&two.state)]);
    two.send("save");
    drop((one, two));
    assert_eq!(listed_drafts(&home), drafts[..1]);
}

#[test]
fn editors_that_save_a_new_level_at_once_get_a_file_each() {
    let home = Home::new();
    let mut editors: Vec<Script> = (0..3).map(|_| home.script("edit")).collect();
    for round in 1..=8 {
        editors.iter_mut().for_each(|editor| editor.write("save"));
        for editor in &mut editors {
            editor.read();
            assert_eq!(editor.state["ok"], true, "{}", editor.state);
            editor.send("new");
        }
        assert_eq!(home.files("data/levels").len(), 3 * round);
    }
}

#[test]
fn nothing_is_written_while_another_copy_keeps_the_lock() {
    let home = Home::new();
    let mut editor = home.script("edit");
    editor.send("save first");
    let lock = fs::File::open(home.path("data/.lock")).unwrap();
    lock.lock().unwrap();
    assert_has(&editor.send("save second")["error"], &["another copy"]);
    assert!(!home.path("data/levels/second.toml").exists());
    drop(lock);
    assert_eq!(editor.send("save second")["ok"], true);
}

#[test]
fn undo_and_redo_outlast_a_restart() {
    let home = Home::new();
    let named = edit(&home, "", "set name One");
    assert!(!text_of(&edit(&home, "", "undo")).contains("One"));
    assert_eq!(edit(&home, "", "redo")["text"], named["text"]);
    assert_eq!(listed_drafts(&home), [text_of(&named)]);
    edit(&home, "", "discard");
    assert_eq!(home.files("data/drafts"), [""; 0]);
}

#[test]
fn saving_another_level_in_its_file_leaves_a_draft() {
    let home = Home::new();
    let draft = edit(&home, "a.toml", "set name One");
    assert_eq!(edit(&home, "moat", "save a.toml")["ok"], true);
    assert_eq!(listed_drafts(&home), [text_of(&draft)]);
    assert_has(&edit(&home, "a.toml", "save")["error"], &["has changed"]);
}

#[test]
fn a_damaged_draft_is_named_listed_and_left_alone() {
    let home = Home::new();
    edit(&home, "a.toml", "set name One");
    let [file] = &home.files("data/drafts")[..] else { panic!() };
    let damaged = home.read(file)[..90].to_owned();
    home.write(file, &damaged);
    let ran = home.run("edit a.toml --json --data-dir data", "set name Two\nsave\n");
    assert_has(&ran.err, &["damaged", "left as it is"]);
    assert_eq!(home.read(file), damaged);
    assert_eq!(my_levels(&mut testbed_in(&home)), ["Draft: damaged"]);
}

#[test]
fn new_is_a_blank_level_whatever_drafts_there_are() {
    let home = Home::new();
    let blank = edit(&home, "", "board");
    edit(&home, "", "set name One");
    assert_eq!(edit(&home, "moat", "new")["text"], blank["text"]);
    assert_has(text_of(&edit(&home, "", "board")), &["One"]);
}

#[test]
fn a_save_changes_only_the_edited_line() {
    for (start, end) in [("", "\r\n"), ("\u{feff}", "\r\n"), ("", "\r"), ("", "\n")] {
        let home = Home::new();
        let before = format!("{start}# Mine{end}target\u{a0}=\u{a0}900{end}{end}moves = 5");
        home.write("a.toml", &before);
        edit(&home, "a.toml", "set moves 7");
        assert_eq!(edit(&home, "a.toml", "save")["modified"], false);
        assert_eq!(home.read("a.toml"), before.replace('5', "7"));
        edit(&home, "a.toml", "set fish true; save");
        assert_eq!(home.read("a.toml"), before.replace('5', &format!("7{end}fish = true")));
    }
}

#[test]
fn bytes_that_are_not_utf_8_are_lost_only_on_request_and_then_kept() {
    let home = Home::new();
    let latin_1 = b"moves = 5\n# caf\xe9\n";
    home.write("a.toml", latin_1);
    assert_has(&edit(&home, "a.toml", "set moves 6; save")["error"], &["line 2", "UTF-8"]);
    assert_eq!(fs::read(home.path("a.toml")).unwrap(), latin_1);
    assert_has(&edit(&home, "a.toml", "overwrite")["message"], &["Deleted"]);
    assert_has(home.read("a.toml"), &["moves = 6"]);
    let kept = home.path(&home.files("data/trash")[0]).join("a.toml");
    assert_eq!(fs::read(kept).unwrap(), latin_1);
}

#[test]
fn with_no_player_data_the_overwritten_text_is_kept_beside_the_file() {
    let home = Home::new();
    for (old, copy) in [("moves = 1\n", "a.toml.old"), ("moves = 2\n", "a.toml.old2")] {
        home.write("a.toml", old);
        assert_has(&home.run("edit --json", "overwrite a.toml\n").last()["message"], &[copy]);
        assert_eq!(home.read(copy), old);
    }
}

#[cfg(unix)]
#[test]
fn what_is_no_regular_file_is_never_replaced() {
    let home = Home::new();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(home.path("pipe.toml"))
            .status()
            .unwrap()
            .success()
    );
    home.write("folder.toml/notes.txt", "");
    for (name, cause) in [("pipe.toml", "regular file"), ("folder.toml", "folder")] {
        for command in ["save", "overwrite"] {
            assert_has(&edit(&home, "", &format!("{command} {name}"))["error"], &[name, cause]);
            assert!(!home.path(name).is_file());
        }
    }
}

#[test]
fn modified_says_whether_the_file_has_this_text() {
    let home = Home::new();
    let mut editor = home.script("edit a.toml");
    assert_eq!(editor.state["modified"], true);
    assert_eq!(editor.send("save")["modified"], false);
    fs::remove_file(home.path("a.toml")).unwrap();
    assert_eq!(editor.send("board")["modified"], true);
}

#[test]
fn json_saves_no_player_data_without_a_data_folder_of_its_own() {
    let home = Home::new();
    let file = ".local/share/glyphcade/levels/sweets/1.toml";
    home.write(file, "moves = 5\n");
    let ran = home.run("edit sweets/1 --json", "set moves 6\nsave\n");
    assert_has(&ran.last()["error"], &["--data-dir"]);
    assert_eq!(home.read(file), "moves = 5\n");
    assert_eq!(home.files(".local/share/glyphcade").len(), 1);
}

#[test]
fn the_drafts_of_version_1_open_whole() {
    let home = Home::new();
    let mut texts = Vec::new();
    for file in fs::read_dir(in_repository("tests/fixtures/v1-packs/drafts")).unwrap() {
        let (file, text) = file.map(|it| (it.file_name(), fs::read_to_string(it.path()))).unwrap();
        let (name, text) = (format!("data/drafts/{}", file.display()), text.unwrap());
        home.write(&name, &text);
        texts.extend(name.ends_with(".toml").then_some(text));
    }
    texts.sort();
    assert_eq!((texts.len(), listed_drafts(&home)), (3, texts));
    assert_has(text_of(&edit(&home, "", "board")), &["Deep moat"]);
    assert_has(text_of(&edit(&home, "moat", "undo")), &["name = \"Moat\""]);
    assert_has(text_of(&edit(&home, "moat", "redo")), &["Deep moat"]);
    assert_eq!(listed_drafts(&home).len(), 3);
}

#[test]
fn a_draft_of_version_1_does_not_know_its_files_version_and_so_asks() {
    let home = Home::new();
    home.write("a.toml", "moves = 7\n");
    let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let path = home.path("a.toml").canonicalize().unwrap();
    let hash = path.to_str().unwrap().bytes().fold(0xcbf2_9ce4_8422_2325, fnv);
    home.write(&format!("data/drafts/{hash:016x}.toml"), "moves = 5\n");
    assert_has(&edit(&home, "a.toml", "save")["error"], &["may have changed"]);
    edit(&home, "a.toml", "overwrite");
    assert_eq!((home.read("a.toml"), home.files("data/drafts")), ("moves = 5\n".into(), vec![]));
}
