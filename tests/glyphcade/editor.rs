//! The level editor.

use std::fs;

use bevy::prelude::*;
use glyphcade::{candy::LevelKey, prelude::*};
use proptest::prelude::*;
use serde_json::json;

use crate::{examples::snails::SnailsPlugin, support::*};

pub fn edit(game: &mut Testbed, lines: &[&str]) {
    for line in lines {
        game.send(line).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
    }
}

pub fn text(game: &mut Testbed) -> String {
    game.json()["text"].as_str().unwrap().to_owned()
}

pub fn problems(game: &mut Testbed) -> Vec<String> {
    strings(&game.json()["problems"])
}

/// The words of a row of one of the draft's drawings, counted from 1.
pub fn row(game: &mut Testbed, key: &str, row: usize) -> String {
    let file: toml::Table = text(game).parse().unwrap();
    let line = file[key].as_str().unwrap().lines().nth(row - 1).unwrap();
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_built_in_level_is_saved_byte_for_byte() {
    let home = Home::new();
    let levels = ["levels --json", "levels --pack puzzles --json"]
        .map(|arguments| home.run(arguments, "").objects())
        .concat();
    assert_eq!(levels.len(), 120);
    let names = levels.iter().map(|level| level["name"].as_str().unwrap());
    let lines = names.clone().map(|name| format!("open {name}\nsave copies/{name}.toml\n"));
    home.run("edit --json", lines.collect::<String>());
    for name in names {
        let original = fs::read(in_repository(&format!("assets/levels/{name}.toml"))).unwrap();
        assert_eq!(
            fs::read(home.path(&format!("copies/{name}.toml"))).unwrap(),
            original,
            "{name}"
        );
    }
}

#[test]
fn comments_order_and_unknown_keys_are_kept() {
    let home = Home::new();
    let before = "# Mine.\ntarget = 900  # low\nmaker = 'Zoë'\n\n# Enough?\nmoves = 5\n";
    home.write("mine.toml", before);
    let saved = home.run("edit mine.toml --json", "set target 1200\nset moves 7\nsave\n").last();
    assert_eq!(home.read("mine.toml"), before.replace("900", "1200").replace('5', "7"));
    assert_has(&saved["problems"], &["line 3", "maker"]);
}

#[test]
fn areas_are_painted_in_the_mirror_too() {
    let mut game = started("edit");
    edit(&mut game, &["mirror both", "put a1 b1 #2", "jelly c2 2", "mirror none", "put e1 r-"]);
    assert_eq!(row(&mut game, "board", 1), "#2 #2 ? ? R- ? ? #2 #2");
    assert_eq!(row(&mut game, "board", 9), "#2 #2 ? ? ? ? ? #2 #2");
    assert_eq!(row(&mut game, "jelly", 8), "0 0 2 0 0 0 2 0 0");
    edit(&mut game, &["size 9x10", "order R 20", "test"]);
    let played = game.json();
    assert_eq!((tokens(&played)[0].len(), &played["orders"]), (10, &json!({"R": 20})));
    edit(&mut game, &["edit", "undo", "undo"]);
    assert_eq!(row(&mut game, "jelly", 2), "0 0 2 0 0 0 2 0 0");
}

#[test]
fn each_problem_is_shown_on_its_cell_and_the_level_still_saves() {
    let home = Home::new();
    let mut game = testbed_in(&home);
    game.start("edit").unwrap();
    edit(&mut game, &["put a1 c1 R", "put e5 .", "jelly e5 1"]);
    assert_eq!(problems(&mut game).len(), 2);
    for cell in ["a1", "e5"] {
        assert_has(game.send(cell).unwrap(), &["with a problem"]);
    }
    assert_eq!(game.send("i9").unwrap(), "i9: random candy.");
    assert_eq!(game.send("test").unwrap_err().code(), "bad_level");
    edit(&mut game, &["save rough"]);
    assert_eq!(home.read("data/levels/rough.toml"), text(&mut game));
}

#[test]
fn new_levels_join_the_pack_in_the_order_of_their_making() {
    let home = Home::new();
    let lines = "save sweets/1\nnew\nset name Zest\nsave\nnew\nset name Acid drop\nsave\n";
    home.run("edit --json --data-dir data", lines);
    let listed = home.run("levels --pack sweets --json --data-dir data", "").objects();
    let names: Vec<_> = listed.iter().map(|level| &level["name"]).collect();
    assert_eq!(names, ["sweets/1", "sweets/2-zest", "sweets/3-acid-drop"]);
}

#[test]
fn a_wrong_command_is_refused_with_its_cause_and_changes_nothing() {
    let mut game = started("edit");
    let before = text(&mut game);
    for (line, cause) in [
        ("put z9 R", "z9"),
        ("put e4 Q", "`Q`"),
        ("put e4", "put e4 R-"),
        ("jelly e4 7", "0, 1, 2"),
        ("set movs 3", "moves"),
        ("order pink 3", "pink"),
        ("size 3x3", "9"),
        ("belt a1 c3", "in a line"),
        ("undo", "no edit"),
    ] {
        assert_has(game.send(line).unwrap_err(), &[cause]);
        assert_eq!(text(&mut game), before, "{line}");
    }
}

#[test]
fn the_rating_is_the_simulators_and_balance_takes_its_limit() {
    let home = Home::new();
    let lines = "set target 2500\nset moves 3\nrate\nsave mine.toml\nbalance\n";
    let [.., rated, _, balanced] = &home.run("edit --json", lines).objects()[..] else { panic!() };
    let simulated = home.run("sim --level mine.toml --suggest 60 --json", "").last();
    for field in ["win_rate", "win_rate_95", "games", "suggested_moves"] {
        assert_eq!(rated[field], simulated[field], "{field}");
    }
    let moves = format!("moves = {}\n", simulated["suggested_moves"]);
    assert_has(balanced["text"].as_str().unwrap(), &[&moves]);
}

#[test]
fn a_puzzle_is_rated_by_its_solutions() {
    let mut game = started("edit puzzles/handshake");
    assert_eq!(game.send("rate").unwrap(), "Solutions 1, of 2 moves.");
    assert_eq!(game.json()["file"], json!(null), "a built-in level opens as a copy");
}

#[test]
fn unsaved_work_outlasts_a_crash() {
    let home = Home::new();
    home.write("mine.toml", "moves = 5\n");
    let drawn = home.script("edit mine.toml").send("put e5 @")["text"].clone();
    assert_eq!(home.read("mine.toml"), "moves = 5\n");
    for arguments in ["edit mine.toml", "edit"] {
        assert_eq!(home.script(arguments).state["text"], drawn);
    }
    assert_eq!(home.script("edit mine.toml").send("undo")["text"], "moves = 5\n");
    home.script("edit mine.toml").send("discard");
    assert_eq!(home.files("data/drafts"), [""; 0]);
}

#[test]
fn a_file_that_has_changed_meanwhile_is_overwritten_only_on_request() {
    let home = Home::new();
    home.write("mine.toml", "moves = 5\n");
    let mut editor = home.script("edit mine.toml");
    editor.send("set moves 6");
    assert_eq!(editor.send("new")["error_code"], "unsaved");
    home.write("mine.toml", "moves = 7\n");
    assert_has(&editor.send("save")["error"], &["mine.toml", "overwrite"]);
    assert_eq!(home.read("mine.toml"), "moves = 7\n");
    editor.send("overwrite");
    assert_eq!(home.read("mine.toml"), "moves = 6\n");
}

#[test]
fn keys_paint_play_and_come_back_and_esc_loses_nothing() {
    let mut game = started("edit");
    game.press("m Down v Right Down Space 2 Up Up Left Space");
    assert_eq!(row(&mut game, "board", 1), ". ? ? ? ? ? ? ? .");
    assert_eq!(row(&mut game, "jelly", 3), "1 1 0 0 0 0 0 1 1");
    let drawn = text(&mut game);
    game.press("p");
    assert_eq!(game.json()["goals"][0]["total"], 8);
    game.press("p Esc");
    assert!(game.json()["menu"].is_array());
    game.start("edit").unwrap();
    assert_eq!(text(&mut game), drawn);
}

#[test]
fn a_plugins_piece_key_and_goal_are_edited_and_rated() {
    let mut game = Testbed::new(|app| _ = app.add_plugins(SnailsPlugin)).unwrap();
    game.start("edit").unwrap();
    assert_has(game.screen(), &["snail", "Rest"]);
    edit(&mut game, &["put e5 S", "set rest 10"]);
    assert_has(&problems(&mut game)[0], &["rest", "9"]);
    edit(&mut game, &["set rest 9", "set moves 1", "rate"]);
    assert_has(game.screen(), &["Goals: snails 1."]);
    let one_snail = game.json()["win_rate"].as_f64().unwrap();
    edit(&mut game, &["put a1 S", "rate"]);
    let two_snails = game.json()["win_rate"].as_f64().unwrap();
    assert!(one_snail > 0.3 && two_snails < 0.1, "{one_snail}, {two_snails}");
}

#[test]
fn a_plugins_floor_is_in_the_palette() {
    fn read(In(value): In<LevelValue>) -> Result<(), Refusal> {
        for (_, word) in value.grid(Size::new(9, 9))? {
            word.number(0..=3)?;
        }
        Ok(())
    }
    let mut game = with(|app, plugin| _ = app.add_level_key(plugin, "moss", read)).unwrap();
    game.start("edit").unwrap();
    assert_has(game.screen(), &["moss 1"]);
    edit(&mut game, &["moss b1 c1 3"]);
    assert_eq!(row(&mut game, "moss", 1), "0 3 3 0 0 0 0 0 0");
    assert_has(game.send("moss a1 4").unwrap_err(), &["0, 1, 2, 3"]);
}

#[test]
fn a_plugins_keys_are_edited_as_it_declares_them() {
    fn ignore(_: In<LevelValue>) -> Result<(), Refusal> {
        Ok(())
    }
    let mut game = with(|app, plugin| {
        let moss = LevelKey::new("moss").floor([("wet", Span::new("*", Role::Green))]);
        let rails = LevelKey::new("rails").tracks("rail", 2, |_| Span::new("+", Role::Blue));
        app.add_level_key(plugin, moss, ignore)
            .add_level_key(plugin, rails.not_in_puzzles(), ignore)
            .add_level_key(plugin, LevelKey::new("tolls").counts("toll"), ignore);
    })
    .unwrap();
    game.start("edit").unwrap();
    edit(&mut game, &["moss b1 wet", "rail b1 b2", "toll red 3"]);
    assert_has(game.send("b1").unwrap(), &["on moss wet", "on a rail going down"]);
    assert_has(text(&mut game), &["rails = [\"b1 b2\"]", "[tolls]\nR = 3"]);
    edit(&mut game, &["puzzle"]);
    assert_has(&problems(&mut game)[0], &["a puzzle cannot have `rails`"]);
}

fn any_edit() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => "put [a-j][1-9]( [a-j][1-9])? (R|G-|B\\+|@|#2|\\.|\\?|%|C|\\?&|Y5|O>)",
        2 => "jelly [a-j][1-9]( [a-j][1-9])? [012]",
        1 => "(erase|paint|belt) [a-i][135] [a-i][135]",
        1 => "set (moves|target|cherries|name|colours|fish) (0|3|20|true|R Y G B|\"#')",
        1 => "unset (moves|target|board|jelly|orders|name)",
        1 => "order (R|B|icing|locks) [0-9]",
        1 => "size (9|10|12)x(9|10|11)",
        1 => "mirror|puzzle|undo|redo|brush next",
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn random_edits_are_all_undone_and_what_is_saved_loads_or_has_its_problem_listed(
        start in "(puddle|the-crown|sushi-bar|puzzles/icicle)?",
        lines in prop::collection::vec(any_edit(), 1..12),
    ) {
        let (home, mut player) = (Home::new(), testbed());
        let mut game = testbed_in(&home);
        game.start(&format!("edit {start}")).unwrap();
        let original = text(&mut game);
        for line in &lines {
            let _ = game.send(line);
        }
        game.send("save mine").unwrap();
        let listed = problems(&mut game);
        match player.start_level(&home.read("data/levels/mine.toml")) {
            Ok(()) => prop_assert_eq!(listed, [""; 0]),
            Err(refusal) => assert_has(refusal, &[&listed[0]]),
        }
        while game.send("undo").is_ok() {}
        prop_assert_eq!(text(&mut game), original);
    }
}
