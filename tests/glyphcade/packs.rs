//! Folders of levels.

use serde_json::Value;

use crate::support::*;

/// A pack whose levels are all won by `d1 c1`, but for the broken second one.
fn home_with_pack(folder: &str) -> Home {
    let home = Home::new();
    let level = |name| three_reds(&format!("name = \"{name}\"\ntarget = 90\n"));
    home.write(&format!("{folder}/pack.toml"), "name = \"Sweet shop\"\nabout = \"three bites\"\n");
    home.write(&format!("{folder}/1-fudge.toml"), level("Fudge"));
    home.write(&format!("{folder}/2-broken.toml"), "moves = 0\n");
    home.write(&format!("{folder}/10-toffee.toml"), level("Toffee"));
    home.write(&format!("{folder}/._1-fudge.toml"), [0, 5, 22, 7]);
    home
}

fn column(rows: &[Value], field: &str) -> Vec<String> {
    rows.iter().map(|row| row[field].as_str().unwrap().to_owned()).collect()
}

#[test]
fn next_leads_through_a_pack_and_names_a_broken_level() {
    let ran = home_with_pack("shop").run("candy --level shop/ --json", "d1 c1\nnext\n");
    assert_eq!(column(&ran.objects(), "level"), ["Fudge", "Fudge", "Toffee"]);
    assert_has(ran.err, &["2-broken.toml", "line 1"]);
}

#[test]
fn a_folder_opens_at_its_first_level_not_yet_won() {
    let home = home_with_pack("shop");
    assert_eq!(home.script("candy --level shop").send("d1 c1")["status"], "won");
    assert_eq!(home.script("candy --level shop").state["level"], "Toffee");
}

#[test]
fn each_listed_name_is_one_that_level_takes() {
    for (folder, flags) in [("shop", ""), ("data/levels/shop", "--data-dir data")] {
        let home = home_with_pack(folder);
        let names =
            column(&home.run(&format!("levels --pack shop --json {flags}"), "").objects(), "name");
        let last = names.last().unwrap();
        assert!(last.ends_with("10-toffee"), "{names:?}");
        let opened = home.run(&format!("candy --level {last} --json {flags}"), "").last();
        assert_eq!(opened["level"], "Toffee");
    }
}

#[test]
fn packs_in_the_data_folder_are_under_my_levels_with_their_stars() {
    let home = home_with_pack("data/levels/shop");
    let mut game = testbed_in(&home);
    let menu = strings(&game.json()["menu"]);
    let number = menu.iter().position(|entry| entry.starts_with("My levels")).unwrap() + 1;
    game.send(&number.to_string()).unwrap();
    assert_has(game.screen(), &["Sweet shop"]);
    for line in ["1", "1", "d1 c1", "menu", &number.to_string(), "1"] {
        game.send(line).unwrap();
    }
    insta::assert_snapshot!(game.screen());
}

#[test]
fn the_simulator_gives_a_row_for_each_level_that_plays() {
    let ran = home_with_pack("shop").run("sim --pack shop --games 5 --json", "");
    assert_eq!(column(&ran.objects(), "name"), ["shop/1-fudge", "shop/10-toffee"]);
    assert_has(ran.err, &["2-broken.toml"]);
}

#[test]
fn a_folder_with_no_level_is_refused() {
    let home = Home::new();
    home.write("empty/notes.txt", "");
    home.run("candy --level empty --json", "").assert_refused(&["empty", "no level file"]);
    home.run("levels --pack nowhere", "").assert_refused(&["nowhere", "no such pack"]);
}
