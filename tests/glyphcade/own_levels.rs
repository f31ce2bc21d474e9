//! My levels: names, order, renaming and deleting, and the stars that go with a level.

use std::fs;

use glyphcade::prelude::*;
use serde_json::json;

use crate::support::*;

/// Opens My levels, and returns its labels.
pub fn my_levels(game: &mut Testbed) -> Vec<String> {
    game.send("menu").unwrap();
    match game.send("my levels") {
        Ok(_) => strings(&game.json()["menu"]),
        Err(_) => Vec::new(),
    }
}

#[track_caller]
fn send(game: &mut Testbed, lines: &str) -> String {
    let mut reply = String::new();
    for line in lines.split("; ") {
        reply = game.send(line).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
    }
    reply
}

fn edit(home: &Home, level: &str, lines: &str) -> Ran {
    home.run(&format!("edit {level} --json --data-dir data"), lines.replace("; ", "\n") + "\n")
}

fn order_of(home: &Home, pack: &str) -> Vec<String> {
    let rows = home.run(&format!("levels --pack {pack} --json --data-dir data"), "").objects();
    rows.iter().map(|row| row["name"].as_str().unwrap().replace(&format!("{pack}/"), "")).collect()
}

/// A pack of identical levels that `d1 c1` wins.
fn home_with_sweets() -> Home {
    let home = Home::new();
    for name in ["a", "b", "c"] {
        home.write(&format!("data/levels/sweets/{name}.toml"), three_reds("target = 90\n"));
    }
    home
}

/// The names of the levels that have stars, in the first pack.
fn starred(home: &Home) -> Vec<String> {
    let mut game = testbed_in(home);
    send(&mut game, "my levels; 1");
    let (names, screen) = (strings(&game.json()["names"]), game.screen());
    let rows = screen.lines().filter(|line| line.trim_start().starts_with(char::is_numeric));
    names.into_iter().zip(rows).filter(|(_, row)| row.contains('*')).map(|(name, _)| name).collect()
}

#[test]
fn a_saved_level_opens_by_its_name_everywhere() {
    let home = Home::new();
    let opened = edit(&home, "", "set name Tree; save elm; new; open elm").last();
    assert_has(&opened["text"], &["Tree"]);
    assert_eq!(home.script("candy --level elm").state["level"], "Tree");
    assert_eq!(home.script("edit elm").state["text"], opened["text"]);
    assert_eq!(edit(&home, "", "open tree").last()["text"], opened["text"]);
    assert_eq!(edit(&home, "", "open oak").last()["error_code"], "no_file");
}

#[test]
fn a_name_that_hides_another_says_so_and_is_never_suggested() {
    let home = Home::new();
    let states = edit(&home, "", "set moves 3; save moat; new; open moat").objects();
    assert_has(&states[2]["message"], &["--level"]);
    assert_has(&states[4]["text"], &["moves = 3"]);
    edit(&home, "", "save puzzles/mine");
    for command in ["candy --level moat", "edit moat", "levels --pack puzzles"] {
        assert_has(
            home.run(&format!("{command} --json --data-dir data"), "").err,
            &["hides yours"],
        );
    }
    assert_has(&edit(&home, "puddle", "save").last()["message"], &["as puddle-2."]);
}

#[test]
fn edit_takes_a_new_name_for_a_level_of_the_players_unless_it_looks_like_a_file() {
    let home = Home::new();
    home.write("here/notes.txt", "");
    edit(&home, "", "save sweets/1");
    for (name, file) in [
        ("sweets/2", "data/levels/sweets/2.toml"),
        ("elm", "data/levels/elm.toml"),
        ("oak.toml", "oak.toml"),
        ("here/ash", "here/ash"),
    ] {
        edit(&home, name, "save");
        assert!(home.path(file).is_file(), "{name}");
    }
    assert_eq!(order_of(&home, "sweets"), ["1", "2"]);
}

#[test]
fn a_name_that_would_be_hidden_refused_or_folded_is_refused_with_the_reason() {
    let home = home_with_sweets();
    let mut game = testbed_in(&home);
    game.start("edit").unwrap();
    send(&mut game, "save caf\u{e9}");
    let before = my_levels(&mut game);
    for (name, cause) in [
        (".x", "dot"),
        ("Pack", "pack.toml"),
        ("q.toml/1", ".toml"),
        ("why?", "Windows"),
        ("CON", "device"),
        ("com1.x/1", "device"),
        ("a\u{7}b", "control"),
        ("end.", "dot"),
        ("sweets/A", "macOS"),
        ("Sweets/d", "macOS"),
        ("cafe\u{301}", "macOS"),
        ("sweets", "pack of that name"),
        ("caf\u{e9}/1", "level of that name"),
        ("a/b/c", "sweets/moat"),
        (&"x".repeat(300), "limit"),
    ] {
        game.start("edit").unwrap();
        assert_has(game.send(&format!("save {name}")).unwrap_err(), &[cause]);
    }
    assert_has(&edit(&home, "", "save data/levels/.x.toml").last()["error"], &["dot"]);
    assert_eq!(my_levels(&mut game), before);
    assert_has(game.send("rename 2 why?").unwrap_err(), &["Windows"]);
}

#[test]
fn a_full_pack_takes_no_more_and_one_that_has_more_still_opens() {
    let home = Home::new();
    for number in 1..=1000 {
        home.write(&format!("data/levels/big/{number}.toml"), "");
    }
    for lines in ["save big/more", "new; save"] {
        assert_has(&edit(&home, "big/1", lines).last()["error"], &["1,000"]);
    }
    home.write("data/levels/big/1001.toml", "name = 'Last'");
    assert_eq!(home.script("candy --level big/1001").state["level"], "Last");
    assert_eq!(my_levels(&mut testbed_in(&home)), ["big"]);
}

#[test]
fn levels_that_were_once_hidden_by_their_names_are_listed() {
    let home = Home::new();
    home.write("data/levels/q.toml/1.toml", "");
    home.write("data/levels/Pack.toml", "");
    let has_case = !home.path("data/levels/pack.toml").exists();
    let labels = my_levels(&mut testbed_in(&home));
    assert_eq!(labels, ["q.toml", "Pack"][..1 + usize::from(has_case)]);
}

#[test]
fn a_pack_one_folder_too_deep_is_named() {
    let home = Home::new();
    home.write("data/levels/download/sweets/1.toml", "");
    assert_has(home.run("--json --data-dir data", "my levels\n").err, &["sweets", "too deep"]);
    home.run("levels --pack download --data-dir data", "").assert_refused(&["too deep"]);
}

#[test]
fn a_new_level_goes_last_whatever_the_others_are_called() {
    let home = Home::new();
    edit(&home, "", "save sweets/zest; new; save sweets/apple; new; set name Mint");
    edit(&home, "", "save");
    edit(&home, "sweets/1", "save");
    assert_eq!(order_of(&home, "sweets"), ["zest", "apple", "3-mint", "1"]);
}

#[test]
fn levels_and_packs_are_renamed_moved_and_reordered_by_command() {
    let home = home_with_sweets();
    let mut game = testbed_in(&home);
    send(&mut game, "my levels; 1; move 3 up; rename 1 Zest");
    assert_eq!(order_of(&home, "sweets"), ["Zest", "c", "b"]);
    assert_has(game.send("move 1 up").unwrap_err(), &["first"]);
    assert_has(game.send("rename 1 b").unwrap_err(), &["level of that name"]);
    send(&mut game, "rename 3 sour/z; rename 2 sour/y; rename 1 /loose");
    assert_eq!(game.json()["names"], json!(["sour", "loose"]));
    send(&mut game, "rename 2 bitter/1; move 1 down; rename 1 tart");
    assert_eq!(my_levels(&mut testbed_in(&home)), ["tart", "bitter"]);
    assert_eq!(order_of(&home, "tart"), ["z", "y"]);
}

#[test]
fn the_same_is_done_by_key() {
    let home = home_with_sweets();
    let mut game = testbed_in(&home);
    send(&mut game, "my levels");
    game.press("Enter ] ] F2 o a k Enter Left Delete y Enter");
    assert_eq!(order_of(&home, "sweets"), ["b", "oak"]);
}

#[test]
fn what_is_deleted_comes_back_with_its_stars_or_goes_for_good() {
    let home = home_with_sweets();
    let mut game = testbed_in(&home);
    send(&mut game, "my levels; 1; 1; d1 c1; menu; my levels; 1; delete 1; n");
    assert_eq!(order_of(&home, "sweets").len(), 3);
    send(&mut game, "delete 1; y; menu; my levels; delete 1 yes");
    assert_eq!(my_levels(&mut game), ["Deleted"]);
    send(&mut game, "1");
    assert_eq!(strings(&game.json()["menu"]), ["sweets", "sweets/a"]);
    send(&mut game, "1; deleted; 1");
    assert_eq!(order_of(&home, "sweets"), ["a", "b", "c"]);
    assert_eq!(starred(&home), ["sweets/a"]);
    send(&mut game, "delete 1 yes; deleted; delete 1 yes");
    assert_eq!((my_levels(&mut game), home.files("data/trash")), (vec![], vec![]));
}

#[test]
fn a_draft_follows_its_level_to_a_new_name() {
    let home = home_with_sweets();
    edit(&home, "sweets/a", "set moves 3");
    send(&mut testbed_in(&home), "my levels; 1; rename 1 oak; menu; my levels; rename 1 shop");
    assert_has(&edit(&home, "shop/oak", "save").last()["message"], &["shop/oak"]);
    assert_has(home.read("data/levels/shop/oak.toml"), &["moves = 3"]);
}

#[test]
fn stars_belong_to_a_level_and_its_rules() {
    let home = home_with_sweets();
    home.script("candy --level sweets/b").send("d1 c1");
    assert_eq!(starred(&home), ["sweets/b"]);
    edit(&home, "sweets/b", "set name Bee; set tip Buzz; save; save sweets/copy");
    let file = "data/levels/sweets/b.toml";
    home.write(file, format!("# Mine\r\n{}", home.read(file)));
    send(&mut testbed_in(&home), "my levels; 1; rename 2 bee");
    assert_eq!(starred(&home), ["sweets/bee"]);
    fs::rename(home.path("data/levels/sweets"), home.path("data/levels/shop")).unwrap();
    assert_eq!(starred(&home), ["shop/bee"]);
    fs::rename(home.path("data/levels/shop/bee.toml"), home.path("data/levels/shop/z.toml"))
        .unwrap();
    assert_eq!(starred(&home), ["shop/z"]);
    edit(&home, "shop/z", "set target 900; save");
    assert_eq!(starred(&home), [""; 0]);
    edit(&home, "shop/z", "set target 90; save");
    assert_eq!(starred(&home), ["shop/z"]);
}

#[test]
fn stars_that_were_stored_by_the_text_stay_through_edits_and_renames() {
    let home = Home::new();
    for file in ["scores.jsonl", "levels/sweets/1.toml", "levels/sweets/2-zest.toml"] {
        let stored = in_repository(&format!("tests/fixtures/v1-packs/{file}"));
        home.write(&format!("data/{file}"), fs::read(stored).unwrap());
    }
    edit(&home, "sweets/1", "set tip New; save; save sweets/copy");
    assert_eq!(starred(&home), ["sweets/1"]);
    send(&mut testbed_in(&home), "my levels; 1; rename 1 first");
    assert_eq!(starred(&home), ["sweets/first"]);
}

#[test]
fn the_window_continues_an_own_level_endless_and_the_next_level() {
    let home = home_with_sweets();
    home.write("data/levels/sweets/b.toml", three_reds("target = 9000\n"));
    for (way_there, keys) in [("my levels; 1", "2"), ("menu", ": e n d l e s s Enter")] {
        let mut states = Vec::new();
        for moves in [1, 0] {
            let mut game = testbed_in(&home);
            send(&mut game, way_there);
            game.press(keys);
            play(&mut game, moves);
            states.push([game.json()["board"].clone(), game.json()["score"].clone()]);
        }
        assert!(states[0] == states[1] && states[0][1].as_u64() > Some(0), "{states:?}");
    }
    let mut game = testbed_in(&home);
    send(&mut game, "my levels; 1; rename 2 bee; 1; d1 c1");
    game.press(": n e x t Enter");
    assert_eq!(game.json()["moves_left"], 19);
}

#[test]
fn a_menu_that_was_left_open_overnight_shows_the_new_day() {
    let home = Home::new();
    let mut game = testbed_in(&home);
    game.press("Esc");
    game.set_clock("2027-01-05T23:58:00Z");
    send(&mut game, "daily");
    play(&mut game, 1);
    send(&mut game, "menu");
    game.press("Right Down");
    assert_has(shown(&mut game), &["[☼ Daily]", "start again"]);
    game.set_clock("2027-01-06T07:00:00Z");
    assert!(!shown(&mut game).contains("start again"));
    game.press("Enter Enter");
    assert_eq!(game.json()["level"], "Daily 2027-01-06");
}
